"""Stream the elements of an untrusted XML file."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from indicqe.corpora.readers.lines import open_binary
from indicqe.utils.errors import IndicQEError

MAX_UNIT_ELEMENTS = 500_000
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
Element = Any
"""An lxml element. lxml has no type annotations."""


def get_name(element: Element) -> str:
    """Return the tag of `element` without its namespace, or "" for an entity reference."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def join_notes(notes: Iterator[Element]) -> str:
    """Return the text of the elements `notes`, one per line."""
    return "\n".join("".join(note.itertext()).strip() for note in notes)


def iter_elements(path: Path, root_name: str, names: Collection[str]) -> Iterator[Element]:
    """Yield each element of `path` that has one of `names`, and then free it and all before it.

    No DTD is loaded and no entity is expanded.

    Raises:
        IndicQEError: If the XML is malformed, declares an entity, or its root is not `root_name`.
    """
    with open_binary(path) as file:
        events = etree.iterparse(
            file,
            resolve_entities=False,
            load_dtd=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        element_count = 0
        try:
            for index, (_, element) in enumerate(events):
                if not index:
                    _validate_document(path, element.getroottree(), root_name)
                element_count += 1
                if get_name(element) in names:
                    yield element
                    _free_element(element)
                    element_count = 0
                elif element_count > MAX_UNIT_ELEMENTS:
                    raise IndicQEError(
                        f"{path}, line {element.sourceline}: over the limit of "
                        f"{MAX_UNIT_ELEMENTS:,} XML elements in or between units"
                    )
        except etree.XMLSyntaxError as error:
            raise IndicQEError(f"{path}: not readable as XML: {error.msg}") from None


def _validate_document(path: Path, tree: Any, root_name: str) -> None:
    dtd = tree.docinfo.internalDTD
    if dtd is not None and (entities := dtd.entities()):
        raise IndicQEError(
            f"{path}: it declares the XML entity {entities[0].name!r}, and entities are not "
            "expanded; replace each with its text"
        )
    if (name := get_name(tree.getroot())) != root_name:
        raise IndicQEError(f"{path}: the root element is <{name}>; expected <{root_name}>")


def _free_element(element: Element) -> None:
    element.clear(keep_tail=True)
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent
