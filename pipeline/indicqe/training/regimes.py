"""Training regimes: the order of the rated and synthetic phases (Singh et al. 2024)."""

from indicqe.config.types import Regime

HUMAN, SYNTHETIC, FEW_SHOT = "human", "synthetic", "few-shot"
TEXT = "text"
"""Rows for masked-LM adaptation, which precedes the phases of every regime."""
REPLAY = "replay"
"""Synthetic rows that train only the detector, while the rated rows train the score."""

# Each regime is a list of phases, and each phase the kinds of row that it mixes.
PHASES: dict[Regime, list[tuple[str, ...]]] = {
    "human_only": [(HUMAN,)],
    "joint": [(HUMAN, SYNTHETIC)],
    "two_stage": [(SYNTHETIC,), (HUMAN, REPLAY)],
    "two_stage_reverse": [(HUMAN,), (SYNTHETIC,)],
}


def uses_synthetic(regime: Regime) -> bool:
    """Return whether any phase of `regime` trains on synthetic rows."""
    return any(SYNTHETIC in phase for phase in PHASES[regime])
