"""Tests of the `fact` kind of synthetic pair, on model-written sentences."""

from collections import Counter
from functools import cache
from itertools import islice, product
from random import Random

import pytest

from indicqe.config.params import SynthesisSettings
from indicqe.languages import LANGUAGES
from indicqe.segments import Side, make_table
from indicqe.synthesis.kinds.context import SynthesisContext, SyntheticRow
from indicqe.synthesis.kinds.fact import generate_rows, negation, numbers
from indicqe.synthesis.kinds.fact.edits import apply_edits
from indicqe.synthesis.kinds.fact.inflection import transfer_suffix
from indicqe.synthesis.kinds.fact.pair import Operator, Pair, Resources
from indicqe.synthesis.kinds.fact.word_lists import (
    is_held_out,
    load_verb_forms,
    load_word_lists,
    read_data_file,
)
from indicqe.synthesis.lexicon import Lexicon
from indicqe.text import normalise

_PEOPLE = {"Kamal": "कमल", "Suresh": "सुरेश", "Ratan": "रतन", "Pankaj": "पंकज", "Tarun": "तरुण"}
_PEOPLE |= {"Kiran": "किरण", "Deepak": "दीपक", "Kapil": "कपिल", "Vikram": "विक्रम"}
_TEMPLATES = [
    ("{0} is a teacher.", "{0} शिक्षक है।"),
    ("{0} is a driver.", "{0} चालक है।"),
    ("{0} gave {1} {2} new books on Monday.", "सोमवार को {0} ने {1} को {2} नई किताबें दी थीं।"),
    ("The big shop of {0} is not open today.", "{0} की बड़ी दुकान आज खुली नहीं है।"),
    ("The work of {0} will be easy for {2} days.", "{0} का काम {2} दिन तक आसान होगा।"),
    (
        "The rich farmer met {0} in the morning, but {2} cows stayed behind.",
        "अमीर किसान सुबह {0} से मिला, लेकिन {2} गायें पीछे रुकी रहीं।",
    ),
]
_HELD_OUT_ERRORS = {"negation", "number", "unit", "name", "opposite", "swapped_roles"}
_HELD_OUT_ERRORS |= {"dropped_clause"}


def make_context(
    pairs: list[tuple[str, str]], lang: str, src_lang: str = "en", held_out: bool = False
) -> SynthesisContext:
    table = make_table(
        {"lang": lang, "src_lang": src_lang, "src": normalise(src), "ref": normalise(ref)}
        for src, ref in pairs
    )
    return SynthesisContext(table, table, SynthesisSettings.model_construct(), held_out=held_out)


def make_hindi_pairs() -> list[tuple[str, str]]:
    names, pairs = list(_PEOPLE), []
    for number, (index, (src, ref)) in enumerate(product(range(len(names)), _TEMPLATES), 2):
        first, second = names[index], names[index - 1]
        target_names = _PEOPLE[first], _PEOPLE[second]
        pairs.append((src.format(first, second, number), ref.format(*target_names, number)))
    return pairs


@cache
def generate_hindi_rows(held_out: bool) -> list[SyntheticRow]:
    context = make_context(make_hindi_pairs(), "hi", held_out=held_out)
    return list(islice(generate_rows("hi", context, Random(0)), 2_000))


def apply_operator(operator: Operator, lang: str, src: str, mt: str, side: Side) -> set[str]:
    """Return the texts of `side` that `operator` makes with 20 seeds."""
    pair = Pair(normalise(src), normalise(mt), Resources("en", Lexicon(lang, make_table()), False))
    edit_lists = (operator(pair, side, Random(seed)) for seed in range(20))
    return {apply_edits(pair.texts, edits)[0][side] for edits in edit_lists if edits}


@pytest.mark.parametrize("held_out", [False, True])
def test_rows_differ_from_their_originals_and_have_valid_spans(held_out):
    span_types = {"dropped_clause": ("omission", "src"), "added_clause": ("addition", "mt")}
    for row in generate_hindi_rows(held_out):
        assert (row.src, row.mt) != (row.original_src, row.original_mt)
        assert all(text == normalise(text) for text in (row.src, row.mt))
        assert (row.spans == []) == (row.operators[0] == "harmless")
        for span in row.spans:
            assert span["text"] == getattr(row, span["side"])[span["start"] : span["end"]] != ""
            expected = span_types.get(row.operators[0], ("mistranslation", span["side"]))
            assert (span["type"], span["side"]) == expected


def test_training_rows_have_every_error_on_both_sides_and_harmless_edits():
    rows = generate_hindi_rows(held_out=False)
    errors = {*_HELD_OUT_ERRORS, "content_word", "added_clause"}
    expected = set(product(errors, ("source_side", "target_side")))
    assert {row.operators for row in rows if row.spans} == expected
    counts = Counter(row.operators[0] for row in rows)
    assert 0.2 < counts["harmless"] / len(rows) < 0.3
    assert all(0.1 < counts[name] / len(rows) < 0.2 for name in ("negation", "name", "number"))


def test_held_out_rows_are_finite_distinct_and_edit_one_side_of_an_untouched_pair():
    rows = generate_hindi_rows(held_out=True)
    pairs = {(normalise(src), normalise(ref)) for src, ref in make_hindi_pairs()}
    assert len({(row.src, row.mt) for row in rows}) == len(rows) < 2_000
    assert {row.operators[0] for row in rows} == _HELD_OUT_ERRORS
    for row in rows:
        assert (row.original_src, row.original_mt) in pairs
        is_source_edit = row.operators[1] == "source_side"
        assert (row.src != row.original_src, row.mt == row.original_mt) == (is_source_edit,) * 2


@pytest.mark.parametrize("operator", ["name", "opposite"])
def test_held_out_rows_insert_other_words_than_training_rows(operator):
    training_words, held_out_words = (
        {
            span["text"]
            for row in generate_hindi_rows(held_out)
            if row.operators[0] == operator
            for span in row.spans
            if (span["side"] == "src") == (row.operators[1] == "source_side")
        }
        for held_out in (False, True)
    )
    assert training_words and held_out_words and training_words.isdisjoint(held_out_words)


def test_both_splits_have_negation_wordings():
    wordings = read_data_file("en")["negation"]["wordings"]
    assert {is_held_out(wording) for _, wording in wordings} == {False, True}


def test_a_wrong_name_is_marked_on_both_sides_and_a_consistent_one_matches():
    for row in generate_hindi_rows(held_out=False):
        if row.operators[0] == "name":
            texts = {span["side"]: span["text"] for span in row.spans}
            assert _PEOPLE[texts["src"]] != texts["mt"] in _PEOPLE.values()
        elif row.operators[1] == "same_name":
            assert all((name in row.src) == (_PEOPLE[name] in row.mt) for name in _PEOPLE)


@pytest.mark.parametrize(
    ("lang", "affirmative", "negative"),
    [
        ("as", "তেওঁ কাম কৰে।", "তেওঁ কাম নকৰে।"),
        ("bn", "সে কাজ করে।", "সে কাজ করে না।"),
        ("gu", "તે ઘરે હતો.", "તે ઘરે નહોતો."),
        ("hi", "वह काम करता है।", "वह काम नहीं करता है।"),
        ("kn", "ಅದು ಕೆಲಸ ಮಾಡುತ್ತದೆ.", "ಅದು ಕೆಲಸ ಮಾಡುವುದಿಲ್ಲ."),
        ("mai", "ओ काज करैत अछि।", "ओ काज नहि करैत अछि।"),
        ("ml", "അത് പ്രവർത്തിക്കുന്നു.", "അത് പ്രവർത്തിക്കുന്നില്ല."),
        ("mr", "तो घरी आहे.", "तो घरी नाही."),
        ("ne", "उसले काम गर्छ।", "उसले काम गर्दैन।"),
        ("or", "ସେ ଘରେ ଅଛି।", "ସେ ଘରେ ନାହିଁ।"),
        ("pa", "ਉਹ ਕੰਮ ਕਰਦਾ ਹੈ।", "ਉਹ ਕੰਮ ਨਹੀਂ ਕਰਦਾ ਹੈ।"),
        ("ta", "அவரால் வர முடியும்.", "அவரால் வர முடியாது."),
        ("te", "అది ఇంట్లో ఉంది.", "అది ఇంట్లో లేదు."),
        ("ur", "وہ کام کرتا ہے۔", "وہ کام نہیں کرتا ہے۔"),
    ],
)
def test_target_negation_is_added_and_removed(lang, affirmative, negative):
    assert apply_operator(negation.add_negation, lang, "It is.", affirmative, "mt") == {negative}
    removed = apply_operator(negation.remove_negation, lang, "It is not.", negative, "mt")
    assert removed == {affirmative}


@pytest.mark.parametrize(
    ("src", "expected"),
    [
        ("She did not go home.", {"She went home."}),
        ("He doesn't try hard.", {"He tries hard."}),
        ("We won't come.", {"We will come."}),
        ("It is not only red.", set()),
        ("Is it not red?", set()),
    ],
)
def test_english_negation_is_removed_only_where_it_changes_the_meaning(src, expected):
    assert apply_operator(negation.remove_negation, "hi", src, "वह नहीं है।", "src") == expected


def test_a_changed_number_keeps_its_script_and_a_valid_ordinal_suffix():
    arguments = numbers.change_digits, "hi", "the 21st day", "२१ वां दिन"
    targets = apply_operator(*arguments, "mt")
    assert targets and not any(character in "0123456789" for text in targets for character in text)
    for text in apply_operator(*arguments, "src"):
        value, suffix = int(text.split()[1][:-2]), text.split()[1][-2:]
        assert value != 21
        assert suffix == {1: "st", 2: "nd", 3: "rd"}.get(value % 10 * (value // 10 != 1), "th")


def test_a_suffix_is_transferred_only_to_a_compatible_or_attested_form():
    assert transfer_suffix("লন্ডনের", "লন্ডন", "জাপান", ()) == "জাপানের"
    assert transfer_suffix("লন্ডনের", "লন্ডন", "দিল্লি", ()) == ""
    assert transfer_suffix("তিনটি", "তিন", "চার", {"চারটি"}) == "চারটি"
    assert load_verb_forms()["stop"] == ("stop", "stops", "stopped", "stopped", "stopping")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_closed_classes_have_the_same_members_as_in_english(lang):
    english_classes = load_word_lists("en").classes
    for name, members in load_word_lists(lang).classes.items():
        assert len(members) == len(english_classes[name])


def test_a_language_pair_without_word_lists_gets_number_errors():
    context = make_context([("Mul on 12 raamatut.", "මට පොත් 12 ක් ඇත.")], "si", src_lang="et")
    rows = list(islice(generate_rows("si", context, Random(0)), 50))
    assert {row.operators[0] for row in rows} == {"number", "harmless"}
    assert {row.src_lang for row in rows} == {"et"}
    assert list(generate_rows("hi", context, Random(0))) == []
