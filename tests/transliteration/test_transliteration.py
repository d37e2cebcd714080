"""Expected values are model-written, from ISO 15919 and each script's spelling rules."""

import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from indicqe.corpora.public import CORPORA, load_corpus
from indicqe.languages import LANGUAGES
from indicqe.transliteration import convert_from_devanagari, transliterate, validate_script
from indicqe.utils.errors import IndicQEError

SCRIPTS = ("devanagari", "roman")
UNMAPPED_PATTERNS = {"devanagari": "[\u0980-\u0dff]", "roman": "[\u0900-\u0dff]"}
BRAHMI = [chr(code) for code in range(0x900, 0xE00) if unicodedata.name(chr(code), "")]
BRAHMI_LANGUAGES = [
    code
    for code, language in LANGUAGES.items()
    if language.script not in ("Arab", "Mtei", "Olck", "Latn")
]

EXPECTED = [
    ("as", "অসমীয়া ভাৰত", "असमीय़ा भारत", "asamīẏā bhārata"),
    ("as", "উৎসৱ ২০২৪৷", "उत्सव २०२४।", "utsava 2024."),
    ("bn", "বাংলা রাত বাড়ি", "बांला रात बाड़ि", "bāṁlā rāta bāṛi"),
    ("bn", "স্বাধীন লম্বা চাঁদ", "स्वाधीन लम्बा चाँद", "svādhīna lambā cām̐da"),
    ("brx", "बर' राव", "बर' राव", "bara' rāva"),
    ("doi", "डोगरी", "डोगरी", "ḍōgarī"),
    ("gu", "ગુજરાતી શાળા", "गुजराती शाळा", "gujarātī śāḷā"),
    ("gu", "ડૉક્ટર ઑફિસ", "डॉक्टर ऑफिस", "ḍôkṭara ôphisa"),
    ("hi", "हिन्दी पढ़ना ज़रूरी।", "हिन्दी पढ़ना ज़रूरी।", "hindī paṛhanā zarūrī."),
    ("kn", "ಕನ್ನಡ ಬೆಂಗಳೂರು ೧೨", "कन्नड बॆंगळूरु १२", "kannaḍa beṁgaḷūru 12"),
    ("kn", "ಫೋನ್\u200cನಲ್ಲಿ", "फोन्नल्लि", "phōnnalli"),
    ("kok", "कोंकणी", "कोंकणी", "kōṁkaṇī"),
    ("ks", "कॉशुर", "कॉशुर", "kôśura"),
    ("mai", "मैथिली कऽ", "मैथिली कऽ", "maithilī ka'"),
    ("ml", "മലയാളം പൗരൻ വഴി", "मलयाळं पौरन् वऴि", "malayāḷaṁ pauran vaḻi"),
    ("ml", "അവൾ അവള്\u200d എൻ്റെ", "अवळ् अवळ् ऎन्ऱॆ", "avaḷ avaḷ enṟe"),
    ("mni", "মণিপুর", "मणिपुर", "maṇipura"),
    ("mr", "ॲप अ\u200dॅप बँक", "ॲप अ\u200dॅप बँक", "êpa êpa bam̐ka"),
    ("mr", "दुसर्\u200dया", "दुसर्\u200dया", "dusaryā"),
    ("ne", "नेपाल छन्", "नेपाल छन्", "nēpāla chan"),
    ("or", "ଓଡ଼ିଆ ବିଦ୍ୟା ସ୍ୱର", "ओड़िआ बिद्या स्वर", "ōṛiā bidyā svara"),
    ("pa", "ਪੰਜਾਬੀ ਸ਼ਹਿਰ ਪੜ੍ਹ", "पंजाबी शहिर पड़्ह", "paṁjābī śahira paṛha"),
    ("pa", "ਪੱਕਾ ਅੱਖ ਇੱਜ਼ਤ", "पक्का अक्ख इज़्ज़त", "pakkā akkha izzata"),
    ("pa", "ੲਿਹ ੳੁਹ", "इह उह", "iha uha"),
    ("sa", "संस्कृतम् दुःखम्॥", "संस्कृतम् दुःखम्॥", "saṁskr̥tam duḥkham.."),
    ("sat", "संताली", "संताली", "saṁtālī"),
    ("sd", "सिंधी ॿोली", "सिंधी ॿोली", "siṁdhī b̤ōlī"),
    ("si", "සිංහල ශ්\u200dරී ලංකාව", "सिंहल श्री लंकाव", "siṁhala śrī laṁkāva"),
    ("si", "හොඳ ඇත", "हॊँद ऍत", "hom̐da êta"),
    ("ta", "கடல் தமிழ் வெற்றி", "कटल् तमिऴ् वॆऱ्ऱि", "kaṭal tamiḻ veṟṟi"),
    ("ta", "அஃது ஃபோன் மீ²", "अःतु फ़ोऩ् मी²", "aḥtu fōṉ mī²"),
    ("te", "తెలుగు హైదరాబాద్", "तॆलुगु हैदराबाद्", "telugu haidarābād"),
    # The archaic shrii ligatures of Unicode 17, whichever version Python has.
    ("te", "\u0c5cరామ", "श्रीराम", "śrīrāma"),
    ("kn", "\u0cdcರಾಮ", "श्रीराम", "śrīrāma"),
    ("kn", "ನಾನು भारत ಮತ್ತುతెలుగు", "नानु भारत मत्तुतॆलुगु", "nānu bhārata mattutelugu"),
    ("ta", "www.example.comல்", "www.example.comल्", "www.example.coml"),
]


@pytest.mark.parametrize(("lang", "text", "devanagari", "roman"), EXPECTED)
def test_transliterate_gives_expected_spellings(lang, text, devanagari, roman):
    assert transliterate(text, lang, "native") == text
    assert transliterate(text, lang, "devanagari") == unicodedata.normalize("NFC", devanagari)
    assert transliterate(text, lang, "roman") == roman


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize(
    "invariant_text",
    [
        "COVID-19 café, 3.5% a/b | ## <b>",
        "{name} {0} %s %(count)d {} {ಹೆಸರು} %(ಹೆಸರು)s",
        "https://kn.example.org/wiki/ಭಾರತ_ದೇಶ?q=ಹೌದು",
        "👩\u200d💻 اردو \t\u00a0\u2028",
    ],
)
def test_transliterate_changes_only_brahmi_words(invariant_text, script):
    word = transliterate("ಮನೆ", "kn", script)
    assert (
        transliterate(f"ಮನೆ {invariant_text} ಮನೆ", "kn", script) == f"{word} {invariant_text} {word}"
    )


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("lang", ["en", "Estonian"])
def test_transliterate_passes_latin_script_languages_through(lang, script):
    assert transliterate("Tere, සිංහල!", lang, script) == "Tere, සිංහල!"


@pytest.mark.parametrize("script", SCRIPTS)
def test_transliterate_maps_every_letter_mark_and_digit(script):
    letters = [char for char in BRAHMI if regex.match(r"[\p{L}\p{M}\p{Nd}]", char)]
    transliterated = transliterate(" ".join(letters), "hi", script)
    assert regex.findall(UNMAPPED_PATTERNS[script], transliterated) == []


@st.composite
def draw_single_script_text(draw):
    block = draw(st.integers(0x900 // 128, 0xD80 // 128))
    letters = [char for char in BRAHMI if ord(char) // 128 == block]
    composed = [char for char in letters if unicodedata.decomposition(char)] or letters
    marks = [char for char in letters if unicodedata.combining(char)]
    strategies = [
        st.sampled_from(alphabet) for alphabet in (letters, composed, marks, " \u200c\u200d")
    ]
    return "".join(draw(st.lists(st.one_of(strategies), max_size=30)))


@given(draw_single_script_text(), st.sampled_from(SCRIPTS))
def test_transliterate_is_idempotent_and_invariant_to_normal_form(text, script):
    transliterated = transliterate(text, "hi", script)
    for form in ("NFC", "NFD"):
        assert transliterate(unicodedata.normalize(form, text), "hi", script) == transliterated
    assert transliterate(transliterated, "hi", script) in (
        transliterated,
        unicodedata.normalize("NFC", transliterated),
    )


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize(
    ("lang", "text", "reason"),
    [
        ("ur", "اردو", "Urdu .* short vowels"),
        ("sd", "سنڌي", "Sindhi in Devanagari"),
        ("kas_Deva", "कॉशुर کٲشُر", "Kashmiri in Devanagari"),
        ("sat", "ᱥᱟᱱᱛᱟᱲᱤ", "Ol Chiki"),
        ("mni", "ꯃꯤꯇꯩ", "Meetei Mayek"),
    ],
)
def test_validate_script_rejects_text_in_unmapped_script(lang, text, reason, script):
    validate_script(lang, "native", text)
    with pytest.raises(IndicQEError, match=reason):
        validate_script(lang, script, text)


def test_validate_script_rejects_only_urdu_and_unknown_scripts():
    for lang in LANGUAGES.keys() - {"ur"}:
        validate_script(lang, "roman")
    validate_script("ur", "native")
    with pytest.raises(IndicQEError, match="Urdu"):
        validate_script("ur", "roman")
    with pytest.raises(IndicQEError, match="native, devanagari, roman"):
        validate_script("hi", "latin")


@pytest.mark.parametrize(
    ("lang", "devanagari", "expected"),
    [
        ("as", "भारत उत्सव स्वाधीन।", "ভাৰত উৎসৱ স্বাধীন।"),
        ("bn", "भारतीय विश्व ज़रूर बाड़ि", "ভারতীয় বিশ্ব জরূর বাড়ি"),
        ("gu", "गाँव डॉक्टर ज़रूर।", "ગાંવ ડૉક્ટર જરૂર."),
        ("hi", "शाळा बॆंगळूरु ज़रूर", "शाला बेंगलूरु ज़रूर"),
        ("kn", "तॆलुगु तमिऴ्", "ತೆಲುಗು ತಮಿಳ್"),
        ("ml", "अवऩ् अवर्कळ् मरम् पौरन्", "അവൻ അവർകൾ മരം പൗരൻ"),
        ("ml", "इन्न् अवर्", "ഇന്ന് അവർ"),
        ("mr", "ज़रूर पढ़ना", "जरूर पढना"),
        ("or", "विद्या स्वर ओड़िआ फळ", "ବିଦ୍ୟା ସ୍ୱର ଓଡ଼ିଆ ଫଳ"),
        ("pa", "पक्का अच्छा भाषा कम्म हिंदी मां पढ़ना", "ਪੱਕਾ ਅੱਛਾ ਭਾਸ਼ਾ ਕੰਮ ਹਿੰਦੀ ਮਾਂ ਪੜ੍ਹਨਾ"),
        ("si", "श्री लंकाव हॊँद", "ශ්\u200dරී ලංකාව හොඳ"),
        ("ta", "भारतं गंगा अवन् नदि", "பாரதம் கங்கா அவன் நதி"),
        ("te", "कन्नड GDP 12", "కన్నడ GDP 12"),
    ],
)
def test_convert_from_devanagari_follows_target_orthography(lang, devanagari, expected):
    assert convert_from_devanagari(devanagari, lang) == unicodedata.normalize("NFC", expected)


@pytest.mark.parametrize("lang", BRAHMI_LANGUAGES)
def test_convert_from_devanagari_outputs_only_target_script(lang):
    transliterated = convert_from_devanagari(" ".join(f"क{char}" for char in BRAHMI[:128]), lang)
    assert regex.findall(rf"[^\p{{{LANGUAGES[lang].script}}} 0-9.।॥]", transliterated) == []


@pytest.mark.parametrize("lang", sorted(LANGUAGES.keys() - set(BRAHMI_LANGUAGES)))
def test_convert_from_devanagari_rejects_unsupported_scripts(lang):
    with pytest.raises(IndicQEError, match=LANGUAGES[lang].name):
        convert_from_devanagari("भारत", lang)


@pytest.mark.parametrize("name", ["flores-dev", "ntrex", "mlqe-pe-dev"])
def test_transliterate_leaves_no_source_script_in_public_corpora(public_data, name):
    table = load_corpus(name, public_data, set(LANGUAGES) - {"ks", "sat", "sd", "ur"}).raw
    column, lang_column = ("src", "src_lang") if CORPORA[name].rated else ("ref", "lang")
    for lang, sentences in table.groupby(lang_column)[column]:
        for script, pattern in UNMAPPED_PATTERNS.items():
            transliterated = [transliterate(sentence, lang, script) for sentence in sentences]
            incomplete = [
                sentence for sentence in transliterated if regex.search(pattern, sentence)
            ]
            assert len(incomplete) < 0.001 * len(transliterated), (lang, script)
