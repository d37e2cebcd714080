"""The `language` kind: words, phrases or the whole sentence in a related language."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from indicqe.languages import LANGUAGES, get_scripts
from indicqe.segments import Span
from indicqe.synthesis.kinds.context import SynthesisContext, SyntheticRow
from indicqe.synthesis.kinds.language_pair import LanguagePair, detect_corpus_script, detect_script
from indicqe.synthesis.kinds.substitution import apply_substitutions
from indicqe.synthesis.streams import interleave_streams, repeat_passes
from indicqe.synthesis.words import find_word_bounds
from indicqe.text import normalise

_CONTACT_WEIGHT, _SAME_SCRIPT_WEIGHT, _CROSS_SCRIPT_WEIGHT = 0.7, 0.3, 0.1
# Multiplies the kind's weight in the mix, for a language whose rows are all transliterated.
_CROSS_SCRIPT_RATE = 0.2
_SENTENCE_RATE = 1 / 3
_MAX_ERRORS, _MAX_PHRASE_WORDS = 3, 3
# By target language. Without respelling, one letter would distinguish Assamese from Bengali.
_RESPELLINGS = {
    "as": str.maketrans("র", "ৰ"),
    "bn": str.maketrans("ৰৱ", "রব"),
    "mni": str.maketrans("ৰ", "র"),
}
_RESPELLING_RATE = 0.7

type _Corruption = tuple[str, list[Span], tuple[str, ...]]
"""The translation, its spans (none if the pair cannot be corrupted) and their operators."""
type _Operator = Callable[[LanguagePair, str, str, Callable[[str], str], Random], _Corruption]


def generate_rows(lang: str, context: SynthesisContext, rng: Random) -> Iterator[SyntheticRow]:
    """Yield the rows of `lang`. It is a `RowGenerator`."""
    script = detect_corpus_script(lang, context)
    columns = context.select_pairs(lang)[["src", "ref", "src_lang"]]
    pairs = [
        (src, ref, src_lang)
        for src, ref, src_lang in columns.itertuples(index=False)
        if detect_script(ref, lang) == script
    ]

    def generate_pass(related_lang: str, operator: _Operator) -> Iterator[SyntheticRow]:
        language_pair = LanguagePair(lang, related_lang, context)
        for src, ref, src_lang in rng.sample(pairs, len(pairs)):
            is_respelled = not context.held_out and rng.random() < _RESPELLING_RATE
            respell = partial(_respell_text, lang) if is_respelled else str
            mt, spans, operators = operator(language_pair, src, ref, respell, rng)
            if spans and mt == normalise(mt):
                yield SyntheticRow(src, mt, src, ref, spans, operators, src_lang)

    if context.held_out:
        contact_lang = LANGUAGES[lang].contact_language
        return generate_pass(contact_lang, _replace_sentence) if contact_lang else iter(())
    rates = (_replace_sentence, _SENTENCE_RATE), (_replace_phrases, 1 - _SENTENCE_RATE)
    return interleave_streams(
        (repeat_passes(partial(generate_pass, related_lang, operator)), weight * rate)
        for languages, total_weight in _group_related_languages(lang, context)
        for related_lang, weight in ((code, total_weight / len(languages)) for code in languages)
        for operator, rate in rates
    )


def compute_rate(lang: str, context: SynthesisContext) -> float:
    """Return the factor for this kind's weight in `lang`: low if no relative has its script."""
    (contact, _), (same_script, _), _ = _group_related_languages(lang, context)
    return 1.0 if contact or same_script else _CROSS_SCRIPT_RATE


def _group_related_languages(lang: str, context: SynthesisContext) -> list[tuple[list[str], float]]:
    """Return three groups of the languages that have text, each with its total weight.

    They are the contact language if it has the script of `lang`, the other languages in that
    script, and the languages in another script that `lang` is in contact with.
    """
    script, contact_lang = detect_corpus_script(lang, context), LANGUAGES[lang].contact_language
    codes = {*context.pairs["lang"].unique(), *context.parallel_corpus["lang"].unique()} - {lang}
    same_script = [
        code
        for code in sorted(codes)
        if script in get_scripts(code) and detect_corpus_script(code, context) == script
    ]
    cross_script = [
        code
        for code in sorted(codes.difference(same_script))
        if code == contact_lang or LANGUAGES[code].contact_language == lang
    ]
    return [
        ([code for code in same_script if code == contact_lang], _CONTACT_WEIGHT),
        ([code for code in same_script if code != contact_lang], _SAME_SCRIPT_WEIGHT),
        (cross_script, _CROSS_SCRIPT_WEIGHT),
    ]


def _respell_text(lang: str, text: str) -> str:
    return text.translate(_RESPELLINGS.get(lang, {}))


def _replace_sentence(
    language_pair: LanguagePair, src: str, ref: str, respell: Callable[[str], str], _rng: Random
) -> _Corruption:
    sentence = respell(language_pair.make_related_sentence(src, ref))
    substitutions = [(0, len(ref), sentence)] if sentence else []
    return *apply_substitutions(ref, substitutions, "wrong_language", "very_high"), ("sentence",)


def _replace_phrases(
    language_pair: LanguagePair, src: str, ref: str, respell: Callable[[str], str], rng: Random
) -> _Corruption:
    bounds = find_word_bounds(ref)
    substitutes = language_pair.find_substitutes(src, [ref[start:end] for start, end in bounds])
    runs: list[list[int]] = []
    for index in substitutes:
        if index - 1 in substitutes and ref[bounds[index - 1][1] : bounds[index][0]] == " ":
            runs[-1].append(index)
        else:
            runs.append([index])
    selected_runs = sorted(rng.sample(runs, min(len(runs), rng.randint(1, _MAX_ERRORS))))
    phrases = [run[:_MAX_PHRASE_WORDS] for run in selected_runs]
    substitutions = [
        (
            bounds[phrase[0]][0],
            bounds[phrase[-1]][1],
            respell(" ".join(substitutes[index] for index in phrase)),
        )
        for phrase in phrases
    ]
    operators = tuple("word" if len(phrase) == 1 else "phrase" for phrase in phrases)
    return *apply_substitutions(ref, substitutions, "wrong_language", "medium"), operators
