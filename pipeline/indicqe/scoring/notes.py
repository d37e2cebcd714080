"""Warnings about what a model's scores mean for the languages in hand."""

from collections.abc import Iterable

from indicqe.languages import LANGUAGES, get_scripts
from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import TrainingHistory
from indicqe.scoring.checks.findings import Flag
from indicqe.scoring.readability import find_unreadable_scripts

_SCRIPT_NAMES = {
    **{"Arab": "Perso-Arabic", "Beng": "Bengali", "Deva": "Devanagari", "Guru": "Gurmukhi"},
    **{"Latn": "Latin", "Mtei": "Meetei Mayek", "Olck": "Ol Chiki"},
}


def make_notes(
    ensemble: Ensemble, language_pairs: Iterable[tuple[str, ...]], raw: bool
) -> list[str]:
    """Return the warnings for `language_pairs`: source code, target code and optionally script.

    With `raw`, those about calibration and the relatedness filter are omitted.
    """
    config, notes = ensemble.config, []
    if not (config.calibration or raw):
        notes.append("This model has no calibration: its own output is clipped to 0 and 1.")
    for src_lang, lang, *script in sorted(set(language_pairs)):
        is_scored = True
        for code, scripts in (
            (src_lang, get_scripts(src_lang)),
            (lang, tuple(filter(None, script)) or get_scripts(lang)),
        ):
            unreadable = [
                name for name in find_unreadable_scripts(ensemble, code) if name in scripts
            ]
            notes += [_describe_unreadable_script(code, name, raw) for name in unreadable]
            is_scored &= len(unreadable) < len(scripts)
        if not is_scored:
            continue
        notes += _describe_training(config.history, src_lang, lang)
        if not (raw or (config.relatedness and config.relatedness.get_thresholds(src_lang, lang))):
            notes.append(
                f"Unrelated translations from {LANGUAGES[src_lang].name} to {LANGUAGES[lang].name} "
                "are not flagged: the model has no guard for them."
            )
    return list(dict.fromkeys(notes))


def _describe_unreadable_script(lang: str, script: str, raw: bool) -> str:
    name = LANGUAGES[lang].name
    consequence = (
        "its scores for such text mean nothing"
        if raw
        else f"such rows get no score, and the flag {Flag.UNREADABLE_SCRIPT}"
    )
    return (
        f"This model cannot read {name} in the {_SCRIPT_NAMES.get(script, name)} script, because "
        f"its tokenizer does not have the letters: {consequence}."
    )


def _describe_training(history: TrainingHistory, src_lang: str, lang: str) -> list[str]:
    """`history` records the target language of each corpus, and not the source language."""
    name, notes = LANGUAGES[lang].name, []
    trained_languages = {
        code for usage in history.corpora if usage.kind != "dev" for code in usage.languages
    }
    if not history.corpora:
        return [f"This model does not record whether it was trained on {name}."]
    if lang not in trained_languages:
        notes.append(f"This model never saw {name} translations in training.")
    elif lang not in history.rated_languages:
        is_synthetic = lang in history.synthetic_languages
        kind = "synthetic errors" if is_synthetic else "unrated text"
        notes.append(f"This model saw {kind} in {name}, but no human ratings.")
    elif src_lang != "en":
        notes.append(
            f"This model saw ratings of {name} translations, but does not record whether any "
            f"were from {LANGUAGES[src_lang].name}."
        )
    return notes
