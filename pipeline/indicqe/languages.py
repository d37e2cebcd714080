"""The 22 scheduled languages of India, and the other languages in the public corpora."""

__lazy_modules__ = ["langcodes"]

from dataclasses import dataclass

import langcodes

from indicqe.utils.errors import IndicQEError

INDO_ARYAN = "Indo-Aryan"
DRAVIDIAN = "Dravidian"


@dataclass(frozen=True)
class Language:
    code: str
    iso3: str
    name: str
    script: str
    """ISO 15924 code of the usual script; `regex` takes it in \\p{Script=…}."""
    language_family: str
    contact_language: str | None = None
    """The higher-resource language whose words appear in machine translations into this one."""
    aliases: tuple[str, ...] = ()


LANGUAGES = {
    language.code: language
    for language in (
        Language("as", "asm", "Assamese", "Beng", INDO_ARYAN, "bn"),
        Language("bn", "ben", "Bengali", "Beng", INDO_ARYAN, "hi", ("Bangla",)),
        Language("brx", "brx", "Bodo", "Deva", "Tibeto-Burman", "hi"),
        Language("doi", "doi", "Dogri", "Deva", INDO_ARYAN, "hi", ("dgo",)),
        Language("gu", "guj", "Gujarati", "Gujr", INDO_ARYAN, "hi"),
        Language("hi", "hin", "Hindi", "Deva", INDO_ARYAN, "mr"),
        Language("kn", "kan", "Kannada", "Knda", DRAVIDIAN, "te"),
        Language("kok", "kok", "Konkani", "Deva", INDO_ARYAN, "mr", ("gom",)),
        Language("ks", "kas", "Kashmiri", "Arab", INDO_ARYAN, "ur"),
        Language("mai", "mai", "Maithili", "Deva", INDO_ARYAN, "hi"),
        Language("ml", "mal", "Malayalam", "Mlym", DRAVIDIAN, "ta"),
        Language("mni", "mni", "Manipuri", "Mtei", "Tibeto-Burman", None, ("Meitei",)),
        Language("mr", "mar", "Marathi", "Deva", INDO_ARYAN, "hi"),
        Language("ne", "nep", "Nepali", "Deva", INDO_ARYAN, "hi", ("npi",)),
        Language("or", "ori", "Odia", "Orya", INDO_ARYAN, "bn", ("ory", "Oriya")),
        Language("pa", "pan", "Punjabi", "Guru", INDO_ARYAN, "hi", ("Panjabi",)),
        Language("sa", "san", "Sanskrit", "Deva", INDO_ARYAN, "hi"),
        Language("sat", "sat", "Santali", "Olck", "Munda"),
        Language("sd", "snd", "Sindhi", "Arab", INDO_ARYAN, "ur"),
        Language("ta", "tam", "Tamil", "Taml", DRAVIDIAN, "ml"),
        Language("te", "tel", "Telugu", "Telu", DRAVIDIAN, "kn"),
        Language("ur", "urd", "Urdu", "Arab", INDO_ARYAN),
        Language("si", "sin", "Sinhala", "Sinh", INDO_ARYAN),
        Language("en", "eng", "English", "Latn", "Germanic"),
        Language("et", "est", "Estonian", "Latn", "Finnic"),
    )
}

# Scripts that a language is also widely written in.
OTHER_SCRIPTS = {"ks": ("Deva",), "mni": ("Beng",), "sd": ("Deva",), "sat": ("Beng", "Deva")}


def get_scripts(code: str) -> tuple[str, ...]:
    """Return the scripts in common use for the language `code`, the default one first."""
    return (LANGUAGES[code].script, *OTHER_SCRIPTS.get(code, ()))


_LANGUAGE_AND_SCRIPT_BY_NAME = {
    (spelling + suffix).casefold(): (language, script)
    for language in LANGUAGES.values()
    for spelling in (language.code, language.iso3, language.name, *language.aliases)
    for suffix, script in (
        ("", ""),
        ("_IN", ""),
        *((f"_{script}", script) for script in get_scripts(language.code)),
    )
}


def find_language(name: str) -> Language:
    """Look up `name`, such as `hi`, `hin`, `hin_Deva`, `bn-BD` or `Hindi`, ignoring case."""
    return find_language_and_script(name)[0]


def find_language_and_script(name: str) -> tuple[Language, str]:
    """Return the language of `name`, and the ISO 15924 code of the script that it names, or ""."""
    tag = name.strip().replace("-", "_")
    for get_key in (str, _remove_region):
        if match := _LANGUAGE_AND_SCRIPT_BY_NAME.get(get_key(tag).casefold()):
            return match
    supported = ", ".join(f"{language.code} ({language.name})" for language in LANGUAGES.values())
    raise IndicQEError(f"unknown language {name!r}; the languages are {supported}")


def _remove_region(tag: str) -> str:
    """Return the locale code `tag` without its region, or "" if it is not a locale code."""
    # Every cell near the top of a table is looked up, so most return before langcodes is imported.
    if "_" not in tag or tag.partition("_")[0].casefold() not in _LANGUAGE_AND_SCRIPT_BY_NAME:
        return ""
    try:
        locale = langcodes.Language.get(tag, normalize=False)
    except ValueError:  # the base of its LanguageTagError
        return ""
    region = locale.territory
    if not region or locale.extlangs or not langcodes.tag_is_valid(f"und-{region}"):
        return ""
    # en-CA is a locale, but en-de and EN-DE are language pairs.
    is_language_code = region != "IN" and langcodes.tag_is_valid(region)
    if is_language_code and tag != str(locale).replace("-", "_"):
        return ""
    return "_".join(filter(None, [locale.language, locale.script]))


def get_related_languages(code: str) -> list[str]:
    """Return the codes of the other languages in the language family of `code`."""
    language_family = LANGUAGES[code].language_family
    return [
        language.code
        for language in LANGUAGES.values()
        if language.language_family == language_family and language.code != code
    ]
