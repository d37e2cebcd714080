"""Sampling of one synthetic translation: errors are drawn from a profile and made by operators."""

from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from indicqe.mqm import SEVERITIES
from indicqe.segments import Side, Span, make_span
from indicqe.synthesis.edit_buffer import EditBuffer, ErrorLabel, SentencePair
from indicqe.synthesis.operators import GeneratorSpec
from indicqe.synthesis.operators.catastrophic import CATASTROPHIC_OPERATORS
from indicqe.synthesis.operators.variation import apply_spelling_variants, apply_synonyms
from indicqe.synthesis.profile import Profile, blend_distributions, normalise_weights
from indicqe.synthesis.severity import compute_severity
from indicqe.utils.errors import IndicQEError

_STANDARD_NORMAL = NormalDist()
_MAX_ATTEMPTS = 4


class _Categorical[T]:
    """A distribution over the keys of `weights`, sampled by inverse transform."""

    def __init__(self, weights: Mapping[T, float]) -> None:
        self._values, self._cumulative_weights = list(weights), list(accumulate(weights.values()))

    def get_value(self, quantile: float) -> T:
        """Return the value at `quantile`, from 0 to 1."""
        threshold = quantile * self._cumulative_weights[-1]
        return self._values[bisect(self._cumulative_weights, threshold, hi=len(self._values) - 1)]


class Translation(NamedTuple):
    text: str
    spans: list[Span]
    operator_names: list[str]
    is_paraphrased: bool
    """Whether synonyms replace words of the reference, independently of the errors."""
    error_free_text: str
    """The reference after harmless variation, and before the errors."""


def compute_type_distribution(profile: Profile, generator: GeneratorSpec) -> dict[str, float]:
    """Return the error types of `profile`, renormalised over those that `generator` supports."""
    return normalise_weights({name: profile.types.get(name, 0) for name in generator.operators})


def compute_severity_distribution(profile: Profile, error_type: str) -> dict[str, float]:
    """Return the severities of `error_type` in `profile`, in ascending order.

    A type without annotated severities gets the marginal distribution over the other types.
    """
    severities = profile.severities.get(error_type) or blend_distributions(
        (distribution, profile.types[name]) for name, distribution in profile.severities.items()
    )
    return {name: severities[name] for name in SEVERITIES if name in severities} or {"medium": 1.0}


class Sampler:
    """Draws error counts, types and lengths from `profile`, for the operators of `generator`.

    A translation is a catastrophic error with probability `catastrophic_rate`.
    """

    def __init__(
        self, profile: Profile, generator: GeneratorSpec, catastrophic_rate: float
    ) -> None:
        types = compute_type_distribution(profile, generator)
        if not types:
            raise IndicQEError(
                f"the profile from {', '.join(profile.mix)} has none of the error types that "
                f"this generator supports: {', '.join(generator.operators)}"
            )
        self._error_types = _Categorical(types)
        self._error_counts = _Categorical(profile.counts)
        self._word_counts = {
            name: _Categorical(profile.span_words.get(name) or {1: 1}) for name in types
        }
        self._operators = {
            name: _Categorical(
                {operator: operator.weight for operator in generator.operators[name]}
            )
            for name in types
        }
        self._length_correlation = profile.length_correlation
        self._catastrophic_rate = catastrophic_rate

    def sample_translation(
        self, pair: SentencePair, length_quantile: float, rng: Random
    ) -> Translation:
        """Draw a translation of `pair` from `rng`. `length_quantile` ranks its source's length."""
        buffer = EditBuffer(pair, rng)
        # Variation is applied before the errors are drawn, so it is independent of them.
        is_paraphrased = apply_synonyms(buffer)
        apply_spelling_variants(buffer)
        error_free_text = buffer.render_translation()[0]
        error_free = Translation(error_free_text, [], [], is_paraphrased, error_free_text)
        if rng.random() < self._catastrophic_rate:
            return _apply_catastrophic_error(pair, rng, error_free)
        for _ in range(self._sample_error_count(length_quantile, rng)):
            # If no operator of the drawn type applies to the sentence, the type is redrawn.
            for _ in range(_MAX_ATTEMPTS):
                if self._add_error(buffer, self._error_types.get_value(rng.random())):
                    break
        text, spans, operator_names = buffer.render_translation()
        if text in (error_free_text, pair.ref):  # no errors, or two that cancel out
            return error_free
        return error_free._replace(text=text, spans=spans, operator_names=operator_names)

    def _sample_error_count(self, length_quantile: float, rng: Random) -> int:
        """A Gaussian copula correlates the count with length, and keeps the profile's marginal."""
        length_term = self._length_correlation * _STANDARD_NORMAL.inv_cdf(length_quantile)
        noise_term = sqrt(1 - self._length_correlation**2) * rng.gauss()
        return self._error_counts.get_value(_STANDARD_NORMAL.cdf(length_term + noise_term))

    def _add_error(self, buffer: EditBuffer, error_type: str) -> bool:
        """Apply an edit of `error_type` to `buffer`, and return whether one was applicable."""
        rng = buffer.rng
        for _ in range(_MAX_ATTEMPTS):
            operator = self._operators[error_type].get_value(rng.random())
            word_count = self._word_counts[error_type].get_value(rng.random())
            edit = operator.propose_edit(buffer, word_count)
            if edit is not None and buffer.can_apply(edit):
                severity = compute_severity(edit, buffer.pair, error_type, operator.max_severity)
                buffer.apply_edit(edit, ErrorLabel(operator.name, error_type, severity))
                return True
        return False


def _apply_catastrophic_error(
    pair: SentencePair, rng: Random, error_free: Translation
) -> Translation:
    while True:  # terminates, since the `empty` operator always applies
        operator_name, make_translation = rng.choice(list(CATASTROPHIC_OPERATORS.items()))
        text = make_translation(pair, rng)
        if text is not None and text not in (pair.ref, error_free.text):
            span_text = text or pair.src
            side: Side = "mt" if text else "src"
            span = make_span(span_text, 0, len(span_text), side, "non_translation", SEVERITIES[-1])
            return error_free._replace(text=text, spans=[span], operator_names=[operator_name])
