"""Normalise the rows of one corpus at a time, reject the unusable ones, and count both."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
import pandas as pd

from indicqe.config.types import Use
from indicqe.corpora.decontamination import NO_WORDS, HeldOutSentences, compute_row_keys
from indicqe.corpora.parallel_filter import find_rejection_reasons, find_text_rejection_reasons
from indicqe.corpora.public import CORPORA
from indicqe.corpora.public.loading import LoadedCorpus
from indicqe.corpora.specs import UNRATED_USES, CorpusSpec
from indicqe.segments import COLUMNS, LABELS, concat_tables, iter_chunks, make_table
from indicqe.text import normalise_table

FILTER_ORDER: tuple[Use, ...] = ("test", "dev", "train", "seed", "machine", "text")
"""The order in which corpora are filtered: each use is filtered against those before it."""
REJECTED_COLUMNS = ["origin", "use", "id", "lang", "reason", "src", "mt", "ref"]
_TEXT_COLUMNS = ["src", "mt", "ref"]
_IDENTIFIER_COLUMNS = ["id", "lang", "src_lang", "origin"]
_CONTENT_COLUMNS: dict[Use, list[str]] = {
    "seed": ["src", "ref"],
    "machine": ["src", "mt", "ref", "system"],
    "text": ["ref"],
}


class RowCounts(TypedDict):
    """A corpus's entry in counts.json for one language. `read` is `kept` plus all `set_aside`."""

    corpus: str
    use: Use
    lang: str
    read: int
    repaired: int
    normalised: int
    kept: int
    set_aside: dict[str, int]


@dataclass(frozen=True)
class FilterResult:
    accepted_rows: pd.DataFrame
    rejected_rows: pd.DataFrame
    """Each row with the first reason that applies to it."""
    counts: list[RowCounts]
    accepted_keys: pd.DataFrame
    """`compute_row_keys(accepted_rows)`."""
    source_keys: np.ndarray
    """The distinct keys of all sources, accepted or not, in ascending order."""

    def reject_rows(self, use: Use, masks: Mapping[str, pd.Series]) -> "FilterResult":
        """Return a copy that also rejects the accepted rows in `masks`, a mask per reason."""
        reasons = _select_first_reasons(masks, self.accepted_rows.index)
        is_accepted = reasons == ""
        rows = self.accepted_rows[~is_accepted].assign(use=use, reason=reasons[~is_accepted])
        counts = []
        for entry in self.counts:
            reason_counts = Counter(rows.loc[rows["lang"] == entry["lang"], "reason"])
            counts.append(entry.copy())
            counts[-1]["kept"] -= reason_counts.total()
            counts[-1]["set_aside"] = dict(reason_counts + Counter(entry["set_aside"]))
        return FilterResult(
            self.accepted_rows[is_accepted],
            pd.concat([self.rejected_rows, rows[REJECTED_COLUMNS]]),
            counts,
            self.accepted_keys[is_accepted],
            self.source_keys,
        )


class CorpusFilter:
    """Filters corpora in `FILTER_ORDER`, and records the sentences that later ones must lack."""

    def __init__(
        self, unseen_languages: Collection[str] = (), max_rows: Mapping[Any, int] | None = None
    ) -> None:
        """Reject public ratings in `unseen_languages`, and cap each use at `max_rows`."""
        self._unseen_languages = unseen_languages
        self._max_rows = max_rows or {}
        self._test_sentences = HeldOutSentences("test")
        self._dev_sentences = HeldOutSentences("dev")
        self._unrated_keys: dict[Use, list[pd.DataFrame]] = defaultdict(list)
        self._text_row_counts: Counter[str] = Counter()

    def filter_corpus(self, spec: CorpusSpec, corpus: LoadedCorpus) -> FilterResult:
        """Normalise `corpus`, and reject the rows that are unfit for `spec.use`."""
        input_table = corpus.table.reset_index(drop=True).assign(origin=spec.name)
        if spec.use in UNRATED_USES:
            input_table = make_table(input_table[_IDENTIFIER_COLUMNS + _CONTENT_COLUMNS[spec.use]])
        table = concat_tables(map(normalise_table, iter_chunks(input_table)))
        keys = compute_row_keys(table)
        if spec.use == "test":
            # The rows as released too: whether the loader rejects one can depend on its label.
            self._test_sentences.add(corpus.raw)
            self._test_sentences.add(table)
            reasons = pd.Series("", index=table.index, dtype="str")
        else:
            reasons = self._assign_rejection_reasons(spec, table, keys)
        chunks = list(iter_chunks(table.assign(reason=reasons)))
        accepted_rows = concat_tables(rows.loc[rows["reason"] == "", COLUMNS] for rows in chunks)
        if spec.use == "dev":
            self._dev_sentences.add(accepted_rows)

        rejected_rows = pd.concat(
            [_get_corrupt_rows(corpus), *(rows[rows["reason"] != ""] for rows in chunks)]
        )
        rejected_rows = rejected_rows.assign(origin=spec.name, use=spec.use)[REJECTED_COLUMNS]
        row_statuses = table[["lang"]].assign(
            reason=reasons,
            repaired=table["id"].isin(corpus.repaired_ids),
            normalised=(table[_TEXT_COLUMNS] != input_table[_TEXT_COLUMNS]).any(axis="columns"),
        )
        corrupt_statuses = corpus.rejected_rows[["lang", "reason"]].assign(
            repaired=False, normalised=False
        )
        counts = _count_rows(spec, pd.concat([row_statuses, corrupt_statuses]))
        return FilterResult(
            accepted_rows,
            rejected_rows.astype("str").fillna(""),
            counts,
            keys[reasons == ""].reset_index(drop=True),
            np.unique(keys["src"]),
        )

    def _assign_rejection_reasons(
        self, spec: CorpusSpec, table: pd.DataFrame, keys: pd.DataFrame
    ) -> pd.Series:
        """Return each row's first rejection reason, or "" for an accepted row."""
        reasons = _select_first_reasons(self._find_rejection_masks(spec, table, keys), table.index)
        if spec.use in UNRATED_USES:
            row_keys = keys.assign(lang=table["lang"])[reasons == ""]
            reasons.loc[row_keys.index[self._register_rows(spec.use, row_keys)]] = "duplicate"
        max_rows = self._max_rows.get(spec.use)
        if max_rows and spec.use == "text":
            languages = table.loc[reasons == "", "lang"]
            ranks = keys.loc[languages.index, "ref"].groupby(languages).rank(method="first")
            ranks += languages.map(self._text_row_counts).astype(int)
            self._text_row_counts.update(languages)
            reasons.loc[ranks.index[ranks > max_rows]] = "past data.most_rows"
        elif max_rows and not spec.is_user_corpus:
            source_keys = keys.loc[reasons == "", "src"]
            # Ranked by hash, so that every language keeps the same sources, with all their rows.
            is_over_limit = source_keys.groupby(table["lang"]).rank(method="min") > max_rows
            reasons.loc[source_keys.index[is_over_limit]] = "past data.most_rows"
        return reasons

    def _find_rejection_masks(
        self, spec: CorpusSpec, table: pd.DataFrame, keys: pd.DataFrame
    ) -> dict[str, pd.Series]:
        if spec.use == "text":
            return (
                self._test_sentences.find_text_overlaps(keys)
                | self._dev_sentences.find_text_overlaps(keys)
                | find_text_rejection_reasons(table, keys)
            )
        masks = {}
        # Also with `use: seed`: the repair of a rated corpus makes its text depend on its labels.
        if not spec.is_user_corpus and CORPORA[spec.name].rated:
            is_unseen = table[["lang", "src_lang"]].isin(list(self._unseen_languages))
            masks["unseen language"] = is_unseen.any(axis="columns")
        masks |= self._test_sentences.find_rejection_reasons(keys)
        if spec.use != "dev":
            masks |= self._dev_sentences.find_rejection_reasons(keys)
        if spec.use in UNRATED_USES:
            masks |= find_rejection_reasons(table, keys)
        else:
            masks["empty source"] = keys["src"] == NO_WORDS
            masks["unrated"] = table[list(LABELS)].isna().all(axis="columns")
        if spec.use == "machine":
            masks["empty"] |= keys["mt"] == NO_WORDS
            masks["equals reference"] = keys["mt"] == keys["ref"]
        return masks

    def _register_rows(self, use: Use, row_keys: pd.DataFrame) -> np.ndarray:
        """Record `row_keys`, and return whether each one duplicates an earlier row of `use`."""
        self._unrated_keys[use].append(row_keys)
        is_duplicate: np.ndarray = pd.concat(self._unrated_keys[use]).duplicated().to_numpy()
        return is_duplicate[len(is_duplicate) - len(row_keys) :]


def _select_first_reasons(masks: Mapping[str, pd.Series], index: pd.Index) -> pd.Series:
    """Return the first key of `masks` that is true for each row of `index`, or ""."""
    reasons = pd.Series("", index=index, dtype="str")
    for reason, mask in masks.items():
        reasons[mask & (reasons == "")] = reason
    return reasons


def describe_reasons(reason_counts: Mapping[str, int]) -> str:
    """Format `reason_counts`, the row count of each rejection reason, as one line."""
    return ", ".join(f"{reason} {count:,}" for reason, count in sorted(reason_counts.items()))


def _get_corrupt_rows(corpus: LoadedCorpus) -> pd.DataFrame:
    """Return the rows that the loader of `corpus` rejected, with their text as released."""
    if corpus.rejected_rows.empty:
        return corpus.rejected_rows.reindex(columns=REJECTED_COLUMNS).astype("str")
    return corpus.rejected_rows.merge(corpus.raw[["id", *_TEXT_COLUMNS]], how="left", on="id")


def _count_rows(spec: CorpusSpec, row_statuses: pd.DataFrame) -> list[RowCounts]:
    counts = []
    for lang, rows in row_statuses.groupby("lang"):
        reason_counts = rows.groupby("reason").size().to_dict()
        counts.append(
            RowCounts(
                corpus=spec.name,
                use=spec.use,
                lang=lang,
                read=len(rows),
                repaired=int(rows["repaired"].sum()),
                normalised=int(rows["normalised"].sum()),
                kept=reason_counts.pop("", 0),
                set_aside=reason_counts,
            )
        )
    return counts
