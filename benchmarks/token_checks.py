"""False flags and recall of the placeholder, address and number checks on human translations.

python -m benchmarks.token_checks DATA CORPUS...

Only the last 45% of each language's rows are used, because the checks were tuned on the others.
"""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean

from indicqe.corpora.public import load_corpus
from indicqe.scoring.checks import ROW_CHECKS, run_checks
from indicqe.scoring.checks.findings import CheckContext
from indicqe.text import normalise

TUNING_FRACTION = 0.55
RNG = Random(0)
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
ENGLISH_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ENGLISH_WORD = re.compile(rf"\b(?:{'|'.join(ENGLISH_WORDS)})\b")
ENGLISH_SCALE = re.compile(r"\b(?:million|billion|lakh|crore)\b")
TOKEN_FAULTS = {
    "placeholder": (("{name}", "{nam}"), ("%d", "% d"), ("<b>x</b>", "<b>x"), ("%1$s", "")),
    "address": (("https://a.org/x", "https://a.com/x"), ("help@a.org", ""), ("a.org", "a. org")),
}


def replace_match(match: re.Match[str], replacement: str) -> str:
    """Return the text of `match` with `replacement` in its place."""
    return match.string[: match.start()] + replacement + match.string[match.end() :]


def insert_token(text: str, token: str) -> str:
    """Return `text` with `token` between two random words."""
    words = text.split()
    words.insert(RNG.randint(0, len(words)), token)
    return " ".join(words)


def inject_faults(src: str, mt: str) -> Iterator[tuple[str, str, str]]:
    """Yield the name of a fault, and the English `src` and its translation `mt` with that fault."""
    if matches := list(NUMBER.finditer(mt)):
        match = RNG.choice(matches)
        last_digit = str((int(match[0][-1]) + RNG.randint(1, 9)) % 10)
        yield "changed digit", src, replace_match(match, match[0][:-1] + last_digit)
        yield "lost number", src, replace_match(match, "")
        yield "added number", src, insert_token(mt, str(RNG.randint(2, 999)))
    if word := ENGLISH_WORD.search(src):
        other_word = RNG.choice([other for other in ENGLISH_WORDS if other != word[0]])
        yield "changed number word", replace_match(word, other_word), mt
    if scale := ENGLISH_SCALE.search(src):
        yield "changed scale", replace_match(scale, "thousand"), mt
    if RNG.random() < 0.05:
        for name, faults in TOKEN_FAULTS.items():
            token, faulty_token = RNG.choice(faults)
            yield name, insert_token(src, token), insert_token(mt, faulty_token)


def is_flagged(src: str, mt: str, context: CheckContext) -> bool:
    return bool(run_checks(ROW_CHECKS, src, mt, context))


def main(data: str, *corpus_names: str) -> None:
    detections: dict[str, list[bool]] = defaultdict(list)
    for name in corpus_names:
        rates, all_flags, seconds = [], [], 0.0
        for lang, pairs in load_corpus(name, Path(data)).table.groupby("lang"):
            pairs = pairs.iloc[round(len(pairs) * TUNING_FRACTION) :]
            rows = list(zip(*(pairs[side].map(normalise) for side in ("src", "ref")), strict=True))
            context = CheckContext(lang)
            is_flagged("1", "1", context)  # Loads the lexicons.
            start_time = time.process_time()
            flags = [is_flagged(src, mt, context) for src, mt in rows]
            seconds += time.process_time() - start_time
            reverse_flags = [is_flagged(mt, src, CheckContext("en", lang)) for src, mt in rows]
            rates.append(f"{lang} {fmean(flags):.1%}/{fmean(reverse_flags):.1%}")
            all_flags += flags
            for row, has_flag in zip(rows, flags, strict=True):
                for fault, src, mt in () if has_flag else inject_faults(*row):
                    detections[fault].append(is_flagged(src, mt, context))
        print(
            f"{name}: {fmean(all_flags):.2%} of {len(all_flags):,} flagged, "
            f"{1000 * seconds / len(all_flags):.2f} ms a row; from/into English: {', '.join(rates)}"
        )
    for fault, flags in detections.items():
        print(f"{fault}: {fmean(flags):.1%} of {len(flags):,} flagged")


if __name__ == "__main__":
    main(*sys.argv[1:])
