"""The `replaced` kind: subwords of a correct sentence, resampled from a masked language model."""

# It imports torch, which a mix without this kind does not need.
__lazy_modules__ = ["indicqe.synthesis.kinds.replaced_subwords"]

from collections.abc import Callable, Iterator
from itertools import zip_longest
from random import Random
from typing import TYPE_CHECKING

import pandas as pd

from indicqe.synthesis.kinds.context import SynthesisContext, SyntheticRow
from indicqe.synthesis.kinds.replaced_subwords import SubwordResampler, WordAlternatives
from indicqe.synthesis.kinds.substitution import apply_substitutions
from indicqe.synthesis.lexicon import sort_by_digest
from indicqe.synthesis.streams import repeat_passes
from indicqe.text import normalise

if TYPE_CHECKING:
    from indicqe.synthesis.networks import MaskedLanguageModel

# Blocks are fixed, so the model's batches depend on neither the row count nor the cache.
_SENTENCES_PER_BLOCK = 50
_MAX_ROWS_PER_SENTENCE = 3
_MAX_REPLACEMENTS = 4


def generate_rows(
    lang: str,
    context: SynthesisContext,
    rng: Random,
    get_masked_lm: Callable[[], "MaskedLanguageModel"],
) -> Iterator[SyntheticRow]:
    """Yield the rows of `lang`. With `get_masked_lm` bound, it is a `RowGenerator`."""
    pairs, text = context.select_pairs(lang), context.drop_contact_sentences(context.text, lang)
    text = text[(text["ref"] != "") & ~text["ref"].isin(pairs["ref"])].assign(src="")
    table = sort_by_digest(pd.concat([pairs, text]))
    sources, sentences = table["src"].tolist(), table["ref"].tolist()
    src_langs = table["src_lang"].replace("", "en").tolist()
    resampler = SubwordResampler(lang, sentences, context.settings.masked_lm, get_masked_lm)
    block_starts = list(range(0, len(table), _SENTENCES_PER_BLOCK))
    rng.shuffle(block_starts)

    def make_rows(index: int, alternatives: list[WordAlternatives]) -> Iterator[SyntheticRow]:
        # The rows of one sentence edit different words, and share its one forward pass.
        remaining = rng.sample(alternatives, len(alternatives))
        for _ in range(_MAX_ROWS_PER_SENTENCE):
            count = 1 if context.held_out else rng.randint(1, _MAX_REPLACEMENTS)
            selected, remaining = remaining[:count], remaining[count:]
            substitutions = [(start, end, rng.choice(words)) for start, end, words in selected]
            mt, spans = apply_substitutions(sentences[index], substitutions, "other", "low")
            if spans and mt == normalise(mt):
                src, operators = sources[index], ("subword",) * len(spans)
                yield SyntheticRow(
                    src, mt, src, sentences[index], spans, operators, src_langs[index]
                )

    def generate_pass() -> Iterator[SyntheticRow]:
        for start in block_starts:
            block = resampler.get_alternatives(sentences[start : start + _SENTENCES_PER_BLOCK])
            streams = [make_rows(*entry) for entry in enumerate(block, start)]
            for rows in zip_longest(*streams):
                yield from filter(None, rows)

    return repeat_passes(generate_pass)
