"""Divergence of synthetic rows from their profile. TypedDict fields are keys of realism.json."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

import numpy as np
import pandas as pd
from scipy.spatial.distance import jensenshannon

from indicqe.segments import Span
from indicqe.synthesis.operators import GeneratorSpec
from indicqe.synthesis.operators.catastrophic import CATASTROPHIC_OPERATORS
from indicqe.synthesis.profile import Profile, blend_distributions, get_score_bin, normalise_weights
from indicqe.synthesis.sampler import compute_severity_distribution, compute_type_distribution

_MAX_EXAMPLES = 2


class Distance(TypedDict):
    divergence: float | None
    """Jensen–Shannon, in nats. Undefined when nothing was produced."""
    wanted: dict[Any, float]
    produced: dict[Any, float]


class ProfileFit(TypedDict):
    rows: int
    with_reference: float
    types_covered: float
    """The fraction of the profile's errors whose type the generator supports."""
    distances: dict[str, Distance]


class ErrorExample(TypedDict):
    lang: str
    src: str
    mt: str
    span: Span


class OperatorUse(TypedDict):
    errors: int
    examples: list[ErrorExample]


def compute_divergence(first: Mapping[Any, float], second: Mapping[Any, float]) -> float:
    """Return the Jensen–Shannon divergence in nats of the distributions `first` and `second`."""
    keys = sorted({*first, *second})
    distance = jensenshannon(
        [first.get(key, 0) for key in keys], [second.get(key, 0) for key in keys]
    )
    # SciPy returns NaN if rounding makes the divergence slightly negative.
    return float(np.nan_to_num(distance)) ** 2


def measure_profile_fit(
    rows: pd.DataFrame, profile: Profile, generator: GeneratorSpec
) -> ProfileFit:
    """Compare one language's `rows` from `generator` with `profile`, less catastrophic errors."""
    errors_by_row = [
        spans for spans in rows["spans"] if all(span["type"] != "non_translation" for span in spans)
    ]
    errors = [span for spans in errors_by_row for span in spans]
    types = compute_type_distribution(profile, generator)
    severities = blend_distributions(
        (compute_severity_distribution(profile, name), weight) for name, weight in types.items()
    )
    return ProfileFit(
        rows=len(rows),
        with_reference=round(float((rows["ref"] != "").mean()), 4),
        types_covered=round(sum(profile.types[name] for name in types), 4),
        distances={
            "type": _measure_distance(types, (span["type"] for span in errors)),
            "severity": _measure_distance(severities, (span["severity"] for span in errors)),
            "count": _measure_distance(profile.counts, map(len, errors_by_row)),
            "score": _measure_distance(profile.scores, map(get_score_bin, errors_by_row)),
        },
    )


def _measure_distance[K: (int, str)](expected: dict[K, float], samples: Iterable[K]) -> Distance:
    observed = normalise_weights(Counter(samples))
    divergence = round(compute_divergence(expected, observed), 5) if observed else None
    return Distance(divergence=divergence, wanted=expected, produced=observed)


def count_operator_uses(rows: pd.DataFrame, generator: GeneratorSpec) -> dict[str, OperatorUse]:
    """Count the errors in `rows` by operator of `generator`.

    Examples come from the rows with the fewest errors and the shortest source, one per language.
    """
    names = [operator.name for group in generator.operators.values() for operator in group]
    uses = {name: OperatorUse(errors=0, examples=[]) for name in [*names, *CATASTROPHIC_OPERATORS]}
    records = rows.to_dict("records")
    for row in sorted(records, key=lambda record: (len(record["spans"]), len(record["src"]))):
        operator_names = row["system"].partition(":")[2].split("+")
        for name, span in zip(operator_names, row["spans"], strict=False):
            uses[name]["errors"] += 1
            examples = uses[name]["examples"]
            is_new_language = all(example["lang"] != row["lang"] for example in examples)
            if len(examples) < _MAX_EXAMPLES and is_new_language:
                examples.append(
                    ErrorExample(lang=row["lang"], src=row["src"], mt=row["mt"], span=span)
                )
    return uses
