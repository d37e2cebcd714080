"""URLs, e-mail addresses, file paths and handles that a translation lost, changed or added."""

import re

from indicqe.scoring.checks.findings import CheckContext, Finding, Flag
from indicqe.scoring.checks.placeholders import find_placeholders, make_mismatch_findings
from indicqe.scoring.checks.placeholders_parser import Kind, Token
from indicqe.scoring.checks.word_forms import INDIC_LETTERS

_DOMAINS = "com|org|net|gov|edu|info|io|in|co|uk|pk|bd|np|lk|app|dev|ai|biz"
_EXTENSIONS = (
    "pdf|docx?|xlsx?|pptx?|txt|csv|json|xml|ya?ml|html?|zip|exe|apk|png|jpe?g|ini|cfg|conf|log|py"
)
_HOST = r"(?:[a-z0-9-]{1,63}+\.){1,8}"
# Letters of other scripts continue a URL only at the start of a component. Elsewhere they are a
# case suffix.
_URL_TAIL = r"""(?:[!#-&(-;=?-\[\]_a-z~]|(?<=[/=#_])[\u0621-\u06d3\u0900-\u0963\u0966-\u0dff]++)"""
_REQUIRED_TEXT = re.compile(r"[@\\]|\.[A-Za-z]{2}|/[A-Za-z/]")
_ADDRESS = re.compile(
    rf"""
    (?<![a-z0-9_@/\\])(?:
        (?:[a-z]{{2,10}}://|www\.(?=\w)){_URL_TAIL}++
        | [a-z0-9][a-z0-9._%+-]{{0,63}}+@[a-z0-9-]{{1,63}}+(?:\.[a-z0-9-]{{1,63}}+){{1,8}}
        | (?P<domain>{_HOST}(?-i:{_DOMAINS})(?![a-z0-9])(?P<path>/{_URL_TAIL}*+)?)
        | (?<!%)@[a-z_][a-z0-9_]{{1,30}}+
        | (?:[a-z]:|\\)(?:\\[a-z0-9_.$~-]++)++
        | (?<![^\s("'“‘`:])(?:~|\.\.?|/[a-z_.][a-z0-9_.-]*+)(?:/[a-z0-9_.-]++)++
        | (?:[a-z0-9_-]{{1,63}}+[./]){{1,8}}(?<=\.)(?-i:{_EXTENSIONS})(?![a-z0-9])
    )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_AUTHORITY = re.compile(r"(?:\w+://)?[^/?#]*")
_NON_ASCII_SUFFIX = re.compile(r"(?<=[\x00-\x7f])[^\x00-\x7f]++$")
# "Weather.com" is also a name, which a translation may write as "वेदर डॉट कॉम".
_SPELLED_DOMAIN = re.compile(
    rf"[{INDIC_LETTERS}]\.[{INDIC_LETTERS}]{{2}}|डॉट|डट|ডট|ડોટ|ડૉટ|ਡਾਟ|ਡੌਟ|ଡଟ|டாட்|డాట్|ಡಾಟ್|ഡോട്ട്|ڈاٹ"
)


def find_addresses(text: str) -> list[Token]:
    """Return the addresses in `text`, without trailing punctuation."""
    if not _REQUIRED_TEXT.search(text):
        return []
    addresses = []
    for match in _ADDRESS.finditer(text):
        address = match[0].rstrip(".,;:!?*-]" + ")" * ("(" not in match[0]))
        if address.count(")") > address.count("("):
            address = address.removesuffix(")")
        key = _AUTHORITY.sub(lambda authority: authority[0].lower(), address, count=1).rstrip("/")
        kind: Kind = "domain" if match["domain"] and not match["path"] else "address"
        addresses.append(Token(match.start(), match.start() + len(address), kind, key))
    return addresses


def _mask_tokens(text: str, tokens: list[Token]) -> str:
    """Return `text` with each character of `tokens` replaced by U+FFFC, which keeps offsets."""
    parts, position = [], 0
    for start, end in sorted((token.start, token.end) for token in tokens):
        if end > position:
            parts += [text[position:start], "\ufffc" * (end - max(start, position))]
            position = end
    return "".join(parts) + text[position:]


def mask_placeholders_and_addresses(src: str, mt: str) -> tuple[str, str]:
    """Return `src` and `mt` with only their prose, at the same offsets."""
    masked_src, masked_mt = (
        _mask_tokens(text, tokens + find_addresses(text))
        for text, tokens in zip((src, mt), find_placeholders(src, mt), strict=True)
    )
    return masked_src, masked_mt


def check_addresses(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Return a finding for each address that is in only one of `src` and `mt`."""
    src_addresses, mt_addresses = find_addresses(src), find_addresses(mt)
    if not src_addresses and not mt_addresses:
        return []
    missing = _subtract_addresses(src_addresses, mt_addresses)
    added = _subtract_addresses(mt_addresses, src_addresses)
    if not added and _SPELLED_DOMAIN.search(mt):
        missing = [address for address in missing if address.kind != "domain"]
    if not missing and _SPELLED_DOMAIN.search(src):
        added = [address for address in added if address.kind != "domain"]
    return make_mismatch_findings(Flag.WRONG_ADDRESS, src, mt, missing, added)


def _subtract_addresses(addresses: list[Token], other_addresses: list[Token]) -> list[Token]:
    """Return the `addresses` that are not in `other_addresses`, with or without a case suffix."""
    keys = {address.key for address in other_addresses}
    stems = set(map(_strip_suffix, keys))
    return [
        address
        for address in addresses
        if address.key not in keys
        and address.key not in stems
        and _strip_suffix(address.key) not in keys
    ]


def _strip_suffix(key: str) -> str:
    return _NON_ASCII_SUFFIX.sub("", key).rstrip("/")
