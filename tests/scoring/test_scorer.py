"""The scorer's handling of scripts and languages that its model does not know."""

import io

import pandas as pd
import pytest
from rich.console import Console
from toy import train_toy

from indicqe.scoring.scorer import Scorer
from indicqe.scoring.terminal import show_rows
from indicqe.segments import make_span

OL_CHIKI = "ᱫᱟᱜ ᱨᱮᱭᱟᱲ ᱜᱮᱭᱟ"


@pytest.fixture(scope="module")
def scorer(tiny_model):
    return Scorer(train_toy(tiny_model()), None, allows_unlearned=True)


def test_row_in_unreadable_script_has_no_score(scorer):
    rows = pd.DataFrame(
        {"mt": [OL_CHIKI, "दाग रेयाड़ गेया", "पानी ठंडा है"], "script": ["", "", "Olck"]}
    )
    rows = rows.assign(lang="sat", src_lang="en", src="The water is cold.", ref="कमल")
    results = scorer.score(rows)
    assert results["flags"].tolist() == [["unreadable_script"], [], ["wrong_script"]]
    assert results["score"].isna().tolist() == [True, False, False]
    assert scorer.score_raw(rows)["score"].notna().all()


@pytest.mark.parametrize(
    ("language_pair", "expected"),
    [
        (("en", "sat", "Olck"), ["cannot read Santali in the Ol Chiki script"]),
        (("en", "sat", "Deva"), ["never saw Santali", "no guard"]),
        (("en", "hi"), ["no guard"]),
        (("mr", "hi"), ["does not record whether any were from Marathi", "no guard"]),
        (("hi", "en"), ["never saw English translations", "no guard"]),
    ],
)
def test_notes_apply_to_the_languages_and_script(scorer, language_pair, expected):
    notes = [note for note in scorer.get_notes([language_pair]) if "calibration" not in note]
    assert all(part in note for part, note in zip(expected, notes, strict=True))


def test_terminal_underlines_each_span_on_its_own_side():
    console = Console(
        file=io.StringIO(), force_terminal=True, color_system="standard", no_color=False
    )
    rows = pd.DataFrame([{"src": "cold water", "mt": "पानी", "system": ""}])
    spans = [make_span("cold water", 0, 4, "src", "omission", "high")]
    show_rows(console, rows, pd.DataFrame([{"score": 0.5, "flags": [], "spans": spans}]))
    source_line, mt_line = console.file.getvalue().splitlines()
    assert "4;31mcold\x1b[0m" in source_line
    assert "31m" not in mt_line
