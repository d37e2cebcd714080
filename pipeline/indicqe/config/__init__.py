"""The schema of `params.yaml`. Importing it does not load torch."""
