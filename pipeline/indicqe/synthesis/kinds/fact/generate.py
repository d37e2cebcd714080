"""The scheduling of operators over sentence pairs, and the assembly of rows."""

from collections.abc import Iterator, Sequence
from random import Random

from indicqe.segments import make_span
from indicqe.synthesis.kinds.context import SynthesisContext, SyntheticRow
from indicqe.synthesis.kinds.fact.edits import Edit, apply_edits, unmark_edits
from indicqe.synthesis.kinds.fact.pair import Pair, Resources
from indicqe.synthesis.kinds.fact.variants import (
    CONSISTENT_EDITS,
    ERRORS,
    HARMLESS,
    REWORDINGS,
    SPAN_TYPES,
    TRAINING_ONLY_ERRORS,
    Variant,
)
from indicqe.synthesis.streams import interleave_streams
from indicqe.text import normalise

_MAX_TEXT_CHARACTERS = 1_000
_EDITED_ORIGINAL_PROBABILITY = 0.25
_HELD_OUT_TARGET_ROWS_PER_SOURCE_ROW = 3
_SIDE_NAMES = {"src": "source_side", "mt": "target_side"}


def generate_rows(lang: str, context: SynthesisContext, rng: Random) -> Iterator[SyntheticRow]:
    """Yield rows of `lang` with one wrong fact, or with only a harmless edit.

    Each operator uses all the pairs that it applies to before it repeats any. Held-out rows end
    when each operator has used each pair once on each side.
    """
    pairs = _build_pairs(lang, context)
    if context.held_out:
        yield from _generate_held_out_rows(pairs, rng)
        return
    variants = [*ERRORS, *REWORDINGS, *CONSISTENT_EDITS]
    streams = [_cycle_rows(variant, pairs, rng) for variant in variants]
    weights = [variant.weight for variant in variants]
    while streams:
        [index] = rng.choices(range(len(streams)), weights)
        if (row := next(streams[index], None)) is not None:
            yield row
        else:
            del streams[index], weights[index]


def _build_pairs(lang: str, context: SynthesisContext) -> list[Pair]:
    results = []
    for src_lang, rows in context.select_pairs(lang).groupby("src_lang"):
        resources = Resources(src_lang, context.get_lexicon(lang), context.held_out)
        resources.pairs = [
            Pair(src, ref, resources)
            for src, ref in zip(rows["src"], rows["ref"], strict=True)
            if max(len(src), len(ref)) <= _MAX_TEXT_CHARACTERS
            and resources.has_plausible_lengths(src, ref)
        ]
        results += resources.pairs
    return results


def _cycle_rows(variant: Variant, pairs: Sequence[Pair], rng: Random) -> Iterator[SyntheticRow]:
    """Yield rows of `variant` in passes over `pairs`; later passes skip those that gave no row."""
    usable_pairs = []
    for pair in rng.sample(pairs, len(pairs)):
        if row := _make_row(variant, pair, rng):
            usable_pairs.append(pair)
            yield row
    while usable_pairs:
        rng.shuffle(usable_pairs)
        yield from filter(None, (_make_row(variant, pair, rng) for pair in usable_pairs))


def _generate_held_out_rows(pairs: Sequence[Pair], rng: Random) -> Iterator[SyntheticRow]:
    def generate_pass(variant: Variant) -> Iterator[SyntheticRow]:
        return filter(None, (_make_row(variant, p, rng) for p in rng.sample(pairs, len(pairs))))

    streams = []
    for name in dict.fromkeys(v.name for v in ERRORS if v.name not in TRAINING_ONLY_ERRORS):
        variants = [variant for variant in ERRORS if variant.name == name]
        passes = [(variant.side, generate_pass(variant)) for variant in variants]
        repeats = {"mt": _HELD_OUT_TARGET_ROWS_PER_SOURCE_ROW, "src": 1}
        turns = [
            rows for turn in range(repeats["mt"]) for side, rows in passes if turn < repeats[side]
        ]
        streams.append(interleave_streams((rows, 1) for rows in turns))
    seen_texts = set()
    for row in interleave_streams((rows, 1) for rows in streams):
        if (row.src, row.mt) not in seen_texts:
            seen_texts.add((row.src, row.mt))
            yield row


def _make_row(variant: Variant, pair: Pair, rng: Random) -> SyntheticRow | None:
    if not (edits := variant.operator(pair, variant.side, rng)):
        return None
    original_edits: list[Edit] = []
    operators: tuple[str, ...] = (variant.name, _SIDE_NAMES[variant.side])
    if variant in CONSISTENT_EDITS:
        edits, operators = unmark_edits(edits), (HARMLESS, variant.name, *_SIDE_NAMES.values())
    elif variant in REWORDINGS:
        edits, operators = unmark_edits(edits), (HARMLESS, *operators)
    elif not pair.resources.held_out and rng.random() < _EDITED_ORIGINAL_PROBABILITY:
        original_edits = _sample_rewording(pair, rng)
        # Half of the rewordings are in both translations, so that they predict neither.
        if rng.random() < 0.5 and apply_edits(pair.texts, edits + original_edits):
            edits = edits + original_edits
    edited, original = apply_edits(pair.texts, edits), apply_edits(pair.texts, original_edits)
    if edited is None or original is None:
        return None
    (texts, marked_tokens), (original_texts, _) = edited, original
    new_texts = {*texts.values(), *original_texts.values()} - {*pair.texts.values()}
    if texts == original_texts or any(not text or normalise(text) != text for text in new_texts):
        return None
    span_type = SPAN_TYPES.get(variant.name, "mistranslation")
    severity = "high" if variant.name == "content_word" else "very_high"
    return SyntheticRow(
        src=texts["src"],
        mt=texts["mt"],
        original_src=original_texts["src"],
        original_mt=original_texts["mt"],
        spans=[
            make_span(texts[side], start, end, side, span_type, severity)
            for side, start, end, _ in marked_tokens
        ],
        operators=operators,
        src_lang=pair.resources.langs["src"],
        has_single_error=True,
    )


def _sample_rewording(pair: Pair, rng: Random) -> list[Edit]:
    """Return the edits of the first of three random rewordings that applies, or []."""
    for variant in rng.choices(REWORDINGS, [variant.weight for variant in REWORDINGS], k=3):
        if edits := variant.operator(pair, variant.side, rng):
            return unmark_edits(edits)
    return []
