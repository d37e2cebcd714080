"""Scoring of tables with a loaded model, for the commands, the Python API and the pipeline."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from indicqe.config.types import Precision
from indicqe.models.ensemble import Ensemble
from indicqe.scoring.aligned_sentences import AlignedSentences, split_sentences
from indicqe.scoring.checks.findings import Flag
from indicqe.scoring.checks.glossary import Glossary
from indicqe.scoring.notes import make_notes
from indicqe.scoring.readability import find_unreadable_scripts, is_unreadable
from indicqe.scoring.relatedness import RelatednessFilter
from indicqe.scoring.row_scores import PairPrediction, RowResult
from indicqe.serialization.directory import load_ensemble
from indicqe.text import normalise
from indicqe.utils.cache import open_cache
from indicqe.utils.errors import IndicQEError


@dataclass(frozen=True)
class Scorer:
    """Scores tables that have `lang` and `src_lang` codes and original `src`, `mt` and `ref`.

    An optional `script` column has the ISO 15924 code of the requested script, or "".
    """

    ensemble: Ensemble
    relatedness_filter: RelatednessFilter | None
    allows_unlearned: bool = False
    """For the pipeline, which also reports on models whose dev τ is not positive."""
    glossary: Glossary | None = None

    def score(self, rows: pd.DataFrame, words: bool = False) -> pd.DataFrame:
        """Return `score`, `raw`, `flags`, `spans` and `words` for each of `rows`.

        `raw` is NaN for a row that is split into several sentence pairs. `words` requests word
        values also from a model that predicts no error spans.
        """
        self.validate_dev_kendall()
        sentences = self.inspect(rows if self.ensemble.uses_reference else rows.assign(ref=""))
        calibration = self.ensemble.config.calibration
        typical_score = float(calibration(np.zeros(1))[0]) if calibration else 0.0
        results = sentences.score_rows(self._predict_pairs(sentences.table, words), typical_score)
        return pd.DataFrame(results, columns=RowResult._fields, dtype=object).astype(
            {"score": float, "raw": float}
        )

    def _predict_pairs(self, pairs: pd.DataFrame, words: bool) -> list[PairPrediction]:
        predictions = self._predict_rows(pairs, words)
        raw = predictions["raw"].to_numpy()
        predictions = predictions.assign(
            quality=np.where(np.isnan(raw), np.nan, self.calibrate(raw)),
            flags=_make_model_flags(predictions),
        )
        columns = (predictions[name].tolist() for name in PairPrediction._fields)
        unreadable = PairPrediction(np.nan, flags=[Flag.UNREADABLE_SCRIPT])
        return [
            unreadable._replace(raw=prediction.raw) if is_pair_unreadable else prediction
            for prediction, is_pair_unreadable in zip(
                map(PairPrediction, *columns), self._find_unreadable_pairs(pairs), strict=True
            )
        ]

    def _find_unreadable_pairs(self, pairs: pd.DataFrame) -> list[bool]:
        get_scripts = cache(partial(find_unreadable_scripts, self.ensemble))
        columns = (pairs[name].tolist() for name in ("src_lang", "lang", "src", "mt"))
        return [
            is_unreadable(src, get_scripts(src_lang)) or is_unreadable(mt, get_scripts(lang))
            for src_lang, lang, src, mt in zip(*columns, strict=True)
        ]

    def validate_dev_kendall(self) -> None:
        """Raise if the model's Kendall τ on its dev set is not positive."""
        dev_kendall = self.ensemble.config.history.dev_kendall
        if dev_kendall is not None and not dev_kendall > 0 and not self.allows_unlearned:
            raise IndicQEError(
                f"this model did not learn: its Kendall τ with the human ratings of its dev rows "
                f"is {dev_kendall:.3f}, so its scores would be no better than chance. Use another "
                "model, or get the network's output anyway with `indicqe score --raw` (raw=True)"
            )

    def score_raw(self, rows: pd.DataFrame, words: bool = False) -> pd.DataFrame:
        """Like `score` for `rows` and `words`, without splitting, calibration or checks."""
        predictions = self._predict_rows(rows, words)
        flags = [[flag.value for flag in flags] for flags in _make_model_flags(predictions)]
        scores = predictions["raw"].to_numpy(copy=True)
        for index, (src, mt) in enumerate(zip(rows["src"], rows["mt"], strict=True)):
            if not (normalise(src) or normalise(mt)):
                scores[index], flags[index] = np.nan, [Flag.BLANK.value]
        return predictions[["raw", "words", "spans"]].assign(score=scores, flags=flags)

    def _predict_rows(self, rows: pd.DataFrame, words: bool) -> pd.DataFrame:
        return self.ensemble.predict_rows(
            rows.reset_index(drop=True), words or self.ensemble.predicts_error_spans
        )

    def inspect(self, rows: pd.DataFrame) -> AlignedSentences:
        """Split `rows` and apply the checks and the relatedness filter, without the ensemble."""
        sentences = split_sentences(rows, self.glossary, self.relatedness_filter)
        if self.relatedness_filter:
            sentences.flag_unrelated(self.relatedness_filter)
        return sentences

    def calibrate(self, raw: np.ndarray) -> np.ndarray:
        """Map the ensemble's `raw` outputs to scores from 0 to 1."""
        calibration = self.ensemble.config.calibration
        return calibration(raw) if calibration else raw.clip(0, 1)

    def get_signature(self, raw: bool = False) -> str:
        """Return the model's signature, plus precision, glossary and `raw` if they apply."""
        is_reduced_precision = (
            self.ensemble.regressors[0].backbone.device_config.dtype != torch.float32
        )
        signature = self.ensemble.signature + "|precision:bf16" * is_reduced_precision
        if raw:
            return f"{signature}|raw:yes"
        return f"{signature}|glossary:{self.glossary.digest}" if self.glossary else signature

    def use_cache(self) -> None:
        """Enable the activation cache. For the pipeline only: a user's text is never cached."""
        self.ensemble.use_cache()
        if self.relatedness_filter:
            self.relatedness_filter.encoder.backbone.cache = open_cache()

    def get_notes(self, language_pairs: Iterable[tuple[str, ...]], raw: bool = False) -> list[str]:
        """Return warnings for `language_pairs`: source code, target code and optionally script.

        With `raw`, those about calibration and the relatedness filter are omitted.
        """
        return make_notes(self.ensemble, language_pairs, raw)


def _make_model_flags(predictions: pd.DataFrame) -> list[list[Flag]]:
    return [
        [Flag.NO_REFERENCE] * lacks_reference + [Flag.UNPARSEABLE] * is_unparseable
        for lacks_reference, is_unparseable in zip(
            predictions["raw"].isna().tolist(), predictions["unparseable"].tolist(), strict=True
        )
    ]


def load_scorer(
    model_directory: Path,
    precision: Precision = "fp32",
    device: str | None = None,
    glossary: Glossary | None = None,
) -> Scorer:
    """Load the model in `model_directory`, to run in `precision` on `device`, with `glossary`."""
    ensemble = load_ensemble(model_directory, precision, device)
    config = ensemble.config.relatedness
    relatedness_filter = (
        RelatednessFilter(config, model_directory, precision, device) if config else None
    )
    return Scorer(ensemble, relatedness_filter, glossary=glossary)
