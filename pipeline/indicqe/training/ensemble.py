"""Combination of trained models into one ensemble, with weights fitted on the dev set."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import nnls

from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import EnsembleConfig, ModelConfig, TrainingHistory
from indicqe.models.regressor import Regressor
from indicqe.training.calibration import calibrate_model
from indicqe.training.data import deduplicate_corpus_usage
from indicqe.training.validation import DevSet
from indicqe.utils.cache import make_cache_key
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message


def combine_ensembles(components: Mapping[str, Ensemble], dev: DevSet) -> Ensemble:
    """Return the weighted mean of the named `components`, fitted and calibrated on `dev`.

    Components with weight 0 are dropped. Those with equal model configs share one regressor, and so
    its frozen layers.
    """
    inputs = dev.get_inputs()
    outputs = np.stack([component.predict(inputs) for component in components.values()], axis=1)
    ensemble_weights = dict(
        zip(components, fit_ensemble_weights(outputs, dev).tolist(), strict=True)
    )
    log_message(
        "Weights from dev: "
        + ", ".join(f"{name} {weight:.2f}" for name, weight in ensemble_weights.items())
    )
    selected = {
        name: component for name, component in components.items() if ensemble_weights[name] > 0
    }

    model_configs: dict[str, ModelConfig] = {}
    regressors: dict[str, Regressor] = {}
    member_weights = {}
    for name, component in selected.items():
        for model_config, regressor in zip(
            component.config.networks, component.regressors, strict=True
        ):
            key = model_config.model_dump_json(exclude={"members"})
            regressors.setdefault(key, regressor)
            merged_config = model_configs.setdefault(
                key, model_config.model_copy(update={"members": []})
            )
            for member in model_config.members:
                merged_config.members.append(
                    member.scale_weights(ensemble_weights[name], f"{name}-{member.name}")
                )
                member_weights[f"{name}-{member.name}"] = component.weights[member.name]
    config = EnsembleConfig(
        networks=list(model_configs.values()),
        relatedness=next(iter(selected.values())).config.relatedness,
        history=_merge_histories(
            {name: component.config.history for name, component in selected.items()}
        ),
    )
    return calibrate_model(
        Ensemble(config, list(regressors.values()), member_weights),
        dev,
        outputs @ [*ensemble_weights.values()],
    )


def fit_ensemble_weights(outputs: np.ndarray, dev: DevSet) -> np.ndarray:
    """Return one weight per column of `outputs`, normalised to sum to 1.

    Fits non-negative least squares to the targets of `dev`, centred per corpus and language pair.
    """
    columns = np.column_stack([outputs, dev.targets])
    centred = np.concatenate(
        [columns[indices] - columns[indices].mean(0) for indices in dev.groups.values()]
    )
    weights: np.ndarray = nnls(centred[:, :-1], centred[:, -1])[0]
    if not weights.any():
        raise IndicQEError("no model of the ensemble correlates positively with the dev labels")
    return np.asarray(weights / weights.sum())


def _merge_histories(histories: Mapping[str, TrainingHistory]) -> TrainingHistory:
    components = list(histories.values())
    regimes = {history.regime for history in components}
    digests = sorted({history.data_digest or "" for history in components})
    usages = (usage for history in components for usage in history.corpora)
    return TrainingHistory(
        regime=components[0].regime if len(regimes) == 1 else None,
        seed=components[0].seed,
        data_digest=digests[0] if len(digests) == 1 else make_cache_key(*digests)[:8],
        corpora=deduplicate_corpus_usage(usages),
        validations=[
            validation.model_copy(update={"member": f"{name}-{validation.member}"})
            for name, history in histories.items()
            for validation in history.validations
        ],
    )
