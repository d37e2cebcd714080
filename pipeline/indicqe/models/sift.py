"""A language model that generates the score as text: GEMBA if untrained, SIFT if fine-tuned."""

import math
import re
from collections.abc import Sequence
from typing import Any, override

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from indicqe.backbone.packing import TokenizedInput
from indicqe.models.prompted import RESPONSE_PREFIX, PromptedRegressor, make_prompts
from indicqe.models.regressor import BackboneOptions, Example
from indicqe.segments import Span

# These map a standardised target to the prompt's scale of 0 to 100.
_SCORE_MEAN, _SCORE_STANDARD_DEVIATION = 70, 15
_MAX_COMPLETION_TOKENS = 6
_NUMBER_PATTERN = re.compile(r"-?\d+(?:\.\d+)?")


class Sift(PromptedRegressor):
    """A training example has two inputs: the prompt with its completion, and the completion."""

    is_generative = True

    @override
    def get_backbone_options(self) -> BackboneOptions:
        return super().get_backbone_options() | {"generates": True}

    @override
    def build_modules(self) -> None:
        super().build_modules()
        self.backbone.max_sequence_length -= _MAX_COMPLETION_TOKENS

    @override
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        is_chat = bool(self.backbone.tokenizer.chat_template)
        texts = [
            (self._apply_chat_template(prompt) if is_chat else prompt) + RESPONSE_PREFIX
            for prompt in make_prompts(rows)
        ]
        prompts = self.backbone.tokenize(texts, add_special_tokens=not is_chat)
        if "target" not in rows:
            return [Example((prompt,)) for prompt in prompts]
        scores = (_SCORE_MEAN + _SCORE_STANDARD_DEVIATION * rows["target"]).clip(0, 100)
        completions = self.backbone.tokenize(
            [f" {score:.0f}\n" for score in scores], add_special_tokens=False
        )
        return [
            Example((np.concatenate([prompt, completion], axis=1), completion))
            for prompt, completion in zip(prompts, completions, strict=True)
        ]

    @override
    def compute_losses(
        self, examples: Sequence[Example], targets: Tensor, spans: Sequence[list[Span] | None]
    ) -> Tensor:
        batch_states = self.backbone([example.inputs[0] for example in examples]).tokens
        completions = [example.inputs[1][0] for example in examples]
        # A token is predicted from the state at the position before it.
        shifted_states = [
            states[: example.inputs[0].shape[1] - 1][-len(completion) :]
            for states, example, completion in zip(batch_states, examples, completions, strict=True)
        ]
        with self.backbone.device_config.autocast():
            logits = self._language_model.get_output_embeddings()(torch.cat(shifted_states))
        target_ids = torch.from_numpy(np.concatenate(completions)).long().to(logits.device)
        token_losses = cross_entropy(logits.float(), target_ids, reduction="none")
        lengths = [len(completion) for completion in completions]
        return torch.stack([losses.sum() for losses in token_losses.split(lengths)])

    @override
    def forward(self, examples: Sequence[Example]) -> Tensor:
        scores = map(parse_score, self._generate_completions(examples))
        return torch.tensor([(score - _SCORE_MEAN) / _SCORE_STANDARD_DEVIATION for score in scores])

    @override
    def get_cached_inputs(self, examples: Sequence[Example]) -> list[TokenizedInput]:
        # Generation needs every layer's keys and values, which the activation cache does not hold.
        return [example.inputs[0] for example in examples if len(example.inputs) > 1]

    @property
    def _language_model(self) -> Any:
        return self.backbone.language_model

    def _generate_completions(self, examples: Sequence[Example]) -> list[str]:
        tokenizer, device_config = self.backbone.tokenizer, self.backbone.device_config
        max_length = max(example.length for example in examples)
        input_ids = torch.zeros(len(examples), max_length, dtype=torch.long)
        attention_mask = torch.zeros_like(input_ids)
        for row, example in enumerate(examples):  # padded on the left
            input_ids[row, -example.length :] = torch.from_numpy(example.inputs[0][0])
            attention_mask[row, -example.length :] = 1
        with device_config.autocast():
            output_ids = self._language_model.generate(
                input_ids=input_ids.to(device_config.device),
                attention_mask=attention_mask.to(device_config.device),
                max_new_tokens=_MAX_COMPLETION_TOKENS,
                do_sample=False,
                repetition_penalty=1.0,
                use_cache=True,
                pad_token_id=tokenizer.eos_token_id,
            )
        return list(tokenizer.batch_decode(output_ids[:, max_length:], skip_special_tokens=True))

    def _apply_chat_template(self, prompt: str) -> str:
        # Without `date_string`, Llama's template inserts the current date into the prompt.
        chat: str = self.backbone.tokenizer.apply_chat_template(
            [{"role": "user", "content": prompt}],
            add_generation_prompt=True,
            tokenize=False,
            date_string="26 Jul 2024",
        )
        return chat


def parse_score(completion: str) -> float:
    """Return the first number in `completion`, or NaN if there is none or it is not 0 to 100."""
    match = _NUMBER_PATTERN.search(completion)
    return float(match[0]) if match and 0 <= float(match[0]) <= 100 else math.nan
