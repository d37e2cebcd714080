"""The stored configuration of the filter that flags a translation as unrelated to its source."""

from pydantic import BaseModel


class Thresholds(BaseModel, extra="forbid"):
    """A pair is unrelated if it is below both thresholds."""

    word_match: float
    similarity: float


class RelatednessConfig(BaseModel, extra="forbid"):
    encoder: str
    revision: str
    languages: dict[str, Thresholds] = {}
    """The languages for which the encoder separates English translation pairs from others."""
    final_norm: bool = True
    """Whether the thresholds were fitted on the output of the encoder's final norm."""
    keep_marks: bool = True
    """Whether the thresholds were fitted with the tokenizer corrected to keep Indic marks."""

    def get_thresholds(self, src_lang: str, lang: str) -> Thresholds | None:
        """Return the thresholds from `src_lang` to `lang`, or None if either is not covered.

        Between two Indic languages, the one with the lower `similarity` applies.
        """
        codes = {src_lang, lang} - {"en"}
        if not codes or not codes <= self.languages.keys():
            return None
        candidates = (self.languages[code] for code in sorted(codes))
        return min(candidates, key=lambda thresholds: thresholds.similarity)
