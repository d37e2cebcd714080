"""The `machine` kind: a weak MT system's output, ranked below its human reference."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from sacrebleu import CHRF

from indicqe.synthesis.kinds.context import SynthesisContext, SyntheticRow
from indicqe.text import make_source_key

# An output this close to the reference is probably as good as the reference.
_MAX_CHRF = 70


def generate_rows(lang: str, context: SynthesisContext, rng: Random) -> Iterator[SyntheticRow]:
    """Yield the rows of `lang`, whose errors are not located. It is a `RowGenerator`."""
    table, columns = context.machine_translations, ["src", "mt", "ref", "system", "src_lang"]
    table = context.drop_contact_sentences(table[(table["src"] != "") & (table["ref"] != "")], lang)
    records = sorted(set(table[columns].itertuples(index=False, name=None)))
    rng.shuffle(records)
    chrf = CHRF()
    rows = (
        SyntheticRow(src, mt, src, ref, None, (system,), src_lang)
        for src, mt, ref, system, src_lang in records
        if make_source_key(mt) != make_source_key(ref)
        and chrf.sentence_score(make_source_key(mt), [make_source_key(ref)]).score <= _MAX_CHRF
    )
    return rows if context.held_out else cycle(rows)
