"""The static import graph of the library and the stages, read from source without running it."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

LIBRARY_ROOT = Path(__file__).parents[2]
"""The directory that contains the `indicqe` package."""

# Registries name modules by string, as "package.module" or "package.module:attribute".
_MODULE_REFERENCE = re.compile(r"(indicqe(?:\.\w+)+)(?::\w+)?")


class ImportGraph:
    """Imports between the modules under the `roots` directories. Other modules are ignored."""

    def __init__(self, roots: Iterable[Path] = (LIBRARY_ROOT,)) -> None:
        self._roots = list(roots)
        self._imports: dict[tuple[str, bool], set[str]] = {}

    def find_source(self, module: str) -> Path | None:
        """Return the source file of the dotted name `module`, or None if no root has it."""
        stems = (root.joinpath(*module.split(".")) for root in self._roots)
        paths = (path for stem in stems for path in (stem / "__init__.py", Path(f"{stem}.py")))
        return next((path for path in paths if path.is_file()), None)

    def find_imports(self, module: str, *, type_checking: bool = False) -> set[str]:
        """Return the modules that `module` imports, by statement at any depth or by string.

        Imports under `if TYPE_CHECKING:` are included only with `type_checking`.
        """
        if (module, type_checking) not in self._imports:
            path = self.find_source(module)
            tree = ast.parse(path.read_bytes(), path) if path else ast.Module([], [])
            self._imports[module, type_checking] = set(self._walk_imports(tree, type_checking))
        return self._imports[module, type_checking]

    def find_dependencies(self, module: str) -> list[Path]:
        """Return every source file that running `module` can execute, with its package data."""
        visited: set[str] = set()
        pending = [module]
        paths: set[Path] = set()
        while pending:
            name = pending.pop()
            # A top-level `__init__.py` only sets up imports.
            if name in visited or "." not in name or not (source := self.find_source(name)):
                continue
            visited.add(name)
            pending += [*self.find_imports(name), name.rpartition(".")[0]]
            paths.add(source)
            if source.name == "__init__.py":
                paths.update(_list_data_files(source.parent))
        return sorted(paths)

    def _walk_imports(self, node: ast.AST, type_checking: bool) -> Iterator[str]:
        match node:
            case ast.If(test=ast.Name(id="TYPE_CHECKING")) if not type_checking:
                return
            case ast.Import(names=aliases):
                yield from (alias.name for alias in aliases if self.find_source(alias.name))
            case ast.ImportFrom(module=str(package), names=aliases) if self.find_source(package):
                submodules = (f"{package}.{alias.name}" for alias in aliases)
                yield from (name if self.find_source(name) else package for name in submodules)
            case ast.Constant(value=str(text)):
                if (reference := _MODULE_REFERENCE.fullmatch(text)) and self.find_source(
                    reference[1]
                ):
                    yield reference[1]
        for child in ast.iter_child_nodes(node):
            yield from self._walk_imports(child, type_checking)


def _list_data_files(directory: Path) -> Iterator[Path]:
    """Yield the files under `directory` that are neither Python source nor in a subpackage."""
    for path in directory.iterdir():
        if path.name.startswith((".", "__pycache__")) or (path / "__init__.py").exists():
            continue
        if path.is_dir():
            yield from _list_data_files(path)
        elif path.suffix != ".py":
            yield path
