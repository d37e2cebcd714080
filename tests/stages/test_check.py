"""The `check` stage, in process, on settings changed as `dvc exp run -S` changes them."""

import shutil
from importlib import import_module

import pytest
from dvc.utils.hydra import apply_overrides
from dvc_project import ROOT

from indicqe.utils.errors import IndicQEError


@pytest.fixture
def check_stage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)  # `stages` is not installed
    shutil.copy(ROOT / "params.yaml", ".")
    return import_module("stages.check")


@pytest.mark.parametrize("preset", ["sample", "cpu", "best", "study", "gpu"])
def test_every_preset_is_valid(check_stage, tmp_path, preset):
    model = "crossqe" if preset == "best" else "comet"
    apply_overrides("params.yaml", [f"preset={preset}", f"models=[{model}]"])
    check_stage.main()
    assert (tmp_path / "artifacts/params-checked").exists()


@pytest.mark.parametrize(
    ("change", "expected_text"),
    [
        ("preset=cpuu", "sample, cpu, best, study, gpu"),
        ("models=[komet]", "monotq, comet, cometref"),
        ("presets.sample.data.test=[wmt-23]", "wmt23-test"),
        ("+presets.sample.data.text=[wikipedia]", "assamese-wikipedia"),
        ("+presets.sample.student.corpus_weights.wmt23=0", "wmt23-train"),
    ],
)
def test_error_for_invalid_setting_lists_valid_values(check_stage, change, expected_text):
    apply_overrides("params.yaml", [change])
    with pytest.raises(IndicQEError, match=expected_text):
        check_stage.main()
