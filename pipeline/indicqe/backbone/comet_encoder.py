"""The encoder and tokenizer inside an unbabel-comet checkpoint."""

import re
from typing import Any

import torch
import transformers
from tokenizers.processors import TemplateProcessing
from torch import Tensor

from indicqe.backbone.comet_checkpoint import CometCheckpoint, read_comet_checkpoint
from indicqe.backbone.comet_hparams import ENCODERS
from indicqe.backbone.indic_marks import describe_loss, find_lost_marks
from indicqe.backbone.pretrained import PretrainedModel, load_config, load_tokenizer
from indicqe.backbone.untrusted import disable_remote_code
from indicqe.utils.errors import IndicQEError

ENCODER_PREFIX = "encoder.model."
# Constants, training state and BERT's pooler: none affects a score.
_UNUSED_WEIGHT_PATTERN = re.compile(
    r"encoder\.model\.(embeddings\.(position|token_type)_ids|pooler\.dense\.\w+)"
    r"|layerwise_attention\.dropout_(mask|fill)|wordloss\.weight"
)


def load_encoder(
    name: str, revision: str | None = None, keep_marks: bool = True
) -> PretrainedModel:
    """Load the encoder and tokenizer of the checkpoint `name` at `revision`.

    Only the tokenizer and the config of the original encoder are downloaded. `keep_marks` is
    passed to `load_checkpoint_tokenizer`.
    """
    checkpoint = read_comet_checkpoint(name, revision)
    config = load_encoder_config(checkpoint)
    tokenizer = load_checkpoint_tokenizer(checkpoint, keep_marks)
    model_class = getattr(transformers, ENCODERS[checkpoint.hparams.encoder_model].model_class_name)
    # Copies, since a file may store one tensor for several weights, which must train independently.
    weights = {
        key.removeprefix(ENCODER_PREFIX): weight.to(torch.float32, copy=True)
        for key, weight in get_used_weights(checkpoint).items()
        if key.startswith(ENCODER_PREFIX)
    }
    with disable_remote_code():
        with torch.device("meta"):
            expected = model_class(config, add_pooling_layer=False).state_dict()
        validate_weights(
            checkpoint, weights, {key: weight.shape for key, weight in expected.items()}
        )
        network = model_class.from_pretrained(
            None, config=config, state_dict=weights, dtype=torch.float32, add_pooling_layer=False
        )
    return PretrainedModel(tokenizer, network, checkpoint.get_revision())


def load_encoder_config(checkpoint: CometCheckpoint) -> Any:
    """Load the transformers config of the encoder in `checkpoint`."""
    encoder_model = checkpoint.hparams.encoder_model
    if encoder_model not in ENCODERS:
        raise IndicQEError(
            f"{checkpoint.path} has encoder_model={encoder_model!r}; "
            f"expected one of {', '.join(ENCODERS)}"
        )
    config_class = getattr(transformers, ENCODERS[encoder_model].model_class_name).config_class
    try:
        return load_config(checkpoint.encoder_files, None, config_class)
    except IndicQEError as error:
        raise IndicQEError(
            f"{checkpoint.path} needs its encoder's config.json and tokenizer files, which you "
            f"can put in {checkpoint.directory}: {error}"
        ) from error


def load_checkpoint_tokenizer(checkpoint: CometCheckpoint, keep_marks: bool = True) -> Any:
    """Load `checkpoint`'s tokenizer, with COMET's pair template in place of its default.

    With `keep_marks`, a tokenizer that drops Indic marks is rejected. Correcting it would change
    the checkpoint's scores.
    """
    config = load_encoder_config(checkpoint)
    encoder_model, tokenizer_name = checkpoint.hparams.encoder_model, checkpoint.encoder_files
    if encoder_model == "MiniLM" and tokenizer_name != str(checkpoint.directory):
        tokenizer_name, config = (
            "FacebookAI/xlm-roberta-base",
            None,
        )  # COMET ignores `pretrained_model`
    _, separator_count, second_token_type = ENCODERS[encoder_model]
    input_names = ["input_ids", *["token_type_ids"] * second_token_type, "attention_mask"]
    tokenizer = load_tokenizer(
        tokenizer_name, keep_marks=False, config=config, model_input_names=input_names
    )
    if keep_marks and (lost_pairs := find_lost_marks(tokenizer)):
        raise IndicQEError(
            f"{describe_loss(str(checkpoint.path), lost_pairs)}, and the checkpoint was "
            "trained without them. Use another checkpoint"
        )
    cls_token, sep_token = tokenizer.cls_token, tokenizer.sep_token
    tokenizer.backend_tokenizer.post_processor = TemplateProcessing(
        [cls_token, "$A", sep_token],
        [
            cls_token,
            "$A",
            *[sep_token] * separator_count,
            f"$B:{second_token_type}",
            f"{sep_token}:{second_token_type}",
        ],
        [(cls_token, tokenizer.cls_token_id), (sep_token, tokenizer.sep_token_id)],
    )
    return tokenizer


def get_used_weights(checkpoint: CometCheckpoint) -> dict[str, Tensor]:
    """Return the weights of `checkpoint` that affect a score."""
    return {
        key: weight
        for key, weight in checkpoint.weights.items()
        if not _UNUSED_WEIGHT_PATTERN.fullmatch(key)
    }


def validate_weights(
    checkpoint: CometCheckpoint, weights: dict[str, Tensor], shapes: dict[str, tuple[int, ...]]
) -> None:
    """Raise unless `weights`, from `checkpoint`, have exactly the names and sizes in `shapes`.

    COMET itself leaves a missing weight randomly initialised, without an error.
    """
    keys_by_mismatch = {
        "missing": shapes.keys() - weights.keys(),
        "unexpected": weights.keys() - shapes.keys(),
        "of the wrong shape": {
            key for key in weights.keys() & shapes if weights[key].shape != shapes[key]
        },
    }
    descriptions = [
        f"{len(keys)} {mismatch}, such as {min(keys)}"
        for mismatch, keys in keys_by_mismatch.items()
        if keys
    ]
    if descriptions:
        raise IndicQEError(
            f"the weights in {checkpoint.path} do not match its hyperparameters: "
            + "; ".join(descriptions)
        )
