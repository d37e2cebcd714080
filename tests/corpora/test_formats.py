"""The registry of table formats."""

from pathlib import Path

import pytest

from indicqe.corpora import formats
from indicqe.corpora.readers import read_corpus
from indicqe.corpora.readers.raw_table import iter_batches


def read_arrow_separated(path, options):
    lines = path.read_text(encoding="utf-8").splitlines()
    return iter_batches(path, enumerate((line.split(" => ") for line in lines), 1), ["src", "mt"])


def test_registry_entry_adds_format(tmp_path, monkeypatch):
    path = tmp_path / "rows.PAIRS"
    path.write_text("Open it. => खोलो।\n", encoding="utf-8")
    assert not formats.has_table_suffix(path)
    entry = formats.TableFormat("Pairs", (".pairs",), f"{__name__}:read_arrow_separated")
    monkeypatch.setattr(formats, "FORMATS", (*formats.FORMATS, entry))
    assert read_corpus(path)[["src", "mt"]].to_numpy().tolist() == [["Open it.", "खोलो।"]]
    assert formats.has_table_suffix(path)
    assert formats.describe_formats().endswith(" or Pairs")


@pytest.mark.parametrize(
    ("name", "is_jsonl", "is_table"),
    [
        ("a.NDJSON", True, True),
        ("a.tsv", False, True),
        ("a.gz", False, True),
        ("a.hi", False, False),
    ],
)
def test_is_jsonl_and_has_table_suffix_classify_by_suffix(name, is_jsonl, is_table):
    path = Path(name)
    assert (formats.is_jsonl(path), formats.has_table_suffix(path)) == (is_jsonl, is_table)


def test_format_docs_list_every_suffix_that_selects_a_reader():
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    suffixes = [suffix for table_format in formats.FORMATS for suffix in table_format.suffixes]
    assert [suffix for suffix in suffixes if f"`{suffix}`" not in page] == []
