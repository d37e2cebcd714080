"""Knowledge distillation: a small model trained on a teacher's scores."""

from dataclasses import replace

import numpy as np
import pandas as pd

from indicqe.config.architectures import StudentSettings, parse_settings
from indicqe.config.params import TrainingSettings
from indicqe.models.ensemble import Ensemble
from indicqe.segments import make_table
from indicqe.training.data import TrainingData, deduplicate_corpus_usage, describe_corpus_usage
from indicqe.training.trainer import TrainingResult, train_model
from indicqe.utils.errors import IndicQEError


def distil_student(
    teacher: Ensemble,
    data: TrainingData,
    settings: StudentSettings,
    training: TrainingSettings,
    seed: int,
    resumable: bool = False,
) -> TrainingResult:
    """Train a student with `settings` on `teacher`'s scores for the rated and synthetic rows.

    The human labels of `data.dev` select the checkpoint. `training`, `seed` and `resumable` are as
    in `train_model`.
    """
    if teacher.needs_reference:
        raise IndicQEError(
            "the teacher in `students` needs a reference, but a student is reference-free: "
            "choose a reference-free teacher"
        )
    rows = pd.concat([data.rated, data.synthetic], ignore_index=True)
    pseudo_labelled = rows.assign(mqm=np.nan, da=np.nan, score=teacher.predict(rows.assign(ref="")))
    labels = list(dict.fromkeys([*training.labels, "score"]))
    result = train_model(
        settings.family,
        "human_only",
        TrainingData("native", pseudo_labelled, make_table(), data.dev),
        parse_settings(settings.family, settings.model_dump(exclude={"family"})),
        training.model_copy(update={"labels": labels, "standardise_by": "all", "seeds": 1}),
        seed,
        relatedness=teacher.config.relatedness,
        resumable=resumable,
    )
    config = result.ensemble.config
    # The student is indirectly exposed to all of the teacher's training data.
    usages = [
        *teacher.config.history.corpora,
        *describe_corpus_usage(rows, "teacher"),
        *data.parallel_corpora,
    ]
    corpora = deduplicate_corpus_usage(usages)
    history = config.history.model_copy(update={"regime": "student", "corpora": corpora})
    config = config.model_copy(update={"history": history})
    return replace(result, ensemble=replace(result.ensemble, config=config))
