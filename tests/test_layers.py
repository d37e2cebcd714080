"""Imports point down the list of layers only. docs/architecture.md shows the same list."""

import pytest

from indicqe.utils.import_graph import LIBRARY_ROOT, ImportGraph

# Modules on one line may import each other.
LAYERS = [
    "cli",
    "project",
    "reporting",
    "evaluation",
    "scoring",
    "export",
    "training",
    "synthesis",
    "corpora",
    "serialization",
    "models",
    "backbone",
    "stats",
    "transliteration",
    "config",
    "segments text languages mqm",
    "utils",
]
DEPTHS = {name: depth for depth, line in enumerate(LAYERS) for name in line.split()}


def get_depth(module):
    """The `indicqe` package itself re-exports the Python API, so it is above every layer."""
    return DEPTHS[module.split(".")[1]] if "." in module else -1


def find_upward_imports(root):
    graph = ImportGraph([root])
    modules = [
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        for path in sorted((root / "indicqe").rglob("*.py"))
    ]
    return [
        f"{module} -> {imported}"
        for module in modules
        for imported in sorted(graph.find_imports(module, type_checking=True))
        if get_depth(imported) < get_depth(module)
    ]


def test_library_has_no_upward_import():
    assert find_upward_imports(LIBRARY_ROOT) == []


@pytest.mark.parametrize(
    "source",
    [
        "import indicqe.scoring.api",
        "from indicqe.scoring import api",
        "def load():\n    from indicqe.scoring.api import Model",
        "if TYPE_CHECKING:\n    from indicqe.scoring.api import Model",
        "resolve_name('indicqe.scoring.api:Model')",
        "import_module('indicqe.scoring.api')",
    ],
)
def test_each_form_of_upward_import_is_detected(tmp_path, source):
    files = {"scoring/__init__.py": "", "scoring/api.py": "", "models/comet.py": source}
    for name, text in files.items():
        path = tmp_path / "indicqe" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    assert find_upward_imports(tmp_path) == ["indicqe.models.comet -> indicqe.scoring.api"]
