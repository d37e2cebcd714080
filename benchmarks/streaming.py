"""Peak memory of `indicqe score` as its input grows, with a tiny encoder of random weights.

python -m benchmarks.streaming [ROWS...]
"""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.models import save_random_network, save_untrained_model
from benchmarks.process import measure_process
from indicqe.backbone.pretrained import get_revision
from indicqe.models.relatedness_config import RelatednessConfig, Thresholds

SYSTEM_COUNT = 5
ENCODER = {"model_type": "bert", "vocab_size": 9000, "hidden_size": 8, "intermediate_size": 8}
ENCODER |= {"num_hidden_layers": 1, "num_attention_heads": 1}
RNG = random.Random(0)
ENGLISH = ["".join(RNG.choices("etaoinshrdlu", k=5)) for _ in range(999)]
HINDI = ["".join(RNG.choices("कखगचजतदनपबमरलसह", k=5)) for _ in range(999)]


def main(directory: Path, row_counts: list[int]) -> None:
    save_random_network(ENCODER, ENGLISH + HINDI, directory / "encoder")
    encoder, thresholds = str(directory / "encoder"), {"hi": Thresholds(word_match=0, similarity=0)}
    relatedness = RelatednessConfig(
        encoder=encoder, revision=get_revision(encoder), languages=thresholds
    )
    settings = {"base": encoder, "trained_layers": 0, "head_sizes": [8]}
    save_untrained_model("comet", settings, relatedness, directory / "model")
    for row_count in row_counts:
        with (directory / "rows.tsv").open("w", encoding="utf-8") as file:
            print("id\tsystem\tsrc\tmt", file=file)
            for index in range(row_count):
                if index % SYSTEM_COUNT == 0:
                    src = " ".join(RNG.choices(ENGLISH, k=10))
                mt = " ".join(RNG.choices(HINDI, k=10))
                print(index, f"system-{index % SYSTEM_COUNT}", src, mt, sep="\t", file=file)
        command = [sys.executable, "-c", "from indicqe.cli import main; main()", "score"]
        command += ["-m", "model", "rows.tsv", "--lang", "hi", "-o", "output.jsonl"]
        print(f"{row_count:,} rows: {measure_process(command, directory)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), list(map(int, sys.argv[1:])) or [10_000, 100_000, 1_000_000])
