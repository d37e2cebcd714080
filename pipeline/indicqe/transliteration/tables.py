"""Transliteration of the segment table, including its spans."""

from functools import lru_cache

import pandas as pd

from indicqe.segments import Span, make_span
from indicqe.transliteration.offsets import OffsetMap
from indicqe.transliteration.sentences import offset_map, transliterate
from indicqe.utils.errors import IndicQEError

_LANGUAGE_COLUMN = {
    "src": "src_lang",
    "mt": "lang",
    "ref": "lang",
    "original_src": "src_lang",
    "original_mt": "lang",
}
# Rows that share a source or a reference are usually adjacent.
_SENTENCE_CACHE_SIZE = 4096


def transliterate_table(table: pd.DataFrame, script: str) -> pd.DataFrame:
    """Return a copy of `table` in `script`. `mt` and `ref` use `lang`; `src` uses `src_lang`."""
    transliterated = table.copy()
    if script == "native":
        return transliterated
    transliterate_cached = lru_cache(_SENTENCE_CACHE_SIZE)(transliterate)
    ids, spans = table["id"].tolist(), table["spans"].tolist()
    for column, lang_column in _LANGUAGE_COLUMN.items():
        if column not in table:
            continue
        texts = table[column].tolist()
        for index, lang in enumerate(table[lang_column].tolist()):
            try:
                if any(span["side"] == column for span in spans[index] or ()):
                    offsets = offset_map(texts[index], lang, script)
                    texts[index] = offsets.text
                    spans[index] = [
                        _map_span(span, offsets) if span["side"] == column else span
                        for span in spans[index]
                    ]
                else:
                    texts[index] = transliterate_cached(texts[index], lang, script)
            except IndicQEError as error:
                raise IndicQEError(f"row {ids[index] or index + 1}, {column}: {error}") from None
        transliterated[column] = pd.Series(texts, index=table.index, dtype="str")
    transliterated["spans"] = pd.Series(spans, index=table.index, dtype=object)
    return transliterated


def _map_span(span: Span, offsets: OffsetMap) -> Span:
    start, end = offsets.forward(span["start"], span["end"])
    return make_span(offsets.text, start, end, span["side"], span["type"], span["severity"])
