"""Validate params.yaml before any slow stage starts."""

from indicqe.config.params import load_params
from indicqe.corpora.public import find_corpus
from indicqe.utils.errors import IndicQEError, exit_on_error
from indicqe.utils.files import write_text
from stages import paths


def main() -> None:
    params = load_params()
    for use in ("train", "dev", "test", "seed", "text", "machine"):
        names = getattr(params.active.data, use)
        for name in names:
            find_corpus(name)
        has_user_corpus = any(corpus.use == use for corpus in params.corpora.values())
        if use in ("train", "dev", "test") and not names and not has_user_corpus:
            raise IndicQEError(f"params.yaml: presets.{params.preset}.data.{use} names no corpus")
    for settings in filter(None, [*params.active.models.values(), params.active.student]):
        weighted_names = {key.removesuffix("+ref") for key in settings.corpus_weights}
        for name in weighted_names - {*params.corpora, "synthetic"}:
            find_corpus(name)
    # Constant contents: this file orders the later stages, and never invalidates them.
    write_text("ok\n", paths.VALIDATED_PARAMS)


if __name__ == "__main__":
    with exit_on_error():
        main()
