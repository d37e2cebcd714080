"""The check for a related language in the same script. The sentences are model-written."""

import pytest

from indicqe.scoring.checks.findings import CheckContext
from indicqe.scoring.checks.language import check_language

SOURCE = "The river is very deep and cold."
TRANSLATIONS = {
    "hi": "नदी बहुत गहरी और ठंडी है।",
    "mai": "नदी बहुत गहींर आ ठंढा अछि।",
    "mr": "नदी खूप खोल आणि थंड आहे.",
    "ne": "नदी धेरै गहिरो र चिसो छ।",
    "as": "নদীখন বৰ গভীৰ আৰু ঠাণ্ডা।",
    "bn": "নদীটি খুব গভীর এবং ঠান্ডা।",
}


@pytest.mark.parametrize("group", [("hi", "mai", "mr", "ne"), ("as", "bn")])
def test_only_the_requested_language_passes(group):
    for lang in group:
        passing = [
            other
            for other in group
            if not check_language(SOURCE, TRANSLATIONS[other], CheckContext(lang))
        ]
        assert passing == [lang]


@pytest.mark.parametrize(
    ("lang", "src", "mt"),
    [
        ("mr", "I like Dil Chahta Hai.", "मला दिल चाहता है आवडतो."),
        ("mr", "He said: सब ठीक है", "तो बोलला: सब ठीक है"),
        ("as", SOURCE, "নদীখন বর গভীর আরু ঠাণ্ডা।"),
        ("mai", "Government of India", "भारत सरकार"),
    ],
)
def test_titles_quotations_spelling_and_shared_words_pass(lang, src, mt):
    assert check_language(src, mt, CheckContext(lang)) == []
