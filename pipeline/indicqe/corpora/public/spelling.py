"""Repair characters that public corpora encode with a look-alike code point."""

# Assamese has no র: in a conjunct it renders like ৰ, so typists mix them. ৷ is a currency numerator
# that renders like the danda.
_REPLACEMENTS = {"as": {"র": "ৰ", "৷": "।"}}


def repair_spelling(text: str, lang: str) -> str:
    """Return `text`, which is in the language `lang`, with the standard code points."""
    for old, new in _REPLACEMENTS.get(lang, {}).items():
        text = text.replace(old, new)
    return text
