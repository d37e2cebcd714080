"""A pretrained model's directory runs no code, and its settings name no file outside it."""

import json
import os
import shutil
from pathlib import Path

import pytest
import torch
import transformers
from fake_hub import serve_fake_hub
from jinja2.exceptions import SecurityError

from indicqe.backbone.model_files import find_model_file
from indicqe.backbone.model_loading import load_pretrained_model
from indicqe.backbone.pretrained import load_config, load_tokenizer
from indicqe.backbone.untrusted import validate_bundled_model
from indicqe.utils.errors import IndicQEError

AUTO_MAP = {
    "AutoConfig": "custom.Config",
    "AutoModel": "custom.Model",
    "AutoModelForCausalLM": "custom.Model",
    "AutoTokenizer": ["custom.Tokenizer", None],
}


def update_json(path, **changes):
    settings = json.loads(path.read_text()) if path.exists() else {}
    path.write_text(json.dumps(settings | changes))


@pytest.fixture
def directory(tiny_model, tmp_path, monkeypatch):
    """A model with code in it. The test fails on a prompt, a request, or that code running."""
    directory = shutil.copytree(tiny_model("llama"), tmp_path / "model")
    code = f"open({str(tmp_path / 'executed')!r}, 'w').close()\ndef generate(): pass\n"
    (directory / "custom_generate").mkdir()
    for filename in ("custom.py", "custom_generate/generate.py"):
        (directory / filename).write_text(code)
    prompts = []
    monkeypatch.setattr("builtins.input", lambda prompt: prompts.append(prompt) or "n")
    with serve_fake_hub(tmp_path / "cache") as hub:
        yield directory
        assert hub.requests == []
    assert prompts == []
    assert not (tmp_path / "executed").exists()


def test_known_architecture_ignores_bundled_code(directory):
    update_json(directory / "config.json", auto_map=AUTO_MAP)
    update_json(directory / "tokenizer_config.json", auto_map=AUTO_MAP, trust_remote_code=True)
    network = load_pretrained_model(str(directory), generates=True).network
    assert type(network) is transformers.LlamaForCausalLM
    assert network.generate(torch.tensor([[5, 6]]), min_new_tokens=1, max_new_tokens=1).numel() == 3
    assert "auto_map" not in network.config.to_dict()


@pytest.mark.parametrize("load", [load_pretrained_model, load_config, load_tokenizer])
def test_custom_architecture_is_refused(directory, load):
    update_json(directory / "config.json", model_type="custom", auto_map=AUTO_MAP)
    with pytest.raises(IndicQEError, match=r"its own Python code \(auto_map\)"):
        load(str(directory))


@pytest.mark.parametrize("filename", ["config.json", "tokenizer_config.json"])
@pytest.mark.parametrize("class_name", ["AutoModel", "AutoConfigFast", "RagTokenizer"])
def test_tokenizer_class_must_be_tokenizer(directory, filename, class_name):
    update_json(directory / filename, tokenizer_class=class_name)
    with pytest.raises(IndicQEError, match=f"tokenizer_class='{class_name}'"):
        load_pretrained_model(str(directory))


def test_nested_loader_does_not_prompt(directory):
    """RAG's tokenizer calls `AutoTokenizer` on subdirectories, without `trust_remote_code`."""
    nested = {"model_type": "bert"}
    config = {"model_type": "rag", "question_encoder": nested, "generator": nested}
    (directory / "config.json").write_text(json.dumps(config))
    (directory / "tokenizer_config.json").write_text("{}")
    for name in ("question_encoder_tokenizer", "generator_tokenizer"):
        (directory / name).mkdir()
        update_json(directory / name / "config.json", model_type="custom", auto_map=AUTO_MAP)
        update_json(directory / name / "tokenizer_config.json", auto_map=AUTO_MAP)
    with pytest.raises(IndicQEError, match="cannot load the pretrained model"):
        load_tokenizer(str(directory))


@pytest.mark.parametrize("key", ["attn_implementation", "_attn_implementation"])
@pytest.mark.parametrize("kernel", ["lab/kernel", "flash_attention_2", {"": "lab/kernel"}])
def test_attention_kernel_is_ignored(directory, key, kernel):
    update_json(directory / "config.json", **{key: kernel})
    assert load_pretrained_model(str(directory)).network.config._attn_implementation == "sdpa"


def test_nested_kernels_are_ignored(directory):
    text_config = {"attn_implementation": "lab/kernel", "experts_implementation": "deepgemm"}
    config = {"model_type": "gemma3", "text_config": text_config | {"num_hidden_layers": 2}}
    (directory / "config.json").write_text(json.dumps(config))
    actual = load_config(str(directory)).text_config
    assert (actual._attn_implementation, actual._experts_implementation) == (None, None)
    assert actual.num_hidden_layers == 2


def test_builtin_attention_is_kept(directory):
    update_json(directory / "config.json", attn_implementation="eager")
    assert load_pretrained_model(str(directory)).network.config._attn_implementation == "eager"


def test_generation_config_selects_no_backend(directory):
    changes = {"cache_implementation": "quantized", "cache_config": {"backend": "hqq"}}
    update_json(directory / "generation_config.json", eos_token_id=7, **changes)
    actual = load_pretrained_model(str(directory), generates=True).network.generation_config
    assert (actual.cache_implementation, actual.cache_config) == (None, None)
    assert actual.eos_token_id == 7


@pytest.mark.parametrize(
    ("filename", "changes", "message"),
    [
        ("config.json", {"quantization_config": {"quant_method": "fp8"}}, "quant_method='fp8'"),
        ("config.json", {"configuration_files": ["config.4.0.json"]}, "configuration_files"),
        ("config.json", {"transformers_weights": "../a.safetensors"}, "outside the model's"),
        ("adapter_config.json", {"base_model_name_or_path": "lab/other"}, "Merge the adapter"),
        ("tokenizer_config.json", {"fast_tokenizer_files": ["../tokenizer.1.json"]}, "outside"),
        ("tokenizer_config.json", {"init_inputs": ["../vocab.txt"]}, "sets init_inputs"),
        ("special_tokens_map.json", {"vocab_file": "../vocab.txt"}, "sets vocab_file"),
    ],
)
def test_redirecting_setting_is_refused(directory, filename, changes, message):
    update_json(directory / filename, **changes)
    with pytest.raises(IndicQEError, match=message):
        load_pretrained_model(str(directory))


@pytest.mark.parametrize("shard", ["../weights.safetensors", "absolute"])
def test_shard_outside_directory_is_refused(directory, shard):
    outside_path = (directory / "model.safetensors").rename(
        directory.parent / "weights.safetensors"
    )
    weight_map = {"lm_head.weight": str(outside_path) if shard == "absolute" else shard}
    update_json(directory / "model.safetensors.index.json", metadata={}, weight_map=weight_map)
    with pytest.raises(IndicQEError, match="which is outside"):
        load_pretrained_model(str(directory))


class TouchOnUnpickle:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_pickled_code_is_refused(directory):
    (directory / "model.safetensors").unlink()
    weights = {"weight": TouchOnUnpickle(directory.parent / "executed")}
    torch.save(weights, directory / "pytorch_model.bin")
    with pytest.raises(IndicQEError, match="without running code"):
        load_pretrained_model(str(directory))


def test_chat_template_is_sandboxed(directory):
    (directory / "chat_template.jinja").write_text("{{ messages.__class__.__mro__ }}")
    with pytest.raises(SecurityError):
        load_tokenizer(str(directory)).apply_chat_template([{"role": "user", "content": "a"}])


@pytest.mark.parametrize("key", ["vocab_file", "vocab", "tokenizer_file"])
def test_tokenizer_path_setting_is_ignored(directory, key):
    special_tokens = "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n"
    (directory / "tokenizer.json").unlink()
    (directory / "vocab.txt").write_text(special_tokens + "public\n")
    (outside_path := directory.parent / "private.txt").write_text(special_tokens + "private\n")
    settings = {"tokenizer_class": "BertTokenizer", key: str(outside_path)}
    (directory / "tokenizer_config.json").write_text(json.dumps(settings))
    assert load_tokenizer(str(directory)).convert_ids_to_tokens(5) == "public"


@pytest.mark.parametrize(
    "filename",
    ["chat_template.jinja", "additional_chat_templates/a.jinja", "vocab.txt", "shards/1.md"],
)
def test_bundled_model_rejects_file_link_outside_directory(directory, filename):
    (outside_path := directory.parent / "private.txt").write_text("private")
    (directory / filename).parent.mkdir(exist_ok=True)
    (directory / filename).symlink_to(outside_path)
    with pytest.raises(IndicQEError, match=f"{filename} links to .*private.txt"):
        validate_bundled_model("./model", directory.parent)


def test_bundled_model_rejects_directory_link_outside_directory(directory):
    (directory / "linked").symlink_to(directory.parent)
    with pytest.raises(IndicQEError, match=r"linked links to .*which is outside"):
        validate_bundled_model("./model", directory.parent)


def test_bundled_model_in_hub_snapshot_may_link_only_to_blob_files(tmp_path):
    blobs = tmp_path / "models--lab--metric/blobs"
    snapshot = blobs.with_name("snapshots") / "commit"
    for path in (blobs, snapshot / "model"):
        path.mkdir(parents=True)
    (blobs / "digest").write_text("{}")
    (snapshot / "model/config.json").symlink_to(blobs / "digest")
    validate_bundled_model("./model", snapshot)
    (snapshot / "model/shards").symlink_to(blobs)
    with pytest.raises(IndicQEError, match="shards links to"):
        validate_bundled_model("./model", snapshot)


def test_dangling_link_error_names_link_and_target(directory):
    (directory / "model.safetensors").unlink()
    (directory / "model.safetensors").symlink_to("../unfetched")
    with pytest.raises(IndicQEError, match=r"safetensors links to \.\./unfetched, which does not"):
        load_pretrained_model(str(directory))


def test_link_inside_directory_is_followed(directory):
    (directory / "template.txt").write_text("inside")
    (directory / "chat_template.jinja").symlink_to("template.txt")
    (alias := directory.with_name("alias")).symlink_to(directory)
    assert load_pretrained_model(str(alias)).tokenizer.chat_template == "inside"
    validate_bundled_model("./alias", directory.parent)


def test_named_pipe_is_refused(directory):
    os.mkfifo(directory / "vocab.txt")
    with pytest.raises(IndicQEError, match="not a regular file"):
        load_config(str(directory))


def test_find_model_file_refuses_parent_path(directory):
    with pytest.raises(IndicQEError, match="outside the model's directory"):
        find_model_file(str(directory), "../config.json", None)


def test_empty_revision_does_not_skip_digest(directory):
    with pytest.raises(IndicQEError, match="has changed"):
        load_pretrained_model(str(directory), "")


def test_missing_vocabulary_is_refused(directory):
    (directory / "tokenizer.json").unlink()
    with pytest.raises(IndicQEError, match="no tokenizer vocabulary"):
        load_tokenizer(str(directory))
