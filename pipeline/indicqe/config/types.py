"""The value types and the base class that all settings share."""

import re
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from indicqe.config.device import DEVICE_PATTERN
from indicqe.languages import find_language
from indicqe.utils.errors import IndicQEError

Regime = Literal["human_only", "joint", "two_stage", "two_stage_reverse"]
Script = Literal["native", "devanagari", "roman"]
Precision = Literal["auto", "fp32", "bf16"]
Use = Literal["train", "dev", "test", "seed", "text", "machine"]
TrainOn = Literal["all", "indic", "own", "family", "other_families", "others"]
SyntheticKind = Literal["mqm", "replaced", "fact", "language", "short", "machine"]
Severity = Literal["very_low", "low", "medium", "high", "very_high"]


def _parse_language_code(name: str) -> str:
    try:
        return find_language(name).code
    except IndicQEError as error:
        raise ValueError(str(error)) from None


def _validate_distinct(values: list[Any]) -> list[Any]:
    for value, count in Counter(values).items():
        if count > 1:
            raise ValueError(f"{value!r} is repeated")
    return values


def _validate_device(device: str) -> str:
    if not re.fullmatch(DEVICE_PATTERN, device):
        raise ValueError("device must be auto, cpu, mps, cuda or cuda:N")
    return device


Device = Annotated[str, AfterValidator(_validate_device)]
LanguageCode = Annotated[str, AfterValidator(_parse_language_code)]
Distinct = AfterValidator(_validate_distinct)
Fraction = Annotated[float, Field(ge=0, le=1)]
Layer = Annotated[int, Field(lt=0)]
Name = Annotated[str, Field(pattern=r"^\w[\w-]*$")]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}; the keys are {', '.join(cls.model_fields)}")
        return values


def describe_validation_error(error: ValidationError) -> str:
    """Return one indented line for each failure in `error`: its key, its value and its cause."""
    lines = []
    for details in error.errors():
        key = ".".join(str(part) for part in details["loc"])
        value = "" if isinstance(details["input"], dict) else f" is {details['input']!r}"
        cause = details["msg"].removeprefix("Value error, ")
        lines.append(f"\n  {key}{value}: {cause}" if key else f"\n  {cause}")
    return "".join(lines)
