"""A contrastive challenge set: test references, each paired with single-error corruptions."""

from collections.abc import Iterator
from random import Random
from typing import Any

import pandas as pd

from indicqe.evaluation.critical import GOOD
from indicqe.evaluation.summary import SAMPLE_CHALLENGE, is_sample
from indicqe.segments import LABELS, make_table
from indicqe.synthesis.edit_buffer import EditBuffer, SentencePair
from indicqe.synthesis.lexicon import Lexicon, sort_by_digest
from indicqe.synthesis.operators import GENERATORS, EditFunction, foreign, meaning, spelling
from indicqe.synthesis.operators.catastrophic import CATASTROPHIC_OPERATORS
from indicqe.text import make_source_key, normalise

MIN_ROWS, MAX_ROWS = 120, 600
_EDIT_FUNCTIONS: dict[str, list[EditFunction]] = {
    **{
        error_type: [operator.propose_edit for operator in operators]
        for error_type, operators in GENERATORS["plain"].operators.items()
    },
    "number": [meaning.change_digit],
    "spelling": [spelling.misspell_word],
    "untranslated": [foreign.copy_source_words],
}
ERROR_TYPES = (*_EDIT_FUNCTIONS, "non_translation")


def make_challenge(test: pd.DataFrame) -> pd.DataFrame:
    """Return an error-free row and then its corrupted rows, for a subset of the sources of `test`.

    The size is up to a tenth of that of `test`, clipped to `MIN_ROWS` and `MAX_ROWS`. The result
    depends only on `test`, and is empty if no row has a reference.
    """
    max_rows = min(max(len(test) // 10, MIN_ROWS), MAX_ROWS)
    # The error-free translations get as many rows as two error types.
    max_rows_per_type = max_rows // (len(ERROR_TYPES) + 2)
    source_keys_by_type: dict[str, set[str]] = {error_type: set() for error_type in ERROR_TYPES}
    usable_rows = test[(test["ref"] != "") & (test["mt"] != "") & (test["mt"] != test["ref"])]
    corpus = SAMPLE_CHALLENGE if usable_rows["origin"].map(is_sample).any() else "challenge"
    rng = Random(0)
    rows: list[dict[str, Any]] = []
    for row, pair in _interleave_languages(usable_rows):
        source_key = make_source_key(row.src)
        error_free_text = normalise(EditBuffer(pair, rng).render_translation()[0])
        # A type uses a source once, in one language, so that the type's pairs are independent.
        corrupted_texts = {
            error_type: text
            for error_type, source_keys in source_keys_by_type.items()
            if len(source_keys) < max_rows_per_type and source_key not in source_keys
            if (text := _corrupt_reference(pair, error_type, rng))
            not in (None, error_free_text, row.mt)
        }
        if not corrupted_texts or len(rows) + 1 + len(corrupted_texts) > max_rows:
            continue
        for error_type in corrupted_texts:
            source_keys_by_type[error_type].add(source_key)
        # If the error-free text were also the reference, any string metric would be perfect.
        fields = {"lang": row.lang, "src_lang": row.src_lang, "src": row.src, "ref": row.mt}
        for system, text in {GOOD: error_free_text, **corrupted_texts}.items():
            row_id = f"{corpus}#{len(rows)}"
            rows.append({**fields, "id": row_id, "origin": corpus, "system": system, "mt": text})
    return make_table(rows)


def _interleave_languages(test: pd.DataFrame) -> Iterator[tuple[Any, SentencePair]]:
    """Yield the best-rated row of each source in `test`, round-robin over the languages."""
    best_rows = sort_by_digest(test.sort_values([*LABELS, "mt"], ascending=False))
    lexicons = {lang: Lexicon(lang, rows) for lang, rows in best_rows.groupby("lang")}
    indices_in_language = best_rows.groupby("lang").cumcount().to_numpy()
    for row in best_rows.iloc[indices_in_language.argsort(kind="stable")].itertuples():
        yield row, SentencePair(row.src, row.ref, lexicons[row.lang])


def _corrupt_reference(pair: SentencePair, error_type: str, rng: Random) -> str | None:
    """Return the reference of `pair` with an error of `error_type`, or None if none applies."""
    if error_type not in _EDIT_FUNCTIONS:
        return rng.choice(list(CATASTROPHIC_OPERATORS.values()))(pair, rng)
    buffer, propose_edit = EditBuffer(pair, rng), rng.choice(_EDIT_FUNCTIONS[error_type])
    if (edit := propose_edit(buffer, 1)) is None:
        return None
    buffer.apply_edit(edit)
    return normalise(buffer.render_translation()[0])
