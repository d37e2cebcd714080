"""MonoTransQuest (Ranasinghe et al. 2020): a cross-encoder of source and translation."""

from typing import override

from torch import Tensor

from indicqe.backbone.backbone import HiddenStates
from indicqe.config.architectures import MonoTransQuestSettings
from indicqe.models.cross_encoder import CrossEncoder
from indicqe.models.regressor import make_feed_forward


class MonoTransQuest(CrossEncoder):
    settings: MonoTransQuestSettings
    columns = ("src", "mt")
    first_token_only = True

    @override
    def build_modules(self) -> None:
        hidden_size = self.backbone.hidden_size
        self.head = make_feed_forward(hidden_size, hidden_size, dropout=self.settings.dropout)

    @override
    def compute_scores(self, states: HiddenStates) -> Tensor:
        scores: Tensor = self.head(states.pooled[:, -1]).squeeze(1)
        return scores
