from random import Random

import numpy as np
import pandas as pd
import pytest

from indicqe.models.relatedness_config import RelatednessConfig, Thresholds
from indicqe.scoring.aligned_sentences import split_sentences
from indicqe.scoring.alignment_costs import EmbeddingCosts, SplitText
from indicqe.scoring.relatedness import RelatednessFilter
from indicqe.scoring.sentence_alignment import AlignmentInput, align_rows
from indicqe.scoring.sentence_boundaries import find_sentence_boundaries

TOPICS = "abcdefghijklmnopqrstuvwxyz"


@pytest.mark.parametrize(
    "sentences",
    [
        ["The mill was sold to Deccan Mills Pvt. Ltd. Nashik by Hon. Justice A. K. Rao in March."],
        ["Read the notice of Sept. 14 under Art. 21 and Fig. 3 before the hearing."],
        ["The rate rose to 2.5 in the U.S. Senate report, e.g. The Hindu printed it."],
        ["The land belongs to Deccan Mills Ltd.", "The court has sealed it."],
        ["The youngest player was 25.", "Nobody else was as young."],
        ["1. Open the settings page.", "2. Choose a language.", "3. Save your changes."],
        ["Do these steps in order 1. Open the settings page 2. Choose a language"],
        ['"Leave the water now!" Rao added.', "Nobody was hurt that day."],
        ["<p>The shop is closed.</p>", "<p>It opens on Monday.</p>"],
        ["ही शाळा मु. पो. वाडा, ता. खेड, जि. नाशिक येथे आहे.", "तिथे श्री. एस. आर. पाटील शिकवतात."],
        ["इस बैठक में प्रो. शर्मा और माध्य. विद्यालय के शिक्षक आए।", "बैठक दो घंटे तक चली।"],
        ["यह दुकान सुबह खुलती है.", "आवेदन की तारीख 20 अक्टू. तक बढ़ा दी गई थी.", "अब वह बंद हो चुकी है."],
        ["நேற்று நடந்த விழாவில் டாக்டர் எஸ். ஆர். ராமன், திருமதி. லதா ஆகியோர் பேசினர்."],
        ["ನಿನ್ನೆ ನಡೆದ ಸಭೆಯಲ್ಲಿ ಡಾ. ಎಂ. ಎಸ್. ರಾವ್ ಮಾತನಾಡಿದರು.", "ಸಭೆ ಸಂಜೆ ಮುಗಿಯಿತು."],
        ["నిన్న జరిగిన సభలో శ్రీమతి. కె. లత మాట్లాడారు.", "సభ సాయంత్రం ముగిసింది."],
        ["ഇന്നലെ നടന്ന യോഗത്തിൽ ഡോ. എം. ആർ. നായർ ഏറെ നേരം സംസാരിച്ചു."],
        ["આ દવાખાનું ગામના ડૉ. એમ. કે. પટેલ ચલાવે છે.", "તે સવારે વહેલું ખુલે છે."],
        ["গতকালের সভায় মোঃ করিম ও ড. এস. কে. রায় ছিলেন।", "সভা সন্ধ্যায় শেষ হয়।"],
        ["یہ دکان صبح کھلتی ہے۔", "مالک اگلی گلی میں رہتا ہے۔"],
    ],
)
def test_boundaries_ignore_abbreviations_initials_and_list_numbers(sentences):
    text = " ".join(sentences)
    assert SplitText(text, "", find_sentence_boundaries(text)).sentences == sentences


@pytest.mark.parametrize("stop", "।.?")
def test_boundary_in_indic_text_needs_no_space(stop):
    first = f"यह दुकान सुबह खुलती है{stop}"
    assert find_sentence_boundaries(first * 2) == [0, len(first), 2 * len(first)]


def make_paragraph(specification):
    """Return one sentence per word of `specification`, with a clause for each of its letters."""
    return " ".join(
        "Now " + " ".join(f"{topic}eee" for topic in topics for _ in range(20)) + "!"
        for topics in specification.split()
    )


def embed_topics(sentences):
    counts = np.array([[text.count(f" {topic}eee") for topic in TOPICS] for text in sentences])
    return counts / np.linalg.norm(counts, axis=1, keepdims=True)


def align_topics(src, mt, threshold=0.4):
    texts = make_paragraph(src), make_paragraph(mt), ""
    [groups] = align_rows([AlignmentInput(texts, "en", "hi", threshold)], embed_topics)
    return [(texts[0].count("!", *group.src), texts[1].count("!", *group.mt)) for group in groups]


@pytest.mark.parametrize(
    ("src", "mt", "expected"),
    [
        ("a b c", "a c", [(1, 1), (1, 0), (1, 1)]),
        ("a c", "a b c", [(1, 1), (0, 1), (1, 1)]),
        ("a b c d", "b c d e", [(1, 0), (1, 1), (1, 1), (1, 1), (0, 1)]),
        ("a b c", "a z c", [(1, 1)] * 3),
        ("a b c", "ab c", [(2, 1), (1, 1)]),
        ("a bc", "a b c", [(1, 1), (1, 2)]),
        ("a b c d", "abc d", [(3, 1), (1, 1)]),
        ("a bcd", "a b c d", [(1, 1), (1, 3)]),
        ("abc d e", "a bcd e", [(2, 2), (1, 1)]),
    ],
)
def test_sentences_of_equal_length_are_aligned_by_meaning(src, mt, expected):
    assert align_topics(src, mt) == expected


def test_length_alignment_leaves_no_sentence_unmatched_when_counts_are_equal():
    assert all(all(shape) for shape in align_topics("abcdef g h", "g h abcdef", threshold=None))


def test_length_alignment_finds_long_omitted_sentence():
    assert align_topics("a bcd e", "a e", threshold=None) == [(1, 1), (1, 0), (1, 1)]


def test_long_text_is_aligned_with_linear_number_of_cost_evaluations(monkeypatch):
    runs, compute_cost = [], EmbeddingCosts.compute_cost
    monkeypatch.setattr(
        EmbeddingCosts, "compute_cost", lambda *args: runs.append(args[1]) or compute_cost(*args)
    )
    topics = Random(0).sample(TOPICS, len(TOPICS)) * 6
    shapes = align_topics(" ".join(topics), " ".join(topics[:70] + topics[75:]))
    assert shapes == [(1, 1)] * 70 + [(1, 0)] * 5 + [(1, 1)] * (len(topics) - 75)
    assert len(runs) < 500 * len(topics)


def test_split_sentences_embeds_distinct_sentences_of_supported_paragraphs_once(tmp_path):
    batches = []
    languages = {"et": Thresholds(word_match=0, similarity=0.4)}
    config = RelatednessConfig(encoder="unused", revision="0", languages=languages)
    relatedness_filter = RelatednessFilter(config, tmp_path, "fp32")
    relatedness_filter.embed = lambda texts: batches.append(texts) or embed_topics(texts)
    rows = [("et", "a b c", "a c"), ("et", "a b c", "a b"), ("et", "x", "y"), ("en", "p q", "r s")]
    table = pd.DataFrame(
        {
            "src_lang": "en",
            "lang": lang,
            "src": make_paragraph(src),
            "mt": make_paragraph(mt).replace("Now", "Nüüd"),
            "ref": "",
        }
        for lang, src, mt in rows
    )
    sentences = split_sentences(table, relatedness_filter=relatedness_filter)
    omitted = [[pair.src for pair in row.pairs if not pair.mt] for row in sentences.rows]
    assert omitted[:2] == [[make_paragraph("b")], [make_paragraph("c")]]
    assert list(map(len, batches)) == [6]
