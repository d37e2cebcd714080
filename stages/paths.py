"""The paths of the stages' outputs. dvc.yaml lists the same paths."""

from pathlib import Path

from indicqe.config.params import Params

ARTIFACTS = Path("artifacts")
METRICS = Path("metrics")

VALIDATED_PARAMS = ARTIFACTS / "params-checked"
LOCAL_FILES = ARTIFACTS / "local"
PUBLIC = ARTIFACTS / "raw" / "public"
USER_CORPORA = ARTIFACTS / "raw" / "own"
PREPARED = ARTIFACTS / "prepared"
TEST_AS_WRITTEN = PREPARED / "test-as-written.parquet"
ROW_COUNTS = PREPARED / "counts.json"
REJECTED_ROWS = PREPARED / "set-aside.jsonl"
CREDITS = PREPARED / "credits.json"
HELD_OUT = PREPARED / "held-out.parquet"
PARALLEL_PAIRS = ARTIFACTS / "seed-pairs.parquet"
PROFILES = METRICS / "profiles.json"
SYNTHETIC = ARTIFACTS / "synthetic.parquet"
RELATEDNESS_CONFIG = ARTIFACTS / "guard.json"
CHALLENGE = ARTIFACTS / "challenge.parquet"
SIMPLE_BASELINES = ARTIFACTS / "simple-baselines.parquet"
TRAINING_DATA = ARTIFACTS / "training-data"
PRETRAINED = ARTIFACTS / "pretrained"
MODELS = ARTIFACTS / "models"
PREDICTIONS = ARTIFACTS / "predictions"
RESULTS = METRICS / "results.csv"
SUMMARY = METRICS / "summary.json"
HEADLINE = METRICS / "headline.json"
SCORES = ARTIFACTS / "scores.parquet"
HELD_OUT_RESULTS = METRICS / "held-out.csv"
HELD_OUT_OUTCOMES = ARTIFACTS / "held-out-outcomes.parquet"
COMPARISONS = METRICS / "comparisons.csv"
SIGNATURES = METRICS / "signatures.json"
REPORT = METRICS / "report.html"


def get_prepared_path(use: str) -> Path:
    """Return the path of the prepared table for `use`, such as `train` or `few-shot`."""
    return PREPARED / f"{use}.parquet"


def get_model_directory(name: str, params: Params) -> Path:
    """Return the model directory of `name`, which is one of `params.systems`."""
    for section in ("ensembles", "students", "baselines"):
        if name in getattr(params, section):
            return ARTIFACTS / section / name
    return MODELS / name
