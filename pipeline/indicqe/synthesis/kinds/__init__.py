"""The kinds of synthetic pair. Each module has a `generate_rows`, a `RowGenerator`."""
