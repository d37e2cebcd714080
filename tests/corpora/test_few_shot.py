import pytest

from indicqe.corpora.few_shot import split_few_shot
from indicqe.segments import make_table
from indicqe.utils.errors import IndicQEError


def test_split_few_shot_shares_no_source_with_any_test_set():
    def make_rows(origin, langs):
        return [
            {"origin": origin, "lang": lang, "src": f"Source {n // 5}.", "da": n}
            for lang in langs
            for n in range(250)
        ]

    test = make_table(make_rows("x-zero-shot", ["as", "kn"]) + make_rows("x-test", ["hi"]))
    splits = {count: split_few_shot(test, ["as", "kn"], count) for count in (0, 50, 200)}
    for count, (few_shot, remaining) in splits.items():
        assert [sum(few_shot["lang"] == lang) for lang in ("as", "kn", "hi")] == [count, count, 0]
        assert not set(few_shot["src"]) & set(remaining["src"])
        assert remaining["origin"].value_counts().to_dict() == {"x-few-shot": 100, "x-test": 50}
        assert remaining.equals(splits[0][1])
    with pytest.raises(IndicQEError, match="leaves none of the 250"):
        split_few_shot(test, ["as"], 250)
