"""A trained metric: regressors and the weights of their members, with inference on tables."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd
from torch import Tensor

from indicqe.languages import find_language
from indicqe.models.checksum import compute_checksum
from indicqe.models.encoding import RowPredictions, encode_rows, predict_encoded
from indicqe.models.ensemble_config import EnsembleConfig, ModelConfig
from indicqe.models.regressor import Regressor
from indicqe.models.word_values import WordValues
from indicqe.segments import iter_chunks
from indicqe.text import normalise_table
from indicqe.transliteration import transliterate_table
from indicqe.utils.cache import open_cache
from indicqe.utils.version import VERSION

# The approximate number of texts whose frozen-layer activations are in memory at a time.
_MAX_CACHED_TEXTS = 1024


@dataclass(frozen=True)
class Ensemble:
    """Predicts the weighted mean over the members of its networks. Most have a single member."""

    config: EnsembleConfig
    regressors: list[Regressor]
    """One for each of `config.networks`."""
    weights: dict[str, dict[str, Tensor]]
    """The trained weights, by member name."""

    @property
    def needs_reference(self) -> bool:
        return any(regressor.needs_reference for regressor in self.regressors)

    @property
    def uses_reference(self) -> bool:
        """Whether a reference changes the prediction. It is optional unless `needs_reference`."""
        return any(
            regressor.needs_reference or regressor.accepts_reference
            for regressor in self.regressors
        )

    @property
    def predicts_error_spans(self) -> bool:
        return any(regressor.predicts_error_spans for regressor in self.regressors)

    @property
    def has_detector(self) -> bool:
        return any(regressor.has_detector for regressor in self.regressors)

    @cached_property
    def signature(self) -> str:
        """Identifies the trained weights, or the pretrained model's revision if there are none."""
        networks, history, digest = self.config.networks, self.config.history, hashlib.sha256()
        for network in networks:
            for member in network.members:
                weights = self.weights[member.name]
                digest.update((member.model_dump_json() if weights else network.revision).encode())
                digest.update(compute_checksum(weights).encode())
        architectures = "+".join(dict.fromkeys(network.architecture for network in networks))
        name = "-".join(filter(None, [architectures, history.regime]))
        fields = {
            "indicqe": VERSION,
            "model": f"{name}@{digest.hexdigest()[:8]}",
            "data": history.data_digest,
            "script": "+".join(dict.fromkeys(network.script for network in networks)),
            "seed": history.seed,
        }
        return "|".join(f"{key}:{value}" for key, value in fields.items() if value is not None)

    def use_cache(self) -> None:
        """Cache frozen-layer activations on disk. For pipeline rows, never for a user's text."""
        for regressor in self.regressors:
            regressor.backbone.cache = open_cache()

    def predict(self, table: pd.DataFrame) -> np.ndarray:
        """Return the column `raw` of `predict_rows(table)`."""
        return np.asarray(self.predict_rows(table, words=False)["raw"].to_numpy(copy=True))

    def predict_rows(self, table: pd.DataFrame, words: bool = True) -> pd.DataFrame:
        """Return `raw`, `unparseable`, `words` and `spans` for `table`, which is in native script.

        `raw` is the uncalibrated score, or NaN if the row lacks a required reference. The columns
        `words` and `spans` have offsets into the unnormalised texts. They are None if the argument
        `words` is false, or if no regressor predicts them. `detections` has the spans that a
        detector is sure of, or None. `detection_probability` is its highest output in the row, and
        `penalty` its expected MQM penalty; both are 0 without a detector.
        """
        get_code = cache(lambda name: find_language(name).code)
        langs = [get_code(name) for name in table["lang"]]
        src_langs = [get_code(name or "en") for name in table["src_lang"]]
        inputs = table.reset_index(drop=True).assign(lang=langs, src_lang=src_langs, spans=None)
        inputs = inputs.filter(["id", "lang", "src_lang", "src", "mt", "ref", "spans"])
        normalised = normalise_table(inputs.assign(id=inputs.get("id", "")))
        is_scorable = ((normalised["ref"] != "") | (not self.needs_reference)).to_numpy()

        raw, unparseable = np.where(is_scorable, 0.0, np.nan), np.zeros(len(table), dtype=bool)
        word_values = WordValues(inputs, are_probabilities=self.predicts_error_spans)
        for network, regressor in zip(self.config.networks, self.regressors, strict=True):
            # Importance is not an error probability, so the two are never averaged.
            with_token_values = words and (
                regressor.predicts_error_spans == self.predicts_error_spans
            )
            transliterated = transliterate_table(normalised[is_scorable], network.script)
            for row_indices, member_weights, predictions in self._iter_member_predictions(
                network, regressor, transliterated, with_token_values
            ):
                raw[row_indices] += member_weights * predictions.scores
                unparseable[row_indices] |= predictions.unparseable
                for index, token_values in predictions.token_values.items():
                    word_values.add_member(
                        row_indices[index], network.script, token_values, member_weights[index]
                    )
        scores = pd.DataFrame({"raw": raw, "unparseable": unparseable})
        return scores.join(word_values.make_columns(self.config)).set_axis(table.index)

    def _iter_member_predictions(
        self,
        network: ModelConfig,
        regressor: Regressor,
        table: pd.DataFrame,
        with_token_values: bool,
    ) -> Iterator[tuple[np.ndarray, np.ndarray, RowPredictions]]:
        """Yield a member's row indices, its weight for each row, and its predictions, per chunk."""
        backbone = regressor.backbone
        use_memory_cache = backbone.cache is None and (
            len(network.members) > 1 or regressor.reuses_states
        )
        chunks = (
            _iter_source_chunks(table)
            if use_memory_cache
            else iter_chunks(table, max(len(table), 1))
        )
        for chunk in chunks:
            try:
                backbone.cache = {} if use_memory_cache else backbone.cache
                encoded = encode_rows(regressor, chunk)
                for member in network.members:
                    member_weights = chunk["lang"].map(member.get_weight).to_numpy()
                    if (mask := member_weights > 0).any():
                        regressor.set_trained_weights(self.weights[member.name])
                        predictions = predict_encoded(
                            regressor, encoded.select_rows(mask), "Scoring", with_token_values
                        )
                        yield chunk.index[mask].to_numpy(), member_weights[mask], predictions
            finally:
                backbone.cache = None if use_memory_cache else backbone.cache


def _iter_source_chunks(table: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Sort `table` by source, and yield chunks of about `_MAX_CACHED_TEXTS` distinct texts."""
    table = table.sort_values("src", kind="stable")
    new_text_counts = sum(~table.duplicated(["src", column]) for column in ("mt", "ref"))
    return (chunk for _, chunk in table.groupby(np.cumsum(new_text_counts) // _MAX_CACHED_TEXTS))
