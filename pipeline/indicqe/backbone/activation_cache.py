"""The cache of the frozen layers' activations."""

from collections.abc import Iterable, MutableMapping
from concurrent.futures import Future, ThreadPoolExecutor

import torch
from torch import Tensor

from indicqe.backbone.packing import TokenizedInput
from indicqe.utils.cache import has_cache_entry, make_cache_key, read_cache_entry, write_cache_entry

ByteStore = MutableMapping[str, bytes]
"""The disk cache, or a dict."""


class ActivationCache:
    """The activations of `layer_count` frozen layers in `store`, keyed by `identity` and input.

    An entry has the shape (layer_count + length, hidden_size): the pooled input of each frozen
    layer, then the output of the last one for each token.
    """

    def __init__(
        self,
        store: ByteStore,
        identity: str,
        layer_count: int,
        hidden_size: int,
        dtype: torch.dtype,
    ) -> None:
        self._store, self._identity = store, identity
        self._layer_count, self._hidden_size, self._dtype = layer_count, hidden_size, dtype
        self._executor = ThreadPoolExecutor(1)
        self._prefetch_futures: list[Future[dict[bytes, Tensor | None]]] = []

    def __contains__(self, tokens: TokenizedInput) -> bool:
        return has_cache_entry(self._store, self._make_key(tokens))

    def put(self, tokens: TokenizedInput, activations: Tensor) -> None:
        """Store `activations`, a CPU tensor, as the entry for `tokens`."""
        write_cache_entry(
            self._store, self._make_key(tokens), activations.view(torch.uint8).numpy().tobytes()
        )

    def prefetch(self, inputs: Iterable[TokenizedInput]) -> None:
        """Read the entries of `inputs` on a background thread, overlapping device computation."""
        future = self._executor.submit(
            lambda: {tokens.tobytes(): self._read_entry(tokens) for tokens in inputs}
        )
        self._prefetch_futures = [*self._prefetch_futures[-1:], future]

    def get(self, tokens: TokenizedInput) -> Tensor | None:
        """Return the entry for `tokens`, or None if it is missing or corrupt."""
        for future in self._prefetch_futures:
            if future.done() and (activations := future.result().get(tokens.tobytes())) is not None:
                return activations
        return self._read_entry(tokens)

    def _read_entry(self, tokens: TokenizedInput) -> Tensor | None:
        data = read_cache_entry(self._store, self._make_key(tokens))
        if data is None:
            return None
        row_count = self._layer_count + tokens.shape[1]
        return torch.frombuffer(bytearray(data), dtype=self._dtype).view(
            row_count, self._hidden_size
        )

    def _make_key(self, tokens: TokenizedInput) -> str:
        return make_cache_key(self._identity, tokens.tobytes())
