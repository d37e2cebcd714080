"""The terms and sentences are model-written."""

import pytest

from indicqe.scoring.checks.findings import CheckContext
from indicqe.scoring.checks.glossary import check_glossary, read_glossary
from indicqe.utils.errors import IndicQEError

LONG = """Source term,Target term,Language,Note
account,खाता|अकाउंट,hi,
savings account,बचत खाता,hi,
savings,जमा,hi,
policy,नीति,hi,
tax,कर,hi,
save,सहेजना,hi,
IT,आईटी,hi,
Apple Pay,,,brand
C++,C++,,
"""
WIDE = """English,Hindi,Marathi,Tamil,Malayalam,Telugu,Kannada,Bengali,Urdu
book,किताब,पुस्तक,புத்தகம்,പുസ്തകം,పుస్తకం,ಪುಸ್ತಕ,বই,کتاب
account,खाता,खाते,கணக்கு,അക്കൗണ്ട്,ఖాతా,ಖಾತೆ,,کھاتہ
password,,,கடவுச்சொல்,,,,,
UPI,,,,,,,,
"""


@pytest.fixture
def find_errors(tmp_path):
    def find(table, src, mt, lang="hi", src_lang="en"):
        (path := tmp_path / "terms.csv").write_text(table, encoding="utf-8")
        context = CheckContext(lang, src_lang, glossary=read_glossary(path))
        return [span["text"] for _, span in check_glossary(src, mt, context)]

    return find


@pytest.mark.parametrize(
    ("src", "mt", "expected"),
    [
        ("Close the accounts", "खातों को बंद करें", []),
        ("Close the account", "अकाउंट बंद करें", []),
        ("Close the Accounts", "लेखा बंद करें", ["Accounts"]),
        ("Two policies", "दो नीतियाँ", []),
        ("Two policies", "दो रणनीतियाँ", ["policies"]),
        ("Pay the tax", "टैक्स जमा करना", ["tax"]),
        ("Save it", "इसे सहेजें", []),
        ("An accountant in a taxi", "टैक्सी में लेखाकार", []),
        ("A savings account", "बचत खाते में", []),
        ("A savings account", "जमा खाता", ["savings account"]),
        ("IT staff", "तकनीकी कर्मचारी", ["IT"]),
        ("Use Apple Pay", "Apple Payसे दें", []),
        ("Use Apple Pay", "सेब भुगतान", ["Apple Pay"]),
        ("Learn C++", "C सीखें", ["C++"]),
        ("See {account} at x.org/policy", "x.org/policy पर {account}", []),
    ],
)
def test_source_and_target_columns(find_errors, src, mt, expected):
    assert find_errors(LONG, src, mt) == expected


@pytest.mark.parametrize(
    ("lang", "english", "indic"),
    [
        ("hi", "books", "किताबों"),
        ("mr", "accounts", "खात्यांमध्ये"),
        ("ta", "book", "புத்தகத்தில்"),
        ("ta", "books", "புத்தகங்கள்"),
        ("ta", "passwords", "கடவுச்சொற்கள்"),
        ("ml", "book", "പുസ്തകത്തിന്റെ"),
        ("ml", "account", "അക്കൗണ്ടിലേക്ക്"),
        ("te", "books", "పుస్తకాలు"),
        ("te", "account", "ఖాతాలో"),
        ("kn", "account", "ಖಾತೆಯನ್ನು"),
        ("bn", "book", "বইয়ের"),
        ("ur", "accounts", "کھاتوں"),
    ],
)
def test_inflected_terms_match_in_either_direction(find_errors, lang, english, indic):
    assert find_errors(WIDE, english, indic, lang) == []
    assert find_errors(WIDE, english, "x", lang) == [english]
    assert find_errors(WIDE, indic, english, "en", lang) == []
    assert find_errors(WIDE, indic, "x", "en", lang) == [indic]


def test_entries_apply_only_to_their_languages(find_errors):
    assert find_errors(LONG, "account", "கணக்கு", "ta") == []
    assert find_errors("source,target\naccount,खाता\n", "account", "கணக்கு", "ta") == []
    assert find_errors("source,target\naccount,खाता\n", "account", "लेखा") == ["account"]
    assert find_errors(WIDE, "password", "कूटशब्द") == []
    assert find_errors(WIDE, "UPI", "यूपीआई") == ["UPI"]
    assert find_errors(WIDE, "किताब", "நூல்", "ta", "hi") == ["किताब"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("source,note\na,b\n", "terms.csv: a glossary needs the columns source and target"),
        ("source,target\na,क\n,ख\n", "terms.csv, row 3: the source term is blank"),
        ("source,target,lang\na,क,xx\n", "terms.csv, row 2: unknown language 'xx'"),
        ("source,target,dnt\na,क,maybe\n", "row 2: the do-not-translate cell 'maybe'"),
        (f"source,target\n{'a' * 201},क\n", "row 2: a term has 201 characters"),
        ("source,term,target\na,b,क\n", "'source' and 'term' both mean src"),
    ],
)
def test_invalid_glossary_is_refused(find_errors, table, message):
    with pytest.raises(IndicQEError, match=message):
        find_errors(table, "a", "क")
