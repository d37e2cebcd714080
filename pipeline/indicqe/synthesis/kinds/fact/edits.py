"""Replacements of character ranges on either side of a sentence pair."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from indicqe.segments import Side

SIDES: tuple[Side, Side] = ("src", "mt")
OTHER_SIDE: dict[Side, Side] = {"src": "mt", "mt": "src"}


class Edit(NamedTuple):
    """Replaces `start:end` of `side` by `text`. The new text is an error span if `is_marked`."""

    side: Side
    start: int
    end: int
    text: str
    is_marked: bool = True


class Token(NamedTuple):
    """A range of the unedited text of `side`."""

    side: Side
    start: int
    end: int
    text: str

    def replace_text(self, text: str) -> Edit:
        """Return the edit that replaces the token by `text`, keeping an initial capital."""
        if self.text[:1].isupper():
            text = text[:1].upper() + text[1:]
        return Edit(self.side, self.start, self.end, text)

    def mark_error(self) -> Edit:
        """Return the edit that makes the token an error span and leaves its text unchanged."""
        return Edit(*self)


def unmark_edits(edits: Iterable[Edit]) -> list[Edit]:
    return [edit._replace(is_marked=False) for edit in edits]


def apply_edits(
    texts: Mapping[Side, str], edits: Iterable[Edit]
) -> tuple[dict[Side, str], list[Token]] | None:
    """Return the edited `texts` and their marked ranges, or None if any `edits` overlap."""
    results, marked_tokens = dict.fromkeys(SIDES, ""), []
    offsets = dict.fromkeys(SIDES, 0)
    for side, start, end, text, is_marked in sorted(edits, key=lambda edit: edit[:3]):
        if start < offsets[side]:
            return None
        results[side] += texts[side][offsets[side] : start]
        if is_marked:
            new_start = len(results[side])
            marked_tokens.append(Token(side, new_start, new_start + len(text), text))
        results[side] += text
        offsets[side] = end
    return {side: results[side] + texts[side][offsets[side] :] for side in SIDES}, marked_tokens
