"""The ensemble members that a run trains, and the languages of each member's rows."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from indicqe.config.types import TrainOn
from indicqe.languages import LANGUAGES
from indicqe.models.ensemble_config import SHARED_MEMBER

_NON_INDIC_LANGUAGES = ("en", "et")


def _is_same_language_family(first: str, second: str) -> bool:
    return LANGUAGES[first].language_family == LANGUAGES[second].language_family


# Whether a model for language `target` trains on ratings in `rated` (Sindhujan et al. 2024).
_LANGUAGE_FILTERS: dict[TrainOn, Callable[[str, str], bool]] = {
    "all": lambda target, rated: True,
    "indic": lambda target, rated: rated not in _NON_INDIC_LANGUAGES,
    "own": lambda target, rated: rated == target,
    "family": _is_same_language_family,
    "other_families": lambda target, rated: (
        rated not in _NON_INDIC_LANGUAGES and not _is_same_language_family(target, rated)
    ),
    "others": lambda target, rated: rated not in (target, *_NON_INDIC_LANGUAGES),
}


@dataclass(frozen=True)
class MemberSpec:
    """The languages that a member scores, and those of its training and dev rows."""

    name: str
    target_languages: list[str]
    """Empty if it is the only member."""
    rated_languages: frozenset[str]
    dev_languages: frozenset[str]
    additional_languages: frozenset[str]
    """The languages of its synthetic and few-shot rows."""


def make_member_specs(
    train_on: TrainOn,
    per_language: bool,
    rated_languages: Collection[str],
    dev_languages: Collection[str],
    additional_languages: Collection[str],
) -> list[MemberSpec]:
    """Return one member for each group of target languages that use the same rows.

    `train_on` filters `rated_languages` and `dev_languages` for each target language. With
    `per_language`, each of `additional_languages` (synthetic and few-shot) has its own member.
    """
    is_per_language = per_language and bool(additional_languages)
    all_languages = {
        *rated_languages,
        *(code for code in LANGUAGES if code not in _NON_INDIC_LANGUAGES),
    }
    groups: dict[tuple[frozenset[str], frozenset[str], frozenset[str]], list[str]] = {}
    for code in sorted(additional_languages if is_per_language else all_languages):
        selected_rated, selected_dev = (
            frozenset(lang for lang in languages if _LANGUAGE_FILTERS[train_on](code, lang))
            for languages in (rated_languages, dev_languages)
        )
        # These modes hold no language out, so they may fall back to all dev languages.
        if not selected_dev and train_on in ("own", "family"):
            selected_dev = frozenset(dev_languages)
        if selected_rated:
            groups.setdefault(
                (
                    selected_rated,
                    selected_dev,
                    frozenset([code] if is_per_language else additional_languages),
                ),
                [],
            ).append(code)
    if len(groups) == 1 and not is_per_language:
        return [MemberSpec(SHARED_MEMBER, [], *next(iter(groups)))]
    return [
        MemberSpec(_make_member_name(codes), codes, *languages)
        for languages, codes in groups.items()
    ]


def _make_member_name(codes: list[str]) -> str:
    return codes[0] if len(codes) == 1 else f"{codes[0]}-and-{len(codes) - 1}-more"
