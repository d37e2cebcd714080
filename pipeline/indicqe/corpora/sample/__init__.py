"""The embedded sample: model-written and model-labelled, to show that the pipeline works."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import regex
from ruamel.yaml import YAML

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import Row
from indicqe.mqm import compute_mqm_score
from indicqe.segments import Span, make_span

_SAMPLE_DIRECTORY = Path(__file__).parent
_SPAN_MARKUP = regex.compile(r"⟦([^|⟧]+)\|(\w+)\|(\w+)⟧")


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows in `lang` of the sample `corpus`. `root` is unused: the files are bundled."""
    section = corpus.name.removeprefix("sample-").replace("zero-shot", "test")
    path = _SAMPLE_DIRECTORY / f"{lang}.yaml"
    rows = (row for entry in YAML(typ="safe").load(path)[section] for row in _expand_entry(entry))
    for row_number, row in enumerate(rows, 1):
        yield Row(path.name, row_number, row)


def _expand_entry(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    src = entry["src"]
    pair = {"src": src, "ref": entry["ref"]}
    if "translations" not in entry:
        yield pair
    for translation in entry.get("translations", ()):
        mt, spans = _parse_markup(translation["mt"])
        for phrase, severity in translation.get("omitted", {}).items():
            start, end = next(regex.finditer(rf"(?<!\w){regex.escape(phrase)}(?!\w)", src)).span()
            spans.append(make_span(src, start, end, "src", "omission", severity))
        yield pair | {
            "mt": mt,
            "spans": spans,
            "mqm": compute_mqm_score(spans),
            "da": translation["da"],
        }


def _parse_markup(markup: str) -> tuple[str, list[Span]]:
    """Return the text of `markup`, and a span for each ⟦text|type|severity⟧ in it."""
    text = _SPAN_MARKUP.sub(r"\1", markup)
    spans = []
    for match in _SPAN_MARKUP.finditer(markup):
        start = len(_SPAN_MARKUP.sub(r"\1", markup[: match.start()]))
        spans.append(make_span(text, start, start + len(match[1]), "mt", match[2], match[3]))
    return text, spans
