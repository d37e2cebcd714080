"""The sentences are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from indic_numtowords import num2words

from indicqe.languages import LANGUAGES
from indicqe.scoring.checks.findings import CheckContext
from indicqe.scoring.checks.numbers import check_numbers


def find_errors(src, mt, lang, src_lang="en"):
    findings = check_numbers(src, mt, CheckContext(lang, src_lang))
    return [(span["side"], span["type"], span["text"]) for _, span in findings]


def parse_table(table):
    return [tuple(line.strip().split(" | ")) for line in table.strip().splitlines()]


CORRECT = """
    hi | 245,000 seats | २,४५,००० सीटें
    hi | 245,000 seats | 2 लाख 45 हज़ार सीटें
    hi | 245,000 seats | 2, 45, 000 सीटें
    hi | 40 million people | 4 करोड़ लोग
    hi | $1.5bn | 150 करोड़ डॉलर
    hi | £125m | 125 मिलियन पाउंड
    hi | 2 to 3 million people | 20 से 30 लाख लोग
    hi | 150,000 people | डेढ़ लाख लोग
    hi | 125,000 people | सवा लाख लोग
    hi | 350 people | साढ़े तीन सौ लोग
    hi | two and a half million | 25 लाख
    hi | half a million | 5 लाख
    hi | 2.5 hours | ढाई घंटे
    hi | One Point Five crore homes | डेढ़ करोड़ घर
    hi | 2.75 percent | दो दशमलव सात पाँच प्रतिशत
    hi | an hour and a half | डेढ़ घंटा
    hi | 1½ cups | डेढ़ कप
    hi | 3/4 of them | उनमें से तीन चौथाई
    hi | 50% of them | उनमें से आधे
    hi | in 1964 | उन्नीस सौ चौंसठ में
    hi | in nineteen sixty-four | 1964 में
    hi | one hundred and five days | 105 दिन
    hi | Rs 500,000 in 2019 | 5 लाख 2019 में
    hi | on 03/15/2024 | 15-03-2024 को
    hi | on 2024-03-15 | 15 मार्च 2024 को
    hi | on 15/03/24 | 15 मार्च 2024 को
    hi | at 3:30 pm | 15:30 बजे
    hi | at 3:30 pm | साढ़े तीन बजे
    hi | at 10:00 | 10 बजे
    hi | at quarter to four | 3:45 बजे
    hi | in the 1990s | नब्बे के दशक में
    hi | in 2019-20 | 2019-2020 में
    hi | 5 miles (8 km) away | 5 मील दूर
    hi | 5 miles away | 5 मील (8 किमी) दूर
    hi | 5 miles away | 8 किलोमीटर दूर
    hi | 1.5 kg | 1500 ग्राम
    hi | 500 mg | 500 मि.ग्रा.
    hi | 48 hours | दो दिन
    hi | World War II | द्वितीय विश्व युद्ध
    hi | Chapter IV | अध्याय 4
    hi | for a decade | 10 साल तक
    hi | -5 degrees | शून्य से 5 डिग्री नीचे
    hi | the top 10 | शीर्ष -10
    hi | Call 98765 43210 | 9876543210 पर कॉल करें
    hi | more than 300 | 300 से ज़्यादा
    hi | Page {0} of <h1>%1</h1> | <h1>%1</h1> का पेज {0}
    mr | 200 books | दोनशे पुस्तके
    mr | 150 books | दीडशे पुस्तके
    mr | on 5 May 2005 | 5 मे 2005 रोजी
    bn | on 21 March | ২১শে মার্চ
    bn | 3 books | তিনটি বই
    gu | the 5th day | પાંચમો દિવસ
    pa | 12 villages | ਬਾਰਾਂ ਪਿੰਡ
    pa | 130 crore people | 130 ਕਰੋੜ ਲੋਕ
    hi | 12. Research on CO2 | कार्बन डाइऑक्साइड पर शोध
    mr | 125 crore | सव्वाशे कोटी
    ml | a 37-year-old | മുപ്പത്തിയേഴുകാരിയായ
    or | 27 million | 27 ନିୟୁତ
    ta | 25 people | இருபத்தைந்து பேர்
    ta | 5,000 rupees | ஐந்தாயிரம் ரூபாய்
    ta | 2.5 years | இரண்டரை ஆண்டுகள்
    ta | 2 million | 20 லட்சம்
    te | 3 people | ముగ్గురు
    te | 20 million rupees | 2 కోట్ల రూపాయలు
    kn | the 3rd day | ಮೂರನೇ ದಿನ
    ml | a 42-year-old | നാൽപ്പത്തിരണ്ടുകാരനായ
    ur | 2.5 million | ۲۵ لاکھ
    sat | 342 | ᱓᱔᱒
    mni | 12 days | নুমিৎ তরানিথোই
    sd | 7 days | ست ڏينهن
"""
WRONG = """
    hi | 2.5 ml | 25 मिली | 25 मिली
    mr | 2024 | २०४२ | २०४२
    hi | 40 million | 40 लाख | 40 लाख
    hi | 500 mg | 500 ग्राम | 500 ग्राम
    ta | 5 mg | 5 கிராம் | 5 கிராம்
    hi | 5 days | 5 महीने | 5 महीने
    hi | $20 | 20 रुपये | 20 रुपये
    hi | It was -5 outside | बाहर 5 था | 5
    hi | three books | पाँच किताबें | पाँच
    hi | twice a day | दिन में तीन बार | तीन
    hi | two tablets | एक गोली | एक
    ml | 5 mg | 5 ഗ്രാം | 5 ഗ്രാം
    hi | 300 km (190 miles) | 304 किमी (190 मील) | 304 किमी
    hi | both left three years ago | दोनों दो साल पहले गए | दो साल
    hi | one year | दो साल | दो साल
    hi | the third floor | पाँचवीं मंज़िल | पाँचवीं
    hi | 150,000 people | ढाई लाख लोग | ढाई लाख
    hi | on 15 March | 15 अप्रैल को | अप्रैल
    hi | at 3:30 pm | 3:45 बजे | 45
    hi | platform 1 | प्लेटफ़ॉर्म 7 | 7
    bn | seven books | নয়টি বই | নয়টি
    ta | four people | ஏழு பேர் | ஏழு
    sd | 7 days | 8 ڏينهن | 8 ڏينهن
"""


@pytest.mark.parametrize(("lang", "english", "indic"), parse_table(CORRECT))
def test_equal_numbers_are_not_flagged_in_either_direction(lang, english, indic):
    assert find_errors(english, indic, lang) == []
    assert find_errors(indic, english, "en", lang) == []


@pytest.mark.parametrize(("lang", "english", "indic", "expected"), parse_table(WRONG))
def test_changed_number_is_one_error_in_either_direction(lang, english, indic, expected):
    assert find_errors(english, indic, lang) == [("mt", "mistranslation", expected)]
    assert [error[1] for error in find_errors(indic, english, "en", lang)] == ["mistranslation"]


def test_lost_and_added_numbers_have_spans_on_their_own_side():
    assert find_errors("36 wells", "कुएँ", "hi") == [("src", "omission", "36")]
    assert find_errors("wells", "36 कुएँ", "hi") == [("mt", "addition", "36")]
    assert find_errors("in 1964", "۾", "sd") == [("src", "omission", "1964")]


def test_both_sides_may_be_indic():
    assert find_errors("डेढ़ लाख लोग", "1,50,000 பேர்", "ta", "hi") == []
    assert find_errors("तीन लोग", "ஐந்து பேர்", "ta", "hi") == [("mt", "mistranslation", "ஐந்து")]


@pytest.mark.parametrize("lang", sorted(set(LANGUAGES) - {"si", "et"}))
def test_spelled_numbers_are_accepted_in_every_language(lang):
    for number in (2, 7, 19, 36, 84, 342, 2024, 45000, 245000):
        assert find_errors(str(number), num2words(number, lang=lang), lang) == [], number


FRAGMENTS = [*"0159३ .,:/-½$(%", "लाख", "सवा", "million", "half", " to ", "March", "km", "pm", "IV"]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXTS, TEXTS)
def test_spans_are_within_their_text_and_a_copy_has_none(src, mt):
    assert find_errors(src, src, "hi", "hi") == []
    for _, span in check_numbers(src, mt, CheckContext("hi")):
        assert 0 <= span["start"] < span["end"] <= len({"src": src, "mt": mt}[span["side"]])
