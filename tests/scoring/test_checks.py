"""The checks on sentences. The texts are model-written."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.scoring.aligned_sentences import split_sentences
from indicqe.scoring.checks import check_sentence
from indicqe.scoring.checks.findings import CheckContext
from indicqe.scoring.checks.glossary import Glossary
from indicqe.scoring.checks.glossary.reader import Entry
from indicqe.scoring.checks.words import extract_plain_words, mask_codes


def get_flags(src, mt, lang="hi", src_lang="en", script=""):
    findings = check_sentence(src, mt, CheckContext(lang, src_lang, script))
    return [finding.flag.value for finding in findings]


@pytest.mark.parametrize(
    "text",
    [
        *("Save Changes", "Settings", "Logout", "Sign In With Google", "Download PDF", "Monday"),
        *("KEEP OUT", "Bluetooth Settings", "India Wins Gold", "<i>Required</i>", "On/Off"),
        *("5-day-old", "Step 2", "Delete {count} Files", "Don't Save", "Invalid URL", "cancel"),
        "{count, plural, one {# file} other {# files}}",
    ],
)
def test_untranslated_short_text_is_copied(text):
    assert get_flags(text, text) == ["copied"]


@pytest.mark.parametrize(
    "text",
    [
        *("Samsung Galaxy S24", "Google Pay", "State Bank of India", "Sachin Tendulkar", "UPI"),
        *("Tata Consultancy Services", "New Delhi", "WhatsApp", "COVID-19", "Windows 11", "OK"),
        *("10 km", "git commit -m", "index.html", "{name}", "%1$s: %2$d", "<br/>", "/usr/bin"),
    ],
)
def test_name_or_code_may_stay_untranslated(text):
    assert get_flags(text, text) == []


@pytest.mark.parametrize(
    ("text", "src_lang", "lang", "expected"),
    [
        ("महाराष्ट्र राज्य", "hi", "mr", []),
        ("नमस्कार!", "hi", "mr", []),
        ("फ़ाइल सेव करें", "hi", "mr", ["copied"]),
        ("वह रोज़ बाज़ार जाता है।", "hi", "mr", ["copied"]),
        ("महाराष्ट्र राज्य", "hi", "ta", ["copied"]),
        ("वह रोज़ बाज़ार जाता है।", "en", "hi", []),
        ("वह रोज़ बाज़ार जाता है।", "en", "ta", ["copied"]),
        ("The shop is closed today.", "hi", "en", []),
        ("Save Changes", "hi", "mr", ["copied"]),
        ("Tartu Ülikool", "et", "en", []),
        ("Pood on täna suletud.", "et", "en", ["copied"]),
    ],
)
def test_unchanged_text_is_judged_by_both_languages(text, src_lang, lang, expected):
    assert get_flags(text, text, lang, src_lang) == expected


@pytest.mark.parametrize(
    ("script", "mt", "expected"),
    [
        ("Deva", "पाणी थधो आहे।", []),
        ("Deva", "پاڻي ٿڌو آهي.", ["wrong_script"]),
        ("Arab", "पाणी थधो आहे।", ["wrong_script"]),
        ("", "पाणी थधो आहे।", []),
    ],
)
def test_requested_script_is_required(script, mt, expected):
    assert get_flags("The water is cold.", mt, "sd", script=script) == expected


@pytest.mark.parametrize(
    ("src", "mt"),
    [
        ("She works at the All India Institute of Medical Sciences.", "वह एम्स में काम करती है।"),
        ("Nine thousand eight hundred and seventy-six votes", "9,876 वोट"),
        ("₹9876543.21", "अट्ठानबे लाख छिहत्तर हज़ार पाँच सौ तैंतालीस रुपये और इक्कीस पैसे मात्र"),
        ("Type docker compose build app now.", "अब docker compose build app लिखें।"),
        ('<a class="big primary button">Go back</a>', '<a class="big primary button">लौटें</a>'),
        ("Go, go, go!", "चलो, चलो, चलो, चलो!"),
        ("The shop is closed now. The store is shut now.", "दुकान अब बंद है। दुकान अब बंद है।"),
        ('He sang "we are all in it" twice.', 'उसने "we are all in it" गीत दो बार गाया।'),
    ],
)  # fmt: skip
def test_terse_or_repetitive_correct_text_is_not_flagged(src, mt):
    assert get_flags(src, mt) == []


@pytest.mark.parametrize(
    ("src", "mt", "flag", "text"),
    [
        ("Go, go, go!", "चलो " * 8 + "चलो", "looping", "चलो " * 7 + "चलो"),
        ("Please wait here for the bus.", "यहाँ बस का का का का इंतज़ार करें", "looping", "का का का"),
        (
            "Check the address before you pay the bill.",
            "बिल का भुगतान करने से पहले check the address ज़रूर।",
            "untranslated",
            "check the address",
        ),
    ],
)
def test_finding_marks_the_faulty_words(src, mt, flag, text):
    [finding] = check_sentence(src, mt, CheckContext("hi"))
    assert (finding.flag, finding.span["text"]) == (flag, text)


def test_row_gets_every_flag():
    assert get_flags("Please wait.", "காத்திரு " * 12 + "x") == [
        "wrong_script",
        "looping",
        "overlong",
    ]


@pytest.mark.parametrize(
    ("lang", "typed", "expected"),
    [
        ("ur", "\u0643\u064a", "\u06a9\u06cc"),
        ("sd", "\u0643\u06cc", "\u06aa\u064a"),
        ("hi", "\u0643", "\u0643"),
    ],
)
def test_model_reads_proper_letters_instead_of_lookalikes(lang, typed, expected):
    rows = pd.DataFrame([{"lang": lang, "src_lang": "en", "src": "of", "mt": typed, "ref": typed}])
    assert split_sentences(rows).table.loc[0, ["mt", "ref"]].tolist() == [expected] * 2


def test_plain_words_exclude_markup_addresses_and_codes():
    text = '<b id="x">Mail</b> {name} at me@example.org or %(count)d H5N1 well-known &amp; yes/no'
    assert extract_plain_words(text) == ("Mail", "at", "or", "well", "known", "yes", "no")


@given(st.text("ab1 {}<>%/@.,कि", max_size=40))
def test_mask_codes_only_replaces_characters_by_spaces(text):
    assert all(new in (old, " ") for old, new in zip(text, mask_codes(text), strict=True))


def test_glossary_term_that_must_not_be_translated_is_not_copied():
    glossary = Glossary(
        [Entry("", "", ("Visual Studio",), ()), Entry("", "", ("Cart",), ("कार्ट",))]
    )
    context = CheckContext("hi", glossary=glossary)
    texts = ("Visual Studio", "Install Visual Studio", "Cart")
    assert [bool(check_sentence(text, text, context)) for text in texts] == [False, True, True]
    assert get_flags("Visual Studio", "Visual Studio") == ["copied"]
