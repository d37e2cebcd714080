import copy

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.segments import make_span, make_table
from indicqe.transliteration import offset_map, transliterate, transliterate_table
from indicqe.utils.errors import IndicQEError

SCRIPTS = st.sampled_from(["devanagari", "roman"])
TEXTS = st.text("कखढ़्िाँअಕಖ್ೊೋਕਖਸ਼ੱੁৰব্ৎোஃபൻ।१ a/{}\u200c\u200d", max_size=30)


def make_grammar_span(text, start, end, side="mt"):
    return make_span(text, start, end, side, "grammar", "low")


@pytest.mark.parametrize(
    ("text", "start", "end", "script", "expected"),
    [
        ("ನಾನು ಮನೆಗೆ ಹೋದೆ", 5, 10, "roman", "manege"),
        ("ನಾನು ಮನೆಗೆ ಹೋದೆ", 8, 10, "roman", "ge"),
        ("लड़कों", 4, 6, "roman", "ōṁ"),
        ("कै कइ", 0, 1, "roman", "k"),
        ("कै कइ", 3, 4, "roman", "ka"),
        ("सत्य", 2, 3, "roman", "t"),
        ("सत्य", 2, 3, "devanagari", "्"),
        ("ਪੱਕਾ", 0, 2, "devanagari", "पक्"),
        ("ਪੱਕਾ", 2, 4, "roman", "kā"),
        ("അവൻ GDP", 5, 7, "devanagari", "DP"),
        ("ಕ\u0cc6\u0cc2\u0cd5ಟೆ", 2, 3, "roman", "ō"),
    ],
)
def test_forward_maps_range_to_its_transliterated_letters(text, start, end, script, expected):
    offsets = offset_map(text, "hi", script)
    assert offsets.text[slice(*offsets.forward(start, end))] == expected


def test_backward_maps_range_to_original_offsets():
    offsets = offset_map("ಅದು ಖಾಲಿ ಮನೆ", "kn", "roman")
    assert offsets.text == "adu khāli mane"
    assert offsets.backward(4, 9) == (4, 8)
    assert offsets.backward(5, 6) == (4, 5)
    assert offsets.backward(5, 5) == (4, 4)
    assert offsets.backward(14, 14) == (12, 12)
    with pytest.raises(ValueError, match="14 characters"):
        offsets.backward(3, 15)


@given(TEXTS, SCRIPTS, st.data())
def test_backward_then_forward_covers_original_range(text, script, data):
    offsets = offset_map(text, "kn", script)
    assert offsets.text == transliterate(text, "kn", script)
    start, end = sorted(data.draw(st.integers(0, len(offsets.text))) for _ in range(2))
    round_trip = offsets.forward(*offsets.backward(start, end))
    if start == end:
        assert round_trip[0] == round_trip[1] <= start
    else:
        assert 0 <= round_trip[0] <= start < end <= round_trip[1] <= len(offsets.text)


@given(TEXTS, TEXTS, TEXTS, SCRIPTS)
def test_transliterate_table_maps_whole_word_span_to_its_transliteration(
    before, inside, after, script
):
    text = f"{before} {inside} {after}"
    span = make_grammar_span(text, len(before) + 1, len(before) + 1 + len(inside))
    rows = [{"lang": "kn", "src_lang": "en", "mt": text, "spans": [span]}]
    row = transliterate_table(make_table(rows), script).iloc[0]
    [moved] = row["spans"]
    assert moved["text"] == row["mt"][moved["start"] : moved["end"]]
    assert moved["text"] == transliterate(inside, "kn", script)


@pytest.fixture
def table():
    source, translation = "මම ගෙදර", "ನಾನು ಮನೆ"
    spans = [
        make_grammar_span(source, 3, 7, "src"),
        make_grammar_span(translation, 5, 8),
        make_grammar_span(translation, 0, 0),
    ]
    rows = [
        {"lang": "kn", "src_lang": "si", "src": source, "mt": translation, "spans": spans},
        {"lang": "en", "src_lang": "ne", "src": "घर", "mt": "घर home", "spans": []},
        {"lang": "ta", "src_lang": "en", "src": "sea", "ref": "கடல்", "mqm": 0.5},
    ]
    return make_table(rows).set_axis([7, 7, 2])


def test_transliterate_table_uses_language_of_each_column(table):
    spans_before = copy.deepcopy(table["spans"].tolist())
    transliterated = transliterate_table(table, "roman")
    assert transliterated[["src", "mt", "ref"]].to_numpy().tolist() == [
        ["mama gedara", "nānu mane", ""],
        ["ghara", "घर home", ""],
        ["sea", "", "kaṭal"],
    ]
    assert transliterated["spans"].tolist() == [
        [
            make_grammar_span("mama gedara", 5, 11, "src"),
            make_grammar_span("nānu mane", 5, 9),
            make_grammar_span("", 0, 0),
        ],
        [],
        None,
    ]
    assert transliterated.dtypes.equals(table.dtypes)
    assert table["spans"].tolist() == spans_before


def test_transliterate_table_leaves_native_and_empty_tables_unchanged(table):
    pd.testing.assert_frame_equal(transliterate_table(table, "native"), table)
    pd.testing.assert_frame_equal(transliterate_table(make_table(), "roman"), make_table())


def test_transliterate_table_error_names_row_and_column():
    rows = [{"id": "mine:4", "lang": "xx", "src_lang": "en", "mt": "घर"}]
    with pytest.raises(IndicQEError, match="row mine:4, mt: unknown language"):
        transliterate_table(make_table(rows), "roman")


@pytest.mark.parametrize(("script", "expected"), [("roman", "mane"), ("devanagari", "मनॆ")])
@pytest.mark.parametrize(
    ("lang", "word"),
    [("ur", "خوش\u200cحال"), ("ks", "کٲشُر"), ("sd", "سنڌي"), ("sat", "ᱥᱟᱱᱛᱟᱲᱤ"), ("mni", "ꯃꯤꯇꯩ")],
)
def test_transliterate_table_leaves_unmapped_script_unchanged(lang, word, script, expected):
    text = f"ಮನೆ {word}"
    texts = {"src": "Home", "mt": text, "original_src": "Home", "original_mt": word}
    spans = [make_grammar_span(text, 4, len(text))]
    table = make_table([{"lang": lang, "src_lang": "en", "spans": spans, **texts}])
    [row] = transliterate_table(table, script).itertuples()
    assert (row.mt, row.original_mt) == (f"{expected} {word}", word)
    assert row.spans == [make_grammar_span(row.mt, len(expected) + 1, len(row.mt))]
