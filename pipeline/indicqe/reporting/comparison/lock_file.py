"""dvc.lock: the settings and files that each stage of a run read and wrote."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Self

from ruamel.yaml import YAML

SCORES_PATH = "artifacts/scores.parquet"
HELD_OUT_PATH = "artifacts/held-out-outcomes.parquet"
_LOCAL_MODEL_DIGESTS = "artifacts/local"


class LockFile:
    """The stages recorded in `text`, the contents of a dvc.lock."""

    def __init__(self, text: str) -> None:
        self._stages: dict[str, Any] = (YAML(typ="safe").load(text) or {}).get("stages", {})

    def get_scores_digest(self, path: str = SCORES_PATH) -> str | None:
        """Return the MD5 of the score table at `path`, or None if no stage has written it."""
        return self._get_digests("outs").get(path)

    def has_same_results(self, other: Self) -> bool:
        """Return whether `other` records the same scores, and agrees on every stage in both.

        A stage without outputs is ignored: `save_run` is recorded only after it has run.
        """
        return self.get_scores_digest() == other.get_scores_digest() and all(
            other._stages.get(address, stage) == stage
            for address, stage in self._stages.items()
            if "outs" in stage
        )

    def keep_upstream_stages(
        self, stage_names: Collection[str], stage_keys: Collection[str]
    ) -> None:
        """Drop every stage that the score table does not derive from.

        DVC never removes an entry, so a stage `NAME` or `NAME@KEY` is current only if
        `stage_names` has NAME and `stage_keys` has KEY.
        """
        candidates = {
            address: stage
            for address, stage in self._stages.items()
            if address.partition("@")[0] in stage_names
            and ("@" not in address or address.partition("@")[2] in stage_keys)
        }
        self._stages, pending_paths = {}, [SCORES_PATH]
        while pending_paths:
            path = pending_paths.pop()
            for address, stage in list(candidates.items()):
                if any(_is_overlapping(path, output["path"]) for output in stage.get("outs", ())):
                    self._stages[address] = candidates.pop(address)
                    pending_paths += [dependency["path"] for dependency in stage.get("deps", ())]

    def find_inconsistencies(self, params: Mapping[str, Any]) -> Iterator[str]:
        """Yield each reason why the recorded stages are not one finished run of `params`."""
        outputs = self._get_digests("outs")
        for address, stage in self._stages.items():
            for key, value in stage.get("params", {}).get("params.yaml", {}).items():
                if _get_nested_value(params, key) != value:
                    yield f"`{key}` in params.yaml is not the value that its stage `{address}` read"
            for dependency in stage.get("deps", ()):
                path, digest = dependency["path"], dependency.get("md5")
                if outputs.get(path, digest) != digest:
                    yield f"its stage `{address}` has not run since {path} changed"

    def get_input_digests(self) -> dict[str, str | None]:
        """Return the MD5 by path of what no setting determines: code, corpora and local models."""
        outputs = self._get_digests("outs")
        return {
            path: digest
            for path, digest in self._get_digests("deps").items()
            if _is_overlapping(path, _LOCAL_MODEL_DIGESTS)
            or not any(_is_overlapping(path, output) for output in outputs)
        }

    def _get_digests(self, section: str) -> dict[str, str | None]:
        entries = (entry for stage in self._stages.values() for entry in stage.get(section, ()))
        return {entry["path"]: entry.get("md5") for entry in entries}


def _is_overlapping(first: str, second: str) -> bool:
    return f"{first}/".startswith(f"{second}/") or f"{second}/".startswith(f"{first}/")


def _get_nested_value(params: Any, dotted_key: str) -> Any:
    for name in dotted_key.split("."):
        params = params.get(name) if isinstance(params, Mapping) else None
    return params
