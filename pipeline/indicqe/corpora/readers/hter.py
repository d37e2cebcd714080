"""Compare a translation with its post-edit, by sacrebleu's TER."""

import re
from itertools import groupby

from sacrebleu.metrics.lib_ter import BeamEditDistance, translation_edit_rate

from indicqe.mqm import UNKNOWN_SEVERITY
from indicqe.segments import Span, make_span
from indicqe.text import Range, normalise

MAX_WORDS = 500
"""TER's time and memory are quadratic in the number of words."""
_WORD = re.compile(r"\S+")
# sacrebleu's edit operations.
_MATCH, _INSERTION = " ", "i"


def compare_post_edit(mt: str, post_edit: str) -> tuple[float, list[Span]] | None:
    """Return the HTER of `mt`, at most 1, and a span per run of words that `post_edit` changed.

    A blank `post_edit` gives None.

    Raises:
        ValueError: If the texts differ, and one has over `MAX_WORDS` words.
    """
    (mt_words, ranges), (edited_words, _) = _split_words(mt), _split_words(post_edit)
    if not edited_words:
        return None
    if mt_words == edited_words:
        return 0.0, []
    if max(len(mt_words), len(edited_words)) > MAX_WORDS:
        raise ValueError(f"over HTER's limit of {MAX_WORDS} words; split the row into sentences")
    edit_count, word_count = translation_edit_rate(mt_words, edited_words)
    # The alignment has no shifts, so a moved word is an error at its old position.
    operations = BeamEditDistance(edited_words)(mt_words)[1].replace(_INSERTION, "")
    spans = []
    for is_match, run in groupby(
        zip(operations, ranges, strict=True), key=lambda pair: pair[0] == _MATCH
    ):
        if not is_match:
            run_ranges = [word_range for _, word_range in run]
            start, end = run_ranges[0][0], run_ranges[-1][1]
            spans.append(make_span(mt, start, end, "mt", "other", UNKNOWN_SEVERITY))
    return min(edit_count / word_count, 1.0), spans


def _split_words(text: str) -> tuple[list[str], list[Range]]:
    """Return the normalised words of `text`, tokenized as by TER's defaults, and their ranges."""
    pairs = [(normalise(match[0]).lower(), match.span()) for match in _WORD.finditer(text)]
    return [word for word, _ in pairs if word], [word_range for word, word_range in pairs if word]
