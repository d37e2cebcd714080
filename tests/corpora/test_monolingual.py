import pytest

from indicqe.corpora.monolingual import read_monolingual
from indicqe.corpora.public.spelling import repair_spelling
from indicqe.utils.errors import IndicQEError

SENTENCE = "चाय गरम है।"


@pytest.mark.parametrize(
    ("name", "content", "lang"),
    [
        ("news.hi", f"{SENTENCE}\r\n", "hi"),
        ("news.csv", f"text\n{SENTENCE}\n", "hi"),
        ("news.csv", f"English,Hindi\nTea,{SENTENCE}\n", "hi"),
        ("news.tsv", f"id\tSentence\tlang\n7\t{SENTENCE}\thi\n", None),
        ("news.jsonl", f'{{"text": "{SENTENCE}", "score": "high"}}\n', "hi"),
    ],
)
def test_read_monolingual_puts_sentence_in_ref(tmp_path, name, content, lang):
    (tmp_path / name).write_text(content, encoding="utf-8")
    table = read_monolingual(tmp_path / name, lang, "news")
    assert table[["lang", "src", "mt", "ref", "origin"]].to_numpy().tolist() == [
        ["hi", "", "", SENTENCE, "news"]
    ]


@pytest.mark.parametrize(
    ("name", "content", "lang", "message"),
    [
        ("news.txt", SENTENCE, None, "give the language"),
        ("news.csv", "text,sentence\nक,ख\n", "hi", "exactly one column"),
        ("news.csv", SENTENCE, "hi", "no header"),
    ],
)
def test_read_monolingual_raises_on_invalid_file(tmp_path, name, content, lang, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(IndicQEError, match=message):
        read_monolingual(tmp_path / name, lang, "news")


def test_repair_spelling_changes_assamese_but_not_bengali():
    assert repair_spelling("প্রথম ঘর৷", "as") == "প্ৰথম ঘৰ।"
    assert repair_spelling("প্রথম ঘর৷", "bn") == "প্রথম ঘর৷"
