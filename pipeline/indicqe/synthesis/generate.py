"""Synthetic pairs of all kinds: the entry point of the stages and of the command."""

# It imports torch, which the rule-based kinds do not need.
__lazy_modules__ = ["indicqe.synthesis.candidates"]

import math
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

import pandas as pd

from indicqe.config.params import SynthesisSettings
from indicqe.config.types import SyntheticKind
from indicqe.segments import make_table
from indicqe.synthesis.candidates import CandidateGenerator
from indicqe.synthesis.kinds import fact, language, machine, mqm, replaced, short
from indicqe.synthesis.kinds.context import RowGenerator, SynthesisContext, SyntheticRow
from indicqe.synthesis.kinds.language_pair import detect_script
from indicqe.synthesis.profile import Profile
from indicqe.synthesis.streams import interleave_streams
from indicqe.text import make_source_key
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import track_progress

_CORPUS_NAME = "synthetic"
_ROWS_PER_CHUNK = 1_000
_PRIORITY_WEIGHT = 3
_KINDS_WITHOUT_PAIRS = ("replaced", "machine")


def _create_generators(
    settings: SynthesisSettings, profiles: Mapping[str, Profile]
) -> dict[SyntheticKind, RowGenerator]:
    """The registry of kinds. The models are loaded on first use, once for all kinds."""
    get_models = cache(lambda: CandidateGenerator(settings))
    return {
        "mqm": partial(mqm.generate_rows, profiles=profiles, get_models=get_models),
        "replaced": partial(replaced.generate_rows, get_masked_lm=lambda: get_models().masked_lm),
        "fact": fact.generate_rows,
        "language": language.generate_rows,
        "short": short.generate_rows,
        "machine": machine.generate_rows,
    }


def synthesize(
    context: SynthesisContext, profiles: Mapping[str, Profile], row_count: int, seed: int
) -> Iterator[pd.DataFrame]:
    """Yield `row_count` synthetic rows in chunks, each row with its `ORIGINAL_COLUMNS`.

    The `system` column is the kind and then the operators, as in `fact:negation`. An `mqm` row has
    its generator in place of the kind, as in `plain:inflection+random_word`.

    Args:
        context: The text and the settings. With `held_out`, the rows end early if the text does.
        profiles: The error profile of each language in `context.pairs`, for the `mqm` kind.
        row_count: The rows for a smaller count are a prefix of those for a larger one.
        seed: The random seed.
    """
    if not row_count:
        return
    generators = _create_generators(context.settings, profiles)
    rows = interleave_streams(
        (_generate_language_rows(lang, context, generators, seed), weight)
        for lang, weight in _compute_language_weights(context).items()
    )
    for offset in track_progress(range(0, row_count, _ROWS_PER_CHUNK), "Synthesizing"):
        chunk = list(islice(rows, min(_ROWS_PER_CHUNK, row_count - offset)))
        if chunk:
            yield make_table(chunk)
        elif context.held_out:
            return
        else:
            kinds = ", ".join(kind for kind, weight in context.settings.mix.items() if weight)
            raise IndicQEError(
                f"cannot synthesize {row_count:,} rows: there are no seed pairs with both src and "
                f"ref, or other text, to which the kinds in the mix ({kinds}) apply"
            )


def _compute_language_weights(context: SynthesisContext) -> dict[str, float]:
    tables = context.pairs, context.text, context.machine_translations
    sentence_counts = pd.concat(table["lang"] for table in tables).value_counts().sort_index()
    if context.settings.balance == "equal":
        return dict.fromkeys(sentence_counts.index, 1.0)
    return {
        lang: math.sqrt(count) * (_PRIORITY_WEIGHT if lang in context.priority_languages else 1)
        for lang, count in sentence_counts.to_dict().items()
    }


def _generate_language_rows(
    lang: str,
    context: SynthesisContext,
    generators: Mapping[SyntheticKind, RowGenerator],
    seed: int,
) -> Iterator[dict[str, Any]]:
    settings, has_pairs = context.settings, not context.select_pairs(lang).empty

    def generate_kind_rows(kind: SyntheticKind) -> Iterator[tuple[str, SyntheticRow]]:
        # Each kind has its own random state, so its rows do not depend on the mix.
        rng = Random(f"{seed} {lang}" if kind == "mqm" else f"{seed} {lang} {kind}")
        prefix = settings.generator if kind == "mqm" else kind
        for row in generators[kind](lang, context, rng):
            yield f"{prefix}:{'+'.join(row.operators)}", row

    rows = interleave_streams(
        (
            generate_kind_rows(kind),
            weight * (language.compute_rate(lang, context) if kind == "language" else 1),
        )
        for kind, weight in sorted(settings.mix.items())
        if weight and (has_pairs or kind in _KINDS_WITHOUT_PAIRS)
    )
    for index, (system, row) in enumerate(rows):
        yield {
            "id": f"{_CORPUS_NAME}-{lang}-{index}",
            "lang": lang,
            "src_lang": row.src_lang,
            "src": row.src,
            "mt": row.mt,
            "ref": row.ref or _find_second_translation(row, lang, context),
            "system": system,
            "origin": _CORPUS_NAME,
            "mqm": row.compute_score(),
            "spans": row.spans,
            "original_src": row.original_src,
            "original_mt": row.original_mt,
        }


def _find_second_translation(row: SyntheticRow, lang: str, context: SynthesisContext) -> str:
    """Return a translation of `row.src` that is worded unlike both of those in `row`, or ""."""
    # The key ignores punctuation, so an edited source (1.5 to 15) could match its original.
    if row.src != row.original_src:
        return ""
    script = detect_script(row.original_mt, lang)
    translations = context.get_translations(lang).get(make_source_key(row.src), [])
    candidates = [text for text in translations if detect_script(text, lang) == script]
    # A single translation is the one that the row was made from.
    if len(candidates) < 2:
        return ""
    row_keys = make_source_key(row.mt), make_source_key(row.original_mt)
    return next((text for text in candidates if make_source_key(text) not in row_keys), "")
