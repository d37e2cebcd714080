"""Serve the test suite's calls to unbabel-comet, so that it is imported once per test session.

Each line of standard input is `{"function": NAME, "arguments": {...}}`. Each line of standard
output is `{"result": ...}` or `{"traceback": ...}`. tests/comet_peer.py is the client.
"""

import json
import os
import shutil
import sys
import traceback
import warnings
from unittest.mock import patch

import comet
import pytorch_lightning as lightning
import torch


def predict_scores(checkpoint, rows, options):
    """Return the score of each of `rows`. `options` are those of `load_from_checkpoint`."""
    model = comet.load_from_checkpoint(checkpoint, **options)
    return model.predict(rows, gpus=0, progress_bar=False).scores


@torch.no_grad()
def predict_word_probabilities(checkpoint, row):
    """Return the probability of each word label, for each token of the translation in `row`."""
    model = comet.load_from_checkpoint(checkpoint).eval()
    [inputs] = model.prepare_sample([row], stage="predict")
    return model(**inputs).logits[0].softmax(dim=1).tolist()


def train_model(model_class, hparams, output_directory):
    """Train `comet.models.<model_class>(**hparams)` for one epoch, into `output_directory`."""
    torch.manual_seed(1)
    model = getattr(comet.models, model_class)(**hparams)
    # Initial layer weights are all equal, which would hide a wrong parameter mapping.
    for name, parameter in model.named_parameters():
        if not name.startswith("encoder"):
            parameter.data += 0.3 * torch.randn_like(parameter)
    trainer = lightning.Trainer(
        logger=lightning.loggers.CSVLogger(output_directory, name="", version=""),
        accelerator="cpu",
        max_epochs=1,
        limit_val_batches=0,
        enable_progress_bar=False,
        enable_model_summary=False,
    )

    def create_loader(**options):
        return torch.utils.data.DataLoader(**options | {"num_workers": 0})

    # The word loss moves the labels to a GPU, and the data loaders fork workers.
    with (
        patch.object(torch.Tensor, "cuda", lambda tensor: tensor),
        patch.object(comet.models.base, "DataLoader", create_loader),
    ):
        trainer.fit(model)


class CreateFileOnUnpickle:
    """Creates the file at `path` when it is unpickled without restrictions."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return shutil.copyfile, (__file__, self.path)


def add_pickled_objects(checkpoint, output_path, marker_path):
    """Copy `checkpoint` to `output_path`, with the objects that old Lightning releases pickled.

    Unpickling the copy without restrictions creates the file at `marker_path`.
    """
    contents = torch.load(checkpoint, weights_only=True)
    contents["hyper_parameters"] = lightning.utilities.AttributeDict(contents["hyper_parameters"])
    contents["callbacks"] = {lightning.callbacks.EarlyStopping: CreateFileOnUnpickle(marker_path)}
    torch.save(contents, output_path)


FUNCTIONS = {
    function.__name__: function
    for function in (predict_scores, predict_word_probabilities, train_model, add_pickled_objects)
}


def main():
    warnings.simplefilter("ignore")
    # Anything that a library prints goes to standard error, not among the responses.
    responses = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for request in map(json.loads, sys.stdin):
        try:
            response = {"result": FUNCTIONS[request["function"]](**request["arguments"])}
        except Exception:
            response = {"traceback": traceback.format_exc()}
        print(json.dumps(response), file=responses, flush=True)


if __name__ == "__main__":
    main()
