"""A row after the checks: its aligned sentence pairs and its findings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from indicqe.scoring.checks.findings import SCORE_FACTORS, Finding, Flag
from indicqe.segments import Side, Span


@dataclass(slots=True)
class SentencePair:
    """Aligned, normalised sentences of a row."""

    src: str
    mt: str
    ref: str
    src_start: int = 0
    mt_start: int = 0
    findings: list[Finding] = field(default_factory=list)
    """Their offsets index the row's normalised texts."""

    @property
    def is_scorable(self) -> bool:
        """Whether the model scores the pair: it is not blank, an omission or an addition."""
        return bool(self.src or self.mt) and not any(
            finding.flag in (Flag.OMITTED_SENTENCE, Flag.ADDED_SENTENCE)
            for finding in self.findings
        )

    @property
    def score_factor(self) -> float:
        """1, or less if the pair has a failure."""
        return min((SCORE_FACTORS.get(finding.flag, 1) for finding in self.findings), default=1)

    def get_start(self, side: Side) -> int:
        """Return the offset of the pair in the row's normalised text of `side`."""
        return self.src_start if side == "src" else self.mt_start

    def add_findings(self, findings: list[Finding]) -> None:
        """Add `findings`, whose offsets index the pair's texts."""
        self.findings += [Finding(flag, self.shift_span(span)) for flag, span in findings]

    def shift_span(self, span: Span) -> Span:
        """Return `span`, which indexes the pair's texts, with offsets into the row's."""
        start = self.get_start(span["side"])
        return {**span, "start": span["start"] + start, "end": span["end"] + start}


@dataclass(slots=True)
class CheckedRow:
    """A row has at least one pair, and its pairs are in text order."""

    lang: str
    src_lang: str
    original: Mapping[Side, str]
    normalised: Mapping[Side, str]
    pairs: list[SentencePair]
    row_findings: list[Finding]
    """The findings of `ROW_CHECKS`."""

    @property
    def findings(self) -> list[Finding]:
        return [finding for pair in self.pairs for finding in pair.findings] + self.row_findings

    @property
    def is_blank(self) -> bool:
        return not any(self.normalised.values())
