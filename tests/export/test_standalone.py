"""`indicqe export`, as far as it can be tested without unbabel-comet."""

import json
import shutil

import numpy as np
import pytest
import torch
import transformers
from accent_stripping import copy_network, write_sentencepiece, write_wordpiece
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file
from tokenizers import normalizers
from typer.testing import CliRunner

from indicqe.backbone.device import choose_device_config
from indicqe.backbone.pretrained import get_revision
from indicqe.cli import app
from indicqe.config.architectures import SETTINGS_CLASSES, parse_settings
from indicqe.export.comet import export_comet
from indicqe.export.standalone import export_standalone
from indicqe.export.tokenizer import make_normalizers
from indicqe.models.baselines import load_checkpoint_baseline
from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import EnsembleConfig, EnsembleMember, ModelConfig
from indicqe.models.registry import build_regressor
from indicqe.models.relatedness_config import RelatednessConfig
from indicqe.scoring.relatedness import RelatednessFilter
from indicqe.segments import make_table
from indicqe.serialization.config import read_config
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.text import normalise
from indicqe.utils.errors import IndicQEError

ROWS = make_table(
    [
        {"lang": "hi", "src": "The river is deep.", "mt": "नदी गहरी है।", "ref": "नदी गहरी"},
        {"lang": "ta", "src": "Yes.", "mt": "ஆம், சரி.", "ref": "ஆம்."},
    ]
)
NORMALISER = normalizers.Sequence(make_normalizers())


def save_model(
    model_directory,
    pretrained_models,
    relatedness_encoder=None,
    script="native",
    trained_layers=1,
    keep_marks=True,
):
    """Save one model per architecture in `pretrained_models`, with random trained weights."""
    networks, regressors, weights = [], [], {}
    torch.manual_seed(0)
    for architecture, pretrained_directory in pretrained_models.items():
        changes = {"trained_layers": trained_layers, "head_sizes": [8], "lora_rank": 2}
        accepted_keys = changes.keys() & SETTINGS_CLASSES[architecture].model_fields
        settings = parse_settings(
            architecture,
            {"base": str(pretrained_directory)} | {key: changes[key] for key in accepted_keys},
        )
        device_config = choose_device_config("fp32")
        regressors.append(
            build_regressor(architecture, settings, device_config, keep_marks=keep_marks)
        )
        initial_weights = regressors[-1].get_trained_weights().items()
        weights[architecture] = {
            name: weight + 0.1 * torch.randn_like(weight) for name, weight in initial_weights
        }
        networks.append(
            ModelConfig(
                architecture=architecture,
                settings=settings,
                revision=regressors[-1].backbone.revision,
                script=script,
                keep_marks=keep_marks,
                members=[EnsembleMember(name=architecture, weight=1 / len(pretrained_models))],
            )
        )
    relatedness = relatedness_encoder and RelatednessConfig(
        encoder=str(relatedness_encoder), revision=get_revision(str(relatedness_encoder))
    )
    save_ensemble(
        Ensemble(EnsembleConfig(networks=networks, relatedness=relatedness), regressors, weights),
        model_directory,
        {},
    )
    return model_directory


def edit_config(pretrained_directory, **changes):
    path = pretrained_directory / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def read_files(model_directory):
    files = (path for path in model_directory.rglob("*") if path.is_file())
    return {str(path.relative_to(model_directory)): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def model(tmp_path_factory, tiny_model):
    return save_model(tmp_path_factory.mktemp("models") / "comet", {"comet": tiny_model()})


@pytest.fixture(scope="module")
def standalone(model):
    export_standalone(model, model.with_name("standalone"))
    return model.with_name("standalone")


EDGE_CASE_CHARACTERS = (
    "a .,!।\t\n\x1f\x85\xa0\u2003\u200b\u200d\ufeff\xadड\u093c\u095cে\u09be\u09dfനല\u0d4d"
)


@given(st.text(EDGE_CASE_CHARACTERS))
def test_make_normalizers_equals_normalise(text):
    assert NORMALISER.normalize_str(text) == normalise(text)


def test_export_standalone_loads_every_architecture_after_sources_are_deleted(
    tiny_model, tiny_tokenizer, tmp_path
):
    encoder = shutil.copytree(tiny_model(), tmp_path / "encoder")
    torch.save(load_file(encoder / "model.safetensors"), encoder / "pytorch_model.bin")
    (encoder / "model.safetensors").unlink()
    relatedness_encoder = shutil.copytree(tiny_model("bert"), tmp_path / "relatedness")
    edit_config(relatedness_encoder, _name_or_path=str(relatedness_encoder))
    decoder = tmp_path / "decoder"
    config = transformers.AutoConfig.from_pretrained(tiny_model("llama"))
    transformers.AutoModelForCausalLM.from_config(config).bfloat16().save_pretrained(decoder)
    tiny_tokenizer.save_pretrained(decoder)
    (decoder / "chat_template.jinja").write_text("User: {{ messages[0].content }}")
    pretrained_models = dict.fromkeys(["monotq", "comet", "cometref", "kiwi"], encoder)
    model_directory = save_model(
        tmp_path / "model",
        pretrained_models | {"alope": decoder, "sift": decoder},
        relatedness_encoder,
    )
    original_ensemble = load_ensemble(model_directory)

    export_standalone(model_directory, tmp_path / "out")
    moved_directory = (tmp_path / "out").rename(tmp_path / "moved")
    for original in (encoder, relatedness_encoder, decoder, model_directory):
        shutil.rmtree(original)

    exported_ensemble = load_ensemble(moved_directory)
    assert exported_ensemble.predict_rows(ROWS).equals(original_ensemble.predict_rows(ROWS))
    assert exported_ensemble.signature == original_ensemble.signature
    generative_backbone = exported_ensemble.regressors[-1].backbone
    assert generative_backbone.tokenizer.chat_template.startswith("User: ")
    assert generative_backbone.language_model.lm_head.weight.equal(
        original_ensemble.regressors[-1].backbone.language_model.lm_head.weight
    )
    assert (
        RelatednessFilter(
            exported_ensemble.config.relatedness, moved_directory, "fp32"
        ).encoder.backbone.depth
        == 3
    )
    files = read_files(moved_directory)
    assert {name.rpartition(".")[2] for name in files} == {"json", "md", "safetensors"}
    assert sum(name.endswith("model.safetensors") for name in files) == 3
    assert not [name for name, data in files.items() if bytes(tmp_path.parent) in data]
    assert len({(moved_directory / name).stat().st_mode for name in files}) == 1
    relative_path = exported_ensemble.config.networks[-1].settings.base
    assert f"| `{relative_path}` | `decoder` |" in files["README.md"].decode()
    stored = load_file(moved_directory / relative_path / "model.safetensors")
    assert {weight.dtype for weight in stored.values()} == {torch.bfloat16}


def test_export_standalone_bundles_shared_pretrained_model_once(tiny_model, tmp_path):
    model_directory = save_model(
        tmp_path / "model", {"comet": tiny_model()}, relatedness_encoder=tiny_model()
    )
    export_standalone(model_directory, tmp_path / "out")
    config = read_config(tmp_path / "out")
    assert config.relatedness.encoder == config.networks[0].settings.base == "./pretrained-1"


def test_export_standalone_is_deterministic(model, standalone, tmp_path):
    export_standalone(model, tmp_path / "again")
    assert read_files(tmp_path / "again") == read_files(standalone)


def test_standalone_export_can_be_exported_again(model, standalone, tmp_path):
    export_standalone(standalone, tmp_path / "alone")
    export_comet(standalone, tmp_path / "comet")
    ensembles = [
        load_ensemble(tmp_path / "alone"),
        load_checkpoint_baseline(str(tmp_path / "comet")),
    ]
    expected = load_ensemble(model).predict(ROWS)
    np.testing.assert_allclose(
        [ensemble.predict(ROWS) for ensemble in ensembles], [expected] * 2, atol=1e-6
    )


def test_shared_layers_of_comet_export_load_as_separate_tensors(tiny_model, tmp_path):
    model_directory = save_model(
        tmp_path / "model", {"comet": tiny_model("albert")}, trained_layers="all"
    )
    export_comet(model_directory, tmp_path / "out")
    layers = (
        load_checkpoint_baseline(str(tmp_path / "out")).regressors[0].backbone.network.encoder.layer
    )
    assert len({layer.output.dense.weight.data_ptr() for layer in layers}) == 3


@pytest.mark.parametrize(
    ("model_type", "write_tokenizer"), [("albert", write_sentencepiece), ("bert", write_wordpiece)]
)
def test_export_keeps_scores_with_either_keep_marks(
    tiny_model, tmp_path, model_type, write_tokenizer
):
    pretrained_directory = write_tokenizer(copy_network(tiny_model(model_type), tmp_path / "base"))
    scores = []
    for keep_marks in (True, False):
        directory = tmp_path / f"model-{keep_marks}"
        save_model(
            directory, {"monotq": pretrained_directory}, trained_layers="all", keep_marks=keep_marks
        )
        export_standalone(directory, tmp_path / f"out-{keep_marks}")
        scores.append(load_ensemble(directory).predict(ROWS).tolist())
        assert load_ensemble(tmp_path / f"out-{keep_marks}").predict(ROWS).tolist() == scores[-1]
    assert scores[0] != scores[1]


@pytest.mark.parametrize("key", ["vocab_file", "merges_file", "spm_file", "vocabulary"])
def test_file_named_by_tokenizer_settings_is_not_exported(tiny_model, tmp_path, key):
    pretrained_directory = shutil.copytree(tiny_model(), tmp_path / "base")
    (outside_path := tmp_path / "private.txt").write_text("private text")
    path = pretrained_directory / "tokenizer_config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {key: str(outside_path)}))
    export_standalone(
        save_model(tmp_path / "model", {"comet": pretrained_directory}), tmp_path / "out"
    )
    assert not [
        name
        for name, data in read_files(tmp_path / "out").items()
        if b"private text" in data or bytes(outside_path) in data
    ]


def replace_files_with_links(directory, store_directory):
    """Move each file of `directory` to `store_directory` and link to it, as DVC's cache does."""
    store_directory.mkdir()
    for index, path in enumerate([path for path in directory.rglob("*") if path.is_file()]):
        path.symlink_to(path.rename(store_directory / str(index)))


@pytest.mark.parametrize("is_sharded", [False, True])
def test_load_ensemble_follows_links_of_named_directories(tiny_model, tmp_path, is_sharded):
    encoder = shutil.copytree(tiny_model(), tmp_path / "encoder")
    if is_sharded:
        (encoder / "model.safetensors").unlink()
        network = transformers.AutoModel.from_pretrained(tiny_model())
        network.save_pretrained(encoder, max_shard_size="50KB")
    model_directory = save_model(tmp_path / "model", {"comet": encoder})
    expected = load_ensemble(model_directory).predict(ROWS).tolist()
    replace_files_with_links(encoder, tmp_path / "encoder-store")
    replace_files_with_links(model_directory, tmp_path / "model-store")
    assert load_ensemble(model_directory).predict(ROWS).tolist() == expected


@pytest.mark.parametrize("export", [export_comet, export_standalone])
def test_export_rejects_link_outside_pretrained_directory(tiny_model, tmp_path, export):
    encoder = shutil.copytree(tiny_model(), tmp_path / "encoder")
    model_directory = save_model(tmp_path / "model", {"comet": encoder})
    (outside_path := tmp_path / "private.txt").write_text("private text")
    (encoder / "chat_template.jinja").symlink_to(outside_path)
    with pytest.raises(IndicQEError, match=r"chat_template\.jinja links to .*private\.txt"):
        export(model_directory, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_export_standalone_rejects_link_outside_relatedness_encoder(tiny_model, tmp_path):
    encoder = shutil.copytree(tiny_model("bert"), tmp_path / "encoder")
    replace_files_with_links(encoder, tmp_path / "store")
    model_directory = save_model(tmp_path / "model", {"comet": tiny_model()}, encoder)
    with pytest.raises(IndicQEError, match=r"encoder/config\.json links to"):
        export_standalone(model_directory, tmp_path / "out")
    export_comet(model_directory, tmp_path / "out")  # it copies no relatedness encoder


@pytest.mark.parametrize("filename", ["checkpoints/model.ckpt", "tokenizer.json"])
@pytest.mark.parametrize("export", [export_comet, export_standalone])
def test_linked_checkpoint_loads_but_is_not_exported(model, tmp_path, export, filename):
    export_comet(model, checkpoint_directory := tmp_path / "checkpoint")
    path = checkpoint_directory / filename
    path.symlink_to(path.rename(tmp_path / "outside"))
    save_ensemble(load_checkpoint_baseline(str(checkpoint_directory)), tmp_path / "model", {})
    with pytest.raises(IndicQEError, match=f"{filename} links to .*outside"):
        export(tmp_path / "model", tmp_path / "out")


@pytest.mark.parametrize("export", [export_comet, export_standalone])
@pytest.mark.parametrize(
    "filename", ["indicqe.json", "comet.safetensors", "pretrained-1", "pretrained-1/tokenizer.json"]
)
def test_export_rejects_link_outside_model_directory(standalone, tmp_path, filename, export):
    directory = shutil.copytree(standalone, tmp_path / "shared")
    outside_path = (directory / filename).rename(tmp_path / "outside")
    (directory / filename).symlink_to(outside_path)
    with pytest.raises(IndicQEError, match=f"{filename} links to .*outside"):
        export(directory, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_load_ensemble_rejects_link_outside_bundled_model(standalone, tmp_path):
    directory = shutil.copytree(standalone, tmp_path / "shared")
    replace_files_with_links(directory / "pretrained-1", tmp_path / "store")
    with pytest.raises(IndicQEError, match=r"pretrained-1/config\.json links to"):
        load_ensemble(directory)


CORRUPTIONS = {
    "removed": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-40]),
    "zeroed": lambda path: path.write_bytes(path.read_bytes()[:-40] + bytes(40)),
}


@pytest.mark.parametrize("corruption", CORRUPTIONS)
def test_load_ensemble_rejects_any_corrupt_file_of_export(standalone, tmp_path, corruption):
    for index, name in enumerate(read_files(standalone).keys() - {"README.md"}):
        copy = shutil.copytree(standalone, tmp_path / f"copy-{index}")
        CORRUPTIONS[corruption](copy / name)
        with pytest.raises(IndicQEError, match=rf"copy-{index}.* is (damaged|not a whole)"):
            load_ensemble(copy)


@pytest.mark.parametrize("export", [export_comet, export_standalone])
def test_export_rejects_modified_pretrained_model(tiny_model, tmp_path, export):
    pretrained_directory = shutil.copytree(tiny_model(), tmp_path / "base")
    model_directory = save_model(tmp_path / "model", {"comet": pretrained_directory})
    edit_config(pretrained_directory, hidden_act="relu")
    with pytest.raises(IndicQEError, match="has changed"):
        export(model_directory, tmp_path / "out")
    assert set(tmp_path.iterdir()) == {pretrained_directory, model_directory}


@pytest.mark.parametrize(
    ("architectures", "script", "reason"),
    [
        (["comet"], "devanagari", "reads the devanagari script"),
        (["comet", "kiwi"], "native", "combines 2 sets of weights"),
        (["monotq"], "native", "is a monotq model"),
    ],
)
def test_export_comet_rejects_unsupported_model(
    tiny_model, tmp_path, architectures, script, reason
):
    model_directory = save_model(
        tmp_path / "model", dict.fromkeys(architectures, tiny_model()), script=script
    )
    with pytest.raises(IndicQEError, match=reason):
        export_comet(model_directory, tmp_path / "out")


@pytest.mark.parametrize("export_format", ["comet", "standalone"])
def test_export_command_writes_only_to_empty_directory(model, tmp_path, export_format):
    def run_export(output):
        return CliRunner().invoke(
            app, ["export", "-m", str(model), "--to", export_format, "-o", str(output)]
        )

    assert run_export(tmp_path).exit_code == 0
    expected = read_files(tmp_path), read_files(model)
    assert "README.md" in expected[0]
    for existing_path in (tmp_path, tmp_path / "README.md", model):
        assert "already exists" in str(run_export(existing_path).exception)
    assert (read_files(tmp_path), read_files(model)) == expected
