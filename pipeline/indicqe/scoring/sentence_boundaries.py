"""Sentence boundaries in English and Indic text.

An ambiguous full stop is not a boundary: two merged sentences are still scored correctly, but a
fragment may be flagged. The word lists are model-written.
"""

import regex

# A shorter sentence is more often a label or an interjection, and is merged.
_MIN_SENTENCE_CHARS = 16
_MAX_WORD_CHARS = 24
_MAX_LIST_ITEM_CHARS = 200
# In text that has dandas, a word of up to this many syllables before a full stop is abbreviated.
_MAX_ABBREVIATION_SYLLABLES = 3
_CLOSERS = r"""(?:["'”’»)\]]|“(?= )|</\w{1,12}>){0,8}+"""
_INDIC_LETTER = r"[^\P{L}\p{Latin}]"
_CANDIDATE = regex.compile(
    rf"[।॥۔؟৷᱾꯫][।॥۔؟৷᱾꯫.]*+{_CLOSERS} ?"
    r"|(?<=\p{Arabic})- "  # The Urdu full stop is often typed as a hyphen.
    rf"|(?:[!?|]|(?<!\.)\.){_CLOSERS}(?: (?!\p{{Ll}})|(?<![!-~]{{2}}[.!?|])(?={_INDIC_LETTER}))"
)
_DANDA = regex.compile(r"[।॥۔৷᱾꯫]")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}\p{N}\u200c\u200d]*+\Z")
_LATIN_CONSONANTS = regex.compile(r"(?![aeiouyAEIOUY])[A-Za-z][b-df-hj-np-tv-xz]++")
# Before one of these words, even "U.S." or "Ltd." has ended a sentence.
_SENTENCE_OPENER = regex.compile(
    r"""["“]?(?:The|This|That|These|There|It|Its|He|She|His|Her|We|Our|They|Their|You|Your|In|On|"""
    r"At|For|As|If|But|And|After|When|While|However|Please)[ ,'’]"
)
_CITED_NUMBER = regex.compile(r"(?!\d\d?\. )\d")  # As in "Fig. 3", but not a list number.
_CONNECTIVES = ("e.g", "i.e", "viz", " v", " vs", " cf")
_LATIN_ABBREVIATIONS = frozenset(
    """adm adv approx assn asst ave brig bros capt co col corp dept det dist dy er esq etc ex gen
    gov govt hon inc insp kum lieut maj messrs pres prof rep retd rev secy selvi sen shri sri supt
    thiru univ viz jan feb aug sep sept oct nov dec""".split()  # noqa: SIM905
)
# The Unicode blocks of the Brahmic scripts are parallel, so one spelling serves all of them.
# The short e and o of the Dravidian scripts become long.
_TO_DEVANAGARI = {
    block + offset: 0x900 + offset + (offset in (0x0E, 0x12, 0x46, 0x4A))
    for block in range(0x980, 0xD80, 0x80)
    for offset in range(0x80)
} | dict.fromkeys((0x200C, 0x200D))
_SYLLABLE = regex.compile(r"[\u0904-\u0914]|[\u0915-\u0939]\u093c?+(?!\u094d|\Z)")
_INDIC_ABBREVIATIONS = frozenset(
    """श्रीमती सुश्री कुमारी डाक्टर प्रोफ प्रोफे प्रा रजि अधि अनु उदा क्रमा किमी सेमी मिमी किलो
    किग्रा मिली डब्ल्यू डब्लू डब्ल्यु डबलिऊ टपिळ्यू वाई वाय आई आइ ऐच् जन फर अप्रै जुला अग सित सितं
    सितम्ब अक्टू अक्तू अक्टो नव नवं दिस दिसं जाने फेब्रु एप्रि सप्टें ऑक्टो नोव्हें डिसें जानु
    श्रीमति तिरु तिरुमति चेल्वि चेल्वऩ् पेरा मरु लिमि पिप् एप्""".split()  # noqa: SIM905
)
# Copulas and auxiliaries, which end sentences but are as short as an abbreviation.
_FINAL_WORDS = frozenset(
    """है हैं हूँ हूं हो हों था थे थी थीं दी दीं ली लीं की कीं दें लें किया दिया लिया गया गई गए हुआ हुई हुए
    होगा होगी चाहिए छे छो छुं थाय होय छ छन् छैन हुन् हन सन हां हय नय आण् उण्ट् इल्ल अल्ल
    ہے ہیں ہوں ہو تھا تھے تھی گا گے گی هو ٿي ٿو ٿا""".split()  # noqa: SIM905
)


def find_sentence_boundaries(text: str) -> list[int]:
    """Return 0, the offset of each later sentence of the normalised `text`, and its length."""
    boundaries, has_danda = [0], bool(_DANDA.search(text))
    for match in _CANDIDATE.finditer(text):
        offset = match.end()
        if len(text) - offset < _MIN_SENTENCE_CHARS or (
            match[0][0] == "." and _is_abbreviation(text, match.start(), offset, has_danda)
        ):
            continue
        if offset - boundaries[-1] >= _MIN_SENTENCE_CHARS:
            boundaries.append(offset)
        elif len(boundaries) > 1 and text[boundaries[-1] - 2] in '"”':
            boundaries[-1] = offset  # "Rao said." belongs to the quotation before it.
    return [*boundaries, len(text)]


def _is_abbreviation(text: str, stop_offset: int, next_offset: int, has_danda: bool) -> bool:
    """Return whether the full stop at `stop_offset` belongs to the word or number before it."""
    prefix = text[max(0, stop_offset - _MAX_WORD_CHARS) : stop_offset]
    word = next(_LAST_WORD.finditer(prefix))[0]
    separator = prefix.removesuffix(word)[-1:]
    if not word:
        return False
    if word.isdecimal():
        return _is_ordinal(text, word, stop_offset, next_offset)
    if word.isascii():
        if separator in ("'", "’") or not word.isalpha():
            return False
        if _SENTENCE_OPENER.match(text, next_offset) and not prefix.endswith(_CONNECTIVES):
            return False
        return (
            len(word) == 1
            or word.lower() in _LATIN_ABBREVIATIONS
            or bool(_LATIN_CONSONANTS.fullmatch(word))
            or (separator == "." and len(word) <= 4 and not word.islower())
            or (len(word) <= 4 and bool(_CITED_NUMBER.match(text, next_offset)))
        )
    word = word.translate(_TO_DEVANAGARI)
    if word in _FINAL_WORDS:
        return False
    syllable_count = _count_syllables(word)
    return (
        word in _INDIC_ABBREVIATIONS
        or syllable_count <= (_MAX_ABBREVIATION_SYLLABLES if has_danda else 1)
        or (separator == "." and syllable_count <= 2)
    )


def _is_ordinal(text: str, number: str, stop_offset: int, next_offset: int) -> bool:
    """Return whether `number`, before the full stop at `stop_offset`, numbers an item or a day."""
    start = stop_offset - len(number)
    if len(number) > 2 or text[start - 1] not in " (":
        return False
    if not text[next_offset].isascii() and text[next_offset].isalpha():
        return True  # Indic sentences end in a verb.
    context = text[max(0, start - _MAX_LIST_ITEM_CHARS) : stop_offset + _MAX_LIST_ITEM_CHARS]
    return text[start - 2] in ".:;!?" or any(
        f" {int(number) + step}. " in f" {context}" for step in (-1, 1)
    )


def _count_syllables(word: str) -> int:
    """A final consonant is no syllable, so spelled Latin letters such as एम and எஸ் have one."""
    is_brahmic = "\u0900" <= word < "\u0980"
    return len(_SYLLABLE.findall(word)) if is_brahmic else (len(word) + 1) // 2
