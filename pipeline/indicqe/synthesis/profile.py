"""Error profiles: a language's distributions of error count, type, severity and span length."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd
from pydantic import BaseModel

from indicqe.languages import get_related_languages
from indicqe.mqm import SEVERITY_WEIGHTS, compute_mqm_score, select_typed_error_rows
from indicqe.segments import Span
from indicqe.utils.errors import IndicQEError

_PACKAGED_PROFILES_PATH = Path(__file__).with_name("profiles.json")
MAX_SPAN_WORDS = 8


class Profile(BaseModel, frozen=True):
    """Every distribution maps a value to its probability. The fields are keys of profiles.json."""

    rows: int
    """The number of rated rows that it was fitted on."""
    mix: dict[str, float]
    """The mixture weight of each language that it was fitted on."""
    counts: dict[int, float]
    """The number of errors per row."""
    length_correlation: float
    """Spearman's, between a row's error count and its source's length."""
    scores: dict[int, float]
    """MQM scores, in tenths rounded down. Not sampled, and used to measure the fit."""
    types: dict[str, float]
    severities: dict[str, dict[str, float]]
    """By type."""
    span_words: dict[str, dict[int, float]]
    """By type, for the errors with a non-empty span. Longer spans count as MAX_SPAN_WORDS."""


class Profiles(BaseModel, frozen=True):
    """The output of the `profile` stage."""

    fitted_on: str
    fitted: dict[str, Profile]
    targets: dict[str, Profile] = {}

    def select_languages(self, langs: Iterable[str]) -> dict[str, Profile]:
        """Return the profile of each of `langs`: from `targets`, else by `choose_profile`."""
        return {lang: self.targets.get(lang) or choose_profile(lang, self.fitted) for lang in langs}


def read_profiles(path: Path = _PACKAGED_PROFILES_PATH) -> Profiles:
    """Read the JSON file at `path`, by default the profiles that are packaged with indicqe."""
    return Profiles.model_validate_json(path.read_bytes())


def normalise_weights[K: (int, str)](weights: Mapping[K, float]) -> dict[K, float]:
    """Return the positive `weights`, sorted by key and scaled to sum to 1."""
    total = sum(weights.values())
    return {key: round(weights[key] / total, 6) for key in sorted(weights) if weights[key] > 0}


def get_score_bin(spans: Iterable[Span]) -> int:
    """Return the MQM score of `spans` in tenths, rounded down."""
    return int(round(10 * compute_mqm_score(spans), 6))


def fit_profiles(train: pd.DataFrame) -> dict[str, Profile]:
    """Return a profile for each language that has typed error spans in `train`."""
    groups = select_typed_error_rows(train).groupby("lang")
    return {lang: _fit_profile(lang, rows) for lang, rows in groups}


def _fit_profile(lang: str, rows: pd.DataFrame) -> Profile:
    errors_by_row = [
        [span for span in spans if span["type"] != "source_error"] for spans in rows["spans"]
    ]
    types: Counter[str] = Counter()
    severities: dict[str, Counter[str]] = defaultdict(Counter)
    span_words: dict[str, Counter[int]] = defaultdict(Counter)
    for span in (span for spans in errors_by_row for span in spans):
        types[span["type"]] += 1
        if span["severity"] in SEVERITY_WEIGHTS:
            severities[span["type"]][span["severity"]] += 1
        if word_count := len(span["text"].split()):
            span_words[span["type"]][min(word_count, MAX_SPAN_WORDS)] += 1
    error_counts = list(map(len, errors_by_row))
    variables = pd.DataFrame({"errors": error_counts, "length": rows["src"].str.len().tolist()})
    return Profile(
        rows=len(rows),
        mix={lang: 1.0},
        counts=normalise_weights(Counter(error_counts)),
        length_correlation=round(variables.corr("spearman").fillna(0).iloc[0, 1], 6),
        scores=normalise_weights(Counter(map(get_score_bin, errors_by_row))),
        types=normalise_weights(types),
        severities={name: normalise_weights(severities[name]) for name in sorted(severities)},
        span_words={name: normalise_weights(span_words[name]) for name in sorted(span_words)},
    )


def mix_profiles(
    lang: str, fitted: Mapping[str, Profile], weights: Mapping[str, float] | None = None
) -> Profile:
    """Return a profile for `lang` as the mixture of the `fitted` profiles by `weights`.

    The default is uniform over the related languages, or over all others if none is fitted.
    """
    if not weights:
        related_languages = [code for code in get_related_languages(lang) if code in fitted]
        weights = dict.fromkeys(related_languages or set(fitted) - {lang}, 1.0)
    mixture_weights = normalise_weights(weights)
    if not mixture_weights:
        raise IndicQEError(
            f"cannot mix a profile for {lang}: no language has both error spans and a positive "
            f"weight in relatives.{lang}"
        )
    if unrated_languages := [code for code in mixture_weights if code not in fitted]:
        raise IndicQEError(
            f"relatives.{lang} names {', '.join(unrated_languages)}, without error spans in the "
            f"training data; the languages that have them are {', '.join(fitted)}"
        )
    components = [(fitted[code], weight) for code, weight in mixture_weights.items()]
    types = blend_distributions((profile.types, weight) for profile, weight in components)
    # Conditioned on a type, a language's weight is proportional to its frequency of that type.
    components_by_type = {
        name: [(profile, weight * profile.types.get(name, 0)) for profile, weight in components]
        for name in types
    }
    length_correlation = sum(profile.length_correlation * weight for profile, weight in components)
    return Profile(
        rows=sum(profile.rows for profile, _ in components),
        mix=mixture_weights,
        counts=blend_distributions((profile.counts, weight) for profile, weight in components),
        length_correlation=round(length_correlation, 6),
        scores=blend_distributions((profile.scores, weight) for profile, weight in components),
        types=types,
        severities={
            name: blend_distributions(
                (profile.severities.get(name, {}), weight) for profile, weight in type_components
            )
            for name, type_components in components_by_type.items()
        },
        span_words={
            name: blend_distributions(
                (profile.span_words.get(name, {}), weight) for profile, weight in type_components
            )
            for name, type_components in components_by_type.items()
        },
    )


def choose_profile(
    lang: str, fitted: Mapping[str, Profile], weights: Mapping[str, float] | None = None
) -> Profile:
    """Return the `fitted` profile of `lang`, or a mixture if it has none or `weights` is set."""
    return fitted[lang] if lang in fitted and not weights else mix_profiles(lang, fitted, weights)


def blend_distributions[K: (int, str)](
    components: Iterable[tuple[Mapping[K, float], float]],
) -> dict[K, float]:
    """Return the mixture of `components`, each a distribution and its weight."""
    totals: dict[K, float] = defaultdict(float)
    for distribution, weight in components:
        for key, probability in distribution.items():
            totals[key] += weight * probability
    return normalise_weights(totals)
