"""Edits to the params.yaml of version 0.1.0, merged into the current one."""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

from indicqe.config.params import Params
from indicqe.project.params_merge import merge_params
from indicqe.utils.errors import IndicQEError

BASE = (Path(__file__).parent / "data/params-0.1.0.yaml").read_text(encoding="utf-8")
RELEASE = (Path(__file__).parents[2] / "params.yaml").read_text(encoding="utf-8")
load_yaml = YAML(typ="safe").load


def edit_base(*replacements):
    text = BASE
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def parse_params(text):
    return Params.model_validate(load_yaml(text))


def apply_changes(base, user, release):
    """Return `release` with each value in which `user` differs from `base`, defaults included."""
    if user == base:
        return release
    if not all(isinstance(value, dict) for value in (base, user, release)):
        return user
    keys = user.keys() | (release.keys() - base.keys())
    return {key: apply_changes(base.get(key), user.get(key), release.get(key)) for key in keys}


def test_one_edit_changes_one_line_of_release():
    edit = ("\nseed: 1 ", "\nseed: 12345 ")
    assert merge_params(BASE, edit_base(edit), RELEASE) == RELEASE.replace(*edit)


@pytest.mark.parametrize(
    "edit",
    [
        ("models: [monotq, comet, alope]", "models:\n  - kiwi\n  - align"),
        ("epochs: 3  # most", "epochs: 9  # most"),
        ("trained_layers: 1\n        head_sizes", "trained_layers: 4\n        head_sizes"),
        ("head_sizes: [512, 256]", "head_sizes: [512, 256]\n        dropout: 0.25"),
        ("      most_rows: {train: 2000, dev: 400}", ""),
        ("{wmt23-train: 0, llm4mt: 0}", "{llm4mt: 0.5}"),
        ("family: comet", "family: align"),
        ("corpora: {}", "corpora:\n  mine: {use: seed, lang: or, path: 'data/a #1.tsv'}"),
        ("  gpu:\n", "  mine:\n"),
        ("  study:", "  study: &study"),
    ],
)
def test_merged_params_equal_release_with_user_changes(edit):
    user_text = edit_base(edit)
    if "&study" in user_text:
        user_text += "  mine:\n    <<: *study\n    synth_unit: 7\n"
    merged_text = merge_params(BASE, user_text, RELEASE)
    base, user, release, merged = (
        parse_params(text).model_dump() for text in (BASE, user_text, RELEASE, merged_text)
    )
    assert merged == apply_changes(base, user, release)


def test_user_value_wins_and_other_defaults_update():
    merged = merge_params("a: 1\nb: 1\nc: 1\n", "a: 2\nb: 1\nc: 1\n", "b: 3\na: 3\nd: null\n")
    assert merged == "b: 3\na: 2\nd: null\n"


def test_merge_params_keeps_comments_of_both_sides():
    base = "a: 1  # old\nm:\n  x: 1\n  y: 1\n"
    user = "# why\na: '# 2'  # mine\nm:\n  x: 1  # tried 5\n  y: 1  # gone\n# end\n"
    release = "# header\n\na: 1  # new\nm: {x: 1}\n"
    assert merge_params(base, user, release) == (
        "# header\n\n# why\n# mine\na: '# 2'  # new\n# gone\nm: {x: 1}  # tried 5\n# end\n"
    )


def test_ignored_keys_are_dropped_and_reported(capsys):
    user_text = edit_base(
        ("      monotq:\n", "      monotq: &shared\n        lora_rank: 4\n"),
        ("      family: comet", "      word_weight: 2\n      family: comet"),
    )
    user_text = user_text.replace("      sift:\n", "      sift:\n        <<: *shared\n", 1)
    preset = parse_params(merge_params(BASE, user_text, RELEASE)).active
    assert preset == parse_params(RELEASE).active
    messages = capsys.readouterr().err
    assert "presets.sample.models.monotq.lora_rank" in messages
    assert "presets.sample.student.word_weight" in messages


def test_mistyped_key_is_kept_for_validation():
    user_text = edit_base(("      monotq:\n", "      monotq:\n        epoch: 4\n"))
    with pytest.raises(ValueError, match="unknown key 'epoch'"):
        parse_params(merge_params(BASE, user_text, RELEASE))


@pytest.mark.parametrize("user_text", ["seed: [", "- 1"])
def test_merge_params_rejects_invalid_yaml(user_text):
    with pytest.raises(IndicQEError, match=r"params\.yaml is not"):
        merge_params(BASE, user_text, RELEASE)
