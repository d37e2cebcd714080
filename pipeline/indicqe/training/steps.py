"""The batches of one training phase, and the gradient of each."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from indicqe.backbone import distributed
from indicqe.backbone.batching import make_shuffled_batches, make_token_batches
from indicqe.models.encoding import EncodedRows, encode_rows
from indicqe.models.regressor import BackboneModel, Example, Regressor
from indicqe.training.pairs import compute_pair_losses
from indicqe.training.rows import get_originals
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message


class TrainingSteps:
    """The steps of `epochs` epochs on `rows`, each with its `weight`.

    A row with a `margin` is ranked below its original. Any other is fitted to its `target`.
    """

    def __init__(
        self, model: BackboneModel, rows: pd.DataFrame, epochs: int, batch_tokens: int, seed: int
    ) -> None:
        self._model, self._seed = model, seed
        encoded, self._originals = _encode_with_originals(model, rows.reset_index(drop=True))
        rows = rows.iloc[encoded.rows]
        self._examples = encoded.examples
        lengths = [
            example.length + (original.length if original else 0)
            for example, original in zip(self._examples, self._originals, strict=True)
        ]
        self._spans = rows["spans"].to_numpy()
        self._targets = rows["margin"].fillna(rows["target"]).to_numpy(np.float32)
        # An input that several rows share, such as their source, is encoded once per batch.
        shared_inputs = [
            example.inputs[-1 if model.has_source_input else 0] for example in self._examples
        ]
        rng = np.random.default_rng(seed)
        self.batches: list[list[int]] = []
        for _ in range(epochs):
            if model.backbone.requires_padding:
                self.batches += make_token_batches(lengths, batch_tokens, rng)
            else:
                self.batches += make_shuffled_batches(
                    lengths, map(np.ndarray.tobytes, shared_inputs), batch_tokens, rng
                )
        # One normaliser for all steps, so that a row's weight is independent of its batch size.
        weights = rows["weight"].to_numpy() * encoded.token_fractions
        self._weights = (weights * len(self.batches) / (weights.sum() * epochs)).astype(np.float32)
        self._trainable = [parameter for parameter in model.parameters() if parameter.requires_grad]
        self._micro_batch_count = 1

    def compute_gradients(self, step: int) -> Tensor:
        """Set the gradients of batch `step`, summed over all processes, and return its loss."""
        if step + 1 < len(self.batches):
            shard = self._get_rank_shard(step + 1)
            next_examples = [self._examples[index] for index in shard] + self._get_originals(shard)
            self._model.backbone.prefetch(self._model.get_cached_inputs(next_examples))
        # Seeded by step, so that a resumed run draws the same dropout masks.
        seed_sequence = np.random.SeedSequence([self._seed, step, distributed.get_rank()])
        torch.manual_seed(int(seed_sequence.generate_state(1)[0]))
        loss = self._accumulate_gradients(self._get_rank_shard(step))
        for parameter in self._trainable:
            if parameter.grad is None:
                parameter.grad = torch.zeros_like(parameter)
        distributed.all_reduce_sum([loss, *(parameter.grad for parameter in self._trainable)])
        return loss

    def _get_rank_shard(self, step: int) -> np.ndarray:
        shards = np.array_split(self.batches[step], distributed.get_world_size())
        return shards[distributed.get_rank()]

    def _accumulate_gradients(self, batch: np.ndarray) -> Tensor:
        """On `OutOfMemoryError`, double the micro-batch count of this and all later steps."""
        while True:
            for parameter in self._trainable:
                parameter.grad = None
            try:
                total_loss = torch.zeros((), device=self._model.backbone.device_config.device)
                for micro_batch in filter(len, np.array_split(batch, self._micro_batch_count)):
                    loss = self._compute_loss(micro_batch.tolist())
                    loss.backward()
                    total_loss += loss.detach()
                return total_loss
            except torch.OutOfMemoryError:
                if self._micro_batch_count >= len(batch):
                    raise IndicQEError(
                        "a batch of one row does not fit in device memory: lower "
                        "`trained_layers`, or set `gradient_checkpointing`"
                    ) from None
            self._micro_batch_count *= 2
            log_message(f"out of memory: each step now has {self._micro_batch_count} micro-batches")

    def _compute_loss(self, micro_batch: Sequence[int]) -> Tensor:
        model = self._model
        loss = torch.zeros((), device=model.backbone.device_config.device)
        for is_pair in (False, True):
            indices = [index for index in micro_batch if bool(self._originals[index]) == is_pair]
            if not indices:
                continue
            examples, spans = [self._examples[index] for index in indices], self._spans[indices]
            targets = model.to_tensor(self._targets[indices])
            if is_pair:
                assert isinstance(model, Regressor)
                originals = self._get_originals(indices)
                losses = compute_pair_losses(model, originals, examples, targets, spans.tolist())
            else:
                losses = model.compute_losses(examples, targets, spans.tolist())
            loss = loss + losses @ model.to_tensor(self._weights[indices])
        return loss

    def _get_originals(self, indices: Iterable[int]) -> list[Example]:
        return [original for index in indices if (original := self._originals[index])]


def _encode_with_originals(
    model: BackboneModel, rows: pd.DataFrame
) -> tuple[EncodedRows, list[Example | None]]:
    """Return the examples of `rows`, and the original of each example of a row with a margin.

    A pair that exceeds the maximum sequence length is dropped: its parts would not correspond.
    """
    encoded, pairs = encode_rows(model, rows), rows[rows["margin"].notna()]
    if pairs.empty:
        return encoded, [None] * len(encoded.examples)
    originals = encode_rows(model, get_originals(pairs))
    original_rows = pairs.index[originals.rows]
    original_by_row = dict(zip(original_rows, originals.examples, strict=True))
    example_counts = np.bincount(np.concatenate([encoded.rows, original_rows]))
    is_kept = rows["margin"].isna().to_numpy() | (example_counts == 2)
    indices = np.flatnonzero(is_kept[encoded.rows])
    kept = EncodedRows([encoded.examples[index] for index in indices], encoded.rows[indices])
    return kept, [original_by_row.get(row) for row in kept.rows]
