"""Models for timing, where the values of the weights do not matter."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

from indicqe.backbone.device import choose_device_config
from indicqe.config.architectures import parse_settings
from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import SHARED_MEMBER, Calibration, EnsembleConfig, ModelConfig
from indicqe.models.registry import build_regressor
from indicqe.models.relatedness_config import RelatednessConfig
from indicqe.serialization.directory import save_ensemble
from indicqe.utils.files import write_atomically

SPECIAL_TOKENS = {"bos": "<s>", "pad": "<pad>", "eos": "</s>", "unk": "<unk>", "mask": "<mask>"}
# At this size, IndicMT-Eval's sentences have about as many tokens as with XLM-R's tokenizer.
MAX_VOCABULARY_SIZE = 9000


def save_random_network(config: dict[str, Any], texts: list[str], directory: Path) -> None:
    """Save a transformers model of `config`, and a tokenizer trained on `texts`, to `directory`."""
    backend = Tokenizer(models.BPE(unk_token="<unk>"))
    backend.pre_tokenizer = pre_tokenizers.Metaspace()
    size, special = min(MAX_VOCABULARY_SIZE, config["vocab_size"]), list(SPECIAL_TOKENS.values())
    trainer = trainers.BpeTrainer(vocab_size=size, special_tokens=special, show_progress=False)
    backend.train_from_iterator(texts, trainer)
    backend.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", "<s> $A </s> </s> $B </s>", [("<s>", 0), ("</s>", 2)]
    )
    roles = {f"{role}_token": token for role, token in SPECIAL_TOKENS.items()}
    torch.manual_seed(0)
    with write_atomically(directory) as path:
        AutoModel.from_config(AutoConfig.for_model(**config, pad_token_id=1)).save_pretrained(path)
        PreTrainedTokenizerFast(tokenizer_object=backend, **roles).save_pretrained(path)


def save_untrained_model(
    architecture: str, values: dict[str, Any], relatedness: RelatednessConfig, directory: Path
) -> None:
    """Save `architecture`, with the settings `values` and `relatedness`, to `directory`."""
    torch.manual_seed(0)
    settings = parse_settings(architecture, values)
    regressor = build_regressor(architecture, settings, choose_device_config("fp32"))
    revision = regressor.backbone.revision
    network = ModelConfig(
        architecture=architecture, settings=settings, revision=revision, script="native"
    )
    calibration = Calibration(slope=1, offset=1)
    config = EnsembleConfig(networks=[network], calibration=calibration, relatedness=relatedness)
    save_ensemble(
        Ensemble(config, [regressor], {SHARED_MEMBER: regressor.get_trained_weights()}),
        directory,
        {},
    )
