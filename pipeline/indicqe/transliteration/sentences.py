"""Transliteration of sentences: supported languages, and tokens that are left unchanged."""

from itertools import accumulate

import regex

from indicqe.languages import LANGUAGES, Language, find_language, get_scripts
from indicqe.transliteration.offsets import OffsetMap
from indicqe.transliteration.words import WORD, transliterate_word
from indicqe.utils.errors import IndicQEError

_SCRIPTS = ("native", "devanagari", "roman")
_UNSUPPORTED_SCRIPTS = {
    "Arab": "the Perso-Arabic script leaves short vowels unwritten",
    "Mtei": "there is no mapping for Meetei Mayek",
    "Olck": "there is no mapping for Ol Chiki",
}
_UNSUPPORTED_LETTER = {
    script: regex.compile(rf"(?V1)[\p{{{script}}}&&\p{{L}}]") for script in _UNSUPPORTED_SCRIPTS
}

# Indic letters belong to a URL once they begin one of its parts. Otherwise they are a case ending
# attached to it, as in www.example.comல்.
_URL = r"(?:https?://|www\.)[!-~]*+(?:(?<=[/=#_]|www\.)[^\s।॥]*)?"
_PLACEHOLDER = r"\{\w++\}|%\(\w++\)[a-z]"
# A joiner within a Perso-Arabic word would otherwise match `WORD`, and be dropped.
_ARABIC_JOINERS = r"(?<=\p{scx=Arab})[\u200c\u200d]+"
_TOKEN = regex.compile(f"{_ARABIC_JOINERS}|({WORD})|{_URL}|{_PLACEHOLDER}")


def validate_script(lang: str, script: str, text: str = "") -> None:
    """Raise `IndicQEError` if `lang`, or its `text`, is in a script with no mapping to `script`.

    For callers that must not output such text, which `transliterate` leaves unchanged.
    """
    if not _needs_transliteration(lang, script):
        return
    language = LANGUAGES.get(lang) or find_language(lang)
    if language.script in _UNSUPPORTED_SCRIPTS and (
        len(get_scripts(language.code)) == 1 or _UNSUPPORTED_LETTER[language.script].search(text)
    ):
        raise _make_unsupported_error(language, script)


def transliterate(text: str, lang: str, script: str) -> str:
    """Return `text`, in language `lang`, with the words of every Brahmi script in `script`.

    Words in other scripts, such as Perso-Arabic, are unchanged.
    """
    if not _needs_transliteration(lang, script):
        return text
    return _TOKEN.sub(
        lambda token: transliterate_word(token[1], script).text if token[1] else token[0], text
    )


def offset_map(text: str, lang: str, script: str) -> OffsetMap:
    """Return `transliterate(text, lang, script)` with a mapping of ranges in both directions."""
    substrings: list[str] = []
    old_lengths: list[int] = []
    new_lengths: list[int] = []

    def append_unchanged(substring: str) -> None:
        substrings.append(substring)
        old_lengths.extend([1] * len(substring))
        new_lengths.extend([1] * len(substring))

    position = 0
    for token in _TOKEN.finditer(text) if _needs_transliteration(lang, script) else ():
        if token[1]:
            append_unchanged(text[position : token.start()])
            word = transliterate_word(token[1], script)
            substrings.append(word.text)
            old_lengths.extend(word.old_lengths)
            new_lengths.extend(word.new_lengths)
            position = token.end()
    append_unchanged(text[position:])
    return OffsetMap(
        "".join(substrings), [0, *accumulate(old_lengths)], [0, *accumulate(new_lengths)]
    )


def _needs_transliteration(lang: str, script: str) -> bool:
    """Return False if all text in `lang` is unchanged. Raise if `lang` or `script` is unknown."""
    if script not in _SCRIPTS:
        raise IndicQEError(f"unknown script {script!r}; the scripts are {', '.join(_SCRIPTS)}")
    language = LANGUAGES.get(lang) or find_language(lang)
    return script != "native" and language.script != "Latn"


def _make_unsupported_error(language: Language, script: str) -> IndicQEError:
    script_names = {"Beng": "Bengali", "Deva": "Devanagari"}
    other_scripts = " or ".join(script_names[code] for code in get_scripts(language.code)[1:])
    reason = _UNSUPPORTED_SCRIPTS[language.script]
    return IndicQEError(
        f"{language.name} cannot be transliterated to {script}: {reason}"
        + (f". Only {language.name} in {other_scripts} letters can be." if other_scripts else "")
    )
