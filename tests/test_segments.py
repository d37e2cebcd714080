from indicqe.segments import make_span, make_table, read_table, write_table


def test_segment_table_round_trips_through_parquet(tmp_path):
    span = make_span("नदी है", 0, 3, "mt", "spelling", "high")
    table = make_table([{"src": "NA", "mt": "नदी है", "spans": [span]}, {"spans": []}, {"da": 0.5}])
    write_table(table, tmp_path / "table.parquet")
    assert read_table(tmp_path / "table.parquet").equals(table)
    assert table["spans"].tolist() == [[span], [], None]
