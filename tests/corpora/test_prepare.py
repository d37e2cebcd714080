import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from indicqe.config.params import DataSettings, UserCorpus
from indicqe.corpora import held_out, specs
from indicqe.corpora.prepare import prepare_corpora
from indicqe.corpora.specs import CorpusDirectories
from indicqe.segments import make_table, read_table, write_table
from indicqe.utils.errors import IndicQEError

ROOT = Path(__file__).parents[2]
RIVER, NADI = "The river is deep.", "नदी गहरी है।"
ROAD, SADAK = "The road is long.", "सड़क लंबी है।"
TEA, CHAI = "The tea is hot.", "चाय गरम है।"


def make_rated_row(src, mt, **columns):
    return {"src": src, "mt": mt, "score": 1.0} | columns


def make_pair(src, ref, **columns):
    return {"src": src, "ref": ref} | columns


@pytest.fixture
def prepare(tmp_path):
    """Prepare the user's corpora, passed as name=(use, rows), and the public ones in `data`."""

    def prepare(data=(), **user_corpora):
        corpora = {}
        for name, (use, rows) in user_corpora.items():
            defaults = {"lang": "hi", "src_lang": "en", "origin": name}
            table = make_table(
                defaults | {"id": f"{name}:{index}"} | row for index, row in enumerate(rows)
            )
            write_table(table, tmp_path / f"{name}.parquet")
            corpora[name] = UserCorpus(use=use, path="unused")
        empty_settings = {key: [] for key in ("train", "dev", "test", "seed", "unseen")}
        settings = DataSettings(**empty_settings | {"targets": ["hi"]} | dict(data))
        return prepare_corpora(
            settings, corpora, settings.targets, CorpusDirectories(tmp_path, tmp_path)
        )

    return prepare


def get_rejection_reasons(prepared):
    return dict(zip(prepared.rejected_rows["id"], prepared.rejected_rows["reason"], strict=True))


def test_prepare_corpora_rejects_held_out_sources_ignoring_case_and_spacing(prepare):
    prepared = prepare(
        seed=("seed", [make_pair(RIVER, NADI), make_pair(ROAD, SADAK), make_pair(TEA, CHAI)]),
        train=(
            "train",
            [
                make_rated_row("the RIVERis\u00a0deep", "क"),
                make_rated_row(ROAD, "ख"),
                make_rated_row(TEA, " ग "),
            ],
        ),
        dev=("dev", [make_rated_row(RIVER, NADI), make_rated_row(ROAD, SADAK)]),
        test=("test", [make_rated_row(RIVER, NADI)]),
    )
    assert get_rejection_reasons(prepared) == {
        **dict.fromkeys(["dev:0", "train:0", "seed:0"], "source in test"),
        **dict.fromkeys(["train:1", "seed:1"], "source in dev"),
    }
    assert prepared.tables["train"]["mt"].tolist() == ["ग"]
    assert prepared.counts[2] == {
        "corpus": "train",
        "use": "train",
        "lang": "hi",
        "read": 3,
        "repaired": 0,
        "normalised": 2,
        "kept": 1,
        "set_aside": {"source in dev": 1, "source in test": 1},
    }


def test_prepare_corpora_rejects_held_out_pairs_in_reverse_direction(prepare):
    reverse_languages = {"lang": "en", "src_lang": "hi"}
    prepared = prepare(
        test=(
            "test",
            [
                make_rated_row(NADI, "Deep river", **reverse_languages),
                make_rated_row(ROAD, "क", ref=SADAK),
            ],
        ),
        train=(
            "train",
            [make_rated_row(SADAK, "Long road", **reverse_languages), make_rated_row(TEA, CHAI)],
        ),
        seed=("seed", [make_pair(RIVER, NADI), make_pair(TEA, CHAI)]),
    )
    assert get_rejection_reasons(prepared) == dict.fromkeys(
        ["train:0", "seed:0"], "reversed in test"
    )


def test_texts_without_words_do_not_count_as_overlap(prepare):
    train = [
        make_rated_row(TEA, ""),
        make_rated_row("…", CHAI),
        make_rated_row(ROAD, SADAK, score=None),
    ]
    prepared = prepare(test=("test", [make_rated_row("", NADI)]), train=("train", train))
    assert get_rejection_reasons(prepared) == {"train:1": "empty source", "train:2": "unrated"}


def test_parallel_pairs_get_their_rejection_reasons(prepare):
    pairs_by_reason = {
        "": make_pair(TEA, CHAI, mt="क", score=0.5),
        "empty": make_pair(RIVER, " \u200b।"),
        "copied": make_pair(RIVER, RIVER.upper()),
        "wrong script": make_pair(RIVER, "ನದಿ ಆಳವಾಗಿದೆ."),
        "lengths disagree": make_pair(ROAD, SADAK * 5),
        "numbers disagree": make_pair("It has 3 doors.", "इसमें ५ दरवाज़े हैं।"),
    }
    later_pairs = [make_pair(TEA.lower(), CHAI), make_pair(TEA, "चाय गर्म है।")]
    prepared = prepare(a=("seed", pairs_by_reason.values()), b=("seed", later_pairs))
    assert list(get_rejection_reasons(prepared).values()) == [
        *list(pairs_by_reason)[1:],
        "duplicate",
    ]
    parallel_corpus = prepared.tables["seed"]
    assert parallel_corpus["id"].tolist() == ["a:0", "b:1"]
    assert parallel_corpus["score"].isna().all() and (parallel_corpus["mt"] == "").all()


SAMPLE_SETTINGS = {
    "train": ["sample-train"],
    "dev": ["sample-dev"],
    "test": ["sample-zero-shot", "sample-test"],
    "seed": ["sample-seed"],
    "targets": ["mai"],
    "unseen": ["as", "kn", "mai", "pa", "ta"],
}


def test_test_and_unseen_labels_do_not_affect_training_tables(prepare, monkeypatch):
    test_source = specs.load_corpus("sample-test", Path()).table["src"][0]
    user_corpus = ("train", [make_rated_row(test_source, "क"), make_rated_row(TEA, CHAI)])
    before = prepare(SAMPLE_SETTINGS, mine=user_corpus)
    load_original = specs.load_corpus

    def load_relabelled(name, root, languages):
        corpus = load_original(name, root, languages)
        table = corpus.table.copy()
        is_held_out = table["lang"].isin(SAMPLE_SETTINGS["unseen"]) | (
            name in SAMPLE_SETTINGS["test"]
        )
        table.loc[is_held_out, ["mqm", "da"]] = 0.123
        # A loader rejects a row whose label is corrupt.
        return replace(corpus, table=table[table["src"] != test_source])

    monkeypatch.setattr(specs, "load_corpus", load_relabelled)
    after = prepare(SAMPLE_SETTINGS, mine=user_corpus)
    assert not before.tables["test"].equals(after.tables["test"])
    for use in ("train", "dev", "seed"):
        assert len(before.tables[use]) and before.tables[use].equals(after.tables[use])
    assert set(after.tables["train"]["lang"]) == {"gu", "hi", "ml", "mr"}
    assert set(after.tables["dev"]["lang"]) == {"gu", "hi", "ml", "mr"}


def test_parallel_table_holds_targets_and_contact_languages(prepare):
    prepared = prepare({"seed": ["sample-seed", "sample-train"], "targets": ["mai"]})
    assert set(prepared.tables["seed"]["lang"]) == {"mai", "hi"}


@pytest.mark.parametrize(
    ("data", "user_corpora", "message"),
    [
        (
            {"unseen": ["hi"]},
            {"a": ("dev", [make_rated_row(TEA, CHAI)])},
            "remove the language from data",
        ),
        ({}, {"ntrex": ("seed", [make_pair(TEA, CHAI)])}, "name of a public corpus"),
        ({"test": ["sample-test"], "seed": ["sample-test"]}, {}, "both test and seed"),
        ({"test": ["a"]}, {"a": ("train", [make_rated_row(TEA, CHAI)])}, "both test and train"),
        ({"dev": ["sample-dev"], "train": ["sample-dev"]}, {}, "both dev and train"),
        ({"train": ["sample-seed"]}, {}, "has no ratings"),
        ({"train": ["nope"]}, {}, "unknown corpus 'nope'"),
        ({"seed": ["firefox-tiny"]}, {}, "from data.seed to data.machine"),
        ({"text": ["sample-train"]}, {}, "has ratings"),
        ({}, {"a": ("seed", [make_pair(TEA, "ଚା ଗରମ", lang="or")])}, "pairs in or.*data.targets"),
        ({}, {"a": ("seed", [make_rated_row(TEA, CHAI)])}, "no reference translations"),
        ({}, {"a": ("seed", [make_pair(CHAI, TEA)])}, r"no usable row \(wrong script 1\)"),
    ],
)
def test_prepare_corpora_raises_on_corpus_unfit_for_its_use(prepare, data, user_corpora, message):
    with pytest.raises(IndicQEError, match=message):
        prepare(data, **user_corpora)


@pytest.mark.skipif(sys.version_info < (3, 15), reason="lazy imports need Python 3.15")
def test_stages_are_deterministic_and_import_no_model_library(tmp_path):
    (tmp_path / "params.yaml").write_text((ROOT / "params.yaml").read_text())
    script = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from stages import prepare, select_seeds
prepare.main(), select_seeds.main()
assert not {{"torch", "transformers"}} & sys.modules.keys()
"""
    outputs = []
    for _ in range(2):
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
        outputs.append({path: path.read_bytes() for path in tmp_path.glob("artifacts/**/*.*")})
    assert outputs[0] == outputs[1]
    counts = json.loads((tmp_path / "artifacts/prepared/counts.json").read_text())
    assert all(
        entry["read"] == entry["kept"] + sum(entry["set_aside"].values()) for entry in counts
    )
    pairs = read_table(tmp_path / "artifacts/seed-pairs.parquet")
    assert set(pairs["lang"]) == {"as", "kn", "mai", "pa"}


def test_row_limit_keeps_whole_sources_and_exempts_user_corpora(prepare):
    user_corpus = (
        "train",
        [make_rated_row(f"Sentence {index} is here.", NADI) for index in range(9)],
    )
    all_rows = prepare({"train": ["sample-train"]}).tables["train"]
    prepared = prepare(
        {"train": ["sample-train"], "most_rows": {"train": 5}}, user_corpus=user_corpus
    )
    accepted_rows = prepared.tables["train"].query("origin == 'sample-train'")
    assert len(prepared.tables["train"]) == len(accepted_rows) + 9
    sizes, all_sizes = (rows.groupby(["lang", "src"]).size() for rows in (accepted_rows, all_rows))
    assert sizes.equals(all_sizes[sizes.index])
    assert accepted_rows["lang"].value_counts().between(5, 4 + all_sizes.max()).all()
    assert list(get_rejection_reasons(prepared).values()) == ["past data.most_rows"] * (
        len(all_rows) - len(accepted_rows)
    )


def make_numbered_pairs(count, lang="hi"):
    return [
        make_pair(f"This is house {index}.", f"यह {lang} घर {index} है।", lang=lang)
        for index in range(count)
    ]


def test_held_out_source_is_in_no_training_table_of_any_language(prepare):
    hindi, marathi = make_numbered_pairs(200), make_numbered_pairs(200, "mr")
    prepared = prepare(
        {"targets": ["hi", "mr"], "held_out": 0.3},
        train=("train", [make_rated_row(pair["src"], CHAI) for pair in hindi[:100]]),
        hindi=("seed", hindi),
        marathi=("seed", marathi),
        weak=("machine", [pair | {"mt": CHAI} for pair in hindi]),
        text=("text", [{"ref": pair["ref"]} for pair in hindi]),
    )
    held_out_rows, tables = prepared.held_out_rows, prepared.tables
    sources = set(held_out_rows["src"])
    assert 15 < len(sources) < 45 and sources.isdisjoint(tables["train"]["src"])
    assert held_out_rows.groupby(["origin", "mt"]).size().to_dict() == dict.fromkeys(
        [("hindi", ""), ("marathi", ""), ("weak", CHAI)], len(sources)
    )
    for use, corpus_count in (("seed", 2), ("machine", 1), ("text", 1)):
        assert len(tables[use]) == corpus_count * (200 - len(sources))
        assert set(tables[use]["ref"]).isdisjoint(held_out_rows["ref"])
    assert prepared.counts[1]["set_aside"] == {"held out": len(sources)}
    assert prepared.counts[1]["kept"] == 200 - len(sources)


def test_held_out_limit_of_one_corpus_does_not_leak_sources_of_another(prepare, monkeypatch):
    monkeypatch.setattr(held_out, "MAX_SOURCES_PER_CORPUS", 5)
    settings = {"targets": ["hi", "mr"], "held_out": 0.5}
    large, small = ("seed", make_numbered_pairs(200)), ("seed", make_numbered_pairs(30, "mr"))
    assert len(prepare(settings, large=large).held_out_rows) == 5
    prepared = prepare(settings, large=large, small=small)
    assert 5 < prepared.held_out_rows["src"].nunique() <= 10
    assert set(prepared.held_out_rows["src"]).isdisjoint(prepared.tables["seed"]["src"])


@pytest.mark.parametrize(("pair_count", "fraction"), [(19, 0.5), (50, 0)])
def test_small_language_or_zero_fraction_holds_out_nothing(prepare, pair_count, fraction):
    prepared = prepare({"held_out": fraction}, mine=("seed", make_numbered_pairs(pair_count)))
    assert prepared.held_out_rows.empty and len(prepared.tables["seed"]) == pair_count


def test_monolingual_rows_get_their_rejection_reasons(prepare):
    sentences = [CHAI, NADI, SADAK, "।", RIVER + " Yes.", "दो शब्द", "घर " * 400, CHAI[:-1]]
    prepared = prepare(
        test=("test", [make_rated_row(RIVER, NADI)]),
        dev=("dev", [make_rated_row(ROAD, "क", ref=SADAK)]),
        text=("text", [{"src": TEA, "ref": sentence} for sentence in sentences]),
    )
    assert list(get_rejection_reasons(prepared).values()) == [
        *("text in test", "text in dev", "empty", "wrong script"),
        *("too short", "too long", "duplicate"),
    ]
    assert prepared.tables["text"][["src", "mt", "ref"]].to_numpy().tolist() == [["", "", CHAI]]


def test_text_limit_applies_per_language_over_all_corpora(prepare):
    hindi, marathi = make_numbered_pairs(10), make_numbered_pairs(10, "mr")
    settings = {"targets": ["hi", "mr"], "most_rows": {"text": 6}}
    text = prepare(settings, a=("text", hindi[:4]), b=("text", hindi[4:] + marathi)).tables["text"]
    assert text.groupby(["origin", "lang"]).size().to_dict() == {
        ("a", "hi"): 4,
        ("b", "hi"): 2,
        ("b", "mr"): 6,
    }


def test_machine_rows_get_their_rejection_reasons(prepare):
    rows = [make_pair(TEA, CHAI, mt=mt, system="tiny") for mt in (NADI, "", CHAI, NADI)]
    prepared = prepare(
        test=("test", [make_rated_row(ROAD, "क")]),
        weak=("machine", [*rows, make_pair(ROAD, SADAK, mt=CHAI)]),
    )
    reasons = list(get_rejection_reasons(prepared).values())
    assert reasons == ["empty", "equals reference", "duplicate", "source in test"]
    assert prepared.tables["machine"][["mt", "system"]].to_numpy().tolist() == [[NADI, "tiny"]]
