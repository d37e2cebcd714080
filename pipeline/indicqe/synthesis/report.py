"""The report of the `realism` stage, as JSON data and as Markdown."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

import pandas as pd

from indicqe.config.params import SynthesisSettings
from indicqe.synthesis.detection import DetectionResult, measure_detectability
from indicqe.synthesis.distribution_fit import (
    ErrorExample,
    OperatorUse,
    ProfileFit,
    count_operator_uses,
    measure_profile_fit,
)
from indicqe.synthesis.operators import GENERATORS
from indicqe.synthesis.profile import Profiles
from indicqe.utils.tables import Code, Table, escape_markdown, format_number

_NO_ROWS_REASON = "there are no synthetic rows of the mqm kind at this synth_scale and mix"


class DistributionReport(TypedDict):
    generator: str
    profiles_fitted_on: str
    rows: int
    languages: dict[str, ProfileFit]
    classifier: DetectionResult | None
    operators: dict[str, OperatorUse]
    undefined: dict[str, str]
    """The sections that have no value, with the reason."""


def make_distribution_report(
    synthetic: pd.DataFrame,
    train: pd.DataFrame,
    parallel_corpus: pd.DataFrame,
    profiles: Profiles,
    settings: SynthesisSettings,
    seed: int,
) -> DistributionReport:
    """Measure how closely the `mqm` rows of `synthetic` follow `profiles` and `train`'s errors.

    `parallel_corpus`, `settings` and `seed` are those with which the rows were synthesized.
    """
    generator = GENERATORS[settings.generator]
    synthetic = synthetic[synthetic["system"].str.startswith(f"{settings.generator}:")]
    target_profiles = profiles.select_languages(synthetic["lang"].unique())
    detection = (
        measure_detectability(train, parallel_corpus, profiles.fitted, settings, seed)
        if target_profiles
        else _NO_ROWS_REASON
    )
    undefined = (
        {} if target_profiles else {"languages": _NO_ROWS_REASON, "operators": _NO_ROWS_REASON}
    )
    return DistributionReport(
        generator=settings.generator,
        profiles_fitted_on=profiles.fitted_on,
        rows=len(synthetic),
        languages={
            lang: measure_profile_fit(rows, target_profiles[lang], generator)
            for lang, rows in synthetic.groupby("lang")
        },
        classifier=None if isinstance(detection, str) else detection,
        operators=count_operator_uses(synthetic, generator) if target_profiles else {},
        undefined=undefined | ({"classifier": detection} if isinstance(detection, str) else {}),
    )


def render_distribution_markdown(report: DistributionReport) -> str:
    """Return `report` as a Markdown document."""

    def render_section(key: str, title: str, blocks: Iterable[str]) -> list[str]:
        reason = report["undefined"].get(key)
        return [f"## {title}", *([f"Undefined: {reason}."] if reason else blocks)]

    classifier = _render_classifier(report["classifier"]) if report["classifier"] else []
    blocks = [
        "# Realism of the synthetic rows",
        f"Measured on {report['rows']:,} rows of the {report['generator']} generator. "
        f"The profiles were fitted on {escape_markdown(report['profiles_fitted_on'])}.",
        *render_section(
            "languages", "Distance from the profile", _render_distances(report["languages"])
        ),
        *render_section("classifier", "Telling synthetic from real", classifier),
        *render_section("operators", "Operators", [_render_operators(report["operators"])]),
    ]
    return "\n\n".join(blocks) + "\n"


def _render_distances(languages: Mapping[str, ProfileFit]) -> list[str]:
    header = ["Language", "Rows", "With reference", "Real errors covered"]
    rows = [
        [lang, f"{fit['rows']:,}", f"{fit['with_reference']:.0%}", f"{fit['types_covered']:.0%}"]
        + [_format_statistic(distance["divergence"], 4) for distance in fit["distances"].values()]
        for lang, fit in languages.items()
    ]
    return [
        "Jensen–Shannon divergence in nats, over the types that the generator makes, blunt "
        "failures aside. 0 is a perfect match. Under a few hundred rows, chance sets the figure. "
        "realism.json has the wanted and produced distributions.",
        _render_grid([*header, "Type", "Severity", "Count", "Score"], rows),
    ]


def _render_classifier(detection: DetectionResult) -> list[str]:
    auc_rows = [
        [feature_set, *(_format_statistic(auc, 2) for auc in aucs.values())]
        for feature_set, aucs in detection["auc"].items()
    ]
    return [
        "Ridge regression on character n-grams, cross-validated by source, on "
        f"{detection['sources']} training sources in {detection['lang']}: "
        f"{detection['real_rows']} real flawed translations against "
        f"{detection['synthetic_rows']} made from their references. An AUC of 0.5 is chance. "
        "The last column shows how far a human's wording alone is told from a system's.",
        _render_grid(["Classifier reads", "AUC", "AUC with no errors put in"], auc_rows),
        _render_grid(
            ["Rows with a reference", "Mean chrF against it"],
            [[label, _format_statistic(chrf, 1)] for label, chrf in detection["chrf"].items()],
        ),
    ]


def _render_operators(uses: Mapping[str, OperatorUse]) -> str:
    rows = [
        [Code(name), f"{use['errors']:,}", *cells]
        for name, use in uses.items()
        for cells in [_format_example(example) for example in use["examples"]] or [[""] * 4]
    ]
    header = ["Operator", "Errors", "Language", "Label", "Source", "Translation"]
    return _render_grid(header, rows, text_columns=len(header))


def _format_example(example: ErrorExample) -> list[str]:
    span, cells = example["span"], []
    for side, text in (("src", example["src"]), ("mt", example["mt"])):
        if side == span["side"] and span["text"]:
            text = f"{text[: span['start']]}⟦{span['text']}⟧{text[span['end'] :]}"
        cells.append(text)
    return [example["lang"], f"{span['type']}, {span['severity']}".replace("_", " "), *cells]


def _format_statistic(value: float | None, digits: int) -> str:
    return format_number(value, digits, undefined="undefined (no such rows)")


def _render_grid(header: list[str], rows: list[list[str]], text_columns: int = 1) -> str:
    return Table("", header, rows, text_columns=text_columns).render_markdown_grid()
