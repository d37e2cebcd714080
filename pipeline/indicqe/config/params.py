"""The schema of `params.yaml`. All of it is validated, so an error fails the first stage."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SerializeAsAny,
    TypeAdapter,
    ValidationError,
    create_model,
    field_validator,
    model_validator,
)
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from indicqe.config.architectures import (
    SETTINGS_CLASSES,
    Architecture,
    ModelSettings,
    StudentSettings,
    parse_student_settings,
)
from indicqe.config.types import (
    Device,
    Distinct,
    Fraction,
    LanguageCode,
    Name,
    Precision,
    Regime,
    Script,
    Settings,
    SyntheticKind,
    TrainOn,
    Use,
    describe_validation_error,
)
from indicqe.utils.errors import IndicQEError

MAX_SYNTHETIC_ROWS = 10_000_000
_ARCHITECTURE_KEYS_ADAPTER = TypeAdapter(dict[Architecture, Any])


def _parse_scale(scale: object) -> float:
    match = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?[x×]?", str(scale).strip().lower())
    if match is None:
        raise ValueError("expected a multiple of synth_unit, such as 0x, 0.5x, 1x, 2x or 4x")
    return float(match[1])


def _validate_references(key: str, names: list[str], valid_names: list[str]) -> None:
    for name in names:
        if name not in valid_names:
            raise ValueError(f"{key} names {name}; the choices are {', '.join(valid_names)}")


class UserCorpus(Settings):
    """A table at `path`, or line-aligned `files` (column: file name) in the directory `path`."""

    use: Use
    path: Path
    files: dict[Literal["src", "mt", "ref", "score", "pe"], str] = {}
    lang: LanguageCode | None = None
    src_lang: LanguageCode = "en"


class DataSettings(Settings):
    train: Annotated[list[str], Distinct]
    dev: Annotated[list[str], Distinct]
    test: Annotated[list[str], Distinct]
    seed: Annotated[list[str], Distinct]
    text: Annotated[list[str], Distinct] = []
    machine: Annotated[list[str], Distinct] = []
    targets: Annotated[list[LanguageCode], Distinct]
    unseen: Annotated[list[LanguageCode], Distinct]
    most_rows: dict[Literal["train", "dev", "text"], PositiveInt] = {}
    held_out: Annotated[float, Field(ge=0, le=0.5)] = 0.1


class ParallelFilterSettings(Settings):
    pairs: PositiveInt | Literal["all"]
    encoder: str | None


class SynthesisSettings(Settings):
    generator: Literal["plain", "guided"]
    blunt_share: Fraction = 0.01
    masked_lm: str = "FacebookAI/xlm-roberta-base"
    encoder: str = "sentence-transformers/LaBSE"
    mix: dict[SyntheticKind, NonNegativeFloat] = {"mqm": 1.0}
    balance: Literal["equal", "text"] = "equal"

    @field_validator("mix")
    @classmethod
    def _validate_mix(cls, mix: dict[SyntheticKind, float]) -> dict[SyntheticKind, float]:
        if not any(mix.values()):
            raise ValueError("at least one kind needs a weight above 0")
        return mix


class TrainingSettings(Settings):
    labels: Annotated[list[Literal["mqm", "da", "score"]], Distinct, Field(min_length=1)] = [
        "mqm",
        "da",
        "score",
    ]
    standardise_by: Literal["all", "corpus", "language"] = "corpus"
    synthetic_weight: PositiveFloat = 0.3
    synthetic_loss: Literal["regression", "ranking"] = "regression"
    masked_lm_rows: NonNegativeInt = 0
    per_language: bool = False
    precision: Precision = "auto"
    seeds: PositiveInt = 1


class Baseline(Settings):
    """A third-party model, used without training: a COMET `checkpoint`, or an LLM to `prompt`."""

    checkpoint: str | None = None
    prompt: str | None = None
    script: Script = "native"

    @model_validator(mode="after")
    def _validate_model_choice(self) -> Self:
        if (self.checkpoint is None) == (self.prompt is None):
            raise ValueError("set exactly one of `checkpoint` and `prompt`")
        if self.checkpoint and self.script != "native":
            raise ValueError(f"script is {self.script!r}; a COMET checkpoint requires 'native'")
        return self


class DistributedSettings(Settings):
    processes: PositiveInt = 1
    nodes: PositiveInt = 1
    rendezvous: str | None = None

    @model_validator(mode="after")
    def _validate_rendezvous(self) -> Self:
        if self.nodes > 1 and not self.rendezvous:
            raise ValueError(
                f"nodes is {self.nodes}; set `rendezvous` to the first node's HOST:PORT"
            )
        return self


class Preset(Settings):
    data: DataSettings
    seed_filter: ParallelFilterSettings
    synth_unit: PositiveInt
    synthesis: SynthesisSettings
    script_for: dict[Architecture, Script]
    guard_encoder: str
    challenge_pairs: NonNegativeInt = 30
    training: TrainingSettings
    models: dict[Architecture, SerializeAsAny[ModelSettings]]
    student: StudentSettings | None = None

    @field_validator("models", mode="before")
    @classmethod
    def _parse_models(cls, models: Any) -> dict[str, ModelSettings]:
        blocks = _ARCHITECTURE_KEYS_ADAPTER.validate_python(models)
        # A model with one field per architecture, so that an error names its block.
        fields: dict[str, Any] = {name: SETTINGS_CLASSES[name] for name in blocks}
        return dict(create_model("Models", **fields).model_validate(models))

    @field_validator("student", mode="before")
    @classmethod
    def _parse_student(cls, student: Any) -> Any:
        return parse_student_settings(student) if isinstance(student, dict) else student

    @model_validator(mode="after")
    def _validate_sift(self) -> Self:
        if "sift" in self.models and not self.models["sift"].trained_layers:
            raise ValueError("models.sift has no head to train, so trained_layers must not be 0")
        return self


class Params(Settings):
    preset: str
    synth_scale: Annotated[float, BeforeValidator(_parse_scale)]
    script: Script
    models: Annotated[list[Architecture], Distinct, Field(min_length=1)]
    regimes: Annotated[list[Regime], Distinct, Field(min_length=1)]
    seed: NonNegativeInt
    device: Device = "auto"
    relatives: dict[LanguageCode, dict[LanguageCode, NonNegativeFloat]]
    corpora: dict[Name, UserCorpus]
    train_on: TrainOn
    few_shot: NonNegativeInt | None
    ensembles: dict[Name, Annotated[list[str], Distinct, Field(min_length=2)]]
    students: dict[Name, str]
    baselines: dict[Name, Baseline]
    distributed: DistributedSettings
    presets: dict[str, Preset]

    @model_validator(mode="after")
    def _validate_active_preset(self) -> Self:
        if self.preset not in self.presets:
            raise ValueError(
                f"preset is {self.preset!r}; the presets are {', '.join(self.presets)}"
            )
        for model in self.models:
            if model not in self.active.models:
                raise ValueError(f"presets.{self.preset}.models has no settings for {model}")
        if self.synthetic_row_count > MAX_SYNTHETIC_ROWS:
            raise ValueError(
                f"synth_scale × synth_unit is {self.synthetic_row_count:,} rows; "
                f"the limit is {MAX_SYNTHETIC_ROWS:,}"
            )
        return self

    @model_validator(mode="after")
    def _validate_system_names(self) -> Self:
        if duplicates := [name for name in self.systems if self.systems.count(name) > 1]:
            raise ValueError(f"two models are named {duplicates[0]}: rename one")
        for name, members in self.ensembles.items():
            _validate_references(f"ensembles.{name}", members, self.trained_systems)
        teachers = [*self.trained_systems, *self.ensembles, *self.baselines]
        for name, teacher in self.students.items():
            _validate_references(f"students.{name}", [teacher], teachers)
        if self.students and self.active.student is None:
            raise ValueError(f"presets.{self.preset} has no `student` settings")
        return self

    @property
    def trained_systems(self) -> list[str]:
        """The `MODEL-REGIME` name of each trained system."""
        return [f"{model}-{regime}" for model in self.models for regime in self.regimes]

    @property
    def systems(self) -> list[str]:
        """The name of every system that a run evaluates."""
        return [*self.trained_systems, *self.ensembles, *self.students, *self.baselines]

    @property
    def active(self) -> Preset:
        return self.presets[self.preset]

    @property
    def synthetic_row_count(self) -> int:
        return round(self.synth_scale * self.active.synth_unit)

    @property
    def targets(self) -> list[str]:
        """Languages to synthesize for: the preset's, and those of the user's unrated text."""
        return list(dict.fromkeys([*self.active.data.targets, *self._get_user_languages()]))

    @property
    def priority_languages(self) -> frozenset[str]:
        """The unseen languages, and those of the user's unrated text."""
        return frozenset([*self.active.data.unseen, *self._get_user_languages()])

    def _get_user_languages(self) -> list[str]:
        return [
            corpus.lang
            for corpus in self.corpora.values()
            if corpus.use in ("seed", "text") and corpus.lang
        ]

    def get_script(self, model: str) -> Script:
        """Return the input script of the architecture `model`: `script_for`, or else `script`."""
        return self.active.script_for.get(model, self.script)


def load_params(path: Path = Path("params.yaml")) -> Params:
    """Read and validate the file at `path`.

    Raises:
        IndicQEError: If it is not valid YAML, or has an invalid key or value.
    """
    try:
        return Params.model_validate(YAML(typ="safe").load(path))
    except YAMLError as error:
        raise IndicQEError(f"{path} is not valid YAML: {error}") from None
    except ValidationError as error:
        raise IndicQEError(f"{path}:{describe_validation_error(error)}") from None
