"""Grouping of runs into variants, and the setting that a sweep over variants changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from indicqe.reporting.comparison.runs import Run
from indicqe.reporting.comparison.settings import (
    SYSTEM_LIST_KEYS,
    EffectiveSettings,
    find_differing_keys,
    format_key,
    format_value,
    get_effective_settings,
)
from indicqe.utils.tables import Table

_SEED_KEY = ("seed",)


@dataclass(frozen=True)
class Variant:
    """The `runs` that have the same `settings` and differ only in their random seed."""

    settings: EffectiveSettings
    runs: list[Run]

    @property
    def name(self) -> str:
        """The names of the runs, joined by commas."""
        return ", ".join(run.name for run in self.runs)

    @property
    def systems(self) -> list[str]:
        """The systems that every run has."""
        return [
            system
            for system in self.runs[0].scores
            if all(system in run.scores for run in self.runs)
        ]


@dataclass(frozen=True)
class Sweep:
    """The setting `name` that distinguishes variants, with each variant's value of it."""

    name: str
    values: list[str]
    numbers: list[float] | None = None
    """The values as numbers, if all are numeric."""


def group_seeds(runs: Sequence[Run]) -> list[Variant]:
    """Group the `runs` that differ only in their random seed, in order of first appearance."""
    variants: list[Variant] = []
    run_settings = get_effective_settings([run.params for run in runs])
    for run, settings in zip(runs, run_settings, strict=True):
        seed = settings.pop(_SEED_KEY)
        for variant in variants:
            # The same settings with the same seed are another version of the code or of the data.
            if variant.settings == settings and seed not in _list_seeds(variant):
                variant.runs.append(run)
                break
        else:
            variants.append(Variant(settings, [run]))
    return variants


def find_sweep(variants: Sequence[Variant]) -> Sweep:
    """Return the only setting in which `variants` differ, or else a sweep over their names."""
    variant_settings = [variant.settings for variant in variants]
    keys = [key for key in find_differing_keys(variant_settings) if key[0] not in SYSTEM_LIST_KEYS]
    if len(keys) == 1:
        [key] = keys
        values = [format_value(key, settings) for settings in variant_settings]
        numbers = [
            settings[key]
            for settings in variant_settings
            if type(settings.get(key)) in (int, float)
        ]
        if len(set(values)) == len(variants):
            is_numeric = len(numbers) == len(variants)
            return Sweep(format_key(key, variant_settings), values, numbers if is_numeric else None)
    return Sweep("run", [variant.name for variant in variants])


def sort_by_sweep(variants: list[Variant], has_baseline: bool = False) -> list[Variant]:
    """Sort the `variants` of a numeric sweep by value. With `has_baseline`, the first stays."""
    if not (numbers := find_sweep(variants).numbers):
        return variants
    sorted_numbers = [*numbers[:has_baseline], *sorted(numbers[has_baseline:])]
    return [variants[numbers.index(number)] for number in sorted_numbers]


def make_settings_table(variants: Sequence[Variant], exclusions: Sequence[str] = ()) -> Table:
    """Return the settings in which `variants` differ. The note also lists `exclusions`."""
    variant_settings = [variant.settings for variant in variants]
    keys = find_differing_keys(variant_settings)
    header = ["run", *(format_key(key, variant_settings) for key in keys)]
    rows = [
        [variant.name, *(format_value(key, variant.settings) for key in keys)]
        for variant in variants
    ]
    seed_cells = [", ".join(map(str, _list_seeds(variant))) for variant in variants]
    if len(set(seed_cells)) > 1 or len(variants[0].runs) > 1:
        header.append("seed")
        rows = [[*row, cell] for row, cell in zip(rows, seed_cells, strict=True)]
    notes = [] if header[1:] else ["No setting in effect differs."]
    notes += _describe_changed_inputs([run for variant in variants for run in variant.runs])
    notes += [f"Not compared: {reason}." for reason in exclusions]
    return Table("Settings that differ", header, rows, " ".join(notes), text_columns=len(header))


def _list_seeds(variant: Variant) -> list[int]:
    return [run.params["seed"] for run in variant.runs]


def _describe_changed_inputs(runs: Sequence[Run]) -> list[str]:
    baseline, *other_runs = runs
    names_by_paths: dict[str, list[str]] = {}
    for run in other_runs:
        changed_paths = sorted(
            path
            for path, digest in run.input_digests.items()
            if baseline.input_digests.get(path, digest) != digest
        )
        if changed_paths:
            names_by_paths.setdefault(", ".join(changed_paths), []).append(run.name)
    return [
        f"The code or input files of {', '.join(names)} differ from those of {baseline.name}: "
        f"{paths}."
        for paths, names in names_by_paths.items()
    ]
