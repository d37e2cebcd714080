"""The comments of a YAML document by key path, so that they can move to another document.

ruamel.yaml attaches a comment to the preceding value, and loses it when that value is replaced.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node
from ruamel.yaml.tokens import ScalarToken

KeyPath = tuple[str, ...]


@dataclass(frozen=True)
class Comment:
    key_path: KeyPath  # empty for a comment after the last key
    text: str  # empty for a blank line
    is_inline: bool  # on the key's line, and not above it


def read_comments(document: str) -> list[Comment]:
    """Return the comments and blank lines of `document`, in order."""
    # A `#` in a scalar starts no comment.
    characters = list(document)
    for token in YAML(typ="safe", pure=True).scan(document):
        if isinstance(token, ScalarToken):
            for index in range(token.start_mark.index, token.end_mark.index):
                characters[index] = "\n" if document[index] == "\n" else "x"
    path_by_line: dict[int, KeyPath] = {}
    for key_path, line_index in find_key_lines(document).items():
        path_by_line.setdefault(line_index, key_path)

    comments: list[Comment] = []
    pending_texts: list[str] = []
    key_path = ()
    for line_index, line in enumerate("".join(characters).splitlines()):
        content, marker, text = line.rstrip().partition("#")
        if not content.strip():
            pending_texts.append(marker + text)
            continue
        key_path = path_by_line.get(line_index, key_path)
        comments += [Comment(key_path, pending, False) for pending in pending_texts]
        pending_texts.clear()
        if marker:
            comments.append(Comment(key_path, marker + text, True))
    return comments + [Comment((), pending, False) for pending in pending_texts]


def insert_comments(document: str, comments: Iterable[Comment]) -> str:
    """Return `document`, which has no comments, with `comments` at their keys.

    A comment whose key is absent goes to the nearest enclosing key. A line takes one inline
    comment, and further ones go above it.
    """
    lines = document.removesuffix("\n").split("\n")
    line_by_path = find_key_lines(document) | {(): len(lines)}
    lines.append("")
    texts_above: dict[int, list[str]] = defaultdict(list)
    inline_texts = {len(lines) - 1: ""}
    for comment in comments:
        key_path = comment.key_path
        while key_path not in line_by_path:
            key_path = key_path[:-1]
        line_index = line_by_path[key_path]
        if comment.is_inline and line_index not in inline_texts:
            inline_texts[line_index] = f"  {comment.text}"
        else:
            texts_above[line_index].append(comment.text)
    output_lines = []
    for line_index, line in enumerate(lines):
        indent = line.removesuffix(line.lstrip())
        output_lines += [text and indent + text for text in texts_above[line_index]]
        output_lines.append(line + inline_texts.get(line_index, ""))
    return "\n".join(output_lines)


def find_key_lines(document: str) -> dict[KeyPath, int]:
    """Return the zero-based line index of each mapping key in `document`, outer keys first."""

    def walk_node(node: Node, parent_path: KeyPath) -> Iterator[tuple[KeyPath, int]]:
        for key, value in node.value if isinstance(node, MappingNode) else ():
            yield (key_path := (*parent_path, key.value)), key.start_mark.line
            yield from walk_node(value, key_path)

    return dict(walk_node(YAML(typ="safe", pure=True).compose(document), ()))
