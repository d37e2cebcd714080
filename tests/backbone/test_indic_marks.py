"""Tokenizers keep Indic vowel signs and viramas, or are refused."""

import shutil

import pytest
from accent_stripping import copy_network, write_sentencepiece, write_wordpiece
from tokenizers import Regex, Tokenizer, normalizers
from transformers import AutoTokenizer

from indicqe.backbone.model_loading import load_pretrained_model
from indicqe.backbone.pretrained import load_tokenizer
from indicqe.evaluation.audit.tokens import count_tokens
from indicqe.segments import make_table
from indicqe.utils.errors import IndicQEError


def encode_and_decode(tokenizer, text):
    return tokenizer.decode(tokenizer.encode(text, add_special_tokens=False))


def set_normalizer(directory, normalizer):
    backend = Tokenizer.from_file(str(directory / "tokenizer.json"))
    backend.normalizer = normalizer
    backend.save(str(directory / "tokenizer.json"))


@pytest.fixture
def albert(tiny_model, tmp_path):
    return write_sentencepiece(copy_network(tiny_model("albert"), tmp_path / "albert"))


@pytest.fixture
def bert(tiny_model, tmp_path):
    return copy_network(tiny_model("bert"), tmp_path / "bert")


def test_albert_is_corrected_as_by_keep_accents(albert):
    text = "The river नदी गहरी है। கொடு"
    expected = AutoTokenizer.from_pretrained(albert, keep_accents=True).encode(text)
    assert load_pretrained_model(str(albert)).tokenizer.encode(text) == expected
    assert encode_and_decode(load_tokenizer(str(albert)), text) == text.lower()
    assert (
        encode_and_decode(
            load_pretrained_model(str(albert), keep_marks=False).tokenizer, "नदी गहरी"
        )
        == "नद गहर"
    )


def test_albert_keeps_published_normalizer(albert):
    published = AutoTokenizer.from_pretrained(albert, keep_accents=True)
    published.backend_tokenizer.save(str(albert / "tokenizer.json"))
    assert encode_and_decode(load_tokenizer(str(albert), keep_marks=False), "नदी") == "नदी"


def test_lowercasing_bert_is_corrected(bert):
    write_wordpiece(bert)
    assert encode_and_decode(load_tokenizer(str(bert)), "The क्षमा कुल") == "the क्षमा कुल"
    assert encode_and_decode(load_tokenizer(str(bert), keep_marks=False), "क्षमा कुल") == "कषमा कल"


def test_vocabulary_without_marks_is_refused(bert):
    write_wordpiece(bert, "abकल")
    with pytest.raises(IndicQEError, match=r"tokenizer of .*bert drops Indic marks.*no tokens"):
        load_tokenizer(str(bert))


def test_vocabulary_without_indic_scripts_is_unchanged(bert):
    write_wordpiece(bert, "cafe")
    assert encode_and_decode(load_tokenizer(str(bert)), "café कुल") == "cafe [UNK]"


def test_generic_tokenizer_is_corrected(tiny_model, tmp_path):
    directory = shutil.copytree(tiny_model(), tmp_path / "model")
    steps = [normalizers.Lowercase(), normalizers.NFD(), normalizers.StripAccents()]
    set_normalizer(directory, normalizers.Sequence(steps))
    assert encode_and_decode(load_tokenizer(str(directory)), "A கொடு") == "a கொடு"


def test_uncorrectable_tokenizer_is_refused(tiny_model, tmp_path):
    directory = shutil.copytree(tiny_model(), tmp_path / "model")
    set_normalizer(directory, normalizers.Replace(Regex("\u0bcd"), ""))
    with pytest.raises(IndicQEError, match="it reads க் as க"):
        load_tokenizer(str(directory))


def test_audit_counts_tokens_with_marks(bert):
    table = make_table([{"origin": "c", "lang": "hi", "src_lang": "en", "src": "yes", "mt": "कुल"}])
    [count] = count_tokens([table], str(write_wordpiece(bert)), "native")["counts"]
    assert count["translation_tokens"] == 3
