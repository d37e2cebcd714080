"""The ranking loss of a synthetic row against its error-free original."""

from collections.abc import Sequence

from torch import Tensor

from indicqe.models.regressor import Example, Regressor
from indicqe.segments import Span


def compute_pair_losses(
    regressor: Regressor,
    originals: Sequence[Example],
    corrupted: Sequence[Example],
    margins: Tensor,
    spans: Sequence[list[Span] | None],
) -> Tensor:
    """Return, per pair, the token losses and the squared hinge on the difference of its scores.

    Neither row gets an absolute score. A pair with margin 0 has only harmless edits, so its scores
    should be equal. `spans` belong to `corrupted`.
    """
    scores, token_losses = regressor.compute_scores_and_token_losses(
        [*originals, *corrupted], [*([] for _ in originals), *spans]
    )
    original_scores, corrupted_scores = scores.chunk(2)
    shortfalls = margins - (original_scores - corrupted_scores)
    return shortfalls.relu().where(margins > 0, shortfalls).square() + sum(token_losses.chunk(2))
