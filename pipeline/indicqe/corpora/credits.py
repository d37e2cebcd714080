"""The citations and licences of the public corpora, for model cards."""

from collections.abc import Iterable

from indicqe.corpora.public import CORPORA
from indicqe.serialization.credits import Credit


def get_credits(names: Iterable[str] = CORPORA) -> dict[str, Credit]:
    """Return the credit of each public corpus in `names`; other names are skipped."""
    return {
        name: Credit.model_validate(CORPORA[name], from_attributes=True)
        for name in sorted(set(names) & CORPORA.keys())
    }
