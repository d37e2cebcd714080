"""Runs each job in a new process, and records its time, memory and metrics."""

import json
import os
import re
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from benchmarks.process import ROOT, Measurement, measure_process
from benchmarks.speed.results import Record, save_record
from benchmarks.speed.shapes import SHAPES
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

INDICQE, PLAIN, PEER = (
    "benchmarks.speed.jobs",
    "benchmarks.speed.plain",
    "environments.comet.benchmark",
)
COMET_PYTHON = Path(os.getenv("INDICQE_COMET_PYTHON") or ROOT / ".venv-comet/bin/python").absolute()
THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")
VALIDATION_LINE = re.compile(r"epoch .* dev τ (-?\d\.\d+)")


class Job:
    """A call of `function` in `module`, with JSON `arguments`."""

    def __init__(self, module: str, function: str, **arguments: Any) -> None:
        self.module, self.function, self.arguments = module, function, arguments


class Runner:
    def __init__(self, options: Namespace) -> None:
        self.options, self.shapes = options, SHAPES[options.shapes]
        self.directory: Path = options.work.resolve() / options.shapes
        self.results_path = self.directory / f"results-{options.scale:g}x.json"

    def scale_count(self, count: int) -> int:
        """Return `count` multiplied by `--scale` and by the scale of `--shapes`."""
        return int(max(1, round(count * self.shapes.scale * self.options.scale)))

    def measure(self, name: str, size: str, create_job: Callable[[], Job]) -> None:
        """Record the run `name` of size `size`. `create_job` is not called if it is skipped."""
        if self.options.only not in name or (self.options.profile and "/indicqe" not in name):
            return
        job = create_job()
        if self.options.profile:
            job = Job(INDICQE, "profile_job", name=job.function, arguments=job.arguments)
            print(f"# {name}: {size}\n\n{self.run_job(name, job).metrics['profile']}")
            return
        repeats = [self.run_job(name, job) for _ in range(self.options.repeat)]
        record = Record(size=size, machine=self.describe_machine(), repeats=repeats)
        save_record(name, record, self.results_path)
        log_message(f"{name}: {record.seconds:.1f} s")

    def run_job(self, name: str, job: Job) -> Measurement:
        """Run `job` in the emptied directory runs/`name`, with an empty cache and no hub access."""
        directory = self.directory / "runs" / name
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir(parents=True)
        environment = dict.fromkeys(THREAD_VARIABLES, str(self.options.threads))
        environment |= {"INDICQE_CACHE": str(directory / "cache"), "HF_HUB_OFFLINE": "1"}
        # Installed packages are byte-compiled, so an editable install must be allowed to be too.
        environment["PYTHONDONTWRITEBYTECODE"] = ""
        python = sys.executable
        if job.module == PEER:
            if not COMET_PYTHON.exists():
                raise IndicQEError(f"{COMET_PYTHON} does not exist. Run `make install-comet`.")
            python, environment["PYTHONPATH"] = str(COMET_PYTHON), str(ROOT)
        call = [f"{job.module}:{job.function}", json.dumps(job.arguments, default=str)]
        command = [python, "-m", "environments.comet.job", *call]
        measurement = measure_process(command, directory, **environment)
        measurement.metrics = json.loads((directory / "metrics.json").read_bytes())
        matches = ((seconds, VALIDATION_LINE.search(line)) for seconds, line in measurement.log)
        measurement.metrics["validations"] = [(seconds, float(x[1])) for seconds, x in matches if x]
        return measurement

    def describe_machine(self) -> str:
        """Return the names of the CPU and the GPU, and the thread count."""
        cpu = torch.cpu.get_capabilities()["cpu_name"]
        gpus = [torch.cuda.get_device_name()] if torch.cuda.is_available() else []
        return ", ".join([cpu, f"{self.options.threads} threads", *gpus])
