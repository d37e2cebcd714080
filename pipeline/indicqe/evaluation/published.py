"""Results copied from papers. None was measured here, and none is written to results.csv."""

from typing import NamedTuple

import pandas as pd

from indicqe.stats.estimates import MEAN

COLUMNS = [
    *("system", "testset", "lang", "label", "statistic", "value"),
    *("needs_reference", "citation", "caveat"),
]
_REFERENCE_FREE, _REFERENCE_BASED = False, True


class _PublishedTable(NamedTuple):
    testset: str
    label: str
    statistic: str
    languages: tuple[str, ...]
    citation: str
    caveat: str
    systems: dict[str, tuple[bool, list[float]]]
    """`needs_reference`, and the values: one per language and then the mean, or only the mean."""


_ZERO_SHOT_LANGUAGES = ("as", "mai", "kn", "pa")
_WMT_LANGUAGES = ("gu", "hi", "mr", "ta", "te")
_TABLES = (
    _PublishedTable(
        *("indicmt-zero-shot", "da", "kendall", _ZERO_SHOT_LANGUAGES, "Singh et al. 2024", ""),
        systems={
            "chrF++": (_REFERENCE_BASED, [0.160, 0.252, 0.145, 0.164, 0.180]),
            "COMET-DA": (_REFERENCE_BASED, [0.228, 0.172, 0.281, 0.300, 0.245]),
            "IndicCOMET-DA": (_REFERENCE_BASED, [0.263, 0.221, 0.353, 0.293, 0.283]),
            "IndicBERT-DA": (_REFERENCE_BASED, [0.273, 0.380, 0.384, 0.259, 0.324]),
            "GEMBA-MQM (GPT-4)": (_REFERENCE_FREE, [0.235, 0.085, 0.108, 0.282, 0.178]),
            "CometKiwi": (_REFERENCE_FREE, [0.344, 0.115, 0.371, 0.322, 0.288]),
            "CometKiwi-XL": (_REFERENCE_FREE, [0.334, 0.300, 0.337, 0.266, 0.309]),
        },
    ),
    _PublishedTable(
        *("indicmt-zero-shot", "da", "pearson", _ZERO_SHOT_LANGUAGES, "Singh et al. 2024", ""),
        systems={
            "chrF++": (_REFERENCE_BASED, [0.276]),
            "COMET-DA": (_REFERENCE_BASED, [0.328]),
            "IndicCOMET-DA": (_REFERENCE_BASED, [0.380]),
            "IndicBERT-DA": (_REFERENCE_BASED, [0.457]),
            "GEMBA-MQM (GPT-4)": (_REFERENCE_FREE, [0.174]),
            "CometKiwi": (_REFERENCE_FREE, [0.378]),
            "CometKiwi-XL": (_REFERENCE_FREE, [0.414]),
        },
    ),
    _PublishedTable(
        *("indicmt-test", "mqm", "kendall", ("gu", "hi", "mr", "ml", "ta"), "Sai et al. 2023"),
        caveat="the released test split may not be the paper's",
        systems={
            "COMET-MQM": (_REFERENCE_BASED, [0.367]),
            "IndicCOMET-MQM": (_REFERENCE_BASED, [0.360, 0.419, 0.331, 0.416, 0.441, 0.393]),
        },
    ),
    _PublishedTable(
        *("wmt23-test", "da", "spearman", _WMT_LANGUAGES, "Sindhujan et al. 2025"),
        caveat="the source does not name its test files",
        systems={
            "SIFT, best": (_REFERENCE_FREE, [0.555, 0.393, 0.530, 0.586, 0.290, 0.471]),
            "TransQuest": (_REFERENCE_FREE, [0.630, 0.478, 0.606, 0.603, 0.358, 0.535]),
            "ALOPE, best per pair": (_REFERENCE_FREE, [0.606, 0.479, 0.636, 0.610, 0.388, 0.544]),
            "CometKiwi": (_REFERENCE_FREE, [0.637, 0.546, 0.635, 0.616, 0.338, 0.554]),
        },
    ),
    _PublishedTable(
        *("wmt23-test", "da", "spearman", _WMT_LANGUAGES, "Sindhujan et al. 2024"),
        caveat="the source labels its languages inconsistently",
        systems={
            "MonoTQ InfoXLM large": (_REFERENCE_FREE, [0.713, 0.624, 0.470, 0.726, 0.462, 0.599]),
            "WMT23 winners": (_REFERENCE_FREE, [0.714, 0.644, 0.704, 0.775, 0.394, 0.646]),
        },
    ),
)


def get_published_results(results: pd.DataFrame) -> pd.DataFrame:
    """Return the published rows, in `COLUMNS`, whose test set, label and language are in `results`.

    A mean is included only if `results` has the same languages. A `…-few-shot` test set has
    different rows from the papers' and is not zero-shot, so it matches nothing.
    """
    records = []
    for testset, label, statistic, languages, citation, caveat, systems in _TABLES:
        matching_results = results[(results["testset"] == testset) & (results["label"] == label)]
        matching_languages = set(matching_results["lang"]) - {MEAN}
        if matching_languages == set(languages):
            matching_languages.add(MEAN)
        records += [
            (system, testset, lang, label, statistic, value, needs_reference, citation, caveat)
            for system, (needs_reference, values) in systems.items()
            for lang, value in zip((*languages, MEAN)[-len(values) :], values, strict=True)
            if lang in matching_languages
        ]
    return pd.DataFrame(records, columns=COLUMNS).astype({"value": float, "needs_reference": bool})
