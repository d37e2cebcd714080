"""The public corpora without ratings: parallel text, monolingual text and MT output."""

from dataclasses import replace

from indicqe.corpora.public.corpus import UNSTATED_LICENCE, Corpus, expand_template

_FLORES = "AI4Bharat/CTQScorer/dataset"
_NTREX = "MicrosoftTranslator/NTREX/NTREX-128/newstest2019"
_BENCHMARKS = (
    "VarunGumma/An-Empirical-Study-of-Leveraging-Knowledge-Distillation-for-Compressing-"
    "Multilingual-Neural-Machine-/benchmarks"
)
_MAITHILI = "kubershahi/eng2mai-translation/dataset"
_FIREFOX = "mozilla/firefox-translations-models/evaluation/en-{code}/flores-dev"


def _make_parallel_corpus(
    name: str,
    languages: str,
    path_templates: tuple[str, ...],
    licence: str,
    citation: str,
    exposes: str,
    wrong_language_rows: tuple[str, ...] = (),
) -> Corpus:
    """Define a line-aligned corpus. `path_templates` alternates English and target files."""
    reader, codes = "indicqe.corpora.public.parallel", tuple(languages.split())
    return Corpus(
        name,
        codes,
        path_templates,
        reader,
        licence,
        citation,
        exposes=(exposes,),
        wrong_language_rows=wrong_language_rows,
    )


def _make_flores_corpus(split: str, directory: str, languages: str) -> Corpus:
    return _make_parallel_corpus(
        f"flores-{split}",
        languages,
        expand_template(f"{_FLORES}/{directory}/*.{split}", "eng_Latn", "{iso3}_{script}"),
        "CC BY-SA 4.0",
        "NLLB Team 2022, No Language Left Behind: Scaling Human-Centered Machine Translation",
        f"FLORES-200 {split}",
    )


_DEV_AND_TEST = ("dev.en", "dev.{code}", "test.en", "test.{code}")
_INDICTRANS2 = (
    "Gala et al. 2023, IndicTrans2: Towards High-Quality and Accessible Machine Translation "
    "Models for all 22 Scheduled Indian Languages"
)
FLORES_DEV = replace(
    _make_flores_corpus(
        "dev", "train", "as bn gu hi kn ks mai ml mni mr ne or pa sa sat sd ta te ur"
    ),
    templates_by_language={
        lang: expand_template(f"{_FLORES}/train/*.dev", *file_stems)
        for lang, file_stems in {
            "ks": ("eng_Latn", "kas_Arab", "eng_Latn", "kas_Deva"),
            "mni": ("eng_Latn", "mni_Beng"),
            "ne": ("eng_Latn", "npi_Deva"),
            "or": ("eng_Latn", "ory_Orya"),
        }.items()
    },
    wrong_language_rows=(
        "kas_Arab.dev:100",
        "kas_Arab.dev:910",
        "kas_Deva.dev:868",
        "mai_Deva.dev:749",
    ),
)
FLORES_DEVTEST = _make_flores_corpus("devtest", "test", "as gu hi kn mai ml mr pa ta te")
NTREX_128 = _make_parallel_corpus(
    "ntrex",
    "bn gu hi kn ml mr ne pa ta te ur",
    expand_template(f"{_NTREX}-*.txt", "src.eng", "ref.{iso3}"),
    "CC BY-SA 4.0",
    "Federmann et al. 2022, NTREX-128 – News Test References for MT Evaluation of 128 Languages",
    "NTREX-128",
)
WAT = _make_parallel_corpus(
    "wat2021",
    "gu hi kn ml mr pa ta te",
    expand_template(f"{_BENCHMARKS}/wat2021-devtest/en-{{code}}/*", *_DEV_AND_TEST),
    UNSTATED_LICENCE,
    "Nakazawa et al. 2021, Overview of the 8th Workshop on Asian Translation",
    "WAT 2021",
)
_PMINDIA = _make_parallel_corpus(
    "pmindia",
    "as",
    expand_template(f"{_BENCHMARKS}/pmi/en-as/*", *_DEV_AND_TEST),
    UNSTATED_LICENCE,
    "Haddow and Kirefu 2020, PMIndia – A Collection of Parallel Corpora of Languages of India",
    "PMIndia's dev and test sets",
)
_BPCC = _make_parallel_corpus(
    "bpcc",
    "mai",
    expand_template(
        f"{_MAITHILI}/training_split/bpcc/*",
        *("val.eng_Latn", "val.mai_Deva", "test.eng_Latn", "test.mai_Deva"),
    ),
    "CC0 or CC BY 4.0",
    _INDICTRANS2,
    "a held-out extract of BPCC",
    wrong_language_rows=("val.mai_Deva:1715", "test.mai_Deva:821"),
)
_IN22 = _make_parallel_corpus(
    "in22",
    "hi mai",
    expand_template(
        f"{_MAITHILI}/test/IN22_test/*",
        *expand_template("gen/test.*", "eng_Latn", "{iso3}_Deva"),
        *expand_template("conv/test.*", "eng_Latn", "{iso3}_Deva"),
    ),
    "CC BY 4.0",
    _INDICTRANS2,
    "IN22",
)


_ASSAMESE_WIKIPEDIA = Corpus(
    "assamese-wikipedia",
    ("as",),
    ("indian-nlp/assamese-dataset/asm_wikipedia_2021_10K/asm_wikipedia_2021_10K-sentences.txt",),
    "indicqe.corpora.public.numbered_sentences",
    "MIT; Wikipedia's text is CC BY-SA",
    "The authors of Assamese Wikipedia, in Tamang 2024, indian-nlp/assamese-dataset",
    content="text",
    wrong_language_rows=("asm_wikipedia_2021_10K-sentences.txt:2165",),
)


def _make_firefox_corpus(name: str, system: str, languages: str) -> Corpus:
    """Define the output of the MT `system` on FLORES dev, with its references."""
    return Corpus(
        name,
        tuple(languages.split()),
        expand_template(f"{_FIREFOX}.*", "en", f"{system}.{{code}}", "{code}"),
        "indicqe.corpora.public.firefox",
        "MPL-2.0; FLORES is CC BY-SA 4.0",
        "Mozilla, firefox-translations-models, with the sources and references of FLORES-200",
        content="machine",
        exposes=FLORES_DEV.exposes,
    )


UNRATED_CORPORA = (
    FLORES_DEV,
    FLORES_DEVTEST,
    NTREX_128,
    WAT,
    _PMINDIA,
    _BPCC,
    _IN22,
    _ASSAMESE_WIKIPEDIA,
    _make_firefox_corpus("firefox-tiny", "bergamot-tiny", "bn gu hi kn ml ta te"),
    _make_firefox_corpus("firefox-opusmt", "opusmt", "hi ml mr"),
    _make_firefox_corpus("firefox-argos", "argos", "hi"),
)
