"""The `mqm` kind: errors whose count, types and severities follow a language's error profile."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import cycle
from random import Random
from typing import TYPE_CHECKING

from indicqe.synthesis.edit_buffer import SentencePair
from indicqe.synthesis.kinds.context import SynthesisContext, SyntheticRow
from indicqe.synthesis.operators import GENERATORS
from indicqe.synthesis.profile import Profile
from indicqe.synthesis.sampler import Sampler

if TYPE_CHECKING:
    from indicqe.synthesis.candidates import CandidateGenerator

# Blocks are fixed, so the models' batches depend on neither the row count nor the cache.
_PAIRS_PER_BLOCK = 50
_MAX_CACHED_BLOCKS = 40


def generate_rows(
    lang: str,
    context: SynthesisContext,
    rng: Random,
    profiles: Mapping[str, Profile],
    get_models: Callable[[], "CandidateGenerator"],
) -> Iterator[SyntheticRow]:
    """Yield the rows of `lang`. With `profiles` and `get_models` bound, it is a `RowGenerator`."""
    pairs, lexicon = context.select_pairs(lang), context.get_lexicon(lang)
    length_quantiles = ((pairs["src"].str.len().rank() - 0.5) / len(pairs)).to_numpy()
    generator_name = context.settings.generator
    sampler = Sampler(profiles[lang], GENERATORS[generator_name], context.settings.blunt_share)

    @lru_cache(_MAX_CACHED_BLOCKS)
    def load_block(start: int) -> list[tuple[SentencePair, str, float]]:
        rows = pairs.iloc[start : start + _PAIRS_PER_BLOCK]
        block = [
            SentencePair(src, ref, lexicon)
            for src, ref in zip(rows["src"], rows["ref"], strict=True)
        ]
        if generator_name == "guided":
            block_candidates = get_models().get_candidates(block)
            for pair, candidates in zip(block, block_candidates, strict=True):
                pair.candidates = candidates
        return list(zip(block, rows["src_lang"], length_quantiles[start:], strict=False))

    block_starts = list(range(0, len(pairs), _PAIRS_PER_BLOCK))
    rng.shuffle(block_starts)
    for start in cycle(block_starts):
        for pair, src_lang, length_quantile in load_block(start):
            translation = sampler.sample_translation(pair, length_quantile, rng)
            yield SyntheticRow(
                src=pair.src,
                mt=translation.text,
                original_src=pair.src,
                original_mt=translation.error_free_text,
                spans=translation.spans,
                operators=tuple(translation.operator_names),
                src_lang=src_lang,
                # Without paraphrasing, every difference from the reference would be an error.
                ref=pair.ref if translation.is_paraphrased else "",
            )
