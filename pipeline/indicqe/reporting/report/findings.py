"""The findings in plain sentences. A system is called better only where the paired test says so."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from indicqe.evaluation.audit.findings import Findings
from indicqe.evaluation.published import get_published_results
from indicqe.reporting.names import (
    LABEL_NAMES,
    STATISTIC_NAMES,
    format_list,
    get_language_name,
    replace_underscores,
    split_system_name,
)
from indicqe.reporting.report.held_out import describe_held_out_pairs
from indicqe.reporting.report.outputs import RunOutputs
from indicqe.stats.estimates import MEAN
from indicqe.stats.significance import BETTER, NOT_SIGNIFICANT, WORSE
from indicqe.utils.tables import format_number, format_with_interval

_RELATIONS = {
    BETTER: "is better than",
    WORSE: "is worse than",
    NOT_SIGNIFICANT: "cannot be told from",
}


def describe_findings(outputs: RunOutputs, audit: Findings) -> dict[str, str]:
    """Return a paragraph by heading, for each topic on which `outputs` or `audit` has data."""
    sections = {
        "Which model?": _describe_best_model(outputs),
        "Does it beat a simple metric?": _describe_baseline_comparison(outputs),
        "Did synthetic data help?": _describe_synthetic_data_effect(outputs),
        "On the other test sets?": _describe_other_test_sets(outputs),
        "Beside published metrics?": _describe_published_comparison(outputs),
        "Does it catch critical errors?": _describe_critical_errors(outputs),
        "On held-out parallel text?": describe_held_out_pairs(outputs),
        "Anything to be wary of?": _describe_warnings(outputs, audit),
    }
    return {
        heading: text for heading, sentences in sections.items() if (text := " ".join(sentences))
    }


def _describe_best_model(outputs: RunOutputs) -> Iterator[str]:
    target, name = outputs.headline_target, outputs.featured_model
    means = outputs.get_means(target)
    languages = outputs.select_results(target, system=name)["lang"].unique()
    language_names = [get_language_name(lang) for lang in languages if lang != MEAN]
    testset_description = f"{target.testset} ({format_list(language_names)})"
    if name == next(iter(outputs.dev_kendall), None):
        yield f"The best model on the dev set is {name}."
    elif name in outputs.dev_kendall:
        yield f"Of the models with a result on {target.testset}, the best on the dev set is {name}."
    else:
        yield f"No dev figure picks a model here, so this report follows the first, {name}."
    result = means.loc[name]
    if pd.isna(result.value):
        yield f"Its result on {testset_description} is {result.note}."
        return
    yield (
        f"On {testset_description} it agrees with {LABEL_NAMES[target.label]} "
        f"at a mean Kendall τ of {_format_estimate(result)}."
    )
    significance = outputs.get_comparisons(target, name).dropna(subset="value")["verdict"]
    other_models = [
        model for model in means.index if model in outputs.models and model in significance
    ]
    for direction, relation in _RELATIONS.items():
        if names := [model for model in other_models if significance[model] == direction]:
            is_all = len(names) == len(outputs.models) - 1 > 2
            model_list = f"the other {len(names)} models" if is_all else format_list(names)
            yield f"It {relation} {model_list}."
    if other_models and (best := means.loc[other_models[0]]).value > result.value:
        yield f"The highest test figure is that of {best.name}, {_format_estimate(best)}."


def _describe_baseline_comparison(outputs: RunOutputs) -> Iterator[str]:
    target = outputs.headline_target
    baseline = outputs.find_strongest_baseline(target)
    if baseline is None:
        return
    difference = outputs.get_comparisons(target, outputs.featured_model).loc[baseline]
    if pd.notna(difference.value):
        tau = format_number(outputs.get_means(target).loc[baseline, "value"])
        yield (
            f"It {_RELATIONS[difference.verdict]} the strongest simple baseline, "
            f"{baseline} (τ {tau}): the difference is {_format_estimate(difference, signed=True)}."
        )


def _describe_synthetic_data_effect(outputs: RunOutputs) -> Iterator[str]:
    if not outputs.params.synthetic_row_count:
        return
    gains = {}
    system_by_parts = {split_system_name(name): name for name in outputs.models}
    for (model, regime), name in system_by_parts.items():
        control = system_by_parts.get((model, "human_only"))
        if regime and control and control != name:
            gains[name] = outputs.get_comparisons(outputs.headline_target, name).loc[control]
    gains = {name: gain for name, gain in gains.items() if pd.notna(gain.value)}
    for direction, verb in ((BETTER, "helped"), (WORSE, "harmed")):
        descriptions = [
            f"{name} ({_format_estimate(gain, signed=True)})"
            for name, gain in gains.items()
            if gain.verdict == direction
        ]
        if descriptions:
            yield f"It {verb} {format_list(descriptions)}."
    if insignificant_gains := [
        gain.value for gain in gains.values() if gain.verdict == NOT_SIGNIFICANT
    ]:
        bounds = dict.fromkeys(
            format_number(bound, signed=True)
            for bound in (min(insignificant_gains), max(insignificant_gains))
        )
        yield (
            f"Cannot tell for {len(insignificant_gains)} of {len(gains)} models trained with it: "
            f"beside the same model without it, τ moves by {' to '.join(bounds)}."
        )
    if gains:
        yield "The intervals cover the choice of test sources, not the luck of a training seed."


def _describe_other_test_sets(outputs: RunOutputs) -> Iterator[str]:
    first_targets = {target.testset: target for target in reversed(outputs.evaluation_targets)}
    for target in sorted(first_targets.values(), key=outputs.evaluation_targets.index)[1:]:
        result = outputs.get_means(target).loc[outputs.featured_model]
        if pd.isna(result.value):
            yield f"On {target.testset} its result is undefined."
            continue
        sentence = f"On {target.testset} it has τ {_format_estimate(result)}"
        if baseline := outputs.find_strongest_baseline(target):
            difference = outputs.get_comparisons(target, outputs.featured_model).loc[baseline]
            sentence += f" and {_RELATIONS[difference.verdict]} {baseline}"
        yield f"{sentence}."


def _describe_published_comparison(outputs: RunOutputs) -> Iterator[str]:
    target, name = outputs.headline_target, outputs.featured_model
    needs_reference = outputs.signatures["systems"][name]["needs_reference"]
    published = get_published_results(outputs.select_results(target))
    comparable = published[
        (published["lang"] == MEAN) & (published["needs_reference"] == needs_reference)
    ]
    if comparable.empty:
        return
    best = comparable.sort_values(["statistic", "value"], ascending=[True, False]).iloc[0]
    result = outputs.get_means(target, best.statistic).loc[name]
    if pd.notna(result.low):
        position = (
            "above"
            if best.value > result.high
            else "below"
            if best.value < result.low
            else "inside"
        )
        yield (
            f"The best published {'reference-based' if needs_reference else 'reference-free'} "
            f"{STATISTIC_NAMES[best.statistic]} on {target.testset} is {format_number(best.value)} "
            f"({best.system}, {best.citation}), {position} this model's interval."
        )


def _describe_critical_errors(outputs: RunOutputs) -> Iterator[str]:
    results = outputs.results
    means = results[
        (results["system"] == outputs.featured_model) & (results["lang"] == MEAN)
    ].dropna()
    for row in means[means["statistic"] == "hallucination_auc"].itertuples():
        auc = _format_estimate(row)
        yield f"On {row.testset}'s hallucinations its AUC is {auc}; chance is 0.5."
    challenge = means[means["statistic"] == "challenge_accuracy"]
    error_types = challenge["label"].map(replace_underscores)
    if detected := list(error_types[challenge["low"] > 0.5]):
        yield f"On made-up errors it beats chance for {format_list(detected)}."
    if undetected := list(error_types[challenge["low"] <= 0.5]):
        yield f"It is not shown to beat chance on made-up {format_list(undetected)} errors."


def _describe_warnings(outputs: RunOutputs, audit: Findings) -> Iterator[str]:
    means = outputs.get_means(outputs.headline_target)
    models = means[means.index.isin(outputs.models)]
    if names := list(models.index[models["low"] <= 0]):
        yield f"The interval does not rule out τ ≤ 0 for {format_list(names)}."
    if names := list(models.index[models["value"].isna()]):
        yield f"The result is undefined for {format_list(names)}; the leaderboard says why."
    if (models["value"].notna() & models["low"].isna()).any():
        yield "The test set has too few sources for intervals, so it supports no verdict."
    leaking_corpora = (
        shortcut["corpus"]
        for shortcut in audit["shortcuts"]
        if shortcut["found"] and shortcut["text"] == "prepared"
    )
    if names := list(dict.fromkeys(leaking_corpora)):
        yield f"A surface count predicts the labels of {format_list(names)}; see the data audit."


def _format_estimate(row: Any, signed: bool = False) -> str:
    return format_with_interval(row.value, row.low, row.high, signed)
