"""The scoring and MBR cases, compared with comet-score and comet-mbr on the same weights."""

from pathlib import Path

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.runner import INDICQE, PEER, Job, Runner
from benchmarks.speed.workloads import (
    LANGUAGE,
    create_candidates,
    select_source_groups,
    write_lines,
)

SOURCE_COUNT, SYSTEM_COUNT, DISTINCT_ROW_COUNT = 80, 5, 250
MBR_SOURCE_COUNT, CANDIDATE_COUNT = 8, 50


def measure_systems(runner: Runner, inputs: Inputs) -> None:
    """Score several systems' translations of the same sources."""
    runs = ["indicqe-raw", "indicqe-default", "peer-fp32", "peer-fp16"]
    _measure_scoring(runner, inputs, "score", runs, runner.scale_count(SOURCE_COUNT), SYSTEM_COUNT)


def measure_distinct_rows(runner: Runner, inputs: Inputs) -> None:
    """Score rows in which no text repeats."""
    runs = ["indicqe-raw", "peer-fp32"]
    _measure_scoring(runner, inputs, "distinct", runs, runner.scale_count(DISTINCT_ROW_COUNT), 1)


def measure_student(runner: Runner, inputs: Inputs) -> None:
    """Score the rows of `measure_systems`, and then one row, with a model of the student's size."""
    runs, source_count = ["indicqe-raw", "indicqe-default"], runner.scale_count(SOURCE_COUNT)
    _measure_scoring(runner, inputs, "student", runs, source_count, SYSTEM_COUNT)
    _measure_scoring(runner, inputs, "student", ["indicqe-startup"], 1, 1)


def _measure_scoring(
    runner: Runner, inputs: Inputs, case: str, runs: list[str], sources: int, systems: int
) -> None:
    columns = zip(*select_source_groups(inputs.rows, sources, systems), strict=True)
    source_path, *system_paths = (
        write_lines(lines, runner.directory / "data" / f"column{index}.txt")
        for index, lines in enumerate(columns)
    )
    files: list[str | Path] = ["-s", source_path, "-t", *system_paths]
    for run in runs:

        def create_job(run: str = run) -> Job:
            if run.startswith("peer"):
                arguments = ["--model", inputs.get_peer_checkpoint("comet"), *files]
                batch_size, fp32 = inputs.get_peer_batch_size("score"), run.endswith("fp32")
                return Job(
                    PEER, "run_scoring", arguments=arguments, batch_size=batch_size, fp32=fp32
                )
            model = inputs.get_model("student" if case == "student" else "comet")
            flags = [] if run.endswith("default") else ["--raw"]
            arguments = ["score", "-m", model, "--lang", LANGUAGE, *files, *flags]
            return Job(INDICQE, "run_command", arguments=arguments)

        size = f"{sources:,} sources × {len(system_paths)} systems"
        runner.measure(f"{case}/{run}", size, create_job)


def measure_mbr(runner: Runner, inputs: Inputs) -> None:
    """Select one of `CANDIDATE_COUNT` candidates for each source, by minimum Bayes risk."""
    groups = select_source_groups(inputs.rows, runner.scale_count(MBR_SOURCE_COUNT), SYSTEM_COUNT)
    candidates = (text for _, *mts in groups for text in create_candidates(mts, CANDIDATE_COUNT))
    source_path = write_lines((src for src, *_ in groups), runner.directory / "data/sources.txt")
    files = ["-s", source_path, "-t", write_lines(candidates, source_path.with_stem("candidates"))]

    def create_job() -> Job:
        arguments = ["rerank", "-m", inputs.get_model("cometref"), "--lang", LANGUAGE, *files]
        return Job(
            INDICQE, "run_command", arguments=[*arguments, f"--candidates={CANDIDATE_COUNT}"]
        )

    def create_peer_job() -> Job:
        checkpoint = inputs.get_peer_checkpoint("cometref")
        arguments = ["--model", checkpoint, *files, f"--num_samples={CANDIDATE_COUNT}"]
        # comet-mbr does not sort by length, so a batch of one source's candidates pads least.
        batch_size = runner.options.peer_mbr_batch or CANDIDATE_COUNT
        return Job(PEER, "run_mbr", arguments=arguments, batch_size=batch_size)

    size = f"{len(groups):,} sources × {CANDIDATE_COUNT} candidates"
    runner.measure("mbr/indicqe", size, create_job)
    runner.measure("mbr/peer", size, create_peer_job)
