"""The relatedness filter, on a synthetic encoder that supports Hindi and Odia, but not Tamil."""

import random

import pandas as pd
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

from indicqe.scoring.relatedness import RelatednessFilter
from indicqe.scoring.relatedness_fit import _read_probes, fit_relatedness_config
from indicqe.segments import make_table
from indicqe.utils.errors import IndicQEError

LETTERS = {"en": "bcdfghjklm", "hi": "कखगघचछजझटठ", "ta": "கஙசஞடணதநபம"}


def make_word(meaning, lang):
    return "".join(LETTERS[lang][int(digit)] for digit in f"{meaning:06}")


def make_pairs(lang, count, seed=0):
    rng = random.Random(seed)
    meanings = [rng.sample(range(300), 8) for _ in range(count)]
    src, mt = (
        [" ".join(make_word(meaning, code) for meaning in sentence) for sentence in meanings]
        for code in ("en", lang)
    )
    return pd.DataFrame({"src_lang": "en", "lang": lang, "src": src, "mt": mt})


@pytest.fixture(scope="module")
def relatedness_filter(tmp_path_factory):
    directory = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    meanings, vectors = torch.randn(600, 128), {"<unk>": torch.zeros(128)}
    for lang, offset in (("en", 0), ("hi", 0), ("ta", 300)):
        vectors |= {make_word(meaning, lang): meanings[offset + meaning] for meaning in range(300)}
    for sentences in _read_probes()["or"].to_numpy():
        vectors |= dict.fromkeys(" ".join(sentences).split(), torch.randn(128))
    tokenizer = Tokenizer(
        models.WordLevel({token: index for index, token in enumerate(vectors)}, "<unk>")
    )
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    fast_tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, unk_token="<unk>"
    )
    fast_tokenizer.save_pretrained(directory)
    sizes = {"hidden_size": 128, "intermediate_size": 8, "vocab_size": len(vectors)}
    bert_config = transformers.BertConfig(num_hidden_layers=1, num_attention_heads=1, **sizes)
    network = transformers.BertModel(bert_config)
    network.embeddings.word_embeddings.weight.data = torch.stack(list(vectors.values()))
    network.save_pretrained(directory)
    rows = make_table(pd.concat([make_pairs("hi", 40), make_pairs("ta", 40)]))
    config = fit_relatedness_config(rows, str(directory), "fp32")
    return RelatednessFilter(config, directory, "fp32")


def reverse_translations(rows):
    return rows.assign(mt=rows["mt"].tolist()[::-1])


def test_fit_covers_supported_languages_including_probe_only_ones(relatedness_filter):
    assert list(relatedness_filter.config.languages) == ["hi", "or"]


def test_filter_flags_unrelated_translations_in_both_directions(relatedness_filter):
    forward_rows = make_pairs("hi", 100, seed=1)
    backward_rows = forward_rows.rename(
        columns={"src": "mt", "mt": "src", "lang": "src_lang", "src_lang": "lang"}
    )
    for rows in (forward_rows, backward_rows):
        assert not relatedness_filter(rows).any()
        assert relatedness_filter(reverse_translations(rows)).mean() >= 0.95


def test_filter_skips_unsupported_languages_and_short_sources(relatedness_filter):
    assert not relatedness_filter(make_pairs("ta", 20, seed=1)).any()
    assert not relatedness_filter(make_pairs("hi", 20).assign(src=make_word(1, "en"))).any()


def test_encoder_embeds_text_over_max_sequence_length(relatedness_filter):
    texts = [" ".join([make_word(meaning, "hi")] * 600) for meaning in (1, 2)]
    related, unrelated = relatedness_filter.encoder.compute_cosines([make_word(1, "en")] * 2, texts)
    assert related > 0.9 > 0.3 > unrelated


def test_filter_rejects_changed_encoder_revision(relatedness_filter, tmp_path):
    stale_filter = RelatednessFilter(
        relatedness_filter.config.model_copy(update={"revision": "0"}), tmp_path, "fp32"
    )
    with pytest.raises(IndicQEError, match="has changed"):
        stale_filter(make_pairs("hi", 1))
