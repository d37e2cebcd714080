"""MonoTransQuest and ALOPE as a plain transformers loop, in their reference configurations.

Unlike the reference code, it does not pad every row to 128 tokens or compute unused logits.
"""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from environments.comet.job import track_trained_parameters

BATCH_SIZE, MONOTQ_MAX_TOKENS = 8, 128
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class MonoTransQuest(nn.Module):
    def __init__(self, base: str, **_: Any) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(base, model_max_length=MONOTQ_MAX_TOKENS)
        self.network = AutoModelForSequenceClassification.from_pretrained(base, num_labels=1)
        self.network.base_model.embeddings.requires_grad_(False)

    def forward(self, pairs: list[list[str]]) -> Any:
        batch = self.tokenizer(pairs, padding=True, truncation=True, return_tensors="pt")
        return self.network(**batch.to(DEVICE)).logits.squeeze(1)


class Alope(nn.Module):
    def __init__(self, base: str, layer: int, lora_rank: int, lora_alpha: int, **_: Any) -> None:
        from peft import LoraConfig, get_peft_model

        super().__init__()
        self.layer = layer
        self.tokenizer = AutoTokenizer.from_pretrained(base, padding_side="right")
        network = AutoModel.from_pretrained(base, dtype=torch.float32, use_cache=False)
        adapters = LoraConfig(r=lora_rank, lora_alpha=lora_alpha, target_modules="all-linear")
        self.network = get_peft_model(network, adapters)
        self.head = nn.Linear(network.config.hidden_size, 1)

    def forward(self, prompts: list[str]) -> Any:
        batch = self.tokenizer(prompts, padding=True, return_tensors="pt").to(DEVICE)
        states = self.network(**batch, output_hidden_states=True).hidden_states[self.layer]
        last_indices = batch["attention_mask"].sum(dim=1) - 1
        return self.head(states[torch.arange(len(prompts)), last_indices]).squeeze(1)


MODELS = {"monotq": MonoTransQuest, "alope": Alope}


def train_model(architecture: str, settings: dict[str, Any], data_directory: str) -> dict[str, Any]:
    """Train `architecture` with `settings` for an epoch, validate, and save to `data_directory`."""
    torch.manual_seed(1)
    model = MODELS[architecture](**settings).to(DEVICE).train()
    weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.AdamW(weights.values(), lr=settings["learning_rate"])
    parameter_sizes = track_trained_parameters()
    for texts, targets in _load_batches(Path(data_directory, "train.json"), shuffle=True):
        nn.functional.mse_loss(model(texts), torch.tensor(targets, device=DEVICE)).backward()
        nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
    _predict_scores(model, Path(data_directory, "dev.json"))
    save_file(dict(weights), Path(data_directory, f"{architecture}.safetensors"))
    return {"trained_parameters": sum(parameter_sizes.values())}


def score_rows(architecture: str, settings: dict[str, Any], data_directory: str) -> dict[str, Any]:
    """Score `data_directory`/score.json with the weights that `train_model` saved."""
    model = MODELS[architecture](**settings).to(DEVICE)
    weights = load_file(Path(data_directory, f"{architecture}.safetensors"))
    model.load_state_dict(weights, strict=False)
    return {"scores": _predict_scores(model, Path(data_directory, "score.json"))}


@torch.inference_mode()
def _predict_scores(model: nn.Module, path: Path) -> list[float]:
    model.eval()
    return [x for texts, _ in _load_batches(path, shuffle=False) for x in model(texts).tolist()]


def _load_batches(path: Path, shuffle: bool) -> Any:
    rows = json.loads(path.read_bytes())
    loader = torch.utils.data.DataLoader(rows, BATCH_SIZE, shuffle=shuffle, collate_fn=list)
    return (map(list, zip(*batch, strict=True)) for batch in loader)
