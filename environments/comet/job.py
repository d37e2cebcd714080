"""Run one benchmark job: python -m environments.comet.job MODULE:FUNCTION ARGUMENTS_JSON

The job's metrics, a dictionary that the function may return, are written to metrics.json.
Both indicqe's and unbabel-comet's environment run this module, so that they measure alike.
"""

import json
import platform
import sys
from importlib.metadata import entry_points, version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any


def run_console_script(name: str, arguments: list[str]) -> None:
    """Run the installed command `name` with `arguments`, in this process."""
    sys.argv = [name, *arguments]
    try:
        entry_points(group="console_scripts")[name].load()()
    except SystemExit as error:
        if error.code:
            raise


def track_trained_parameters() -> dict[int, int]:
    """Return a dictionary that receives the size of each tensor that an optimizer updates."""
    from torch.optim.optimizer import register_optimizer_step_pre_hook

    sizes: dict[int, int] = {}

    def record_sizes(optimizer: Any, *_: Any) -> None:
        for group in optimizer.param_groups:
            sizes.update({id(p): p.numel() for p in group["params"] if p.grad is not None})

    register_optimizer_step_pre_hook(record_sizes)
    return sizes


if __name__ == "__main__":
    metrics = resolve_name(sys.argv[1])(**json.loads(sys.argv[2])) or {}
    torch = sys.modules.get("torch")
    if torch is not None and torch.cuda.is_initialized():
        metrics["gpu_gigabytes"] = torch.cuda.max_memory_allocated() / 1e9
    packages = (f"{name} {version(name)}" for name in ("torch", "transformers"))
    metrics["versions"] = ", ".join([f"Python {platform.python_version()}", *packages])
    Path("metrics.json").write_text(json.dumps(metrics))
