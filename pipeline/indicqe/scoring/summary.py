"""The results for whole systems, which `indicqe score` prints and `Model.compare` returns."""

from dataclasses import dataclass, field

from indicqe.stats.significance import Significance


@dataclass(frozen=True)
class SystemMean:
    """`low` and `high` bound a 95% interval. All three are NaN where there are too few rows."""

    src_lang: str
    lang: str
    system: str
    rows: int
    mean: float
    low: float
    high: float
    flags: dict[str, int]


@dataclass(frozen=True)
class SystemDifference:
    """`a` minus `b` on `rows` shared sources.

    `low`, `high` and `p` are corrected for all pairs in the language, so they agree with `verdict`.
    """

    src_lang: str
    lang: str
    a: str
    b: str
    rows: int
    difference: float
    low: float
    high: float
    p: float
    verdict: Significance


@dataclass(frozen=True)
class CorpusScore:
    """A score from 0 to 100 on the `rows` that have a reference, with a 95% interval."""

    src_lang: str
    lang: str
    system: str
    rows: int
    score: float
    low: float
    high: float


@dataclass(frozen=True)
class StringMetricSummary:
    """chrF++ or BLEU. `systems` and `differences` are parallel to the lists of the `Summary`."""

    name: str
    signature: str
    systems: list[CorpusScore]
    differences: list[SystemDifference]


@dataclass(frozen=True)
class Summary:
    """System means and pairwise differences. `--summary` writes these fields as JSON."""

    signature: str
    systems: list[SystemMean]
    """By language, the best first."""
    differences: list[SystemDifference]
    notes: list[str]
    string_metrics: list[StringMetricSummary] = field(default_factory=list)
    """Empty without references."""
