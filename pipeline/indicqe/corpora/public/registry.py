"""Every corpus by name, with its files, reader, licence and citation."""

from functools import partial
from typing import Any

from indicqe.corpora.public.corpus import UNSTATED_LICENCE, Corpus, expand_template
from indicqe.corpora.public.unrated import (
    FLORES_DEV,
    FLORES_DEVTEST,
    NTREX_128,
    UNRATED_CORPORA,
    WAT,
)
from indicqe.utils.errors import IndicQEError

_SUPERVISED_LANGUAGES = ("gu", "hi", "ml", "mr", "ta")
_ZERO_SHOT_LANGUAGES = ("as", "kn", "mai", "pa")

_INDICMT = "AI4Bharat/IndicMT-Eval"
_WMT22 = "WMT-QE-Task/wmt-qe-2022-data"
_WMT23 = "WMT-QE-Task/wmt-qe-2023-data"
_MLQE = "sheffieldnlp/mlqe-pe/data"


_make_sample_corpus = partial(
    Corpus,
    path_templates=(),
    reader="indicqe.corpora.sample",
    licence="Apache-2.0",
    citation="indicqe's own sample: model-written and model-labelled",
    content="rated",
    model_written=True,
)


def _make_rated_corpus(
    name: str, languages: tuple[str, ...], *path_templates: str, reader: str, **metadata: Any
) -> Corpus:
    return Corpus(name, languages, path_templates, reader, content="rated", **metadata)


_LEXICON_CORPORA = (FLORES_DEVTEST, FLORES_DEV, NTREX_128, WAT)


def _make_indicmt_corpus(split: str, file_suffix: str) -> Corpus:
    return _make_rated_corpus(
        f"indicmt-{split}",
        _SUPERVISED_LANGUAGES,
        f"{_INDICMT}/Dataset/Indic MT Eval/{{Name:.3}}_{file_suffix}.jsonl",
        f"{_INDICMT}/legacy/data/csv/{{Name}}.csv",
        # The repair reads these: FLORES devtest for the original sentences, all for the lexicon.
        *(path for corpus in _LEXICON_CORPORA for path in corpus.path_templates),
        reader="indicqe.corpora.public.indicmt",
        exposes=FLORES_DEVTEST.exposes,
        licence=UNSTATED_LICENCE,
        citation="Sai B et al. 2023, IndicMT Eval: A Dataset to Meta-Evaluate Machine Translation "
        "Metrics for Indian Languages",
    )


_INDICMT_ZERO_SHOT = _make_rated_corpus(
    "indicmt-zero-shot",
    _ZERO_SHOT_LANGUAGES,
    f"{_INDICMT}/Dataset/Zero Shot/{{name}}.jsonl",
    f"{_INDICMT}/Dataset/Zero Shot/zero_shot_dataset.xlsx",
    *FLORES_DEVTEST.path_templates,
    reader="indicqe.corpora.public.indicmt",
    exposes=FLORES_DEVTEST.exposes,
    licence=UNSTATED_LICENCE,
    citation="Singh et al. 2024, How Good is Zero-Shot MT Evaluation for Low Resource Indian "
    "Languages?",
)

_make_wmt23_corpus = partial(
    _make_rated_corpus,
    reader="indicqe.corpora.public.wmt23",
    exposes=NTREX_128.exposes,
    licence=UNSTATED_LICENCE,
    citation="Blain et al. 2023, Findings of the WMT 2023 Shared Task on Quality Estimation",
)
_WMT23_LANGUAGES = ("gu", "hi", "ta", "te")
_WMT23_TABLE = f"{_WMT23}/task_1/en-{{code}}/*.en{{code}}.df.short.tsv"
_WMT23_TEST = (
    *expand_template(
        f"{_WMT23}/test_data_2023/task1_sentence_level/en-{{code}}/test.en{{code}}.final.*",
        *("src", "mt"),
    ),
    f"{_WMT23}/gold_labels/hallucinations_gold_T1s_header.tsv",
)

_make_wmt22_corpus = partial(
    _make_rated_corpus,
    reader="indicqe.corpora.public.wmt22",
    licence=UNSTATED_LICENCE,
    citation="Zerva et al. 2022, Findings of the WMT 2022 Shared Task on Quality Estimation",
)
_WMT22_DEV = expand_template(
    f"{_WMT22}/train-dev_data/task1_*/dev/en-mr/en-mr-dev-2022.zip", "da", "word-level"
)
_WMT22_TEST = expand_template(
    f"{_WMT22}/test_data-gold_labels/task1_*",
    *expand_template("da/en-mr/test.2022.*", "src", "mt", "en-mr.da_score"),
    *expand_template("word-level/en-mr/test.2022.*", "mt_tok", "en-mr.tags"),
)

_LLM4MT = _make_rated_corpus(
    "llm4mt",
    ("mr",),
    *expand_template("surrey-nlp/LLM4MT_eval/raw_data/en-mr/en-mr_overlaps_*.tsv", "dev", "test"),
    reader="indicqe.corpora.public.llm4mt",
    licence="CC BY-SA 4.0",
    citation="Qian et al. 2024, What do Large Language Models Need for Machine Translation "
    "Evaluation?",
)


def _make_mlqe_pe_corpus(split: str, archive: str) -> Corpus:
    return _make_rated_corpus(
        f"mlqe-pe-{split}",
        ("en",),
        *expand_template(f"{_MLQE}/{archive}.tar.gz", "et", "ne", "si"),
        reader="indicqe.corpora.public.mlqe_pe",
        licence="CC0",
        citation="Fomicheva et al. 2022, MLQE-PE: A Multilingual Quality Estimation and "
        "Post-Editing Dataset",
    )


CORPORA = {
    corpus.name: corpus
    for corpus in (
        _make_sample_corpus("sample-train", _SUPERVISED_LANGUAGES),
        _make_sample_corpus("sample-dev", _SUPERVISED_LANGUAGES),
        _make_sample_corpus("sample-test", _SUPERVISED_LANGUAGES),
        _make_sample_corpus("sample-zero-shot", _ZERO_SHOT_LANGUAGES),
        _make_sample_corpus("sample-seed", _ZERO_SHOT_LANGUAGES, content="seed"),
        _make_indicmt_corpus("train", "train"),
        _make_indicmt_corpus("dev", "val"),
        _make_indicmt_corpus("test", "test"),
        _INDICMT_ZERO_SHOT,
        _make_wmt23_corpus(
            "wmt23-train", _WMT23_LANGUAGES, *expand_template(_WMT23_TABLE, "train")
        ),
        _make_wmt23_corpus("wmt23-dev", _WMT23_LANGUAGES, *expand_template(_WMT23_TABLE, "dev")),
        _make_wmt23_corpus(
            "wmt23-test",
            ("gu", "hi", "mr", "ta", "te"),
            *_WMT23_TEST,
            exposes=FLORES_DEV.exposes + FLORES_DEVTEST.exposes,
        ),
        _make_wmt22_corpus("wmt22-dev", ("mr",), *_WMT22_DEV),
        _make_wmt22_corpus("wmt22-test", ("mr",), *_WMT22_TEST),
        _LLM4MT,
        _make_mlqe_pe_corpus("train", "direct-assessments/train/*-en-train"),
        _make_mlqe_pe_corpus("dev", "direct-assessments/dev/*-en-dev"),
        _make_mlqe_pe_corpus("test20", "direct-assessments/test/*-en-test"),
        _make_mlqe_pe_corpus("test21", "test21_goldlabels/*-en-test21"),
        *UNRATED_CORPORA,
    )
}


def find_corpus(name: str) -> Corpus:
    """Return the corpus `name`, or raise IndicQEError if there is none."""
    if name not in CORPORA:
        raise IndicQEError(f"unknown corpus {name!r}; the corpora are {', '.join(CORPORA)}")
    return CORPORA[name]
