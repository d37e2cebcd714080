"""Training of one model: targets, ensemble members, the regime's phases and calibration."""

from dataclasses import dataclass, replace

import numpy as np
import torch

from indicqe.backbone.device import choose_device_config
from indicqe.backbone.pretrained import resolve_model_name
from indicqe.config.architectures import ModelSettings
from indicqe.config.params import TrainingSettings
from indicqe.config.types import Regime, TrainOn
from indicqe.models.comet_import import import_comet_checkpoint
from indicqe.models.encoding import encode_rows, predict_encoded
from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import (
    EnsembleConfig,
    ModelConfig,
    TrainingHistory,
    ValidationResult,
    make_per_language_members,
)
from indicqe.models.masked_lm import MaskedLanguageModel
from indicqe.models.registry import build_regressor
from indicqe.models.regressor import BackboneModel
from indicqe.models.relatedness_config import RelatednessConfig
from indicqe.text import normalise_table
from indicqe.training.calibration import calibrate_model
from indicqe.training.checkpoints import Checkpoints
from indicqe.training.data import TrainingData, describe_corpus_usage, hash_tables
from indicqe.training.ensemble import combine_ensembles
from indicqe.training.loop import Phase, PhaseResult, Validator, train_phase
from indicqe.training.members import MemberSpec, make_member_specs
from indicqe.training.pretraining import Pretrained, get_pretraining_kinds
from indicqe.training.regimes import FEW_SHOT, HUMAN, PHASES, REPLAY, SYNTHETIC, TEXT
from indicqe.training.rows import build_training_rows
from indicqe.training.validation import DevSet, describe_missing_rows
from indicqe.transliteration import transliterate_table
from indicqe.utils.cache import open_cache
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

# No pretraining phase reads these, so a change to them repeats none.
_LATER_PHASE_SETTINGS = {"epochs", "few_shot_epochs", "patience", "replay_fraction"}


@dataclass(frozen=True)
class TrainingResult:
    ensemble: Ensemble
    checkpoints: Checkpoints | None
    """The caller clears these after it has saved `ensemble`."""


def train_model(
    architecture: str,
    regime: Regime,
    data: TrainingData,
    settings: ModelSettings,
    training: TrainingSettings,
    seed: int,
    *,
    train_on: TrainOn = "all",
    relatedness: RelatednessConfig | None = None,
    pretrained: Pretrained | None = None,
    resumable: bool = False,
) -> TrainingResult:
    """Train `architecture` with `settings` on `data` under `regime`, and calibrate it on dev.

    If `training.seeds` exceeds 1, the result is an ensemble over consecutive seeds from `seed`.
    `train_on` selects the rated languages. `relatedness` is stored in the model's config. With
    `resumable`, the run saves checkpoints and resumes from those of an identical run.
    `pretrained` is the result of `pretrain_model`; without it, those phases run here.
    """
    run = _TrainingRun(architecture, regime, data, settings, training, train_on)
    run.pretrained = pretrained or Pretrained()
    if resumable:
        backbone = run.regressor.backbone
        arguments = (architecture, regime, train_on, seed, run.settings, training)
        run.checkpoints = Checkpoints(
            repr(arguments), run.digest, backbone.revision, str(backbone.device_config)
        )
    if training.seeds > 1:
        components = {
            f"seed{member_seed}": run.train(member_seed, relatedness)[0]
            for member_seed in range(seed, seed + training.seeds)
        }
        return TrainingResult(combine_ensembles(components, run.dev), run.checkpoints)
    ensemble, dev_outputs = run.train(seed, relatedness)
    return TrainingResult(calibrate_model(ensemble, run.dev, dev_outputs), run.checkpoints)


def pretrain_model(
    architecture: str,
    regime: Regime,
    data: TrainingData,
    settings: ModelSettings,
    training: TrainingSettings,
    seed: int,
    train_on: TrainOn = "all",
) -> Pretrained:
    """Run only the pretraining phases of `train_model` with the same arguments.

    The checkpoints stay in the cache, so the same phases of a later run return at once.
    """
    run = _TrainingRun(architecture, regime, data, settings, training, train_on)
    backbone, rows = run.regressor.backbone, run.rows[run.rows["kind"].isin(run.pretraining_kinds)]
    values = run.settings.model_dump(exclude={*_LATER_PHASE_SETTINGS, "corpus_weights"})
    weights = rows.groupby("origin")["weight"].first().to_dict()
    run.checkpoints = Checkpoints(
        repr((architecture, train_on, values, weights, training)),
        hash_tables(rows, run.dev.rows),
        backbone.revision,
        str(backbone.device_config),
    )
    pretrained = Pretrained()
    for member_seed in range(seed, seed + training.seeds):
        for spec in run.member_specs:
            key = f"{member_seed}-{spec.name}"
            pretrained.validations[key] = run.pretrain_member(spec, member_seed)
            pretrained.weights[key] = run.regressor.get_trained_weights()
    return pretrained


class _TrainingRun:
    def __init__(
        self,
        architecture: str,
        regime: Regime,
        data: TrainingData,
        settings: ModelSettings,
        training: TrainingSettings,
        train_on: TrainOn,
    ) -> None:
        self._architecture, self._regime, self._data = architecture, regime, data
        self.checkpoints: Checkpoints | None = None
        self.pretrained = Pretrained()
        self.pretraining_kinds = get_pretraining_kinds(regime, settings, training)
        settings = settings.model_copy(update={"base": resolve_model_name(settings.base)})
        if imported := import_comet_checkpoint(architecture, settings):
            settings = imported.settings
        self.settings, self._imported_head = settings, imported.head_weights if imported else {}
        self.regressor = build_regressor(
            architecture, settings, choose_device_config(training.precision)
        )
        self.regressor.backbone.cache = open_cache()
        log_message(
            f"{architecture}-{regime}: {settings.base} on {self.regressor.backbone.device_config}"
        )

        needs_reference = self.regressor.needs_reference
        self.rows = build_training_rows(data, regime, self.regressor, training)
        is_human = self.rows["kind"] == HUMAN
        if self.regressor.accepts_reference and not self.rows["ref"][is_human].ne("").any():
            # A reference would only disturb a model that no rated row has taught to use one.
            self.regressor.accepts_reference = False
            self.settings = settings.model_copy(update={"use_reference": False})
        rated_languages = set(self.rows["lang"][is_human])
        additional_languages = set(self.rows["lang"][~is_human])
        self.dev = DevSet(data.dev, training.labels, needs_reference)
        dev_languages = set(self.dev.rows["lang"])
        self.member_specs = make_member_specs(
            train_on,
            training.per_language,
            rated_languages or dev_languages,
            dev_languages,
            additional_languages,
        )
        if self.rows.empty or not self.member_specs:
            raise IndicQEError(describe_missing_rows("training", training.labels, needs_reference))
        needs_reset = len(self.member_specs) * training.seeds > 1
        self._initial_weights = self.regressor.get_trained_weights() if needs_reset else {}
        self.digest = hash_tables(self.rows, self.dev.rows)

    def train(
        self, seed: int, relatedness: RelatednessConfig | None
    ) -> tuple[Ensemble, np.ndarray | None]:
        """Return the ensemble, and its dev outputs if a validation computed all of them."""
        weights, validations = {}, []
        for spec in self.member_specs:
            result = self._train_member(spec, seed)
            validations += result.validations
            weights[spec.name] = result.weights

        rows = self.rows[np.any([self._get_row_mask(spec) for spec in self.member_specs], axis=0)]
        # A row may be repeated: without its reference, or for the detector.
        rows = rows[rows["kind"] != REPLAY].drop_duplicates(["kind", "origin", "lang", "id", "mt"])
        corpora = [
            usage
            for kind, kind_rows in rows.groupby("kind")
            for usage in describe_corpus_usage(kind_rows, kind)
        ]
        if (rows["kind"] == SYNTHETIC).any():
            corpora += self._data.parallel_corpora
        history = TrainingHistory(
            regime=self._regime,
            seed=seed,
            data_digest=self.digest[:8],
            corpora=corpora,
            validations=validations,
        )
        model_config = ModelConfig(
            architecture=self._architecture,
            settings=self.settings,
            revision=self.regressor.backbone.revision,
            script=self._data.script,
            members=make_per_language_members(
                {spec.name: spec.target_languages for spec in self.member_specs}
            ),
        )
        config = EnsembleConfig(networks=[model_config], relatedness=relatedness, history=history)
        covers_dev = len(weights) == 1 and len(result.dev_outputs) == len(self.dev.rows)
        return Ensemble(
            config, [self.regressor], weights
        ), result.dev_outputs if covers_dev else None

    def _get_row_mask(self, spec: MemberSpec) -> np.ndarray:
        is_human, langs = self.rows["kind"] == HUMAN, self.rows["lang"]
        is_rated = is_human & langs.isin(spec.rated_languages)
        return np.asarray(is_rated | (~is_human & langs.isin(spec.additional_languages)))

    def _reset_weights(self, seed: int) -> None:
        """Restore the pretrained weights, and initialise the other layers from `seed`."""
        if self._initial_weights:
            self.regressor.set_trained_weights(self._initial_weights)
        torch.manual_seed(seed)
        for name, module in self.regressor.named_modules():
            is_untrained = not name.startswith("backbone") or ".lora_A" in name
            if is_untrained and isinstance(module, torch.nn.Linear):
                module.reset_parameters()
        self.regressor.load_state_dict(self._imported_head, strict=False)

    def pretrain_member(self, spec: MemberSpec, seed: int) -> list[ValidationResult]:
        """Initialise the regressor from `seed`, and run the pretraining phases of `spec`."""
        self._reset_weights(seed)
        if (key := f"{seed}-{spec.name}") in self.pretrained.weights:
            self.regressor.set_trained_weights(self.pretrained.weights[key])
            return self.pretrained.validations[key]
        rows, validations = self.rows[self._get_row_mask(spec)], []
        for kind in self.pretraining_kinds:
            if len(phase_rows := rows[rows["kind"] == kind]):
                model: BackboneModel = self.regressor
                # Dev has none of the languages that these phases teach, so it cannot stop them.
                phase = Phase(spec.name, kind, phase_rows, 1, seed, None, stops_early=False)
                if kind == TEXT:
                    model = MaskedLanguageModel(self.regressor, phase_rows["mt"].tolist())
                else:
                    epochs, validator = self.settings.synthetic_epochs, self._make_validator(spec)
                    phase = replace(phase, epochs=epochs, validator=validator)
                validations += train_phase(
                    model, phase, self.settings, self.checkpoints
                ).validations
        return validations

    def _train_member(self, spec: MemberSpec, seed: int) -> PhaseResult:
        validations, validator = [*self.pretrain_member(spec, seed)], self._make_validator(spec)
        rows = self.rows[self._get_row_mask(spec) & ~self.rows["kind"].isin(self.pretraining_kinds)]
        if rows.empty:
            raise IndicQEError(
                describe_missing_rows("training", self.dev.labels, self.regressor.needs_reference)
            )
        if self._imported_head:
            # Rescale the targets to the imported head's outputs, so training preserves its scale.
            outputs = validator.predict()
            rows = rows.assign(target=outputs.mean() + outputs.std() * rows["target"])
        settings = self.settings
        epochs = {SYNTHETIC: settings.synthetic_epochs, FEW_SHOT: settings.few_shot_epochs}
        for kinds in [*PHASES[self._regime], (FEW_SHOT,)]:
            if len(phase_rows := rows[rows["kind"].isin(kinds)]):
                phase = Phase(
                    member=spec.name,
                    name=" and ".join(
                        kind for kind in phase_rows["kind"].unique() if kind != REPLAY
                    ),
                    rows=phase_rows,
                    epochs=epochs.get(kinds[0], settings.epochs),
                    # Equal in every phase, so that all regimes shuffle the rows identically.
                    seed=seed,
                    validator=validator,
                    # The dev set lacks the few-shot languages, so it cannot stop their phase.
                    stops_early=FEW_SHOT not in kinds,
                )
                result = train_phase(self.regressor, phase, settings, self.checkpoints)
                validations += result.validations
        return replace(result, validations=validations)

    def _make_validator(self, spec: MemberSpec) -> Validator:
        rows = self.dev.rows[self.dev.rows["lang"].isin(spec.dev_languages)]
        dev = DevSet(rows, self.dev.labels, self.regressor.needs_reference)
        texts = normalise_table(dev.get_inputs().drop(columns="target").assign(spans=None))
        encoded = encode_rows(self.regressor, transliterate_table(texts, self._data.script))
        return Validator(dev, lambda: predict_encoded(self.regressor, encoded, "Dev").scores)
