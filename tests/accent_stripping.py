"""Tiny pretrained models whose tokenizers strip accents, and Indic marks with them."""

import shutil

import sentencepiece

TEXTS = ["the river is deep.", "नदी गहरी है। क्षमा कुल", "ஆம், சரி. கொடு", "yes."]


def copy_network(source, directory):
    """Copy the model in `source` to `directory`, without its tokenizer."""
    return shutil.copytree(source, directory, ignore=shutil.ignore_patterns("tokenizer*"))


def write_sentencepiece(directory):
    """Write IndicBERT v1's kind of tokenizer: a spiece.model, and no settings."""
    with (directory / "spiece.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(TEXTS),
            model_writer=file,
            vocab_size=60,
            hard_vocab_limit=False,
            character_coverage=1,
            pad_id=0,
            unk_id=1,
            bos_id=-1,
            eos_id=-1,
            control_symbols=["[CLS]", "[SEP]", "[MASK]"],
            minloglevel=2,
        )
    return directory


def write_wordpiece(directory, text="".join(TEXTS)):  # noqa: B008
    """Write a BERT vocab.txt of the characters of `text`. BERT's defaults strip accents."""
    characters = sorted(set(text) - {" "})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    tokens += [f"##{character}" for character in characters]
    (directory / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
    return directory
