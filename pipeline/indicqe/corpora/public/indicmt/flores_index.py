"""IndicMT-Eval's sources and references, from the FLORES devtest files they were taken from."""

from pathlib import Path

from indicqe.corpora.public.loading import split_lines
from indicqe.text import make_source_key


class FloresIndex:
    """The FLORES files `src_path` and `ref_path`, indexed by source key."""

    def __init__(self, src_path: Path, ref_path: Path) -> None:
        self._sources = split_lines(src_path.read_bytes())
        self._references = split_lines(ref_path.read_bytes())
        self._source_indices = {
            make_source_key(text): index for index, text in enumerate(self._sources)
        }
        self._reference_indices = {
            make_source_key(text): index for index, text in enumerate(self._references)
        }

    def restore_pair(self, src: str, ref: str) -> tuple[str, str] | None:
        """Return the FLORES text of `src` and `ref`, or None if neither is in FLORES."""
        reference_index = self._reference_indices.get(make_source_key(ref))
        source_index = self._source_indices.get(make_source_key(src), reference_index)
        if source_index is None:
            return None
        original_src = self._sources[source_index]
        if '"' not in src:
            # Some sources lack FLORES's quote marks in every row, so annotators never saw them.
            original_src = original_src.replace('"', "")
        return original_src, ref if reference_index in (source_index, None) else self._references[
            source_index
        ]
