"""The model card: an ensemble's networks, training data and dev results, as Markdown."""

from collections.abc import Iterable, Mapping

from indicqe.languages import LANGUAGES
from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import CorpusUsage, ModelConfig, TrainingHistory
from indicqe.serialization.credits import Credit
from indicqe.utils.tables import Code, Table, format_number

_USAGE_DESCRIPTIONS = {
    "human": "rated rows",
    "few-shot": "few-shot rows",
    "synthetic": "rows labelled by the error generator",
    "text": "masked-LM adaptation",
    "teacher": "rows labelled by the teacher model",
    "seed": "text for synthetic rows",
    "dev": "choosing and calibrating",
}


def render_model_card(ensemble: Ensemble, credits: Mapping[str, Credit]) -> str:
    """Return the README of `ensemble`, citing its public corpora from `credits`."""
    history = ensemble.config.history
    reference_clause = "needs a reference" if ensemble.needs_reference else "needs no reference"
    if ensemble.uses_reference and not ensemble.needs_reference:
        reference_clause = "reads a reference if it is given one"
    span_clause = ", and marks error spans" if ensemble.predicts_error_spans else ""
    lines = [
        "# A translation quality metric for `indicqe score`",
        "",
        f"It {reference_clause}{span_clause}. It takes text in each language's own script.",
        "",
        f"Signature: `{ensemble.signature}`",
        "",
        "## Networks",
        "",
        *_format_table(
            ["Family", "Base model", "Revision", "Script read", "Members and their shares"],
            map(_make_network_row, ensemble.config.networks),
        ),
        "Each base model keeps its own licence.",
        "",
    ]
    if history.corpora:
        lines += [*_render_data_sections(history, credits), *_render_results_section(history)]
    else:
        lines += ["indicqe did not train this model, and has no record of its data.", ""]
    return "\n".join(lines)


def _make_network_row(network: ModelConfig) -> list[str]:
    members = ", ".join(f"{member.name} {member.weight:.2f}" for member in network.members)
    pretrained_model, revision = Code(network.settings.base), Code(network.revision[:12])
    return [network.architecture, pretrained_model, revision, network.script, members]


def _render_data_sections(history: TrainingHistory, credits: Mapping[str, Credit]) -> list[str]:
    rated_languages = history.rated_languages
    synthetic_languages = [
        code for code in history.synthetic_languages if code not in rated_languages
    ]
    used_credits = [credits[usage.corpus] for usage in history.corpora if usage.corpus in credits]
    exposed_test_sets = sorted({name for credit in used_credits for name in credit.exposes})
    return [
        "## Languages",
        "",
        f"- Trained on ratings: {_format_language_names(rated_languages)}.",
        f"- Trained on synthetic errors only: {_format_language_names(synthetic_languages)}.",
        "- It has seen no other language.",
        "",
        "## Data",
        "",
        *_format_table(
            ["Corpus", "Used as", "Languages", "Rows", "Credit", "Licence"],
            (_make_corpus_row(usage, credits) for usage in history.corpora),
        ),
        "## Test sets it has been exposed to",
        "",
        f"Its data has sentences of {', '.join(exposed_test_sets)}. It may favour translations "
        "that are close to those references, so take care when you rank systems on them."
        if exposed_test_sets
        else "None that indicqe knows of.",
        "",
    ]


def _make_corpus_row(usage: CorpusUsage, credits: Mapping[str, Credit]) -> list[str]:
    if credit := credits.get(usage.corpus):
        citation, licence = credit.citation, credit.licence
    elif usage.corpus == "synthetic":
        citation, licence = "indicqe's error generator", "that of its text"
    else:
        citation, licence = "the trainer's own corpus", "not recorded"
    description, languages = _USAGE_DESCRIPTIONS[usage.kind], ", ".join(usage.languages)
    return [usage.corpus, description, languages, f"{usage.rows:,}", citation, licence]


def _render_results_section(history: TrainingHistory) -> list[str]:
    kendalls = {**history.dev_by_language, "mean": history.dev_kendall}
    return [
        "## Results",
        "",
        "Kendall τ with the dev labels. Dev chose the weights, so these are a little high. The "
        "run's `metrics/results.csv` has the test figures.",
        "",
        *_format_table(
            ["Dev rows", "τ"],
            ([name, format_number(kendall)] for name, kendall in kendalls.items()),
            text_columns=1,
        ),
        *_format_table(
            ["Member", "Phase", "Epoch", "Loss", "Dev τ"],
            (
                [
                    validation.member,
                    validation.phase,
                    f"{validation.epoch:.1f}",
                    format_number(validation.loss),
                    format_number(validation.dev_kendall),
                ]
                for validation in history.validations
            ),
            text_columns=2,
        ),
    ]


def _format_table(
    header: list[str], rows: Iterable[list[str]], text_columns: int | None = None
) -> list[str]:
    """Return the Markdown grid and a blank line. By default every column is left-aligned."""
    table = Table("", header, list(rows), text_columns=text_columns or len(header))
    return [table.render_markdown_grid(), ""]


def _format_language_names(codes: list[str]) -> str:
    return ", ".join(LANGUAGES[code].name for code in codes) or "none"
