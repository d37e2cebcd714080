"""A source or a translation without content."""

import regex

from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_failure

_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")


def check_empty(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Find a blank `src`, or an `mt` that is blank or has only punctuation."""
    if not src:
        return [make_failure(Flag.NO_SOURCE, mt, "mt", "addition")] if mt else []
    if not mt or (not _ALPHANUMERIC.search(mt) and _ALPHANUMERIC.search(src)):
        return [make_failure(Flag.EMPTY, src, "src", "omission")]
    return []
