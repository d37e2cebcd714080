"""Read one of the user's `corpora`, named by the argument, into a segment table."""

import sys
from pathlib import Path

from indicqe.config.params import load_params
from indicqe.corpora.monolingual import read_monolingual
from indicqe.corpora.readers import read_aligned, read_corpus
from indicqe.segments import write_table
from indicqe.utils.errors import IndicQEError, exit_on_error
from indicqe.utils.progress import log_message
from stages import paths

_UNRATED_COLUMNS = {"seed": ("src", "ref"), "text": ("ref",), "machine": ("src", "mt", "ref")}


def main(name: str) -> None:
    """Import the entry `name` of `corpora` in params.yaml."""
    corpora = load_params().corpora
    if name not in corpora:
        corpus_names = ", ".join(corpora) or "none"
        raise IndicQEError(
            f"params.yaml has no corpus {name!r}; under corpora it has {corpus_names}"
        )
    corpus = corpora[name]
    required_columns = (*_UNRATED_COLUMNS.get(corpus.use, ("src", "mt", "label")), "lang")
    if corpus.files:
        label_column = "pe" if "pe" in corpus.files else "score"
        file_columns = _UNRATED_COLUMNS.get(corpus.use, ("src", "mt", label_column))
        if missing_columns := [column for column in file_columns if column not in corpus.files]:
            raise IndicQEError(
                f"params.yaml: corpora.{name}.files lacks {', '.join(missing_columns)}; "
                f"a {corpus.use} corpus needs {', '.join(file_columns)}"
            )
        files: dict[str, Path] = {
            column: corpus.path / file for column, file in corpus.files.items()
        }
        table = read_aligned(
            files, lang=corpus.lang, src_lang=corpus.src_lang, origin=name, require=required_columns
        )
    elif corpus.path.is_dir():
        raise IndicQEError(
            f"params.yaml: corpora.{name}.path={corpus.path} is a directory, so the corpus needs "
            "`files`, such as {src: train.en, ref: train.or}"
        )
    elif corpus.use == "text":
        table = read_monolingual(corpus.path, corpus.lang, name)
    else:
        table = read_corpus(
            corpus.path,
            lang=corpus.lang,
            src_lang=corpus.src_lang,
            origin=name,
            require=required_columns,
        )
    write_table(table, paths.USER_CORPORA / f"{name}.parquet")
    log_message(f"{name}: {len(table):,} rows in {', '.join(sorted(table['lang'].unique()))}")


if __name__ == "__main__":
    with exit_on_error():
        if len(sys.argv) != 2:
            raise IndicQEError("usage: python -m stages.import_corpus NAME")
        main(sys.argv[1])
