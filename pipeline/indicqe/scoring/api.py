"""The Python API: `indicqe.load(folder)`, and the `Model` that it returns."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from indicqe.config.types import Precision
from indicqe.scoring.checks.glossary import Glossary, read_glossary
from indicqe.scoring.inputs import TOO_LONG_MESSAGE, parse_language_pair
from indicqe.scoring.references import (
    count_references,
    make_reference_names,
    make_signature,
    score_rows,
)
from indicqe.scoring.rerank import select_best_candidates
from indicqe.scoring.scorer import Scorer, load_scorer
from indicqe.scoring.summary import Summary
from indicqe.scoring.systems import ScoreAccumulator
from indicqe.segments import MAX_SEGMENT_CHARS, Span, Word, iter_chunks
from indicqe.utils.errors import IndicQEError

Texts = Iterable[str]
References = Iterable[str | Texts]
"""For each source, one reference or a list of them."""
GlossarySource = Glossary | str | os.PathLike[str]
"""A glossary, or the path of its file."""


@dataclass(frozen=True)
class Segment:
    """The result for one translation."""

    score: float
    """From 0 to 1, higher is better. NaN if the row has no score; `flags` then says why."""
    flags: list[str]
    spans: list[Span] | None
    """Each on the side `mt` or `src`. None with `raw`, if the model predicts no error spans."""
    words: list[Word] | None


class Model:
    """A loaded model. Its methods warn if it was not trained on human ratings in `lang`."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    @property
    def signature(self) -> str:
        """Identifies the model and the settings that affect its scores."""
        return self._scorer.get_signature()

    def get_signature(
        self, reference_count: int = 0, glossary: GlossarySource | None = None, raw: bool = False
    ) -> str:
        """Return `signature`, with a call's `reference_count`, `glossary` and `raw`."""
        return make_signature(self._make_scorer(glossary), reference_count, raw)

    @property
    def uses_reference(self) -> bool:
        """Whether `references` change the scores."""
        return self._scorer.ensemble.uses_reference

    @property
    def needs_reference(self) -> bool:
        """Whether `score` and `compare` require `references`."""
        return self._scorer.ensemble.needs_reference

    def score(
        self,
        sources: Texts,
        translations: Texts,
        references: References | None = None,
        *,
        lang: str,
        src_lang: str = "en",
        raw: bool = False,
        words: bool = False,
        glossary: GlossarySource | None = None,
    ) -> list[Segment]:
        """Return a result for each of `translations` of `sources`, from `src_lang` into `lang`.

        `references` is required if `needs_reference`; of several, the best one counts. With `raw`,
        the score is the network's output, without calibration or checks. With `words`, each word
        gets an error value. `glossary` has the terms that the translations must use.
        """
        if raw and glossary is not None:
            raise IndicQEError("glossary is applied by the checks, so it excludes raw=True")
        rows = self._make_rows(sources, {"translations": translations}, references, lang, src_lang)
        self._warn_about_languages(lang, src_lang, raw)
        scorer = self._make_scorer(glossary)
        return [
            Segment(row.score, row.flags, row.spans, row.words if words else None)
            for chunk in iter_chunks(rows)
            for row in score_rows(scorer, chunk, words, raw).itertuples()
        ]

    def compare(
        self,
        sources: Texts,
        systems: Mapping[str, Texts],
        references: References | None = None,
        *,
        lang: str,
        src_lang: str = "en",
        glossary: GlossarySource | None = None,
    ) -> Summary:
        """Return each system's mean score and interval, and a significance test for each pair.

        `systems` maps a name to its translations of `sources`, from `src_lang` into `lang`.
        `references` and `glossary` are as in `score`. With `references`, the result also has
        chrF++ and BLEU, whether or not the model reads them.
        """
        rows = self._make_rows(sources, systems, references, lang, src_lang)
        scorer, accumulator = self._make_scorer(glossary), ScoreAccumulator()
        notes = self._warn_about_languages(lang, src_lang)
        for chunk in iter_chunks(rows):
            accumulator.add(chunk, score_rows(scorer, chunk))
        return accumulator.summarise(make_signature(scorer, count_references(rows)), notes)

    def rerank(
        self,
        sources: Texts,
        candidates: Iterable[Texts],
        *,
        lang: str,
        src_lang: str = "en",
        glossary: GlossarySource | None = None,
    ) -> list[int]:
        """Return, for each of `sources`, the index of the best translation in its `candidates`.

        The translations are from `src_lang` into `lang`. A reference-based model selects by MBR.
        `glossary` is as in `score`.
        """
        texts = _validate_texts("sources", sources)
        candidate_lists = [
            _validate_texts(f"candidates[{index}]", candidate_texts)
            for index, candidate_texts in enumerate(candidates)
        ]
        candidate_counts = np.array(list(map(len, candidate_lists)), dtype=int)
        if len(candidate_lists) != len(texts):
            raise IndicQEError(
                f"sources has {len(texts):,} texts and candidates has {len(candidate_lists):,} "
                "lists; each source needs a list of candidates"
            )
        if not candidate_counts.all():
            raise IndicQEError(f"candidates[{candidate_counts.argmin()}] is empty")
        source_indices = np.repeat(np.arange(len(texts)), candidate_counts)
        columns = {
            "src": [texts[index] for index in source_indices],
            "mt": [text for candidate_texts in candidate_lists for text in candidate_texts],
        }
        rows = pd.DataFrame(columns, dtype="str").assign(**parse_language_pair(lang, src_lang))
        self._warn_about_languages(lang, src_lang)
        scorer = self._make_scorer(glossary)
        best_indices = select_best_candidates(scorer, rows, source_indices).index.to_numpy()
        group_offsets = candidate_counts.cumsum() - candidate_counts
        return [int(index) for index in best_indices - group_offsets]

    def _make_scorer(self, glossary: GlossarySource | None) -> Scorer:
        if isinstance(glossary, str | os.PathLike):
            glossary = read_glossary(Path(glossary))
        return self._scorer if glossary is None else replace(self._scorer, glossary=glossary)

    def _make_rows(
        self,
        sources: Texts,
        systems: Mapping[str, Texts],
        references: References | None,
        lang: str,
        src_lang: str,
    ) -> pd.DataFrame:
        if references is None and self.needs_reference:
            raise IndicQEError("references is None, and this model needs references")
        src = _validate_texts("sources", sources)
        ref = _validate_references([""] * len(src) if references is None else references, src)
        reference_names = make_reference_names(max([1, *map(len, ref)]))
        mt = {name: _validate_texts(name, texts, src) for name, texts in systems.items()}
        rows = [
            (
                src[index],
                mt[name][index],
                name,
                *ref[index],
                *[""] * (len(reference_names) - len(ref[index])),
            )
            for index in range(len(src))
            for name in mt
        ]
        table = pd.DataFrame(rows, columns=["src", "mt", "system", *reference_names], dtype="str")
        return table.assign(**parse_language_pair(lang, src_lang))

    def _warn_about_languages(self, lang: str, src_lang: str, raw: bool = False) -> list[str]:
        codes = parse_language_pair(lang, src_lang)
        notes = self._scorer.get_notes([(codes["src_lang"], codes["lang"], codes["script"])], raw)
        for note in notes:
            warnings.warn(note, stacklevel=3)
        return notes


def load(
    folder: str | os.PathLike[str], precision: Precision = "fp32", device: str = "auto"
) -> Model:
    """Load the model directory or standalone export at `folder`.

    `precision` is fp32, bf16 or auto. `device` is cpu, cuda, cuda:N, mps or auto.
    """
    if precision not in ("fp32", "bf16", "auto"):
        raise IndicQEError(f"precision is fp32, bf16 or auto, not {precision!r}")
    return Model(load_scorer(Path(folder), precision, device))


def _validate_references(references: References, sources: list[str]) -> list[list[str]]:
    if isinstance(references, str):
        raise IndicQEError("references is one string; give a list of them")
    reference_lists = [
        _validate_texts(
            f"references[{index}]",
            texts if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts],
        )
        for index, texts in enumerate(references)
    ]
    if len(reference_lists) != len(sources):
        raise IndicQEError(
            f"sources has {len(sources):,} texts and references has {len(reference_lists):,}; "
            "give one reference, or one list of them, for each source"
        )
    return reference_lists


def _validate_texts(name: str, values: Texts, sources: list[str] | None = None) -> list[str]:
    if isinstance(values, str):
        raise IndicQEError(f"{name} is one string; give a list of them")
    texts = list(values)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise IndicQEError(f"{name}[{index}] is {type(text).__name__}, not a string")
        if len(text) > MAX_SEGMENT_CHARS:
            raise IndicQEError(f"{name}[{index}] is {TOO_LONG_MESSAGE}")
    if sources is not None and len(texts) != len(sources):
        raise IndicQEError(f"sources has {len(sources):,} texts and {name} has {len(texts):,}")
    return texts
