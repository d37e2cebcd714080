"""Model directories that commit 8523069 saved keep their scores, flags and network outputs."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.config.architectures import SETTINGS_CLASSES, parse_settings
from indicqe.serialization.config import read_config, write_config
from indicqe.serialization.directory import load_ensemble
from indicqe.serialization.migrations import drop_unused_settings

DATA_DIRECTORY = Path(__file__).parent / "data"
RELEASED_DIRECTORY = Path(__file__).parents[3] / "shared" / "released"
EXPECTED_FILES = [
    pytest.param("format-2.jsonl", ["--raw"], id="raw"),
    pytest.param("format-2.calibrated.jsonl", [], id="calibrated"),
]
TOLERANCE = 1e-5


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def run_command(*arguments):
    result = CliRunner().invoke(app, [str(argument) for argument in arguments])
    assert result.exit_code == 0, (result.output, result.exception)


def score_rows(model_directory, rows, options, tmp_path):
    input_path, output_path = tmp_path / "input.jsonl", tmp_path / "output.jsonl"
    lines = [json.dumps({key: row[key] for key in ("lang", "src", "mt")}) for row in rows]
    input_path.write_text("\n".join(lines) + "\n")
    run_command("score", "-m", model_directory, input_path, "-o", output_path, *options)
    return read_jsonl(output_path)


def assert_spans_are_kept(spans, expected_spans):
    for expected in expected_spans:
        assert any(
            span["side"] == "mt"
            and span["start"] < expected["end"]
            and span["end"] > expected["start"]
            for span in spans
        )


def assert_output_matches(model_directory, expected_rows, options, tmp_path):
    rows = score_rows(model_directory, expected_rows, options, tmp_path)
    for row, expected in zip(rows, expected_rows, strict=True):
        if "--raw" not in options:
            # The checks add spans, and grade the network's by the score.
            assert_spans_are_kept(row["spans"], expected.pop("spans"))
        assert {key: row[key] for key in expected} == expected | {
            "score": pytest.approx(expected["score"], abs=TOLERANCE)
        }


@pytest.mark.skipif(
    not (RELEASED_DIRECTORY / "format-2").is_dir(), reason="../shared/released is absent"
)
@pytest.mark.parametrize(("filename", "options"), EXPECTED_FILES)
def test_score_reproduces_released_model_output(filename, options, tmp_path):
    expected_rows = read_jsonl(RELEASED_DIRECTORY / filename)
    if "--raw" not in options:
        # Every second row has a wrong number, for which that release had no check.
        for row in expected_rows[1::2]:
            row.update(score=row["score"] - 0.2, flags=["wrong_number"])
    assert_output_matches(RELEASED_DIRECTORY / "format-2", expected_rows, options, tmp_path)


@pytest.mark.parametrize(("filename", "options"), EXPECTED_FILES)
def test_score_reproduces_tiny_ensemble_output(filename, options, tmp_path):
    assert_output_matches(
        DATA_DIRECTORY / "format-2", read_jsonl(DATA_DIRECTORY / filename), options, tmp_path
    )


def test_standalone_export_writes_format_4_and_keeps_output(tmp_path):
    export_directory = tmp_path / "exported"
    run_command(
        "export", "-m", DATA_DIRECTORY / "format-2", "--to", "standalone", "-o", export_directory
    )
    assert json.loads((export_directory / "indicqe.json").read_bytes())["format_version"] == 4
    assert_output_matches(
        export_directory, read_jsonl(DATA_DIRECTORY / "format-2.calibrated.jsonl"), [], tmp_path
    )


@pytest.mark.parametrize("option", ["final_norm", "keep_marks"])
def test_backbone_option_changes_scores(option, tmp_path):
    model_directory = shutil.copytree(DATA_DIRECTORY / "format-2", tmp_path / "model")
    config = read_config(model_directory)
    for network in config.networks:
        setattr(network, option, True)
    write_config(config, model_directory)
    expected_rows = read_jsonl(DATA_DIRECTORY / "format-2.jsonl")
    rows = score_rows(model_directory, expected_rows, ["--raw"], tmp_path)
    expected_scores = [row["score"] for row in expected_rows]
    assert [row["score"] for row in rows] != pytest.approx(expected_scores, abs=100 * TOLERANCE)


def test_migration_keeps_signature():
    assert load_ensemble(DATA_DIRECTORY / "format-2").signature.split("|")[1:] == [
        "model:align+comet+kiwi+alope-human_only@319bf570",
        "data:60ba5ba1",
        "script:native",
        "seed:1",
    ]


def test_migration_changes_only_settings_and_backbone_options():
    stored = json.loads((DATA_DIRECTORY / "format-2" / "indicqe.json").read_bytes())
    migrated = read_config(DATA_DIRECTORY / "format-2").model_dump(mode="json")
    for section in (*migrated["networks"], migrated["guard"]):
        assert (section.pop("final_norm"), section.pop("keep_marks")) == (False, False)
    for network, stored_network in zip(migrated["networks"], stored["networks"], strict=True):
        assert network.pop("settings").items() < stored_network.pop("settings").items()
    assert migrated.pop("detection_threshold") == 0.5
    assert migrated["history"].pop("dev_with_reference") == {}
    assert migrated | {"format_version": 2} == stored


@pytest.mark.parametrize(
    "architecture",
    ["monotq", "comet", "cometref", "kiwi", "alope", "sift", "align", "alignref", "fluency"],
)
def test_drop_unused_settings_keeps_exactly_the_accepted_keys(architecture):
    stored = json.loads((DATA_DIRECTORY / "format-2" / "indicqe.json").read_bytes())["networks"][0]
    accepted_keys = stored["settings"].keys() & SETTINGS_CLASSES[architecture].model_fields.keys()
    assert drop_unused_settings(architecture, stored["settings"]).keys() == accepted_keys


@pytest.mark.parametrize(("architecture", "layers"), [("comet", [-2]), ("alope", [-3, -2])])
def test_drop_unused_settings_keeps_layer_list_only_for_alope(architecture, layers):
    values = drop_unused_settings(architecture, {"base": "model", "layer": [-3, -2]})
    assert parse_settings(architecture, values).layers == layers
