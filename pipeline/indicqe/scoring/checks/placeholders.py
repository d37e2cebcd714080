"""Placeholders and markup that a translation lost, changed or added."""

import html
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_finding
from indicqe.scoring.checks.placeholders_parser import Token, parse_tokens

_SEVERITY = "very_high"
_ARABIC_LETTER = regex.compile(r"\p{Script=Arabic}")
_UNESCAPED_AMPERSAND = regex.compile(r"&(?!#?\w+;)")
# A translation may need a different number of these characters, or a word for the ampersand.
_PUNCTUATION = frozenset("&\"'‘’“”«»–—…\u200c\u200d\u200e\u200f")


def find_placeholders(src: str, mt: str) -> tuple[list[Token], list[Token]]:
    """Return the placeholders and markup of `src` and of `mt`."""
    src_tokens, mt_tokens = parse_tokens(src), parse_tokens(mt)
    # Right-to-left text is often typed with the percent sign first, as in "%50".
    if src_tokens and _ARABIC_LETTER.search(src):
        mt_keys = {token.key for token in mt_tokens}
        src_tokens = [
            token
            for token in src_tokens
            if token.kind != "qt" or token.key in mt_keys or f"{token.key[1:]}%" not in mt
        ]
    if not any(token.kind == "qt" for token in src_tokens) and _ARABIC_LETTER.search(mt):
        mt_tokens = [token for token in mt_tokens if token.kind != "qt"]
    return src_tokens, mt_tokens


def check_placeholders(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Return a finding for each placeholder that `src` and `mt` do not share, or is malformed."""
    src_tokens, mt_tokens = find_placeholders(src, mt)
    if not src_tokens and not mt_tokens:
        return []
    if any(token.kind == "positional" for token in src_tokens + mt_tokens):
        src_tokens, mt_tokens = _number_arguments(src_tokens), _number_arguments(mt_tokens)
    # Languages differ in their number of plural branches, and so in how often a token occurs.
    ignore_counts = any(token.kind == "icu" for token in src_tokens)
    has_markup = any(token.kind in ("entity", "open", "close", "void") for token in src_tokens)
    is_ampersand_broken = bool(
        _UNESCAPED_AMPERSAND.search(mt) and not _UNESCAPED_AMPERSAND.search(src)
    )
    missing = [
        token
        for token in _subtract_tokens(src_tokens, mt_tokens, ignore_counts)
        if token.kind not in ("garbage", "malformed", "category")
        and (not _is_punctuation(token) or is_ampersand_broken)
    ]
    added = [
        token
        for token in _subtract_tokens(mt_tokens, src_tokens, ignore_counts)
        if token.kind not in ("category", "exact") and not (has_markup and _is_punctuation(token))
    ]
    if not missing and not added and _find_misnested_tag(src_tokens) is None:
        added = list(filter(None, [_find_misnested_tag(mt_tokens)]))
    garbage = [token for token in added if token.kind == "garbage"]
    added = [token for token in added if token.kind != "garbage"]
    return make_mismatch_findings(Flag.WRONG_PLACEHOLDER, src, mt, missing, added) + [
        make_finding(Flag.UNKNOWN_TOKEN, mt, token.start, token.end, "mt", "encoding", _SEVERITY)
        for token in garbage
    ]


def make_mismatch_findings(
    flag: Flag, src: str, mt: str, missing: Sequence[Token], added: Sequence[Token]
) -> list[Finding]:
    """Return one finding per error, taking an `added` token to replace a `missing` one."""
    error_types = ["mistranslation"] * len(missing) + ["addition"] * len(added)
    return [
        make_finding(flag, mt, token.start, token.end, "mt", error_type, _SEVERITY)
        for token, error_type in zip(added, error_types, strict=False)
    ] + [
        make_finding(flag, src, token.start, token.end, "src", "omission", _SEVERITY)
        for token in missing[len(added) :]
    ]


def _is_punctuation(token: Token) -> bool:
    return token.kind == "entity" and html.unescape(token.key) in _PUNCTUATION


def _number_arguments(tokens: list[Token]) -> list[Token]:
    """Return `tokens` with "%s %d" keyed as "%1$s %2$d", which a translation may reorder."""
    positions = iter(range(1, len(tokens) + 1))
    return [
        replace(token, key=f"%{next(positions)}${token.key[1:]}")
        if token.kind == "printf"
        else token
        for token in tokens
    ]


def _subtract_tokens(
    tokens: list[Token], other_tokens: list[Token], ignore_counts: bool
) -> Iterator[Token]:
    """Yield the `tokens` that have no counterpart in `other_tokens`."""
    counts = Counter(token.key for token in other_tokens)
    for token in tokens:
        if not counts[token.key]:
            yield token
        elif not ignore_counts:
            counts[token.key] -= 1


def _find_misnested_tag(tokens: list[Token]) -> Token | None:
    """Return the first closing tag of `tokens` that does not close the innermost open element."""
    closed_names = {token.name for token in tokens if token.kind == "close"}
    open_names: list[str] = []
    for token in tokens:
        if token.kind == "open" and token.name in closed_names:
            open_names.append(token.name)
        elif token.kind == "close" and (not open_names or open_names.pop() != token.name):
            return token
    return None
