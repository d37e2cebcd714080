"""The generators, on a toy language whose dictionary is known, and on the sample."""

# A subprocess imports this file to verify that the rule-based generator loads no torch.
__lazy_modules__ = ["safetensors.torch", "transformers"]

import shutil
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from indicqe.config.params import SynthesisSettings
from indicqe.corpora.public import load_corpus
from indicqe.languages import LANGUAGES
from indicqe.mqm import SEVERITY_WEIGHTS, compute_mqm_score
from indicqe.segments import concat_tables, make_table
from indicqe.synthesis.distribution_fit import measure_profile_fit
from indicqe.synthesis.edit_buffer import EditBuffer, SentencePair, SubstitutionCandidates
from indicqe.synthesis.english import is_phonetic_match, transliterate_english
from indicqe.synthesis.generate import synthesize
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.lexicon import Lexicon
from indicqe.synthesis.operators import GENERATORS, coverage, foreign, meaning
from indicqe.synthesis.operators.catastrophic import CATASTROPHIC_OPERATORS
from indicqe.synthesis.profile import read_profiles
from indicqe.synthesis.sampler import Sampler
from indicqe.synthesis.scripts import transliterate_word
from indicqe.synthesis.severity import compute_severity
from indicqe.text import normalise
from indicqe.utils.cache import open_cache
from indicqe.utils.errors import IndicQEError

PROFILES = read_profiles().select_languages(["as", "hi", "kn", "mai", "pa", "ur"])
TOY_VOCABULARY_SIZE = 150


def make_toy_word(number, letters, vowels):
    return "".join(letters[number // 6**index % 6] + vowels[index] for index in range(3))


def make_english_word(number):
    return make_toy_word(number, "bdfgkl", "aeo")


def make_stem(number):
    return make_toy_word(number, "मनपरसह", "ािु") + "त"


def make_toy_pairs(lang="mai", pair_count=400, make_target_stem=make_stem):
    """Return word-for-word pairs with suffixes, postpositions, synonyms, names and a negation."""
    rng, rows = Random(0), []
    for _ in range(pair_count):
        src, ref = [], []
        for number in rng.sample(range(TOY_VOCABULARY_SIZE), rng.randint(3, 9)):
            preposition, postposition = rng.choice(
                [("", ""), ("", ""), ("in ", " मे"), ("on ", " पर")]
            )
            src.append(preposition + make_english_word(number))
            ref.append(make_target_stem(number) + rng.choice("ाी") + postposition)
        for probability, source, targets in (
            (0.3, "water", ["जल", "नीर"]),
            (0.2, "not", ["नहि"]),
            (0.1, "Gopal", ["गोपाल"]),
            (0.1, "Ramesh", ["रमेश"]),
            (0.2, "25", ["२५"]),
        ):
            if rng.random() < probability:
                src.insert(1, source)
                ref.insert(1, rng.choice(targets))
        if rng.random() < 0.5:
            src[1], ref[1] = src[1] + ",", ref[1] + ","
        full_stop = rng.choice(["।", "।", "।", " |"])
        rows.append({"src": " ".join(src) + ".", "ref": " ".join(ref) + full_stop})
    return make_table(rows).assign(lang=lang, src_lang="en")


def make_settings(generator="plain", catastrophic_rate=0.0, model="no such model"):
    return SynthesisSettings(
        generator=generator, blunt_share=catastrophic_rate, masked_lm=model, encoder=model
    )


def synthesize_table(pairs, row_count, seed=1, **options):
    settings = make_settings(**options)
    return concat_tables(
        synthesize(SynthesisContext(pairs, pairs, settings), PROFILES, row_count, seed)
    )


def assert_valid_spans(src, mt, spans):
    assert mt == normalise(mt)
    for side, text in (("src", src), ("mt", mt)):
        side_spans = [span for span in spans if span["side"] == side and span["text"]]
        grapheme_boundaries = {0, *(match.end() for match in regex.finditer(r"\X", text))}
        for span in side_spans:
            assert span["text"] == text[span["start"] : span["end"]] == span["text"].strip()
            assert {span["start"], span["end"]} <= grapheme_boundaries
        side_spans.sort(key=lambda span: span["start"])
        assert all(left["end"] <= right["start"] for left, right in pairwise(side_spans))
    assert all(span["text"] or span["type"] == "omission" for span in spans)


def assert_valid_rows(table):
    for row in table.itertuples():
        assert_valid_spans(row.src, row.mt, row.spans)
        assert row.mqm == compute_mqm_score(row.spans)
        assert not row.ref or row.mt != row.ref
    assert table["id"].is_unique and set(table["origin"]) == {"synthetic"}


@pytest.fixture(scope="module")
def toy_corpus():
    return make_toy_pairs()


@pytest.fixture(scope="module")
def lexicon(toy_corpus):
    hindi_corpus = make_toy_pairs("hi", make_target_stem=lambda number: "क" + make_stem(number))
    return Lexicon("mai", toy_corpus, Lexicon("hi", hindi_corpus))


@pytest.fixture(scope="module")
def toy_rows(toy_corpus):
    return synthesize_table(toy_corpus, 3000)


@pytest.fixture(scope="module")
def sample_corpus():
    return load_corpus("sample-seed", Path()).table


def make_pair_with_candidates(src, ref, lexicon):
    """Return the pair with the candidates that accurate models would give."""
    pair = SentencePair(src, ref, lexicon)
    links = lexicon.dictionary.align_words(pair.source_words, pair.words)
    substitutes = {index: [("गलत", 0.1), ("भूल", 0.5)] for index in links}
    pair.candidates = SubstitutionCandidates(
        links, mlm_substitutes=substitutes, near_synonyms=substitutes
    )
    return pair


@pytest.fixture(scope="module")
def guided_translations(toy_corpus, lexicon):
    sampler, rng = Sampler(PROFILES["mai"], GENERATORS["guided"], 0.05), Random(0)
    pairs = [
        make_pair_with_candidates(src, ref, lexicon)
        for src, ref in zip(toy_corpus["src"], toy_corpus["ref"], strict=True)
    ]
    return [(pair, sampler.sample_translation(pair, 0.5, rng)) for pair in pairs * 5]


def test_synthesize_gives_valid_rows_that_match_profile(toy_rows):
    assert_valid_rows(toy_rows)
    distances = measure_profile_fit(toy_rows, PROFILES["mai"], GENERATORS["plain"])["distances"]
    assert all(distances[name]["divergence"] < 0.005 for name in ("type", "count"))
    assert toy_rows["spans"].map(len).corr(toy_rows["src"].str.len()) > 0.15


def test_operators_leave_no_extra_punctuation(toy_rows, guided_translations):
    guided_texts = [
        translation.text
        for _, translation in guided_translations
        if compute_mqm_score(translation.spans)
    ]
    for text in [*toy_rows["mt"], *guided_texts]:
        assert regex.fullmatch(r"\w+(,? \w+)*।", text), text


def test_omit_phrase_bounds_cover_omitted_source_words(lexicon, toy_corpus):
    for src, ref in zip(toy_corpus["src"][:200], toy_corpus["ref"], strict=False):
        edit = coverage.omit_phrase(EditBuffer(SentencePair(src, ref, lexicon), Random(src)), 1)
        omitted_text = src[slice(*edit.omitted_bounds)]
        for number in range(TOY_VOCABULARY_SIZE):
            assert (make_english_word(number) in omitted_text) == (
                make_stem(number) in ref[edit.start : edit.end]
            )


def test_synthesize_keeps_reference_only_for_paraphrased_rows(toy_rows):
    assert ((toy_rows["ref"] != "") == toy_rows["src"].str.contains("water")).all()
    for row in toy_rows[(toy_rows["ref"] != "") & (toy_rows["mqm"] == 1)].itertuples():
        assert ("जल" in row.mt) != ("जल" in row.ref)


def test_lexicon_induces_word_classes_from_corpus(lexicon):
    assert lexicon.find_inflections(make_stem(7) + "ा")[0] == make_stem(7) + "ी"
    assert lexicon.confusion_sets["मे"][0] == "पर"
    assert lexicon.negations == ["नहि"]
    assert lexicon.find_synonyms("जल") == ["नीर"]


def test_every_guided_operator_gives_valid_spans(guided_translations):
    operator_counts = Counter()
    for pair, translation in guided_translations:
        assert_valid_spans(pair.src, translation.text, translation.spans)
        assert len(translation.operator_names) == len(translation.spans)
        operator_counts.update(translation.operator_names)
    names = {
        operator.name for group in GENERATORS["guided"].operators.values() for operator in group
    }
    assert set(operator_counts) == {*names, *CATASTROPHIC_OPERATORS}


def test_operator_names_and_functions_correspond_one_to_one():
    entries = {
        (operator.name, operator.propose_edit)
        for generator in GENERATORS.values()
        for group in generator.operators.values()
        for operator in group
    } | CATASTROPHIC_OPERATORS.items()
    names, functions = zip(*entries, strict=True)
    assert len(set(names)) == len(set(functions)) == len(entries)


@pytest.mark.parametrize(
    ("old_word", "distance", "max_severity", "expected"),
    [
        ("जल", 0.2, "very_high", "very_low"),
        ("जल", 0.7, "high", "medium"),
        ("जल", 3.0, "high", "high"),
        ("नहि", 0.2, "medium", "very_high"),
        ("२५", 0.2, "high", "very_high"),
        ("गोपाल", 0.2, "high", "very_high"),
    ],
)
def test_compute_severity_follows_distance_unless_fact_is_lost(
    lexicon, old_word, distance, max_severity, expected
):
    pair = SentencePair("To Gopal not 25 water", "गोपाल नहि २५ जल", lexicon)
    edit = EditBuffer(pair, Random(0)).make_replacement(pair.words.index(old_word), "भूल", distance)
    assert compute_severity(edit, pair, "mistranslation", max_severity) == expected


def test_compute_severity_is_very_high_for_removed_negative_suffix():
    pair = SentencePair("did not go", "যায়নি", Lexicon("bn", make_table()))
    edit = EditBuffer(pair, Random(0)).make_replacement(0, "যায়", 0.4)
    assert compute_severity(edit, pair, "grammar", "medium") == "very_high"


def test_make_substitution_excludes_unchanged_end_words(lexicon):
    buffer = EditBuffer(SentencePair("a b c", "एक दो तीन", lexicon), Random(0))
    assert buffer.make_substitution(range(3), ["एक", "नौ", "तीन"], 1)[:3] == (3, 5, "नौ")
    assert buffer.make_substitution(range(3), buffer.words, 1) is None


def test_substitute_proper_noun_ignores_weekdays():
    words = [("Gopal", "गोपाल"), ("Ramesh", "रमेश"), ("Monday", "सोमवार")]
    pairs = make_table(
        {"src": f"Ask {name} {make_english_word(number)}", "ref": f"{word} {make_stem(number)}"}
        for number, (name, word) in enumerate(words * 10)
    )
    pair = SentencePair("Ask Gopal Monday", "गोपाल सोमवार", Lexicon("hi", pairs))
    edits = [
        meaning.substitute_proper_noun(EditBuffer(pair, Random(seed)), 1) for seed in range(30)
    ]
    assert {edit[:3] for edit in edits if edit} == {(0, 5, "रमेश")}


def test_lexicon_separates_scripts_and_excludes_typing_errors():
    references = ["کتاب پانی۔", "किताब पानी पानी\u093c घरेे।"]
    lexicon = Lexicon("ks", make_table({"src": "book water", "ref": ref} for ref in references))
    assert list(map(lexicon.get_full_stop, references)) == ["۔", "।"]
    assert set(lexicon.sample_content_words("घर", 50, Random(0))) == {"किताब", "पानी"}


@pytest.mark.parametrize(
    ("lang", "english_word", "expected"),
    [
        ("bn", "landing", "ল্যান্ডিং"),
        ("bn", "service", "সার্ভিস"),
        ("bn", "west", "ওয়েস্ট"),
        ("bn", "copy", "কপি"),
        ("as", "grand", "গ্ৰেণ্ড"),
        ("or", "band", "ବ୍ୟାଣ୍ଡ୍"),
        ("hi", "copy", "कॉपी"),
        ("mr", "bank", "बॅंक"),
        ("ta", "west", "வெஸ்ட்"),
        ("te", "crime", "క్రైమ్"),
        ("kn", "bank", "ಬ್ಯಾಂಕ್"),
        ("ml", "bank", "ബാങ്ക്"),
        ("ur", "bank", ""),
    ],
)
def test_transliterate_word_follows_loanword_orthography(lang, english_word, expected):
    assert transliterate_word(english_word, "en", lang) == normalise(expected)


@given(
    st.text("abcdefghijklmnopqrstuvwxyz", min_size=2, max_size=12),
    st.sampled_from(["as", "bn", "gu", "hi", "kn", "ml", "mr", "ne", "or", "pa", "ta", "te"]),
)
def test_transliterate_word_uses_only_target_script(word, lang):
    text = transliterate_word(word, "en", lang)
    assert regex.fullmatch(rf"(?!\p{{M}})\p{{Script={LANGUAGES[lang].script}}}+", text)


def test_guided_severity_increases_with_omission_length(guided_translations):
    spans = [span for _, translation in guided_translations for span in translation.spans]
    omissions = pd.DataFrame([span for span in spans if span["type"] == "omission"])
    weights = omissions["severity"].map(SEVERITY_WEIGHTS)
    assert weights.corr(omissions["text"].str.count(" "), method="spearman") > 0.3


@pytest.mark.parametrize(
    ("operator", "src", "ref", "pattern"),
    [
        (meaning.change_digit, "25", "२५", "(?!२५)[०-९]{2}"),
        (meaning.flip_polarity, "not water", "नहि जल", "जल"),
        (meaning.substitute_proper_noun, "To Gopal", "गोपाल", "रमेश"),
        (foreign.copy_source_words, make_english_word(7), make_stem(7) + "ा", make_english_word(7)),
        (foreign.transliterate_source_words, make_english_word(7), make_stem(7) + "ा", "डैडेबो"),
        (
            foreign.substitute_contact_words,
            make_english_word(7),
            make_stem(7) + "ा",
            f"क{make_stem(7)}.",
        ),
    ],
)
def test_operator_proposes_expected_edit(lexicon, operator, src, ref, pattern):
    edits = [
        operator(EditBuffer(SentencePair(src, ref, lexicon), Random(seed)), 1) for seed in range(10)
    ]
    texts = {edit.text for edit in edits if edit}
    assert texts and all(regex.fullmatch(pattern, text) for text in texts)


@given(
    st.text("कखतरािी्ं़\u200dಕೊab1२ ,.।'-()%", min_size=1, max_size=30),
    st.lists(st.integers(0, 399), max_size=2),
    st.sampled_from(list(GENERATORS)),
    st.integers(),
)
def test_sample_translation_gives_valid_spans_for_arbitrary_text(
    lexicon, toy_corpus, noise, indices, generator, seed
):
    src = " ".join([*toy_corpus["src"][indices], "a word"])
    pair = make_pair_with_candidates(
        src, normalise(" ".join([*toy_corpus["ref"][indices], f"क{noise}"])), lexicon
    )
    sampler, rng = Sampler(PROFILES["mai"], GENERATORS[generator], 0.1), Random(seed)
    for _ in range(5):
        translation = sampler.sample_translation(pair, 0.9, rng)
        assert_valid_spans(src, translation.text, translation.spans)
        assert not translation.spans or translation.text != pair.ref


@given(st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=12))
def test_transliterate_english_gives_well_formed_syllables(word):
    assert regex.fullmatch(r"([क-ह][्ा-ौ]?ं?|[अ-औ]ं?)+", transliterate_english(word))


def test_transliterate_english_follows_pronunciation():
    transliterations = [
        transliterate_english(word) for word in ("field", "National", "slide", "service")
    ]
    assert transliterations == ["फील्ड", "नेशनल", "स्लाइड", "सर्विस"]
    assert is_phonetic_match("hospital", "हॉस्पिटलों") and not is_phonetic_match(
        "partnership", "भारत"
    )


def test_synthesize_is_deterministic_and_prefix_stable(sample_corpus):
    rows = synthesize_table(sample_corpus, 1203, catastrophic_rate=0.05)
    assert_valid_rows(rows)
    assert sorted(rows["lang"].value_counts()) == [300, 301, 301, 301]
    pd.testing.assert_frame_equal(
        synthesize_table(sample_corpus[::-1], 50, catastrophic_rate=0.05), rows[:50]
    )
    assert (
        synthesize_table(sample_corpus, 50, 2, catastrophic_rate=0.05)["mt"].tolist()
        != rows["mt"][:50].tolist()
    )
    assert np.isclose((rows["mqm"] == 0).mean(), 0.05, atol=0.02)


def test_plain_generator_is_independent_of_torch_and_hash_seed():
    code = (
        "import sys, runpy; tests = runpy.run_path(sys.argv[1]);"
        "rows = tests['synthesize_table'](tests['make_toy_pairs'](pair_count=100), 200);"
        "print(rows.to_json(), 'torch' in sys.modules)"
    )
    command = [sys.executable, "-c", code, __file__]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    expected_json = synthesize_table(make_toy_pairs(pair_count=100), 200).to_json()
    # `__lazy_modules__` has no effect before Python 3.15.
    assert output == f"{expected_json} {sys.version_info < (3, 15)}\n"


def test_synthesize_loads_no_model_for_zero_rows(sample_corpus):
    assert synthesize_table(sample_corpus, 0, generator="guided").empty


def test_synthesize_rejects_empty_pairs():
    with pytest.raises(IndicQEError, match="no seed pairs"):
        synthesize_table(make_table(), 1)


@pytest.mark.parametrize("model_type", ["xlm-roberta", "bert"])
def test_guided_rows_are_independent_of_cache_state(
    sample_corpus, tiny_model, model_type, tmp_path, monkeypatch
):
    options = {"generator": "guided", "model": tiny_model(model_type)}
    long_pair = {"src": "word " * 150 + "end", "ref": "एहन शब्द " * 80 + "अन्त", "lang": "mai"}
    pairs = concat_tables([make_toy_pairs(pair_count=55), make_table([long_pair])])
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / "first"))
    cold_cache_rows = synthesize_table(pairs, 150, **options)
    assert_valid_rows(cold_cache_rows)
    assert cold_cache_rows["system"].str.contains("fitting_word").any()

    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / "second"))
    synthesize_table(pairs, 1, seed=5, **options)
    pd.testing.assert_frame_equal(synthesize_table(pairs, 150, **options), cold_cache_rows)

    for key in list(cache := open_cache()):
        cache[key] = cache[key][: len(cache[key]) // 2]
    pd.testing.assert_frame_equal(synthesize_table(pairs, 150, **options), cold_cache_rows)

    monkeypatch.setattr("indicqe.synthesis.candidates.SentenceEncoder", None)
    monkeypatch.setattr("indicqe.synthesis.candidates.MaskedLanguageModel", None)
    assert len(synthesize_table(pairs, 300, seed=2, **options)) == 300


@pytest.mark.parametrize("changed_key", ["encoder", "masked_lm"])
def test_changed_model_files_invalidate_candidate_cache(
    tiny_model, changed_key, tmp_path, monkeypatch
):
    directory = shutil.copytree(tiny_model(), tmp_path / "model")
    guided_settings = make_settings(generator="guided", model=tiny_model())
    guided_settings = guided_settings.model_copy(update={changed_key: str(directory)})
    pairs = make_toy_pairs(pair_count=30)

    def synthesize_texts(cache_name):
        monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / cache_name))
        rows = concat_tables(
            synthesize(SynthesisContext(pairs, pairs, guided_settings), PROFILES, 100, 1)
        )
        return rows["mt"].tolist()

    texts_before = synthesize_texts("shared")
    weights_path = directory / "model.safetensors"
    weights = {name: tensor.flip(0) for name, tensor in load_file(weights_path).items()}
    save_file(weights, weights_path, {"format": "pt"})
    assert synthesize_texts("shared") == synthesize_texts("empty") != texts_before


@pytest.mark.parametrize(
    ("lang", "src", "ref"),
    [("ur", "This is a good book.", "یہ ایک اچھی کتاب ہے۔"), ("hi", "Yes", "हाँ"), ("hi", "?", "!")],
)
@pytest.mark.parametrize("generator", GENERATORS)
def test_synthesize_accepts_single_edge_case_pair(tiny_model, generator, lang, src, ref):
    pairs = make_table([{"lang": lang, "src": src, "ref": ref}])
    assert_valid_rows(
        synthesize_table(pairs, 60, generator=generator, model=tiny_model(), catastrophic_rate=0.2)
    )


def test_guided_generator_rejects_missing_model(sample_corpus, tmp_path):
    with pytest.raises(IndicQEError, match="cannot load the pretrained model"):
        synthesize_table(sample_corpus, 1, generator="guided", model=str(tmp_path / "missing"))


def test_guided_generator_rejects_model_without_mlm_head(sample_corpus, tiny_model, tmp_path):
    for auto_class in (AutoModel, AutoTokenizer):
        auto_class.from_pretrained(tiny_model()).save_pretrained(tmp_path)
    with pytest.raises(IndicQEError, match=r"cannot serve as .*ForMaskedLM"):
        synthesize_table(sample_corpus, 1, generator="guided", model=str(tmp_path))
