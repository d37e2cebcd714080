"""The `short` kind of synthetic pair."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
import regex

from indicqe.config.params import SynthesisSettings
from indicqe.languages import LANGUAGES
from indicqe.segments import make_table
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.kinds.short import generate_rows
from indicqe.synthesis.kinds.short.entries import collect_entries, read_opposites, read_phrases
from indicqe.text import make_source_key, normalise

LISTED_LANGUAGES = [lang for lang in LANGUAGES if read_phrases(lang)]
WORDS = {
    "".join("bdfgklmn"[digit] + "a" for digit in digits): "".join(
        "बडफगकलमन"[digit] for digit in digits
    )
    for digits in (Random(seed).sample(range(8), 4) for seed in range(120))
}


def make_context(lang="hi", pair_count=200, held_out=False):
    rng = Random(0)
    sentences = [rng.sample(list(WORDS), 7) for _ in range(pair_count)]
    pairs = make_table(
        {"src": " ".join(words) + ".", "ref": " ".join(map(WORDS.get, words)) + "।"}
        for words in sentences
    ).assign(lang=lang, src_lang="en")
    return SynthesisContext(pairs, pairs, SynthesisSettings(generator="plain"), held_out=held_out)


@pytest.fixture(scope="module")
def rows():
    return list(islice(generate_rows("hi", make_context(), Random(0)), 2000))


@pytest.mark.parametrize("lang", LISTED_LANGUAGES)
def test_phrase_list_is_in_language_script_with_distinct_opposites(lang):
    phrases = {make_source_key(src): mt for src, mt in read_phrases(lang).items()}
    pattern = regex.compile(rf"[\p{{Script={LANGUAGES[lang].script}}}0-9 '\u200c-]+")
    assert len(phrases) == 120 and all(map(pattern.fullmatch, phrases.values()))
    assert all(phrases[key] != phrases[other] for key, other in read_opposites().items())


def test_rows_have_valid_spans_and_labels(rows):
    for row in rows:
        assert row.mt == normalise(row.mt) and len(row.src.split()) <= 5
        assert make_source_key(row.src) == make_source_key(row.original_src)
        if row.operators == ("harmless",):
            assert row.spans == [] and (row.src, row.mt) != (row.original_src, row.original_mt)
            continue
        [span] = row.spans
        assert make_source_key(row.mt) != make_source_key(row.original_mt)
        assert span["text"] == row.mt[span["start"] : span["end"]] != ""
        if row.operators == ("unrelated",):
            assert (span["type"], span["text"]) == ("non_translation", row.mt)
        else:
            assert (span["type"], span["severity"]) == ("mistranslation", "very_high")
    counts = Counter(row.operators[0] for row in rows)
    assert set(counts) == {"harmless", "unrelated", "opposite", "wrong_word"}
    assert counts["harmless"] / len(rows) == pytest.approx(0.25, abs=0.03)


def test_opposite_span_covers_only_changed_words(rows):
    texts = {
        row.spans[0]["text"]
        for row in rows
        if row.operators == ("opposite",) and make_source_key(row.src).endswith("water")
    }
    assert texts == {"गर्म", "ठंडा"}


def test_induced_entries_are_correct_translations():
    context = make_context()
    entries = collect_entries(context.get_lexicon("hi"), context)
    assert entries.induced_words
    for entry in entries.induced_words + entries.induced_phrases:
        assert entry.mt.split() == [WORDS[word] for word in entry.src.split()]


def test_held_out_rows_are_finite_and_disjoint_from_training(rows):
    held_out_rows = list(generate_rows("hi", make_context(held_out=True), Random(0)))
    sources = [make_source_key(row.src) for row in held_out_rows]
    assert len(set(sources)) == len(sources) > 15
    assert set(sources).isdisjoint(make_source_key(row.src) for row in rows)
    assert all(len(row.spans) == 1 and row.src == row.original_src for row in held_out_rows)


@pytest.mark.parametrize(("lang", "expected_count"), [("sat", 0), ("or", 10)])
def test_language_without_pairs_has_rows_only_from_phrase_list(lang, expected_count):
    context = make_context(pair_count=0)
    assert len(list(islice(generate_rows(lang, context, Random(0)), 10))) == expected_count
