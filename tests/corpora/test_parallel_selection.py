from typing import ClassVar

import numpy as np
import pytest

from indicqe.config.params import ParallelFilterSettings
from indicqe.corpora import alignment_filter
from indicqe.corpora.parallel_selection import select_parallel_pairs
from indicqe.segments import make_table
from indicqe.utils.errors import IndicQEError


def make_parallel_table(count, is_misaligned=lambda index: False):
    """Return `count` pairs, in which each text is its side and the id of its meaning."""
    return make_table(
        {
            "id": str(index),
            "lang": "as",
            "src": f"src {index}",
            "ref": f"ref {index + 10**6 * is_misaligned(index)}",
        }
        for index in range(count)
    )


def select_ids(table, pair_count, encoder=None):
    return select_parallel_pairs(
        table, ["as"], ParallelFilterSettings(pairs=pair_count, encoder=encoder)
    )["id"]


class FakeEncoder:
    """Embeds a text as its meaning's vector, plus noise, plus `int(name)` times its side's."""

    embedded_texts: ClassVar[set[str]] = set()

    def __init__(self, name, **options):
        self.name = name

    def embed(self, texts, split_long):
        def draw_vector(*seed):
            return np.random.default_rng(seed).normal(size=128)

        self.embedded_texts.update(texts)
        parsed_texts = [(side == "src", int(meaning)) for side, meaning in map(str.split, texts)]
        return np.array(
            [
                draw_vector(0, meaning)
                + 0.4 * draw_vector(1, side, meaning)
                + int(self.name) * draw_vector(2, side)
                for side, meaning in parsed_texts
            ]
        )


@pytest.fixture
def fake_encoder(monkeypatch):
    monkeypatch.setattr(alignment_filter, "SentenceEncoder", FakeEncoder)
    FakeEncoder.embedded_texts.clear()


def test_selection_puts_user_pairs_before_public_pairs():
    table = make_parallel_table(100).assign(origin=["ntrex"] * 95 + ["mine"] * 5)
    selected_ids = select_ids(table, 8).tolist()
    assert sorted(selected_ids[:5]) == table["id"].tolist()[95:]
    assert selected_ids[5:] == select_ids(table[:95], 3).tolist()


def test_selection_order_depends_only_on_text():
    table = make_parallel_table(100)
    selected_ids = select_ids(table, 30).tolist()
    assert selected_ids == select_ids(table[::-1], 60).tolist()[:30]
    assert selected_ids != table["id"].tolist()[:30]
    assert len(select_ids(table, 500)) == 100


@pytest.mark.parametrize("language_offset", ["0", "20"])
@pytest.mark.parametrize("misaligned_per_ten", [0, 3, 6])
def test_alignment_filter_rejects_misaligned_pairs_at_any_language_offset(
    fake_encoder, language_offset, misaligned_per_ten
):
    table = make_parallel_table(300, lambda index: index % 10 < misaligned_per_ten)
    selected_ids = select_ids(table, 300, language_offset).astype(int)
    assert set(selected_ids) == {index for index in range(300) if index % 10 >= misaligned_per_ten}
    assert select_ids(table, 25, language_offset).astype(int).tolist() == selected_ids.tolist()[:25]


def test_selection_embeds_no_pair_after_last_selected(fake_encoder):
    table = make_parallel_table(3000, lambda index: index % 4 == 0)
    selected_ids = select_ids(table, 300, "1").tolist()
    assert len(selected_ids) == 300
    assert len(FakeEncoder.embedded_texts) == 2 * (
        select_ids(table, 3000).tolist().index(selected_ids[-1]) + 1
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (make_parallel_table(0), r"no parallel pair in the target language as \(Assamese\)"),
        (make_parallel_table(5), "needs 10 parallel pairs"),
        (
            make_parallel_table(100, lambda index: True),
            "does not separate the parallel pairs in as from shuffled",
        ),
    ],
)
def test_selection_raises_on_missing_or_unaligned_pairs(fake_encoder, table, message):
    with pytest.raises(IndicQEError, match=message):
        select_ids(table, 10, "1")


def test_alignment_filter_rejects_only_overlong_pair_with_real_encoder(tiny_model):
    rng = np.random.default_rng(0)
    texts = ["".join(chr(0x905 + code) for code in rng.integers(0, 900, 4)) for _ in range(40)]
    texts.append("क" * 600)
    rows = (
        {"id": str(index), "lang": "as", "src": text, "ref": text}
        for index, text in enumerate(texts)
    )
    assert set(select_ids(make_table(rows), 100, tiny_model()).astype(int)) == set(range(40))


def test_selection_takes_all_pairs_and_skips_only_optional_languages_without_pairs():
    settings = ParallelFilterSettings(pairs="all", encoder=None)
    table = make_parallel_table(100)
    assert len(select_parallel_pairs(table, ["as", "brx"], settings, {"as", "brx"})) == 100
    assert select_parallel_pairs(make_table(), ["brx"], settings, {"brx"}).empty
