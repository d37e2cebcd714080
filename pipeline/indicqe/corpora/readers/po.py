"""gettext PO: a row per message, or per plural form."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, override

import pandas as pd
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from indicqe.corpora.readers import units
from indicqe.corpora.readers.cells import format_value
from indicqe.corpora.readers.lines import iter_decoded_lines
from indicqe.corpora.readers.raw_table import ReadOptions
from indicqe.utils.errors import IndicQEError

_STRING_LINE = re.compile(
    r'(msgctxt|msgid_plural|msgid|msgstr(?:\[\d\])?)?\s*+("(?:[^"\\]|\\.)*+")'
)
_NEXT_KEYWORDS = {
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[N]",),
    "msgstr": ("msgid", "msgctxt"),
    "msgstr[N]": ("msgstr[N]", "msgid", "msgctxt"),
}
_PLURAL_COUNT = re.compile(r"nplurals\s*=\s*([1-9])\b")
_PLACEHOLDER_START = re.compile(r"[%{]")


class _MessageList(Catalog):
    """Keeps messages as they are parsed. `Catalog` merges duplicates and drops unknown headers."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[Message] = []
        self.headers: dict[str, str] = {}

    @override
    def __setitem__(self, id: Any, message: Message) -> None:
        self.messages.append(message)
        if _is_header(message):
            fields = (line.partition(":") for line in str(message.string).splitlines())
            self.headers |= {name.strip().casefold(): value.strip() for name, _, value in fields}

    @property
    @override
    def num_plurals(self) -> int:
        match = _PLURAL_COUNT.search(self.headers.get("plural-forms", ""))
        return int(match[1]) if match else 2


def read_po(path: Path, options: ReadOptions) -> Iterator[pd.DataFrame]:
    """Read the PO file `path`. The languages in `options` override those in its header."""
    return units.iter_unit_batches(path, _iter_units(path, options), options)


def _iter_units(path: Path, options: ReadOptions) -> Iterator[units.Unit | str]:
    catalog = _MessageList()
    parser = PoFileParser(catalog, abort_invalid=True)
    try:
        parser.parse(_iter_validated_lines(path))
    except PoFileError as error:
        cause = str(error).rpartition(" on ")[0]
        raise IndicQEError(f"{path}, line {error.lineno + 1}: {cause}") from None
    if not catalog.messages:
        return
    src_lang = units.resolve_source_tag(catalog.headers.get("x-source-language", ""), options)
    file_tag = catalog.headers.get("language", "")
    lang = units.resolve_target_tag(path, file_tag, options, "Language header")
    for message in catalog.messages:
        if _is_header(message):
            yield "header"
            continue
        state = "fuzzy" if message.fuzzy else ""
        note = "\n".join([*message.auto_comments, *message.user_comments])
        for form_id, src, target in _iter_forms(message):
            unit_id = f"{message.context}|{form_id}" if message.context else form_id
            yield units.Unit(unit_id, message.lineno or 0, src_lang, lang, src, target, state, note)
    yield from ["obsolete"] * len(catalog.obsolete)


def _is_header(message: Message) -> bool:
    return not message.id and not message.context


def _iter_validated_lines(path: Path) -> Iterator[str]:
    """Yield the lines of `path` for Babel, which misreads bad syntax without an error."""
    previous_keyword = "msgstr"
    for line_number, line in enumerate(map(str.strip, iter_decoded_lines(path)), 1):
        if not line or line.startswith("#"):
            # Babel rejects some valid comments, such as the previous msgid of an obsolete entry.
            is_entry = _STRING_LINE.fullmatch(line.removeprefix("#~").lstrip())
            yield "" if line.startswith(("#~", "#-")) and not is_entry else line
            continue
        if not (match := _STRING_LINE.fullmatch(line)):
            raise IndicQEError(
                f"{path}, line {line_number}: {format_value(line)} is not a PO keyword with a "
                'string in quote marks; write \\" for a quote mark inside it'
            )
        if match[1]:
            keyword = "msgstr[N]" if "[" in match[1] else match[1]
            if keyword not in (expected_keywords := _NEXT_KEYWORDS[previous_keyword]):
                raise IndicQEError(
                    f"{path}, line {line_number}: expected {' or '.join(expected_keywords)}, "
                    f"not {match[1]}"
                )
            previous_keyword = keyword
        yield f"{match[1] or ''} {match[2]}"


def _iter_forms(message: Message) -> Iterator[tuple[str, str, str]]:
    """Yield the id, source and translation of each plural form of `message`."""
    if isinstance(message.id, str):
        yield message.id, message.id, str(message.string or "")
        return
    singular, plural = message.id[:2]
    forms = message.string or ()
    for index, text in enumerate(forms):
        # Hindi's first form also covers 0, so it shows the count where English has "One file".
        shows_count = _PLACEHOLDER_START.search(text) and not _PLACEHOLDER_START.search(singular)
        is_singular = index == 0 and len(forms) > 1 and not shows_count
        yield f"{singular}[{index}]", singular if is_singular else plural, text
