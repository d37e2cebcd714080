"""Make the local files that params.yaml names available to the run, and visible to DVC.

A pretrained model cannot be a dependency in dvc.yaml, since its name may be a hub name. This stage
always runs, and writes a digest file for each model setting, on which the stages that load
the model depend.
"""

from collections.abc import Iterator
from pathlib import Path

from indicqe.config.params import Params, load_params
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_text
from stages import WORKSPACE_ROOT, paths
from stages._experiment_copy import copy_corpus_file, link_model
from stages._model_digests import DigestCache, list_model_files

_DIGEST_CACHE = ".dvc/tmp/indicqe-digests.json"


def list_model_settings(params: Params) -> Iterator[tuple[str, str | None]]:
    """Yield each digest file's name, with the pretrained model that `params` uses there."""
    preset = params.active
    for model in params.models:
        yield f"models/{model}", preset.models[model].base
    for name, baseline in params.baselines.items():
        yield f"baselines/{name}", baseline.checkpoint or baseline.prompt
    yield "student", preset.student.base if preset.student and params.students else None
    yield "guard_encoder", preset.guard_encoder
    yield "seed_filter.encoder", preset.seed_filter.encoder
    is_model_based = preset.synthesis.generator == "guided"
    yield "synthesis.encoder", preset.synthesis.encoder if is_model_based else None
    uses_masked_lm = is_model_based or preset.synthesis.mix.get("replaced")
    yield "synthesis.masked_lm", preset.synthesis.masked_lm if uses_masked_lm else None


def main() -> None:
    params = load_params()
    for name, corpus in params.corpora.items():
        for path in [corpus.path / file for file in corpus.files.values()] or [corpus.path]:
            copy_corpus_file(path, WORKSPACE_ROOT, f"corpora.{name}")
    # Constant contents: this file orders `import_corpus`, and never invalidates it.
    write_text("ok\n", paths.LOCAL_FILES / "corpora")

    cache = DigestCache(WORKSPACE_ROOT / _DIGEST_CACHE)
    for setting, model in list_model_settings(params):
        files = {}
        if model:
            link_model(Path(model), WORKSPACE_ROOT, setting.replace("/", "."))
            files = list_model_files(Path(model))
        lines = (f"{cache.get_digest(path)}  {name}\n" for name, path in sorted(files.items()))
        # DVC warns about every empty dependency.
        write_text("".join(lines) or "no local files\n", paths.LOCAL_FILES / setting)
    cache.save()


if __name__ == "__main__":
    with exit_on_error():
        main()
