"""Display names for tables, charts and sentences."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from indicqe.config.architectures import SETTINGS_CLASSES
from indicqe.config.types import Regime
from indicqe.evaluation.systems import get_model_name
from indicqe.languages import LANGUAGES

REGIMES: tuple[str, ...] = get_args(Regime)
LABEL_NAMES = {"da": "DA", "mqm": "MQM", "score": "human scores"}
STATISTIC_NAMES = {
    "kendall": "Kendall τ",
    "pearson": "Pearson r",
    "spearman": "Spearman ρ",
    "pairwise_accuracy": "pairs",
    "tie_calibrated_accuracy": "pairs, ties calibrated",
    "within_source_accuracy": "pairs of one source",
    "system_accuracy": "pairs of MT systems",
    "word_mcc": "word MCC",
    "span_f1": "span F1",
    "recall_at_k": "recall at K",
    "hallucination_auc": "AUC",
    "hallucination_recall": "recall",
    "unparseable_share": "share",
}
_MAX_LISTED_NAMES = 5


class EvaluationTarget(NamedTuple):
    """A test set, with one of its human labels."""

    testset: str
    label: str

    def __str__(self) -> str:
        return f"against {LABEL_NAMES[self.label]} on {self.testset}"


def split_system_name(system: str) -> tuple[str, str]:
    """Split `system` into model and regime, which is empty for an ensemble, student or baseline.

    The suffix `+ref` stays with the model.
    """
    name = get_model_name(system)
    model, _, regime = name.partition("-")
    if model in SETTINGS_CLASSES and regime in REGIMES:
        return model + system.removeprefix(name), regime
    return system, ""


def get_language_name(pair: str) -> str:
    """Return the English name of `pair`, such as `hi` or `ne-en`."""
    return "–".join(LANGUAGES[code].name if code in LANGUAGES else code for code in pair.split("-"))


def replace_underscores(name: str) -> str:
    """Return `name` with spaces for its underscores."""
    return name.replace("_", " ")


def format_list(names: Iterable[str]) -> str:
    """Join `names` with commas and "and", abbreviating a long list to "N others" at its end."""
    names = list(names)
    if len(names) > _MAX_LISTED_NAMES:
        names[_MAX_LISTED_NAMES - 1 :] = [f"{len(names) - _MAX_LISTED_NAMES + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
