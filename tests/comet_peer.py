"""The client of unmodified unbabel-comet, and the rows and tiny encoders for comparisons with it.

unbabel-comet runs in a separate environment, as one worker process per test session.
"""

import atexit
import json
import os
import subprocess
from functools import cache
from pathlib import Path

import pytest
import torch
import transformers
from tokenizers import Tokenizer, normalizers, processors

from indicqe.segments import make_table

ROOT = Path(__file__).parents[1]
# Not resolved: a virtual environment's interpreter is a symbolic link to the base interpreter.
COMET_PYTHON = Path(os.getenv("INDICQE_COMET_PYTHON") or ROOT / ".venv-comet/bin/python").absolute()

ROWS = [
    {"src": "The river is deep.", "mt": "नदी गहरी है।", "ref": "नदी बहुत गहरी है।"},
    {"src": "Yes.", "mt": "हाँ, यह बिल्कुल सही बात है।", "ref": "हाँ।"},
    {"src": "She reads two books a week.", "mt": "वह किताब", "ref": "वह दो किताबें पढ़ती है।"},
]
# Tokenizer templates for a pair of texts.
XLMR, BERT = "<s> $A </s> </s> $B </s>", "<s> $A </s> $B:1 </s>:1"


@cache
def start_worker():
    """Start the unbabel-comet worker process, once."""
    if not COMET_PYTHON.exists():
        pytest.fail(f"{COMET_PYTHON} does not exist. Run `make install-comet`.", pytrace=False)
    worker = subprocess.Popen(
        # -I ignores PYTHONPATH, which names packages for another version of Python.
        [COMET_PYTHON, "-I", ROOT / "environments/comet/worker.py"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"HF_HUB_OFFLINE": "1"},
    )
    atexit.register(worker.communicate)  # the worker exits at the end of its input
    return worker


def call_comet(function, **arguments):
    """Return `function(**arguments)` of environments/comet/worker.py. Paths must be absolute."""
    worker = start_worker()
    request = json.dumps({"function": function, "arguments": arguments}, default=os.fspath)
    print(request, file=worker.stdin, flush=True)
    if not (line := worker.stdout.readline()):
        start_worker.cache_clear()
        pytest.fail(
            f"{COMET_PYTHON} exited with status {worker.wait()}; see the captured stderr. "
            "If unbabel-comet is missing there, run `make install-comet`.",
            pytrace=False,
        )
    response = json.loads(line)
    if "traceback" in response:
        pytest.fail(f"{function} failed in unbabel-comet:\n{response['traceback']}")
    return response["result"]


def predict_with_comet(checkpoint, rows, **options):
    """Return unbabel-comet's scores of `rows`. `options` go to its `load_from_checkpoint`."""
    return call_comet("predict_scores", checkpoint=checkpoint, rows=rows, options=options)


def make_hindi_table(rows):
    """Return `rows` as a segment table in Hindi."""
    return make_table([row | {"lang": "hi"} for row in rows])


def make_encoder(root, tiny_tokenizer, model_type="xlm-roberta", pair_template=XLMR):
    """Save a tiny `model_type` encoder under `root`, with `tiny_tokenizer` and `pair_template`."""
    directory = root / f"encoder-{model_type}-{pair_template == XLMR}"
    if directory.exists():
        return str(directory)
    config = transformers.AutoConfig.for_model(
        model_type,
        vocab_size=len(tiny_tokenizer),
        hidden_size=16,
        embedding_size=8,
        input_embedding_size=8,
        intermediate_size=24,
        num_hidden_layers=3,
        num_attention_heads=2,
        pad_token_id=1,
        initializer_range=0.3,
    )
    torch.manual_seed(0)
    network = transformers.AutoModel.from_config(config)
    perturb_weights(network.parameters())
    network.save_pretrained(directory)
    backend = Tokenizer.from_str(tiny_tokenizer.backend_tokenizer.to_str())
    backend.normalizer = normalizers.Sequence([])
    backend.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", pair_template, [("<s>", 0), ("</s>", 2)]
    )
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, **tiny_tokenizer.special_tokens_map
    ).save_pretrained(directory)
    return str(directory)


@torch.no_grad()
def perturb_weights(weights):
    """Add noise to `weights`: equal initial norms and biases would hide a wrong mapping."""
    for weight in weights:
        weight += 0.3 * torch.randn_like(weight)


def find_checkpoint(directory):
    """Return the only checkpoint file in `directory`."""
    [path] = directory.glob("checkpoints/*.ckpt")
    return path
