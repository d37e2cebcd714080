"""Time and peak memory of one command, from its start to its exit."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_text

ROOT = Path(__file__).resolve().parents[1]
# On Linux a child's peak memory starts at its parent's, so a small process starts the command.
LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{[os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss]}")
"""


class Measurement(BaseModel):
    seconds: float
    cpu_seconds: float
    gigabytes: float
    """The peak resident memory of the largest process."""
    log: list[tuple[float, str]] = Field(default=[], exclude=True)
    """Each non-empty line of output, after the elapsed time in seconds."""
    metrics: dict[str, Any] = {}

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.gigabytes:.2f} GB"


def measure_process(command: Sequence[str], directory: Path, **variables: str) -> Measurement:
    """Run `command` in `directory` with the environment `variables`. Its output goes to log.txt."""
    python_path = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    start_time = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-S", "-c", LAUNCHER, *command],
        cwd=directory,
        env=os.environ | {"PYTHONPATH": python_path, "PYTHONUTF8": "1"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        log = [(time.perf_counter() - start_time, x) for x in process.stdout or () if x != "\n"]
    seconds, usage = log.pop()
    exit_code, cpu_seconds, max_rss = json.loads(usage)
    lines = [f"{elapsed:8.2f}  {line}" for elapsed, line in log]
    write_text("".join(lines), path := directory / "log.txt")
    if exit_code:
        raise IndicQEError(f"exit status {exit_code}; {path} ends:\n{''.join(lines[-20:])}")
    gigabytes = max_rss * (1 if sys.platform == "darwin" else 1024) / 1e9
    return Measurement(seconds=seconds, cpu_seconds=cpu_seconds, gigabytes=gigabytes, log=log)
