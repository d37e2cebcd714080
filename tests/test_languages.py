import pytest

from indicqe.languages import (
    LANGUAGES,
    find_language,
    find_language_and_script,
    get_related_languages,
)
from indicqe.utils.errors import IndicQEError


@pytest.mark.parametrize("name", ["hi", "hin", "hin_Deva", "Hindi", " HINDI ", "hi-IN"])
def test_find_language_accepts_codes_locales_and_names(name):
    assert find_language(name).code == "hi"


def test_language_registry_has_scheduled_languages_and_rejects_unknown_name():
    assert len(LANGUAGES.keys() - {"en", "et", "si"}) == 22
    assert get_related_languages("kn") == ["ml", "ta", "te"]
    with pytest.raises(IndicQEError, match=r"unknown language 'hin_Latn'.*hi \(Hindi\)"):
        find_language("hin_Latn")


@pytest.mark.parametrize(
    ("name", "code", "script"),
    [
        ("en-GB", "en", ""),
        ("en_us", "en", ""),
        ("en-001", "en", ""),
        ("bn-BD", "bn", ""),
        ("ur-PK", "ur", ""),
        ("ta-SG", "ta", ""),
        ("pa-Guru-IN", "pa", "Guru"),
        ("sd-deva-in", "sd", "Deva"),
        ("snd_Deva", "sd", "Deva"),
        ("sat_Olck", "sat", "Olck"),
    ],
)
def test_find_language_and_script_parses_locale_codes(name, code, script):
    assert find_language_and_script(name) == (LANGUAGES[code], script)


@pytest.mark.parametrize(
    "name", ["en-de", "EN-DE", "en-mr", "en-hi", "hi_mt", "hi-ref", "de-DE", "pa-Arab-PK", "en-"]
)
def test_find_language_rejects_pairs_and_unsupported_locales(name):
    with pytest.raises(IndicQEError, match="unknown language"):
        find_language(name)
