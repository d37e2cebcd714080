"""The report stage, on the evaluation of generated rows and scores."""

import json
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
import regex
from held_out_rows import make_held_out_rows, make_held_out_scores
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML
from scipy.stats import kendalltau

from indicqe.evaluation import published
from indicqe.evaluation.baselines import Baseline, write_baselines
from indicqe.reporting.report.outliers import highlight_spans
from indicqe.scoring.predictions import read_predictions, write_predictions
from indicqe.segments import make_span, make_table, write_table

ROOT = Path(__file__).parents[2]
MARKUP = '<script>alert("x")</script> <b>&amp; {{ 7 * 7 }}'
TEXTS = {"hi": "यह किताब अच्छी है", "ta": "இது நல்ல புத்தகம்"}
PHASES = [("synthetic", 0.5), ("synthetic", 1), ("human", 1), ("human", 2)]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


class ReportRun(NamedTuple):
    directory: Path
    page: Page


def make_rated_rows(origin, source_count):
    rng, rows = np.random.default_rng(0), []
    for index in range(4 * source_count):
        lang = list(TEXTS)[index % 2]
        mt = f"{TEXTS[lang]} {MARKUP} {index}"
        error = make_span(mt, 0, 2, "mt", ("grammar", "omission")[index // 2 % 2], "high")
        texts = {"src": f"Source {index // 4} {MARKUP}", "mt": mt, "spans": [error]}
        rows.append(
            {"id": f"r{index}", "lang": lang, "src_lang": "en", "da": rng.random(), **texts}
        )
    return make_table(rows).assign(origin=origin)


def run_report_stage(
    directory,
    noise_by_model,
    origin="mine",
    source_count=60,
    synthetic=True,
    dev=None,
    held_out=(),
    **settings,
):
    """Run `evaluate` and `report` on human scores plus noise. None gives constant scores.

    `held_out` has the languages with challenge pairs, which every model separates.
    """
    params = YAML(typ="safe").load(ROOT / "params.yaml")
    YAML().dump(params | settings, directory / "params.yaml")
    test, rng = make_rated_rows(origin, source_count), np.random.default_rng(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(directory)
        patch.syspath_prepend(ROOT)
        from stages import evaluate, paths, report

        for use in ("train", "test"):
            write_table(test, paths.get_prepared_path(use))
        write_table(test if synthetic else make_table(), paths.SYNTHETIC)
        challenge = make_held_out_rows(held_out)
        write_table(challenge, paths.CHALLENGE)
        ids = pd.concat([test["id"], challenge["id"]], ignore_index=True)
        baselines = {
            "chrF++": Baseline(np.full(len(ids), np.nan), True, "chrF"),
            "source-length": Baseline(rng.random(len(ids)), False, "length"),
        }
        write_baselines(ids, baselines, paths.SIMPLE_BASELINES)
        for name, noise in noise_by_model.items():
            scores = 0.5 if noise is None else test["da"] + rng.normal(0, noise, len(test))
            tau = None if noise is None else 1 / (1 + noise)
            dev_taus = (dev or {}).get(name, {} if tau is None else {"mqm en-hi": tau})
            scores = np.r_[np.broadcast_to(scores, len(test)), make_held_out_scores(challenge, 2)]
            rows = ids.to_frame().assign(score=scores, raw=scores, spans=None, words=None)
            validations = [
                {"member": "all", "phase": phase, "epoch": epoch, "loss": 1, "dev_kendall": tau}
                for phase, epoch in PHASES
            ]
            metadata = {"signature": MARKUP, "dev_by_language": dev_taus}
            metadata["needs_reference"] = False
            rows["flags"] = [[]] * len(rows)
            if name.endswith("+ref"):
                name = name.removesuffix("+ref")
                stored = read_predictions(name, paths.PREDICTIONS)
                rows = pd.concat([stored.rows, rows.assign(with_reference=True)])
                metadata = stored.metadata | {"dev_with_reference": dev_taus}
            write_predictions(name, rows, metadata | {"checks": validations}, paths.PREDICTIONS)
        evaluate.main()
        counts = dict.fromkeys(("read", "repaired", "normalised", "kept"), len(test))
        audit = {"rows": [{"corpus": origin, "use": "test", "set_aside": {}, **counts}]}
        Path("metrics/audit.json").write_text(json.dumps(audit | {"overlap": [], "shortcuts": []}))
        distribution_fit = {"rows": len(test) * synthetic, "classifier": None}
        Path("metrics/realism.json").write_text(json.dumps(distribution_fit))
        report.main()
    return Page((directory / "metrics/report.html").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def report_run(tmp_path_factory):
    directory = tmp_path_factory.mktemp("run")
    noise_by_model = {
        "monotq-human_only": 1.5,
        "monotq-joint": 0.2,
        "comet-human_only": 0.19,
        "comet-joint": None,
    }
    settings = {"models": ["monotq", "comet"], "regimes": ["human_only", "joint"]}
    # A dev set that the other models cannot read must not count against this one.
    dev = {"monotq-joint": {"mqm en-hi": 0.99, "no-references en-hi": 0.0}}
    return ReportRun(directory, run_report_stage(directory, noise_by_model, dev=dev, **settings))


def test_unrated_language_and_optional_reference_appear_in_all_outputs(tmp_path, capsys):
    noise_by_model = {"comet-human_only": 2, "comet-joint": 1}
    noise_by_model |= {"comet-human_only+ref": 1.5, "comet-joint+ref": 0.1}
    settings = {"models": ["comet"], "regimes": ["human_only", "joint"]}
    text = run_report_stage(
        tmp_path, noise_by_model, source_count=20, held_out=["or"], **settings
    ).text
    assert "The best model on the dev set is comet-joint+ref." in text
    assert "helped comet-joint+ref (+" in text
    assert "These figures of comet-joint need no ratings." in text
    assert "Its AUC on wrong facts is 1.000 [0.839, 1.000]." in text
    assert "There is no held-out text for Assamese" in text
    assert "| Odia | 1.000 [0.839, 1.000] |" in (tmp_path / "metrics/tables.md").read_text("utf-8")
    assert "Held-out challenge pairs, comet-joint" in capsys.readouterr().out
    headline = json.loads((tmp_path / "metrics/headline.json").read_bytes())
    assert [headline[name] for name in ("language_wins", "fact_auc", "no_high_span")] == [
        1,
        1,
        None,
    ]
    assert headline["fact_charge"] == pytest.approx(2, abs=0.2)
    systems = {"comet-human_only", "comet-joint", "source-length"}
    assert set(pd.read_csv(tmp_path / "metrics/held-out.csv")["system"]) == systems
    outcomes = pd.read_parquet(tmp_path / "artifacts/held-out-outcomes.parquet")
    assert outcomes["system"].value_counts().to_dict() == dict.fromkeys(systems, 80)
    assert set(pd.read_csv(tmp_path / "metrics/results.csv")["testset"]) == {"mine"}


def test_findings_use_dev_selection_and_paired_tests(report_run):
    text = report_run.page.text
    assert "The best model on the dev set is monotq-joint." in text
    assert "It is better than monotq-human_only. It cannot be told from comet-human_only." in text
    assert "It is better than the strongest simple baseline, source-length" in text
    assert "It helped monotq-joint (+" in text and "harmed" not in text
    assert "The result is undefined for comet-joint" in text
    assert "embedded sample" not in text


def test_leaderboard_matches_results_csv(report_run):
    results = pd.read_csv(report_run.directory / "metrics/results.csv")
    row = results.query("system == 'monotq-human_only' and lang == 'mean'").iloc[0]
    expected_cell = f"{row.value:.3f} [{row.low:.3f}, {row.high:.3f}]".replace("-", "−")
    tables = (report_run.directory / "metrics/tables.md").read_text(encoding="utf-8")
    assert f"| monotq-human_only | {expected_cell} | worse |" in tables
    assert "Undefined for comet-joint: the system's scores are all the same." in tables
    assert "Undefined for chrF++: rows have no reference" in tables
    assert not re.search(
        r"\bnan\b", report_run.page.text + str(report_run.page.tags), re.IGNORECASE
    )


def test_quality_slices_are_terciles_within_each_language(report_run):
    scores = pd.read_parquet(report_run.directory / "artifacts/scores.parquet")
    lowest_terciles = [rows.nsmallest(len(rows) // 3, "da") for _, rows in scores.groupby("lang")]
    expected = np.mean(
        [kendalltau(rows["da"], rows["score:monotq-joint"]).statistic for rows in lowest_terciles]
    )
    curve = pd.read_csv(report_run.directory / "metrics/plots/quality.csv").set_index(
        ["system", "third"]
    )
    assert curve.loc[("monotq-joint", 1), "value"] == pytest.approx(expected, abs=1e-4)
    assert "grammar (120\xa0rows)" in report_run.page.text


def test_learning_curve_epochs_accumulate_across_phases(report_run):
    curves = pd.read_csv(report_run.directory / "metrics/plots/learning.csv")
    assert list(curves.query("system == 'monotq-joint'")["epoch"]) == [0.5, 1, 2, 3]


def test_sentences_are_escaped_language_tagged_and_only_in_html(report_run):
    directory, page = report_run
    assert f"{TEXTS['hi']} {MARKUP}" in page.text
    assert not {"script", "b"} & {tag for tag, _ in page.tags}
    assert {"en", "hi", "ta"} == {
        attributes["lang"] for _, attributes in page.tags if "lang" in attributes
    }
    assert "<mark>यह</mark>" in (directory / "metrics/report.html").read_text(encoding="utf-8")
    for path in [*directory.glob("metrics/tables.*"), *directory.glob("metrics/plots/*")]:
        assert not regex.search(r"\p{Devanagari}|\p{Tamil}", path.read_text(encoding="utf-8"))


def test_report_references_no_external_resource(report_run):
    links = [
        value
        for _, attributes in report_run.page.tags
        for name, value in attributes.items()
        if name.endswith(("href", "src"))
    ]
    assert links and all(link.startswith(("#", "data:")) for link in links)
    assert not re.search(r"@import|url\((?!#)", report_run.page.text)


def test_report_stage_is_deterministic_and_does_not_import_torch(report_run):
    outputs = [path for path in (report_run.directory / "metrics").rglob("*") if path.is_file()]
    before = [path.read_bytes() for path in outputs]
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from stages.report import main; "
    script += "main(); assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], cwd=report_run.directory, check=True)
    assert [path.read_bytes() for path in outputs] == before


def test_findings_compare_critical_errors_and_published_results_with_interval(
    report_run, monkeypatch, tmp_path
):
    monkeypatch.chdir(shutil.copytree(report_run.directory, tmp_path / "copy"))
    monkeypatch.syspath_prepend(ROOT)
    from stages import report

    with Path("metrics/results.csv").open("a") as results:
        results.write(
            "monotq-joint,challenge,mean,omission,challenge_accuracy,0.9,0.8,0.95,60,\n"
            "monotq-joint,challenge,mean,number,challenge_accuracy,0.6,0.47,0.7,60,\n"
            "monotq-joint,mine,mean,hallucination,hallucination_auc,0.75,0.7,0.8,90,\n"
        )
    paper = published._PublishedTable(
        *("mine", "da", "kendall", ("hi", "ta"), "A paper", ""),
        systems={"With": (True, [0.999]), "Without": (False, [0.1])},
    )
    monkeypatch.setattr(published, "_TABLES", [paper])
    report.main()
    text = Page(Path("metrics/report.html").read_text(encoding="utf-8")).text
    assert "beats chance for omission. It is not shown to beat chance on made-up number" in text
    assert "its AUC is 0.750 [0.700, 0.800]" in text
    assert "reference-free Kendall τ on mine is 0.100 (Without, A paper), below" in text
    assert "| With | 0.999 | needed | A paper |" in text and "Errors caught on challenge" in text


@pytest.mark.parametrize(
    ("noise", "finding"),
    [(0.1, "too few sources for intervals"), (None, "scores are all the same")],
)
def test_small_sample_run_reports_no_significant_difference(tmp_path, noise, finding):
    settings = {"models": ["comet"], "regimes": ["joint"], "synth_scale": "0x"}
    page = run_report_stage(tmp_path, {"comet-joint": noise}, "sample-test", 4, False, **settings)
    assert "This run is on the embedded sample" in page.text
    assert finding in page.text[: page.text.index("Kendall τ is 1")]
    assert "better than" not in page.text and "no synthetic rows" in page.text
    assert "model-labelled" in (tmp_path / "metrics/tables.tex").read_text(encoding="utf-8")


SPAN_RANGES = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)).map(sorted), max_size=3)


@given(st.text("किक्षு a<", max_size=30), SPAN_RANGES, SPAN_RANGES)
def test_highlight_spans_covers_spans_with_whole_graphemes(text, gold_ranges, predicted_ranges):
    range_lists = (gold_ranges, predicted_ranges)
    spans = [
        [make_span(text, *bounds, "mt", "other", "low") for bounds in ranges]
        for ranges in range_lists
    ]
    graphemes = [
        (grapheme, run.in_gold_span, run.in_predicted_span)
        for run in highlight_spans(text, "mt", *spans)
        for grapheme in regex.findall(r"\X", run.text)
    ]
    assert [grapheme for grapheme, *_ in graphemes] == regex.findall(r"\X", text)
    start = 0
    for grapheme, *highlights in graphemes:
        offsets = set(range(start, start := start + len(grapheme)))
        assert highlights == [
            any(offsets & set(range(*bounds)) for bounds in ranges) for ranges in range_lists
        ]
    assert not any(
        run.in_gold_span or run.in_predicted_span for run in highlight_spans(text, "src", *spans)
    )
