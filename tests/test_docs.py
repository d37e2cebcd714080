"""The docs' commands, extracted from their code blocks so that the docs match the code."""

import json
import os
import re
import shlex
import shutil
from contextlib import suppress
from importlib import import_module
from itertools import pairwise, takewhile
from pathlib import Path

import pandas as pd
import pytest
import typer
from comet_peer import COMET_PYTHON
from dvc.cli import parse_args as parse_dvc
from dvc.utils.cli_parse import to_path_overrides
from dvc.utils.hydra import apply_overrides, get_hydra_sweeps
from dvc_project import ROOT, parse_executed_stages, run_command, use_tiny_models
from markdown_it import MarkdownIt
from ruamel.yaml import YAML
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.scoring.scorer import Scorer
from indicqe.segments import read_table, write_jsonl
from indicqe.serialization.config import read_config

pytestmark = pytest.mark.filterwarnings("ignore:Unrelated translations", "ignore:_NoneStep")

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(app).commands
# A block with one of these needs real data, large models or many runs, and is only validated.
EXPENSIVE_BLOCK = re.compile(r"preset=(cpu|best|study|gpu)|make best|--queue|checkpoint:")
OUTPUT_OPTIONS = ("-o", "--accepted", "--rejected", "--summary", "--plot")

# Model-written.
ODIA = {
    "Farmers are waiting for the first rain.": "ଚାଷୀମାନେ ପ୍ରଥମ ବର୍ଷାକୁ ଅପେକ୍ଷା କରିଛନ୍ତି।",
    "The school will remain closed on Monday.": "ସୋମବାର ଦିନ ବିଦ୍ୟାଳୟ ବନ୍ଦ ରହିବ।",
    "Please wash your hands before eating.": "ଦୟାକରି ଖାଇବା ପୂର୍ବରୁ ହାତ ଧୁଅନ୍ତୁ।",
    "We bought rice, lentils and vegetables.": "ଆମେ ଚାଉଳ, ଡାଲି ଓ ପରିବା କିଣିଲୁ।",
    "The police have arrested three people.": "ପୋଲିସ ତିନି ଜଣଙ୍କୁ ଗିରଫ କରିଛି।",
    "Many birds come to the lake in winter.": "ଶୀତ ଦିନେ ହ୍ରଦକୁ ଅନେକ ପକ୍ଷୀ ଆସନ୍ତି।",
}


def iter_tokens(page):
    """Yield the block tokens of `page`, each followed by its inline tokens, such as links."""
    for block in MarkdownIt("gfm-like", {"linkify": False}).parse(page.read_text("utf-8")):
        yield from (block, *(block.children or ()))


def parse_commands(script):
    lines = script.replace("\\\n", " ").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def change_params(text):
    yaml, path = YAML(), Path("params.yaml")
    yaml.preserve_quotes = True
    params = yaml.load(path)
    params.update(yaml.load(text))
    yaml.dump(params, path)


def run_page_commands(name, tiny_model=None, files=None):
    """Run the page `name` in the working directory, and return each subprocess command's output.

    A new project gets `tiny_model` and `files`.
    """
    command_count, outputs = 0, {}
    for block in iter_tokens(ROOT / "docs" / name):
        if block.type != "fence" or EXPENSIVE_BLOCK.search(block.content):
            continue
        if block.info == "python":
            exec(block.content, {})
        elif block.info == "yaml":
            change_params(block.content)
        for words in parse_commands(block.content) if block.info == "sh" else ():
            command_count += 1
            if words[0] == "cd":
                os.chdir(words[1])
                use_tiny_models(Path(), tiny_model)
                write_lines(files)
            elif words[0] == "indicqe":
                result = CliRunner().invoke(app, words[1:], catch_exceptions=False)
                assert result.exit_code == 0, result.output
            elif words[0] == "comet-score":
                run_command(Path(), COMET_PYTHON.with_name("comet-score"), *words[1:])
            else:
                outputs[shlex.join(words)] = run_command(Path(), *words)
            for option, path in pairwise(words):
                assert option not in OUTPUT_OPTIONS or Path(path).exists(), words
    assert command_count, f"{name} has no command to run"
    return outputs


def write_lines(files):
    for name, lines in files.items():
        Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


@pytest.fixture(autouse=True)
def accept_any_dev_tau(monkeypatch):
    """A tiny random model's dev τ is as likely to be negative as positive."""
    monkeypatch.setattr(Scorer, "validate_dev_kendall", lambda self: None)


@pytest.fixture
def project(finished_project, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(finished_project, tmp_path / "project"))


@pytest.fixture
def translations(project):
    """The input files that the pages name, made from the sample's Hindi rows."""
    shutil.copytree("artifacts/models/comet-two_stage", "artifacts/models/comet-joint")
    rated = read_table(Path("artifacts/prepared/train.parquet")).query("lang == 'hi'")
    write_jsonl([rated], Path("rated.jsonl"))
    for name in ("corpus.tsv", "candidates.tsv"):
        rated[["src", "mt"]].to_csv(name, sep="\t", index=False)
    unique_rows = rated.drop_duplicates("src")
    write_lines(dict.fromkeys(("source.en", "src.txt"), unique_rows["src"]))
    write_lines(dict.fromkeys(("theirs.hi", "mt.txt"), unique_rows["mt"]))
    write_lines({"ours.hi": unique_rows["ref"], "nbest.hi": unique_rows["mt"].repeat(5)})


@pytest.mark.parametrize("name", ["scoring.md", "decisions.md", "export.md"])
def test_commands_of_model_usage_page_succeed(translations, name):
    run_page_commands(name)


def test_commands_of_experiments_page_rerun_only_dependent_stages_and_restore_baseline(project):
    original_bytes = Path("metrics/results.csv").read_bytes()
    outputs = run_page_commands("experiments.md")
    assert parse_executed_stages(outputs["dvc exp run -S synth_scale=4x"]) == {
        *("check", "synthesize", "realism", "transliterate", "pretrain"),
        *("train@comet-two_stage", "predict@comet-two_stage", "evaluate", "report"),
    }
    assert Path("metrics/results.csv").read_bytes() == original_bytes
    assert len(pd.read_parquet("artifacts/synthetic.parquet")) == 160
    assert run_command(Path(), "git", "diff", "HEAD", "params.yaml") == ""

    names = run_command(Path(), "dvc", "exp", "list", "--name-only").split()
    [experiment] = set(names) - {"repro-1"}
    run_command(Path(), "dvc", "exp", "apply", experiment)
    assert len(pd.read_parquet("artifacts/synthetic.parquet")) == 4 * 160
    comparison = run_command(Path(), "indicqe", "compare", "--plot", "curve.svg")
    assert re.search(r"repro-1 +1x\s+\S+ +4x", comparison) and "cannot tell" in comparison
    assert "Not compared" not in comparison and "input files" not in comparison
    assert Path("curve.svg").exists()

    # The pager shows the first columns of each line.
    screen = [line[:80] for line in run_command(Path(), "dvc", "exp", "show").splitlines()]
    headline = json.loads(Path("metrics/headline.json").read_bytes())
    [workspace] = (line.split() for line in screen if "workspace" in line)
    assert workspace[2:5] == [str(headline[key]) for key in ("best_model", "dev_tau", "test_tau")]
    assert any("[repro-1]" in line for line in screen)


def test_commands_of_add_language_page_train_and_rerank(tmp_path, monkeypatch, tiny_model):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame(ODIA.items(), columns=["English", "Odia"]).rename_axis("Sl. No.")
    table.to_csv("odia.csv", encoding="utf-8-sig", lineterminator="\r\n")
    sources, references = list(ODIA), list(ODIA.values())
    systems = {"ours.or": references[:3] + sources[3:], "theirs.or": [""] * 3 + references[3:]}
    run_page_commands("add-language.md", tiny_model, {"source.en": sources, **systems})
    assert "or" in read_config(Path("artifacts/models/comet-joint")).history.synthetic_languages
    assert Path("best.or").read_text("utf-8").splitlines() == references


def validate_settings(overrides):
    """Apply the `-S` `overrides` as DVC does, validate each run, and return the run count."""
    check_stage = import_module("stages.check")  # `stages` is not installed
    params_path, original_bytes = Path("params.yaml"), Path("params.yaml").read_bytes()
    runs = get_hydra_sweeps(to_path_overrides(overrides))
    for changes in runs:
        params_path.write_bytes(original_bytes)
        for path, values in changes.items():
            apply_overrides(path, values)
        check_stage.main()
    return len(runs)


def validate_command(words):
    if words[0] == "indicqe":
        arguments = takewhile(lambda word: word not in ("<", ">", "|"), words[2:])
        with suppress(typer.Exit):  # --help
            COMMANDS[words[1]].make_context(words[1], list(arguments))
    elif words == ["git", "checkout", "params.yaml"]:
        shutil.copy(ROOT / "params.yaml", ".")
    elif words[:3] == ["dvc", "exp", "run"]:
        options, original_bytes = parse_dvc(words[1:]), Path("params.yaml").read_bytes()
        assert validate_settings(options.set_param) == 1 or options.queue, "a sweep needs --queue"
        if options.queue or options.tmp_dir:
            Path("params.yaml").write_bytes(original_bytes)
    elif words[0] == "dvc":
        parse_dvc(words[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_has_valid_options_and_settings(page, tmp_path, monkeypatch):
    """In the page's order, since `-S` leaves its change in the file."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)
    shutil.copy(ROOT / "params.yaml", ".")
    for token in iter_tokens(page):
        if token.type == "fence" and token.info == "sh":
            for words in parse_commands(token.content):
                validate_command(words)
        elif token.type == "fence" and token.info == "yaml":
            change_params(token.content)
            validate_settings([])
        elif token.type == "code_inline" and re.search(r"-S '?(?!\+?key=)\S+=", token.content):
            original_bytes = Path("params.yaml").read_bytes()
            options = token.content.removeprefix("dvc exp run ")
            validate_command(["dvc", "exp", "run", *shlex.split(options)])
            Path("params.yaml").write_bytes(original_bytes)


@pytest.mark.parametrize("name", COMMANDS)
def test_cli_reference_lists_exactly_the_options_of_command(name):
    sections = (ROOT / "docs/cli.md").read_text("utf-8").split("\n## ")[1:]
    section = "".join(
        text for text in sections if name in re.findall(r"\w+", text.partition("\n")[0])
    )
    documented_options = re.findall(
        r"`(-[\w-]+)`", " ".join(re.findall(r"^\|[^|]*", section, re.MULTILINE))
    )
    options = [
        option
        for param in COMMANDS[name].params
        for option in (*param.opts, *param.secondary_opts)
        if option[0] == "-"
    ]
    assert sorted(documented_options) == sorted(options)
    assert f"`indicqe {name}" in section


def list_anchors(page):
    """Return the anchors that GitHub generates from the headings of `page`."""
    titles = [
        text.content for tag, text in pairwise(iter_tokens(page)) if tag.type == "heading_open"
    ]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    broken_links = []
    for token in iter_tokens(page):
        link = token.attrs.get("href") or token.attrs.get("src")
        if link and "://" not in link:
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in list_anchors(target)):
                broken_links.append(link)
    assert broken_links == []
