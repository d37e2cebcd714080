"""The benchmarks' inputs, measurement and tables. Their timings are not tested."""

import pkgutil
import sys
from argparse import Namespace
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

sys.path.append(str(Path(__file__).parents[2]))

import benchmarks
from benchmarks.process import Measurement, measure_process
from benchmarks.speed import runner, workloads
from benchmarks.speed.results import Record, build_table, compute_time_to_reach, load_records
from indicqe.segments import make_table
from indicqe.utils.errors import IndicQEError

TABLE = make_table(
    {"lang": "hi", "src": f"source {n}", "mt": f"अनुवाद {n} {system}", "system": str(system)}
    for n in range(9)
    for system in range(1 + n % 6)
)
MODULES = [module.name for module in pkgutil.walk_packages(benchmarks.__path__, "benchmarks.")]


def make_record(seconds, gigabytes=1.0, **metrics):
    metrics["versions"] = ""
    repeat = Measurement(seconds=seconds, cpu_seconds=0, gigabytes=gigabytes, metrics=metrics)
    return Record(size="", machine="", repeats=[repeat])


def make_runner(directory, only=""):
    options = {"shapes": "tiny", "scale": 1, "repeat": 1, "threads": 1, "profile": False}
    return runner.Runner(Namespace(work=directory, only=only, **options))


@pytest.mark.parametrize("name", MODULES)
def test_benchmark_module_imports(name):
    import_module(name)


@given(st.integers(1, 40))
def test_select_whole_sources_keeps_every_translation_of_a_source(row_count):
    subset = workloads.select_whole_sources(TABLE, row_count)
    assert min(row_count, len(TABLE)) <= len(subset) < row_count + 6
    assert len(subset) == TABLE["src"].isin(subset["src"]).sum()


@given(st.integers(1, 50), st.sampled_from([1, 5]))
def test_select_source_groups_repeats_no_text_past_end_of_corpus(source_count, system_count):
    groups = workloads.select_source_groups(TABLE, source_count, system_count)
    assert len({text for group in groups for text in group}) == source_count * (1 + system_count)


@given(st.lists(st.text("कख ", min_size=1, max_size=12), min_size=1, max_size=5))
def test_create_candidates_returns_distinct_texts_including_inputs(translations):
    candidates = workloads.create_candidates(translations, 50)
    assert len(set(candidates)) == len(candidates) == 50
    assert set(translations) <= set(candidates)


def test_measure_process_raises_with_output_of_failed_command(tmp_path):
    command = [sys.executable, "-c", "raise SystemExit('no such model')"]
    with pytest.raises(IndicQEError, match=r"status 1;[\s\S]*no such model"):
        measure_process(command, tmp_path)


def test_measure_process_excludes_memory_of_parent(tmp_path):
    parent_buffer = b"x" * 300_000_000
    command = [sys.executable, "-c", "buffer = b'x' * 100_000_000"]
    assert 0.1 < measure_process(command, tmp_path).gigabytes < len(parent_buffer) / 2e9


def test_measure_replaces_only_selected_records(tmp_path):
    job = runner.Job("builtins", "dict", answer=42)
    for only, size in (("", "first"), ("indicqe", "second")):
        benchmark = make_runner(tmp_path, only)
        for name in ("case/indicqe", "case/plain"):
            benchmark.measure(name, size, lambda: job)
    records = load_records(benchmark.results_path)
    actual = {name: (record.size, record.metrics["answer"]) for name, record in records.items()}
    assert actual == {"case/indicqe": ("second", 42), "case/plain": ("first", 42)}


def test_run_job_names_make_target_when_comet_environment_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "COMET_PYTHON", tmp_path / "missing")
    with pytest.raises(IndicQEError, match="make install-comet"):
        make_runner(tmp_path).run_job("score/peer", runner.Job(runner.PEER, "run_scoring"))


@pytest.mark.parametrize(("peer_score", "expected"), [(0.50005, "within"), (0.5002, "DIFFER")])
def test_build_table_reports_ratios_and_score_agreement(peer_score, expected):
    records = {
        "score/indicqe-raw": make_record(10, gigabytes=1, scores=[0.1, 0.5]),
        "score/peer-fp32": make_record(25, gigabytes=4, scores=[0.1, peer_score]),
    }
    [(*_, ratio, check)] = build_table(records).rows
    assert ratio == "2.50×, 25% of the memory"
    assert expected in check


def test_compute_time_to_reach_includes_saving_and_is_none_above_best_kendall():
    record = make_record(33, validations=[(10, 0.1), (20, 0.3), (30, 0.2)], dev_kendall=0.3)
    assert [compute_time_to_reach(record, tau) for tau in (0.1, 0.25, 0.31)] == [13, 23, None]
    records = {"recipe/indicqe-align": record, "epoch/peer": make_record(100, dev_kendall=0.4)}
    [(*_, ratio, check)] = build_table(records).rows
    assert (ratio, check) == ("", "the baseline's dev τ is NOT REACHED")
