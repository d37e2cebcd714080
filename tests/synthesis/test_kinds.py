"""The mix of kinds, and the replaced, language and machine kinds."""

import math
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import pandas as pd
import pytest

from indicqe.config.params import SynthesisSettings
from indicqe.corpora.public import load_corpus
from indicqe.segments import concat_tables, make_table
from indicqe.synthesis.generate import synthesize
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.kinds.language_pair import LanguagePair
from indicqe.synthesis.lexicon import Lexicon
from indicqe.synthesis.names import is_known_name
from indicqe.synthesis.networks import MaskedLanguageModel
from indicqe.synthesis.profile import read_profiles
from indicqe.synthesis.streams import interleave_streams
from indicqe.synthesis.words import WORD_PATTERN
from indicqe.utils.errors import IndicQEError

SAMPLE = load_corpus("sample-seed", Path()).table
PROFILES = read_profiles().select_languages(["as", "hi", "kn", "mai"])
TOY_LETTERS = {"hi": "कखगघचछ", "mai": "पफबभमय", "bn": "রখগঘচছ", "as": "পফবভময", "te": "కఖగఘచఛ"}
TOY_LETTERS["kn"] = "ಪಫಬಭಮಯ"


def make_toy_pairs(*langs, seed=0):
    """Return 100 sources in each language. Word 0 is the same in all languages of one script."""
    rng, rows = Random(seed), []
    for numbers in (rng.sample(range(30), 6) for _ in range(100)):
        src = " ".join(f"w{'aeiouy'[number % 6]}{'aeiouy'[number // 6]}" for number in numbers)
        for lang in langs:
            letters = TOY_LETTERS[lang]
            words = [letters[number % 6] + letters[number // 6] * 2 for number in numbers]
            shared_word = chr(ord(letters[0]) & ~0x7F | 0x32) * 3
            words = [shared_word if word == letters[0] * 3 else word for word in words]
            rows.append({"lang": lang, "src_lang": "en", "src": src, "ref": " ".join(words)})
    return make_table(rows)


def synthesize_table(pairs, mix, row_count, corpus=None, settings=(), **fields):
    settings = SynthesisSettings(generator="plain", mix=mix, **dict(settings))
    context = SynthesisContext(pairs, pairs if corpus is None else corpus, settings, **fields)
    rows = concat_tables(synthesize(context, PROFILES, row_count, 1))
    for row in rows.to_dict("records"):
        for span in row["spans"] or ():
            assert row[span["side"]][span["start"] : span["end"]] == span["text"]
    return rows


def count_kinds(rows):
    return Counter(system.partition(":")[0] for system in rows["system"])


def test_interleave_streams_follows_weights_and_drops_ended_streams():
    streams = [(iter("a" * 99), 3.0), (iter("b" * 99), 1.0), (iter("cc"), 4.0), (iter(""), 9.0)]
    assert Counter(islice(interleave_streams(streams), 42)) == {"a": 30, "b": 10, "c": 2}


def test_mix_gives_share_of_inapplicable_kind_to_others_and_keeps_prefix():
    pairs, mix = SAMPLE[SAMPLE["lang"] == "kn"], {"mqm": 2, "fact": 1, "short": 1, "machine": 5}
    rows = synthesize_table(pairs, mix, 80)
    assert count_kinds(rows) == {"plain": 40, "fact": 20, "short": 20}
    assert rows["id"].is_unique and (rows[["original_src", "original_mt"]] != "").all(axis=None)
    pd.testing.assert_frame_equal(synthesize_table(pairs, mix, 30), rows.head(30))
    with pytest.raises(IndicQEError, match=r"kinds in the mix \(machine\)"):
        synthesize_table(pairs, {"machine": 1}, 1)


def test_text_balance_weights_languages_by_square_root_and_priority():
    pairs = pd.concat([make_toy_pairs("hi"), make_toy_pairs("mai", "as").head(50)])
    rows = synthesize_table(
        pairs, {"mqm": 1}, 60, settings={"balance": "text"}, priority_languages={"mai"}
    )
    assert Counter(rows["lang"]) == {"hi": 20, "mai": 30, "as": 10}


def test_second_translation_becomes_reference():
    pairs = make_toy_pairs("hi").head(2)
    second = pairs.assign(src=pairs["src"].str.upper(), ref=["दूसरा अनुवाद", pairs["ref"][1] + "।"])
    rows = synthesize_table(pairs, {"mqm": 1}, 2, pd.concat([pairs, second]))
    assert dict(zip(rows["src"], rows["ref"], strict=True)) == dict(
        zip(pairs["src"], ["दूसरा अनुवाद", ""], strict=True)
    )


@pytest.mark.parametrize(("lang", "related_lang"), [("mai", "hi"), ("hi", "mai"), ("kn", "te")])
def test_language_rows_mark_only_words_absent_from_own_text(lang, related_lang):
    corpus = make_toy_pairs(lang, related_lang)
    pairs = corpus[corpus["lang"] == lang]
    rows = synthesize_table(pairs, {"language": 1}, 90, corpus)
    own_words = set(" ".join(pairs["ref"]).split())
    assert (rows["system"] == "language:sentence").sum() == 30
    for row in rows.itertuples():
        assert {ord(letter) >> 7 for letter in row.mt.replace(" ", "")} == {
            ord(TOY_LETTERS[lang][0]) >> 7
        }
        marked_words = " ".join(span["text"] for span in row.spans).split()
        if row.system == "language:sentence":
            assert (marked_words, row.mqm) == (row.mt.split(), 0.8)
        else:
            assert marked_words == [word for word in row.mt.split() if word not in own_words]
            assert row.mqm == pytest.approx(1 - 0.08 * len(row.spans)) and len(row.spans) <= 3


def test_language_rows_use_dictionary_without_parallel_sentences_and_respell_bengali():
    pairs = make_toy_pairs("as")
    rows = synthesize_table(pairs, {"language": 1}, 100, make_toy_pairs("bn", seed=1))
    assert "language:sentence" not in set(rows["system"])
    assert {"র", "ৰ"} <= set("".join(rows["mt"]))


def test_transliterated_language_rows_have_a_low_rate():
    corpus = make_toy_pairs("kn", "te")
    rows = synthesize_table(corpus[corpus["lang"] == "kn"], {"language": 1, "mqm": 1}, 60, corpus)
    assert count_kinds(rows) == {"language": 10, "plain": 50}


def test_held_out_language_rows_are_contact_sentences_and_end():
    pairs = make_toy_pairs("mai", "hi")
    rows = synthesize_table(pairs, {"language": 1}, 5000, held_out=True)
    assert set(rows["lang"]) == {"mai"} and set(rows["system"]) == {"language:sentence"}
    assert sorted(rows["mt"]) == sorted(pairs.loc[pairs["lang"] == "hi", "ref"])


def test_machine_rows_skip_output_close_to_reference():
    row = {"lang": "hi", "src": "He went home early.", "ref": "वह जल्दी घर चला गया।", "system": "a"}
    outputs = ["वह जल्दी घर चला गया.", "वह जल्दी घर चला गई।", "वे मकान शीघ्र जाना"]
    table = make_table({**row, "mt": mt} for mt in outputs)
    [result] = synthesize_table(
        make_table(), {"machine": 1}, 9, machine_translations=table, held_out=True
    ).itertuples()
    assert (result.mt, result.original_mt, result.system) == (outputs[2], row["ref"], "machine:a")
    assert result.spans is None and math.isnan(result.mqm)
    assert len(synthesize_table(make_table(), {"machine": 1}, 9, machine_translations=table)) == 9


def test_replaced_rows_edit_marked_words_of_monolingual_text(tiny_model, tmp_path, monkeypatch):
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path))
    sentences = SAMPLE[SAMPLE["lang"] == "kn"].head(20)
    unsupported = make_table([{"lang": "sat", "ref": "ᱥᱟᱱᱛᱟᱲᱤ ᱯᱟᱹᱨᱥᱤ"}])
    text = pd.concat([sentences.assign(src=""), unsupported])
    arguments = make_table(), {"replaced": 1, "mqm": 1, "short": 1}, 80
    options = {"settings": {"masked_lm": tiny_model()}, "text": text}
    rows = synthesize_table(*arguments, **options)
    assert count_kinds(rows) == {"replaced": 80} and set(rows["lang"]) == {"kn"}
    assert set(rows["src"]) | set(rows["original_src"]) == {""}
    assert set(rows["original_mt"]) == set(sentences["ref"])
    assert set("".join(rows["mt"])) <= set("".join(sentences["ref"]))
    assert set(map(len, rows["spans"])) == {1, 2, 3, 4}
    for row in rows.itertuples():
        words = zip(*map(WORD_PATTERN.findall, (row.mt, row.original_mt)), strict=True)
        assert [new for new, old in words if new != old] == [span["text"] for span in row.spans]
        assert row.mqm == pytest.approx(1 - 0.04 * len(row.spans))

    monkeypatch.delattr(MaskedLanguageModel, "tokenize")  # a cache miss would now fail
    pd.testing.assert_frame_equal(synthesize_table(*arguments, **options), rows)


def test_stray_contact_sentence_is_no_original_and_its_words_stay_wrong():
    corpus = make_toy_pairs("mai", "hi")
    is_hindi = corpus["lang"] == "hi"
    corpus["ref"] += is_hindi.map({True: " और यह नहीं है", False: " आ ई नहि अछि"})
    stray = make_table([{"lang": "mai", "src": "And not this.", "ref": "और यह नहीं है"}])
    pairs = pd.concat([corpus[~is_hindi], stray])
    context = SynthesisContext(pairs, corpus, SynthesisSettings(generator="plain"))
    assert set(context.select_pairs("mai")["ref"]) == set(corpus.loc[~is_hindi, "ref"])
    language_pair = LanguagePair("mai", "hi", context)
    src, ref = corpus.loc[~is_hindi, ["src", "ref"]].iloc[0]
    assert language_pair.make_related_sentence(src, ref).endswith("और यह नहीं है")
    assert language_pair._is_wrong_word("है", set())
    assert not language_pair._is_wrong_word("है", {"है"})
    assert not language_pair._is_wrong_word("ललल", set())


def test_fact_rows_count_an_error_with_several_spans_once():
    rows = synthesize_table(SAMPLE[SAMPLE["lang"] == "kn"], {"fact": 1}, 100)
    rows = rows[rows["spans"].map(len) > 1]
    assert len(rows) > 10
    assert list(rows["mqm"]) == [0.84 if "content_word" in name else 0.8 for name in rows["system"]]


def test_capitalised_common_noun_is_not_a_name():
    pair = {"src": "He spoke at the Conclave in China.", "ref": "वे चीन में कॉन्क्लेव में बोले।"}
    lexicon = Lexicon("hi", make_table([pair]))
    assert is_known_name("China", lexicon) and not is_known_name("Conclave", lexicon)
