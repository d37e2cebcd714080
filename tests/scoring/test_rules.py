import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.scoring.aligned_sentences import split_sentences
from indicqe.scoring.row_scores import PairPrediction
from indicqe.scoring.sentence_alignment import AlignmentInput, align_rows
from indicqe.text import find_word_ranges, normalise

PAIRS = [
    (
        "Dr. Rao said that the river had flooded six villages.",
        "डॉ. राव ने कहा कि नदी से छह गाँवों में बाढ़ आई।",
    ),
    ("The schools will stay closed until Monday.", "स्कूल सोमवार तक बंद रहने वाले हैं।"),
    (
        "Boats have been sent from the U.S. embassy to carry food and clean water.",
        "भोजन और साफ़ पानी पहुँचाने के लिए अमेरिकी दूतावास से नावें भेजी गई हैं।",
    ),
    ("Nobody has been hurt so far, the police said.", "पुलिस ने कहा कि अब तक कोई घायल नहीं हुआ है।"),
]
SOURCES, TARGETS = (list(side) for side in zip(*PAIRS, strict=True))
SRC, MT = PAIRS[2]


def split_row(src, mt, ref=""):
    row = {"lang": "hi", "src_lang": "en", "src": src, "mt": mt, "ref": ref}
    return split_sentences(pd.DataFrame([row]))


def compute_score_and_flags(src, mt, quality=0.8):
    sentences = split_row(src, mt)
    qualities = np.full(len(sentences.scorable_indices), quality)
    return sentences.compute_scores(qualities, typical_score=0.7)[0], sentences.collect_flags()[0]


@pytest.mark.parametrize(
    ("src", "mt", "flag"),
    [
        (SRC, MT, None),
        (SRC, MT.rstrip("।"), None),
        (SRC, "", "empty"),
        (SRC, "...", "empty"),
        ("", MT, "no_source"),
        (SRC, SRC, "copied"),
        (SRC, SRC.upper().rstrip("."), "copied"),
        ("Thank You!", "Thank You!", "copied"),
        ("open the door", "open the door", "copied"),
        (SRC, "bhojan aur saaf paani pahunchane ke liye naavein bheji gayi hain.", "wrong_script"),
        (SRC, "উত্তরের গ্রামগুলিতে খাবার ও পরিষ্কার জল নিয়ে নৌকা পাঠানো হয়েছে।", "wrong_script"),
        (SRC, "नावें were then sent out of the embassy to carry food and water.", "wrong_script"),
        ("Home", "முகப்பு", "wrong_script"),
        (SRC, "भोजन और साफ़ पानी " + "के लिए " * 6, "looping"),
        (SRC, MT + " हैं" * 5, "looping"),
        (SRC, f"{MT} {MT}", "looping"),
        (SRC, "भोजन और साफ़ " + "पानी" * 14, "looping"),
        ("No, no, no, no, no!", "नहीं, नहीं, नहीं, नहीं, नहीं!", None),
        ("Walk very slowly.", "धीरे धीरे चलो।", None),
        (SRC, "भोजन और साफ़ पानी पहुँचाने के लिए अमेरिकी", "cut_off"),
        (SRC, "नावें भेजी गई हैं।", "cut_off"),
        ("Yes.", " ".join(TARGETS), "overlong"),
        ("Of course it is.", "हाँ।", None),
        ("Buy the Samsung Galaxy Book Ultra Pro", "Samsung Galaxy Book Ultra Pro खरीदें", None),
        ("See https://example.org/annual/report", "https://example.org/annual/report देखें", None),
        ("Run npm install", "npm install चलाएँ", None),
        ("2024", "२०२४", None),
    ],
)
def test_checks_flag_failures(src, mt, flag):
    assert split_row(src, mt).collect_flags() == [[flag] if flag else []]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[
            (text, 1)
            for text in ("3.14", "₹1,200", "https://example.org/a", "me@example.org", "H5N1", "*")
        ],
        *[(text, 0.7) for text in ("Microsoft", "iPhone 15", "Bank of India", "Apple Inc.")],
    ],
)
def test_compute_scores_exempts_untranslatable_text_from_copy_penalty(text, expected):
    assert compute_score_and_flags(text, text, quality=0.01) == (pytest.approx(expected), [])


@pytest.mark.parametrize("repeats", [1, 3, 50])
def test_paragraph_score_is_independent_of_sentence_count(repeats):
    src, mt = (
        " ".join(
            f"{text[:-1]} {index + 100}{text[-1]}" for index, text in enumerate(side * repeats)
        )
        for side in (SOURCES, TARGETS)
    )
    assert len(split_row(src, mt).table) == 4 * repeats
    assert compute_score_and_flags(src, mt) == (pytest.approx(0.8), [])


@pytest.mark.parametrize(
    ("ending", "flag"),
    [
        (SOURCES[-1], "copied"),
        (
            f"{TARGETS[-1]} इसके बाद सब लोग अपने घर लौटे, रात भर चैन से सोते रहे, फिर सुबह खेत चले गए।",
            "added_sentence",
        ),
    ],
)
def test_failed_last_sentence_lowers_paragraph_score(ending, flag):
    score, flags = compute_score_and_flags(" ".join(SOURCES), " ".join([*TARGETS[:-1], ending]))
    assert flags == [flag]
    assert 0.5 < score < 0.7


def test_joined_sentences_are_not_flagged_as_omitted():
    run_on = " ".join(TARGETS).replace("। ", " और ")
    assert compute_score_and_flags(" ".join(SOURCES), run_on) == (pytest.approx(0.8), [])


def test_split_sentences_uses_boundaries_shared_with_reference():
    ref = f"{TARGETS[0][:-1]} और {' '.join(TARGETS[1:])}"
    table = split_row(" ".join(SOURCES), " ".join(TARGETS), ref).table
    assert table["src"].tolist() == [" ".join(SOURCES[:2]), *SOURCES[2:]]
    assert table["ref"].tolist()[1:] == table["mt"].tolist()[1:] == TARGETS[2:]


def make_paragraph_strategy(sentences):
    fragments = st.sampled_from(
        [*sentences, " ", "\n", "\u00a0", "\u200b", "ज़रा", "\u095b", " .", "A."]
    )
    return st.lists(fragments, max_size=12).map(" ".join)


@given(
    make_paragraph_strategy(SOURCES),
    make_paragraph_strategy(TARGETS),
    make_paragraph_strategy(TARGETS),
)
def test_align_rows_covers_each_text_once_in_order(src, mt, ref):
    texts = [normalise(text) for text in (src, mt, ref)]
    [groups] = align_rows([AlignmentInput(tuple(texts), "en", "hi")])
    for side, text in enumerate(texts):
        assert "".join(text[slice(*group[side])] for group in groups) == text
    if texts[2]:
        assert all(group.ref[0] < group.ref[1] for group in groups if group.src[0] < group.src[1])


@given(make_paragraph_strategy(SOURCES), make_paragraph_strategy(TARGETS))
def test_score_rows_maps_word_offsets_to_original_text(src, mt):
    sentences = split_row(src, mt)
    scorable_texts = sentences.table["mt"]
    words = [
        [{"start": start, "end": end, "error": 0} for start, end in find_word_ranges(text)]
        for text in scorable_texts
    ]
    [result] = sentences.score_rows([PairPrediction(0.8, words=pair_words) for pair_words in words])
    mapped_words = result.words
    expected = [
        text[slice(*word_range)] for text in scorable_texts for word_range in find_word_ranges(text)
    ]
    assert [normalise(mt[word["start"] : word["end"]]) for word in mapped_words or []] == expected
