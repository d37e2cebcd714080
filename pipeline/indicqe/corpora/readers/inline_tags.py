"""The text of an XLIFF or TMX segment, with its inline codes as `<g id="1">…</g>` and `<x/>`.

The formats have several equivalent notations, and attributes that may differ between a source and
its translation. Only a code's identity is kept, so that equal codes give equal markup.
"""

import html
import sys

from indicqe.corpora.readers.xml_elements import Element, get_name

_PAIRED = ("g", "pc", "hi")
_OPENING = ("bpt", "bx", "sc")
_CLOSING = ("ept", "ex", "ec")
_STANDALONE = ("x", "ph", "it", "ut")


class SegmentRenderer:
    """Renders the segments of one unit. The attribute `id_name` matches codes between them."""

    def __init__(self, id_name: str) -> None:
        self._id_name = id_name
        self._ids_by_content: dict[str, str] = {}
        self._copy_ids: set[str] = set()

    def render_text(self, element: Element | None) -> str:
        """Return the content of `element`, or "" for None. Raises ValueError if it is invalid."""
        if element is None:
            return ""
        parts = [element.text or ""]
        for child in element:
            parts += [self._render_child(child), child.tail or ""]
        return "".join(parts)

    def _render_child(self, element: Element) -> str:
        name = get_name(element)
        if not name:
            raise ValueError(f"the XML entity {element.text} is not defined; write its character")
        if name == "cp":
            return _parse_code_point(element.get("hex", ""))
        # XLIFF 2 lets a translation repeat a code under a new id.
        if element.get("copyOf") or element.get("startRef") in self._copy_ids:
            self._copy_ids.add(element.get("id", ""))
            return self.render_text(element)
        if name in _CLOSING:
            return "</g>"
        if name in _OPENING:
            return f'<g id="{self._get_id(element)}">'
        if name in _STANDALONE:
            return f'<x id="{self._get_id(element)}"/>'
        if name in _PAIRED:
            return f'<g id="{self._get_id(element)}">{self.render_text(element)}</g>'
        # Annotations, such as <mrk>, need not be in both texts. Trados keeps deleted text in one.
        return "" if element.get("mtype") == "x-sdl-deleted" else self.render_text(element)

    def _get_id(self, element: Element) -> str:
        if code_id := element.get(self._id_name):
            return html.escape(code_id)
        native_code = "" if get_name(element) in _PAIRED else element.text
        content = native_code or element.get("type", "")
        return self._ids_by_content.setdefault(content, f"c{len(self._ids_by_content) + 1}")


def _parse_code_point(digits: str) -> str:
    try:
        code_point = int(digits, 16)
    except ValueError:
        code_point = -1
    if not 0 <= code_point <= sys.maxunicode or 0xD800 <= code_point <= 0xDFFF:
        raise ValueError(f"<cp hex={digits[:20]!r}> is not a Unicode character")
    return chr(code_point)
