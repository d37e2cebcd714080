"""Write each stage's code dependencies, with their digests, to `artifacts/code/STAGE`.

dvc.yaml makes each stage depend on that one file, so a change to the code reruns exactly the
stages that import it.
"""

import hashlib
from functools import cache
from pathlib import Path

from indicqe.utils.errors import IndicQEError, exit_on_error
from indicqe.utils.files import write_text
from indicqe.utils.import_graph import ImportGraph

OUTPUT_DIRECTORY = Path("artifacts/code")
# These modules cannot change a value that a stage writes. `cache` can: an ensemble stores a
# `make_cache_key` digest. So can `tables` and `version`, through the model card and the signature.
_IGNORED_PATHS = {
    Path("stages/paths.py"),
    *(
        Path(f"pipeline/indicqe/utils/{name}.py")
        for name in (
            "cache_cleanup",
            "errors",
            "files",
            "git",
            "import_graph",
            "process",
            "progress",
            "staging",
        )
    ),
}


def list_dependencies(stage: str, graph: ImportGraph) -> list[Path]:
    """Return the files in `graph` that can change the output of the script of `stage`."""
    return [
        path for path in graph.find_dependencies(f"stages.{stage}") if path not in _IGNORED_PATHS
    ]


@cache
def _hash_file(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def main() -> None:
    graph = ImportGraph([Path(), Path("pipeline")])
    for script in Path("stages").glob("[!_]*.py"):
        try:
            paths = list_dependencies(script.stem, graph)
        except SyntaxError as error:
            raise IndicQEError(f"{error.filename}, line {error.lineno}: {error.msg}") from None
        lines = (f"{_hash_file(path)}  {path.as_posix()}\n" for path in paths)
        write_text("".join(lines), OUTPUT_DIRECTORY / script.stem)


if __name__ == "__main__":
    with exit_on_error():
        main()
