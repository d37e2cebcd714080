"""`indicqe threshold`: the score above which translations can skip post-editing."""

__lazy_modules__ = [
    "indicqe.corpora.readers.direction",
    "indicqe.scoring.checks.glossary",
    "indicqe.scoring.inputs",
    "indicqe.scoring.ratings",
    "indicqe.scoring.references",
    "indicqe.scoring.scorer",
    "indicqe.scoring.terminal",
    "indicqe.scoring.threshold",
    "indicqe.segments",
    "indicqe.utils.progress",
    "indicqe.utils.tables",
    "pandas",
    "pydantic_core",
]

from pathlib import Path
from typing import Annotated

import pandas as pd
import typer
from pydantic_core import to_json

from indicqe.cli import options
from indicqe.config.device import set_default_device
from indicqe.corpora.readers.direction import infer_lower_is_better
from indicqe.scoring.checks.glossary import read_glossary
from indicqe.scoring.inputs import collect_languages
from indicqe.scoring.ratings import read_rated_rows
from indicqe.scoring.references import count_references, make_signature, score_rows
from indicqe.scoring.scorer import load_scorer
from indicqe.scoring.terminal import show_thresholds
from indicqe.scoring.threshold import choose_threshold, evaluate_thresholds
from indicqe.segments import iter_chunks
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message
from indicqe.utils.tables import open_console

_MIN_GOOD_MQM = 0.9


def find_threshold(
    model: options.ModelDirectory,
    table: Annotated[Path, typer.Argument(help="Rated translations that the model never saw.")],
    precision: Annotated[
        float, typer.Option(help="Fraction of the accepted rows that must be good.")
    ] = 0.9,
    good_rating: Annotated[
        float | None,
        typer.Option(
            "--good",
            help=f"Worst rating that needs no editing; {_MIN_GOOD_MQM} for mqm, 0 for hter.",
        ),
    ] = None,
    label: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="Human ratings.", show_default="mqm, da, score or hter"
        ),
    ] = None,
    is_lower_better: Annotated[
        bool | None,
        typer.Option(
            "--lower-is-better/--higher-is-better",
            help="The direction of the ratings.",
            show_default="lower for hter and the like",
        ),
    ] = None,
    lang: options.Lang = None,
    src_lang: options.SrcLang = "en",
    glossary: options.GlossaryFile = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    bf16: options.Bf16 = False,
    device: options.Device = "auto",
) -> None:
    """Find what fraction of translations can skip post-editing, and the score that selects them."""
    set_default_device(device)
    if not 0 < precision < 1:
        raise IndicQEError(f"--precision is {precision}; expected a fraction between 0 and 1")

    terms = read_glossary(glossary) if glossary else None
    rows, ratings = read_rated_rows(table, label, lang, src_lang)
    if is_lower_better is None:
        is_lower_better = infer_lower_is_better(table, str(ratings.name), ratings.to_numpy())
    good_rating = _resolve_good_rating(table, ratings, good_rating, is_lower_better)

    scorer = load_scorer(model, "bf16" if bf16 else "fp32", glossary=terms)
    reference_count = count_references(rows)
    if scorer.ensemble.needs_reference and not reference_count:
        raise IndicQEError(f"{model} needs references, and {table} has none")
    for note in scorer.get_notes(collect_languages(rows)):
        log_message(note)
    if rows["lang"].nunique() > 1:
        log_message("The result holds for this mix of languages, and not for each one alone.")
    scored_rows = pd.concat(
        (score_rows(scorer, chunk) for chunk in iter_chunks(rows)), ignore_index=True
    )
    has_score = scored_rows["score"].notna().to_numpy()
    if not has_score.any():
        flags = ", ".join(scored_rows["flags"].explode().dropna().unique())
        raise IndicQEError(f"{table}: no rated row has a score; their flags are {flags}")
    if not has_score.all():
        log_message(f"{(~has_score).sum():,} rows have no score, and are left out.")
    is_good = (ratings <= good_rating if is_lower_better else ratings >= good_rating).to_numpy()
    candidates = evaluate_thresholds(scored_rows, is_good, rows["src"])
    chosen = choose_threshold(candidates, precision)
    signature = make_signature(scorer, reference_count)
    if as_json:
        result = {"chosen": chosen, "candidates": candidates, "signature": signature}
        typer.echo(to_json(result, indent=2, inf_nan_mode="null"))
        return
    typer.echo(
        f"{is_good[has_score].mean():.0%} of {has_score.sum():,} rows are good: "
        f"{ratings.name} of {good_rating:g} or {'less' if is_lower_better else 'more'}.\n"
    )
    show_thresholds(open_console(), candidates, chosen, precision)
    typer.echo(signature)


def _resolve_good_rating(
    path: Path, ratings: "pd.Series", good_rating: float | None, is_lower_better: bool
) -> float:
    """Return `good_rating`, or the default for the `ratings` of `path` if they have one."""
    is_mqm_score = ratings.name == "mqm" and not is_lower_better and ratings.between(0, 1).all()
    if good_rating is None and is_mqm_score:
        return _MIN_GOOD_MQM
    if good_rating is None and ratings.name == "hter" and is_lower_better and ratings.min() == 0:
        return 0.0
    # Outside the ratings' range, --good is on another scale, and all rows or none would be good.
    if good_rating is None or not ratings.min() <= good_rating <= ratings.max():
        raise IndicQEError(
            f"{path}: {ratings.name} ranges from {ratings.min():g} to {ratings.max():g}; set "
            f"--good to the {'highest' if is_lower_better else 'lowest'} rating that needs no "
            "editing, within that range"
        )
    return good_rating
