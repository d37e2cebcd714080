"""The metadata of a public corpus."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from indicqe.languages import LANGUAGES

UNSTATED_LICENCE = "none stated"


def expand_template(template: str, *values: str) -> tuple[str, ...]:
    """Return `template` with its `*` replaced by each of `values`."""
    return tuple(template.replace("*", value) for value in values)


@dataclass(frozen=True)
class Corpus:
    name: str
    languages: tuple[str, ...]
    """The target languages."""
    path_templates: tuple[str, ...]
    """Format strings for a language's paths under the data root; see `get_paths`."""
    reader: str
    """The module whose `read(corpus, root, lang)` yields a `loading.Row` per released row."""
    licence: str
    citation: str
    content: Literal["rated", "seed", "text", "machine"] = "seed"
    """Rated translations, for train, dev or test; or else the key of `data` that takes it."""
    model_written: bool = False
    """Text and labels come from a language model, so results on them measure no real quality."""
    exposes: tuple[str, ...] = ()
    """The public MT test sets whose sentences it contains."""
    templates_by_language: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """Replaces `path_templates` for the languages whose file names are irregular."""
    wrong_language_rows: tuple[str, ...] = ()
    """The rows, as FILE:ROW, that are in a related language, which no script check detects."""

    @property
    def rated(self) -> bool:
        return self.content == "rated"

    def get_paths(self, lang: str) -> list[str]:
        """Return the paths of the files for `lang`, relative to the data root."""
        language = LANGUAGES[lang]
        return [
            template.format(
                code=lang,
                iso3=language.iso3,
                script=language.script,
                Name=language.name,
                name=language.name.lower(),
            )
            for template in self.templates_by_language.get(lang, self.path_templates)
        ]

    @property
    def files(self) -> list[str]:
        """The distinct relative paths of all languages, sorted."""
        return sorted({path for lang in self.languages for path in self.get_paths(lang)})
