"""A task that any architecture can learn: each झझझ in the translation is an error."""

import random

from indicqe.config.architectures import SETTINGS_CLASSES, parse_settings
from indicqe.config.params import TrainingSettings
from indicqe.segments import make_span, make_table
from indicqe.training.data import TrainingData
from indicqe.training.trainer import train_model


def make_toy_rows(corpus, row_count, lang="hi"):
    """Return `row_count` rated rows. `corpus` and `lang` also determine the random seed."""
    rng = random.Random(corpus + lang)
    rows = []
    for row_index in range(row_count):
        error_count = rng.randrange(6)
        words = ["झझझ"] * error_count + ["कमल"] * (5 - error_count)
        rng.shuffle(words)
        mt = " ".join(words)
        spans = [
            make_span(mt, 4 * index, 4 * index + 3, "mt", "spelling", "very_high")
            for index, word in enumerate(words)
            if word == "झझझ"
        ]
        texts = {"src": rng.choice(["lotus", "a lotus"]), "mt": mt, "ref": "कमल", "spans": spans}
        metadata = {"id": f"{corpus}:{lang}:{row_index}", "origin": corpus, "lang": lang}
        rows.append({**metadata, **texts, "src_lang": "en", "mqm": 1 - error_count / 5})
    return make_table(rows)


def make_toy_pairs(row_count):
    """Return synthetic pairs: ठठठ in the translation is a wrong fact, xyz in the source omitted."""
    rows = []
    for index, row in enumerate(make_toy_rows("pairs", row_count).to_dict("records")):
        src, words = row["src"], ["कमल"] * 5
        original = {"original_src": src, "original_mt": " ".join(words)}
        if index % 2:
            words[index % 5] = "ठठठ"
            start = 4 * (index % 5)
            span = make_span(" ".join(words), start, start + 3, "mt", "mistranslation", "very_high")
        else:
            src += " xyz"
            span = make_span(src, len(src) - 3, len(src), "src", "omission", "very_high")
        fields = {"src": src, "mt": " ".join(words), "ref": "", "spans": [span], "mqm": 0.8}
        rows.append(row | original | fields | {"system": "fact:name", "origin": "synthetic"})
    return make_table(rows)


PAIRS = make_toy_pairs(64)
DATA = TrainingData(
    "native", make_toy_rows("rated", 96), make_toy_rows("made", 32, "mai"), make_toy_rows("dev", 24)
)
TEST = make_toy_rows("test", 30)
TRAINING = TrainingSettings(
    labels=["mqm", "da"], synthetic_weight=1, per_language=False, precision="fp32"
)
RANKING = TRAINING.model_copy(update={"synthetic_loss": "ranking"})


def make_toy_settings(pretrained_model, architecture="comet", **overrides):
    """Return small settings for `architecture` on `pretrained_model`, with `overrides` applied."""
    defaults = {
        "base": pretrained_model,
        "trained_layers": 1,
        "head_sizes": [16],
        "lora_rank": 4,
        "learning_rate": 3e-3,
        "head_learning_rate": 1e-2,
        "batch_tokens": 1200 if "llama" in pretrained_model else 300,
        "epochs": 1,
    }
    keys = defaults.keys() & SETTINGS_CLASSES[architecture].model_fields.keys()
    return parse_settings(architecture, {key: defaults[key] for key in keys} | overrides)


def train_toy(
    pretrained_model,
    architecture="comet",
    regime="human_only",
    data=DATA,
    training=TRAINING,
    seed=1,
    **overrides,
):
    """Return a trained ensemble. `overrides` holds settings, `train_on` and `resumable`."""
    options = {name: overrides.pop(name) for name in ("train_on", "resumable") if name in overrides}
    settings = make_toy_settings(pretrained_model, architecture, **overrides)
    return train_model(architecture, regime, data, settings, training, seed, **options).ensemble
