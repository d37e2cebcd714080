"""One training phase of any architecture, with early stopping on the dev set."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from indicqe.config.architectures import HeadSettings, ModelSettings
from indicqe.models.ensemble_config import ValidationResult
from indicqe.models.regressor import BackboneModel
from indicqe.training.checkpoints import Checkpoints
from indicqe.training.steps import TrainingSteps
from indicqe.training.validation import DevSet
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message, track_progress

_WARMUP_FRACTION = 0.1
# In steps. Copying a loss to the host synchronises with the GPU.
_LOSS_SYNC_INTERVAL = 16


@dataclass(frozen=True)
class Validator:
    dev: DevSet
    predict: Callable[[], np.ndarray]
    """Returns the model's outputs for `dev.rows`, with its current weights."""


@dataclass(frozen=True)
class Phase:
    """Training of the ensemble member `member` on `rows`, for up to `epochs` epochs."""

    member: str
    name: str
    rows: pd.DataFrame
    epochs: int
    seed: int
    validator: Validator | None
    """None for a phase that trains no score. It then ends with its last weights."""
    stops_early: bool = True


@dataclass(frozen=True)
class PhaseResult:
    validations: list[ValidationResult]
    weights: dict[str, Tensor]
    dev_outputs: np.ndarray


@dataclass
class _PhaseState:
    """The contents of a checkpoint. A finished phase needs no `weights` or `optimizer`."""

    step: int = 0
    finished: bool = False
    weights: dict[str, Tensor] = field(default_factory=dict)
    optimizer: dict[str, Any] = field(default_factory=dict)
    losses: list[float] = field(default_factory=list)
    validations: list[dict[str, Any]] = field(default_factory=list)
    best_weights: dict[str, Tensor] | None = None
    best_outputs: list[float] = field(default_factory=list)
    best_index: int = 0


def train_phase(
    model: BackboneModel,
    phase: Phase,
    settings: ModelSettings,
    checkpoints: Checkpoints | None = None,
) -> PhaseResult:
    """Train `model` on `phase` with `settings`, resuming from and saving to `checkpoints`.

    `model` ends with the weights of its best validation, or of its last if `phase.stops_early`
    is false.
    """
    key = f"{phase.seed} {phase.member} {phase.name}"
    state = _PhaseState(**(checkpoints and checkpoints.load(key)) or {})
    if state.step:
        log_message(f"Resuming {phase.name} rows after step {state.step}")

    def save_checkpoint(**resume_state: Any) -> None:
        if checkpoints is not None:
            checkpoints.save(key, vars(state) | {"weights": {}, "optimizer": {}} | resume_state)

    if not state.finished:
        steps = TrainingSteps(model, phase.rows, phase.epochs, settings.batch_tokens, phase.seed)
        optimizer = _make_optimizer(model)
        if state.step:
            model.set_trained_weights(state.weights)
            optimizer.load_state_dict(state.optimizer)
        step_count, validation_count = len(steps.batches), phase.epochs * settings.checks_per_epoch
        validation_steps = {
            math.ceil(step_count * (n + 1) / validation_count) for n in range(validation_count)
        }
        pending_losses: list[Tensor] = []
        model.train()
        for step in track_progress(range(state.step, step_count), f"Training on {phase.name} rows"):
            pending_losses.append(steps.compute_gradients(step))
            _apply_optimizer_step(optimizer, settings, step, step_count)
            state.step = step + 1
            should_save = checkpoints is not None and checkpoints.due
            if (
                should_save
                or state.step in validation_steps
                or len(pending_losses) == _LOSS_SYNC_INTERVAL
            ):
                state.losses += _drain_losses(pending_losses, state.step)
            if state.step in validation_steps:
                _run_validation(model, phase, state, phase.epochs * state.step / step_count)
                model.train()
                stale_count = len(state.validations) - 1 - state.best_index
                if phase.stops_early and stale_count >= settings.patience:
                    break
            if should_save:
                save_checkpoint(
                    weights=model.get_trained_weights(), optimizer=optimizer.state_dict()
                )
        state.finished = True
        save_checkpoint()

    if state.best_weights is None:
        raise IndicQEError(
            f"the model collapsed: after training on {phase.name} rows its dev scores are constant "
            f"in every language, with learning_rate={settings.learning_rate} and "
            f"seed={phase.seed}. Lower the learning rates, or change `seed`"
        )
    model.set_trained_weights(state.best_weights)
    validations = [ValidationResult(**validation) for validation in state.validations]
    return PhaseResult(validations, state.best_weights, np.array(state.best_outputs))


def _run_validation(model: BackboneModel, phase: Phase, state: _PhaseState, epoch: float) -> None:
    model.zero_grad()
    validator = phase.validator
    outputs = validator.predict() if validator else np.zeros(0)
    kendall = validator.dev.compute_mean_kendall(outputs) if validator else None
    loss = sum(state.losses) / len(state.losses)
    validation = ValidationResult(
        member=phase.member, phase=phase.name, epoch=epoch, loss=loss, dev_kendall=kendall
    )
    tau = "undefined" if kendall is None else f"{kendall:.3f}"
    dev_clause = f", dev τ {tau}" if validator else ""
    log_message(f"{phase.name} epoch {epoch:.1f}: loss {loss:.3f}{dev_clause}")
    state.validations.append(validation.model_dump())
    state.losses.clear()
    replaces_best = state.best_weights is None or not phase.stops_early
    if validator is None or (
        kendall is not None
        and (replaces_best or kendall > state.validations[state.best_index]["dev_kendall"])
    ):
        state.best_weights = model.get_trained_weights()
        state.best_index = len(state.validations) - 1
        state.best_outputs = outputs.tolist()


def _drain_losses(pending_losses: list[Tensor], last_step: int) -> list[float]:
    losses: list[float] = torch.stack(pending_losses).tolist()
    for step, loss in enumerate(losses, last_step - len(losses) + 1):
        if not math.isfinite(loss):
            raise IndicQEError(f"the loss became {loss} at step {step}: lower the learning rates")
    pending_losses.clear()
    return losses


def _make_optimizer(model: BackboneModel) -> torch.optim.Optimizer:
    trainable = {
        name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad
    }
    backbone_parameters = [
        trainable.pop(name) for name in list(trainable) if name.startswith("backbone.")
    ]
    return torch.optim.AdamW(
        [{"params": backbone_parameters}, {"params": list(trainable.values())}], fused=True
    )


def _apply_optimizer_step(
    optimizer: torch.optim.Optimizer, settings: ModelSettings, step: int, step_count: int
) -> None:
    """Clip the gradients and step `optimizer`, with linear warm-up and linear decay to zero."""
    factor = min((step + 1) / max(1.0, _WARMUP_FRACTION * step_count), 1 - step / step_count)
    backbone_group, head_group = optimizer.param_groups
    backbone_group["lr"] = factor * settings.learning_rate
    if isinstance(settings, HeadSettings):
        head_group["lr"] = factor * settings.head_learning_rate
    torch.nn.utils.clip_grad_norm_([*backbone_group["params"], *head_group["params"]], 1.0)
    optimizer.step()
