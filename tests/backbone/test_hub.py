"""Loading pretrained models by hub name, while the hub works and while it fails."""

import shutil
from pathlib import Path

import pytest
import transformers
from fake_hub import COMMIT, serve_fake_hub

from indicqe.backbone.model_files import find_model_file
from indicqe.backbone.model_loading import load_pretrained_model
from indicqe.backbone.pretrained import get_revision
from indicqe.utils.errors import IndicQEError

NAME = "lab/model"


@pytest.fixture
def hub(tmp_path, tiny_model):
    with serve_fake_hub(tmp_path / "cache") as server:
        server.models[NAME] = shutil.copytree(tiny_model(), tmp_path / "published")
        yield server


@pytest.mark.parametrize("model_type", ["xlm-roberta", "llama"])
@pytest.mark.parametrize("is_mirror", [False, True])
def test_cached_commit_loads_without_requests(hub, tiny_model, model_type, is_mirror):
    hub.is_mirror = is_mirror
    hub.models[NAME] = Path(tiny_model(model_type))
    generates = model_type == "llama"
    expected = load_pretrained_model(NAME, generates=generates)
    assert expected.revision == COMMIT
    hub.reset_client()
    hub.failure_status = 503
    actual = load_pretrained_model(NAME, COMMIT, generates=generates)
    assert hub.requests == []
    assert actual.tokenizer("नदी") == expected.tokenizer("नदी")
    embeddings = [model.network.get_input_embeddings().weight for model in (actual, expected)]
    assert embeddings[0].equal(embeddings[1])


def test_copied_snapshot_loads_without_requests(hub, tmp_path):
    shutil.copytree(hub.models[NAME], tmp_path / "cache/models--lab--model/snapshots" / COMMIT)
    assert load_pretrained_model(NAME, COMMIT).revision == COMMIT
    assert hub.requests == []


@pytest.mark.parametrize("status", [429, 500, 503])
def test_cached_branch_loads_after_one_failed_request(hub, status):
    load_pretrained_model(NAME)
    hub.reset_client()
    hub.failure_status = status
    assert load_pretrained_model(NAME).revision == get_revision(NAME) == COMMIT
    assert len(hub.requests) == 1


def test_branch_follows_new_commit(hub):
    load_pretrained_model(NAME)
    hub.reset_client()
    hub.commit = "b" * 40
    assert load_pretrained_model(NAME).revision == "b" * 40
    assert load_pretrained_model(NAME, COMMIT).revision == COMMIT


@pytest.mark.parametrize(
    "filename", ["tokenizer_config.json", "tokenizer.json", "model.safetensors"]
)
def test_interrupted_download_raises_and_resumes(hub, tiny_tokenizer, filename):
    hub.forbidden_files.add(filename)
    with pytest.raises(IndicQEError, match=f"{filename} is not cached and cannot be downloaded"):
        load_pretrained_model(NAME)
    hub.forbidden_files.clear()
    tokenizer = load_pretrained_model(NAME, COMMIT).tokenizer
    assert tokenizer("नदी") == tiny_tokenizer("नदी")
    assert tokenizer.mask_token == "<mask>"


def test_sharded_model_is_downloaded_and_cached(hub):
    directory = hub.models[NAME]
    network = transformers.AutoModel.from_pretrained(directory)
    (directory / "model.safetensors").unlink()
    network.save_pretrained(directory, max_shard_size="50KB")
    (directory / "pytorch_model.bin").write_bytes(b"unused")
    load_pretrained_model(NAME)
    assert "pytorch_model.bin" not in hub.list_downloads()
    hub.reset_client()
    actual = load_pretrained_model(NAME, COMMIT).network
    assert actual.encoder.layer[2].output.dense.weight.equal(
        network.encoder.layer[2].output.dense.weight
    )
    assert hub.requests == []


@pytest.mark.parametrize("is_mirror", [False, True])
def test_find_model_file_caches_presence_and_absence(hub, is_mirror):
    hub.is_mirror = is_mirror
    (hub.models[NAME] / "1_Pooling").mkdir()
    (hub.models[NAME] / "1_Pooling/config.json").write_text("{}")
    for _ in range(2):
        hub.reset_client()
        assert find_model_file(NAME, "1_Pooling/config.json", COMMIT).read_text() == "{}"
        assert find_model_file(NAME, "modules.json", COMMIT) is None
    assert hub.requests == []


def test_find_model_file_does_not_report_failure_as_absence(hub):
    hub.forbidden_files.add("modules.json")
    with pytest.raises(IndicQEError, match=r"modules\.json is not cached"):
        find_model_file(NAME, "modules.json", None)


@pytest.mark.parametrize("is_mirror", [False, True])
def test_unknown_name_raises(hub, is_mirror):
    hub.is_mirror = is_mirror
    with pytest.raises(IndicQEError, match="cannot load the pretrained model 'lab/absent'"):
        load_pretrained_model("lab/absent")


def test_hub_model_code_is_not_downloaded(hub):
    config = '{"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config"}}'
    (hub.models[NAME] / "config.json").write_text(config)
    (hub.models[NAME] / "custom.py").touch()
    with pytest.raises(IndicQEError, match="never runs"):
        load_pretrained_model(NAME, COMMIT)
    assert hub.list_downloads() == {"config.json"}


def test_cache_snapshot_loads_as_directory(hub):
    load_pretrained_model(NAME)
    config_path = find_model_file(NAME, "config.json", None)
    assert config_path.is_symlink()
    assert load_pretrained_model(str(config_path.parent)).revision == get_revision(
        str(hub.models[NAME])
    )
