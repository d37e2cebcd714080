import os
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))

# These run the whole pipeline, and take half of the suite's time. test_wheel.py does not use
# `finished_project`, so it keeps the second worker busy while the first builds that.
SLOW_FILES = ("test_pipeline.py", "test_wheel.py", "test_docs.py")


def pytest_collection_modifyitems(items):
    """Start the slow files first, so that no xdist worker runs one alone at the end."""
    order = {name: index for index, name in enumerate(SLOW_FILES)}
    items.sort(key=lambda item: order.get(item.path.name, len(order)))


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INDICQE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def cpu_by_default():
    """Tests compare with the CPU's exact results, also on a machine with a GPU."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INDICQE_DEVICE", "cpu")
        yield


@pytest.fixture(autouse=True)
def select_device(request, monkeypatch):
    """Tests marked `cuda` run on the GPU. A command's `--device` does not outlive its test."""
    is_cuda = request.node.get_closest_marker("cuda") is not None
    if is_cuda:
        import torch

        if not torch.cuda.is_available():
            pytest.skip("no CUDA device")
    monkeypatch.setenv("INDICQE_DEVICE", "cuda" if is_cuda else "cpu")


@pytest.fixture(scope="module")
def write_file(tmp_path_factory):
    """Return a function that writes text or bytes to a named file, and returns its path."""
    directory = tmp_path_factory.mktemp("files")

    def write_file(name, content):
        (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return directory / name

    return write_file


@pytest.fixture(scope="session")
def public_data():
    """A local copy of the public corpora; tests that need one are skipped without it."""
    mirror = os.environ.get("INDICQE_DATA_MIRROR")
    if not mirror:
        pytest.skip("INDICQE_DATA_MIRROR is not set")
    return Path(mirror).resolve()


@pytest.fixture(scope="session")
def tiny_tokenizer():
    """One token per character of English and the Indic scripts."""
    from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast

    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    characters = [chr(code) for code in (*range(32, 127), *range(0x900, 0xD80))]
    vocabulary = {token: index for index, token in enumerate(special + characters)}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("."), "isolated")
    tokenizer.decoder = decoders.Fuse()
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", "<s> $A </s> $B:1 </s>:1", [("<s>", 0), ("</s>", 2)]
    )
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        **dict(
            zip(
                ("bos_token", "pad_token", "eos_token", "unk_token", "mask_token"),
                special,
                strict=True,
            )
        ),
        cls_token="<s>",
        sep_token="</s>",
        model_input_names=["input_ids", "token_type_ids", "attention_mask"],
    )


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory, tiny_tokenizer):
    """Return a function that saves a random three-layer model of any `model_type`."""
    import torch
    import transformers

    def save_model(model_type="xlm-roberta"):
        directory = tmp_path_factory.getbasetemp() / f"tiny-{model_type}"
        if not directory.exists():
            config = transformers.AutoConfig.for_model(
                model_type,
                vocab_size=len(tiny_tokenizer),
                hidden_size=32,
                intermediate_size=64,
                num_hidden_layers=3,
                num_attention_heads=2,
                num_key_value_heads=2,
                max_position_embeddings=514,
                pad_token_id=1,
                initializer_range=0.1,
            )
            is_encoder = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
            auto_class = (
                transformers.AutoModelForMaskedLM
                if is_encoder
                else transformers.AutoModelForCausalLM
            )
            torch.manual_seed(0)
            network = auto_class.from_config(config)
            if not is_encoder:
                network.lm_head.weight.data *= 5  # or no token could get a high probability
            network.save_pretrained(directory)
            tiny_tokenizer.save_pretrained(directory)
        return str(directory)

    return save_model


@pytest.fixture(scope="session")
def train(tiny_model):
    """Return a function that trains an architecture on the toy task and a tiny model."""
    from toy import train_toy

    def train_architecture(architecture="comet", model_type="xlm-roberta", **options):
        pretrained_model = tiny_model("llama" if architecture in ("alope", "sift") else model_type)
        return train_toy(pretrained_model, architecture, **options)

    return train_architecture


@pytest.fixture(scope="session")
def finished_project(tmp_path_factory, tiny_model):
    """A committed project after `dvc repro`. Workers share it: run commands in a copy."""
    from dvc_project import finish_project

    directory = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        directory = directory.parent
    project, marker_path = directory / "finished-project", directory / "finished-project.done"
    with FileLock(directory / "finished-project.lock"):
        if not marker_path.exists():
            assert not project.exists(), "`dvc repro` failed in another worker"
            finish_project(project, tiny_model)
            marker_path.touch()
    return project
