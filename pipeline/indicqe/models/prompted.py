"""The base of `alope` and `sift`: a decoder with LoRA adapters, and a GEMBA-style prompt."""

from typing import override

import pandas as pd
from peft import LoraConfig, inject_adapter_in_model

from indicqe.config.architectures import LoraSettings
from indicqe.languages import LANGUAGES
from indicqe.models.regressor import BackboneOptions, Regressor

# Stored models were trained on this wording: changing it needs a new format_version.
_PROMPT_TEMPLATE = (
    "Score this translation from 0 (no meaning kept) to 100 (perfect).\n"
    '{src_lang} source: "{src}"\n'
    '{lang} translation: "{mt}"\n'
)
RESPONSE_PREFIX = "Score:"


class PromptedRegressor(Regressor):
    settings: LoraSettings

    @override
    def get_backbone_options(self) -> BackboneOptions:
        return {"adapters": True, "in_4bit": self.settings.load_in_4bit, "pooling": "last"}

    @override
    def build_modules(self) -> None:
        for layer in self.backbone.trainable_layers:
            lora_config = LoraConfig(
                r=self.settings.lora_rank,
                lora_alpha=self.settings.lora_alpha,
                target_modules="all-linear",
            )
            # peft reads this flag from the module that is passed to it, not from the model.
            vars(layer)["is_loaded_in_4bit"] = self.settings.load_in_4bit
            inject_adapter_in_model(lora_config, layer)
            # peft casts adapters to the frozen weights' dtype, too imprecise for training.
            for parameter in layer.parameters():
                if parameter.requires_grad:
                    parameter.data = parameter.data.float()


def make_prompts(rows: pd.DataFrame) -> list[str]:
    """Return the prompt for each of `rows`, without `RESPONSE_PREFIX`."""
    return [
        _PROMPT_TEMPLATE.format(
            src_lang=LANGUAGES[row.src_lang].name,
            lang=LANGUAGES[row.lang].name,
            src=row.src,
            mt=row.mt,
        )
        for row in rows.itertuples()
    ]
