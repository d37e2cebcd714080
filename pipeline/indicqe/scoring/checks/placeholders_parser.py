"""Tokenize the placeholders, ICU message syntax and markup of a text in one pass."""

import html
import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "printf", "positional", "qt", "variable",
    "icu", "category", "exact",
    "open", "close", "void", "entity", "garbage", "malformed",
    "address", "domain",
]  # fmt: skip

_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "=1")
_TRANSLATABLE_ATTRIBUTES = frozenset(
    {"alt", "title", "placeholder", "label", "aria-label", "aria-description", "summary", "abbr"}
    | {"content", "value", "lang", "xml:lang", "dir"}
)
_NAME = r"[^\s<>{}=/\"',%$@]{1,60}+"
_ATTRIBUTE = rf"""({_NAME})\s*+=\s*+(\\?"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
_BOOLEAN_ATTRIBUTE = "disabled|checked|selected|required|readonly|hidden|controls|download|open"
_CONVERSION = r"[-+#0,]{0,3}(?:\d{1,3}|\*)?(?:\.(?:\d{1,2}|\*))?(?:hh|ll|[hlzq])?[A-Za-z@]"
_FIRST_CHARACTER = re.compile(r"[%{<$&\\\ufffd⁇]")
_TOKEN = re.compile(
    rf"""
    (?P<literal>%%|\\\\|\d%(?![\d(%@]|[sd]\b))  # "50%off" has no conversion
    | (?P<garbage><unk>|<UNK>|\[UNK\]|\ufffd++|⁇)
    | (?P<positional>%\d{{1,2}}\${_CONVERSION})
    | (?P<variable>
        %\(\s*+{_NAME.replace("@", "@()")}\s*+\){_CONVERSION}
        | %[A-Z_]{{3,40}}% | %\#@\w{{1,60}}@
        | (?<![A-Za-z0-9])\$(?![A-Z]{{1,3}}(?![A-Za-z_])|Rs)[A-Za-z_][A-Za-z0-9_]*+
        | \\[nt]
    )
    | (?P<printf>%(?!L\d){_CONVERSION})
    | (?P<qt>%L?\d{{1,2}}(?!\d))
    | (?P<icu>\{{\s*+(?P<argument>{_NAME})\s*+,\s*+(?P<keyword>plural|selectordinal|select)\s*+,
        (?:\s*+offset:\s*+\d++)?)
    | (?P<braces>
        \{{\{{\{{[^{{}}]{{1,200}}+\}}\}}\}} | \$?\{{\{{[^{{}}]{{1,200}}+\}}\}}
        | [$%]\{{[^{{}}]{{1,200}}+\}} | \{{%[^{{}}]{{1,200}}+\}}
        | \{{\s*+(?:[^\s{{}}]{{1,60}}+\s*+){{0,4}}+\}}
    )
    | (?P<tag><(?P<slash>/?)(?P<name>[^\W_][^\s<>{{}}=/"',%$@]{{0,60}}+)
        (?P<attributes>(?:\s++(?:{_ATTRIBUTE}|{_BOOLEAN_ATTRIBUTE}))*+)\s*+(?P<void>/?)>)
    | (?P<entity>&(?:[A-Za-z][A-Za-z0-9]{{1,30}}|\#[0-9]{{1,7}}|\#[xX][0-9A-Fa-f]{{1,6}});)
    | (?P<syntax>[\#}}])
    """,
    re.VERBOSE,
)
_ATTRIBUTE_PATTERN = re.compile(f"{_ATTRIBUTE}|({_BOOLEAN_ATTRIBUTE})")
_SELECTOR = re.compile(r"\s*+(?:([^\s{}]{1,60}+)\s*+\{|\})")


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    kind: Kind
    key: str
    """Equal for tokens that a program treats alike."""
    name: str = ""
    """The element name of a tag."""


@dataclass
class _Argument:
    """An ICU plural or select argument whose closing brace has not been read."""

    header: Token
    name: str
    is_plural: bool
    selector: str = ""


def parse_tokens(text: str) -> list[Token]:
    """Return the tokens of `text`. The text of ICU branches and of elements is not a token."""
    if not _FIRST_CHARACTER.search(text):
        return []
    tokens: list[Token] = []
    arguments: list[_Argument] = []
    position = 0
    while match := _TOKEN.search(text, position):
        start, position = match.span()
        compact = "".join(match[0].split())
        match match.lastgroup:
            case "icu":
                tokens.append(Token(start, position, "icu", compact))
                is_plural = match["keyword"] != "select"
                arguments.append(_Argument(tokens[-1], match["argument"], is_plural))
                position = _parse_selector(text, position, arguments, tokens)
            case "syntax" if arguments and match[0] == "}":
                position = _parse_selector(text, position, arguments, tokens)
            case "syntax" if arguments and arguments[-1].is_plural:
                # Only the `other` branch must show the count: the others may spell it out.
                kind: Kind = "variable" if arguments[-1].selector == "other" else "category"
                key = f"{{{arguments[-1].name}}}" if kind == "variable" else "#"
                tokens.append(Token(start, position, kind, key))
            case "tag":
                tokens.append(_parse_tag(match))
            case "entity":
                character = html.unescape(match[0])
                key = f"&#{ord(character)};" if len(character) == 1 else match[0]
                tokens.append(Token(start, position, "entity", key))
            case "braces" | "variable":
                tokens.append(Token(start, position, "variable", compact))
            case "garbage" | "positional" | "printf" | "qt" as group:
                tokens.append(Token(start, position, group, compact))
    return tokens + [_make_malformed_token(argument) for argument in arguments]


def _parse_selector(
    text: str, position: int, arguments: list[_Argument], tokens: list[Token]
) -> int:
    """Read the next selector of the last of `arguments`, or close it. Return the new position."""
    argument = arguments[-1]
    match = _SELECTOR.match(text, position)
    if match is None:
        tokens.append(_make_malformed_token(arguments.pop()))
        return position
    if match[1] is None:
        arguments.pop()
        return match.end()
    argument.selector = match[1]
    kind: Kind = "variable"
    if argument.is_plural and match[1] in _PLURAL_CATEGORIES:
        kind = "category"
    elif argument.is_plural and match[1].startswith("="):
        kind = "exact"
    tokens.append(Token(*match.span(1), kind, f"{argument.name} {match[1]}"))
    return match.end()


def _make_malformed_token(argument: _Argument) -> Token:
    return Token(argument.header.start, argument.header.end, "malformed", "malformed")


def _parse_tag(match: re.Match[str]) -> Token:
    name = match["name"].lower()
    attributes = []
    for attribute, value, boolean_attribute in _ATTRIBUTE_PATTERN.findall(match["attributes"]):
        attribute, value = (attribute or boolean_attribute).lower(), value.strip("\\\"'")
        if attribute in _TRANSLATABLE_ATTRIBUTES:
            value = " ".join(sorted(token.key for token in parse_tokens(value)))
        attributes.append(f" {attribute}={value}")
    kind: Kind = "close" if match["slash"] else "void" if match["void"] else "open"
    key = f"<{match['slash']}{name}{''.join(sorted(attributes))}>"
    return Token(*match.span(), kind, key, name)
