from hypothesis import given
from hypothesis import strategies as st

from indicqe.segments import make_span, make_table
from indicqe.text import make_source_key, normalise, normalise_table

WORDS = st.lists(st.sampled_from(["नदी", "है", "\u095bरा", "ಕ್\u200cಷ", "a", "aa"]), min_size=1)
SEPARATORS = st.sampled_from([" ", "\u00a0", "  ", " \u200b", "\t\u00a0", "\u2028"])


def test_normalise_keeps_joiners_and_removes_other_invisible_characters():
    assert normalise("\ufeff \u0958\u00a0 र्\u200dय\u200b\n") == "\u0915\u093c र्\u200dय"


def test_normalise_removes_system_specific_artefacts():
    assert normalise("हाँ , नदी .5 है\u00a0।") == "हाँ, नदी .5 है।"
    assert normalise("അവന്\u200d") == "അവൻ"


def test_make_source_key_ignores_case_punctuation_and_whitespace():
    assert make_source_key('. "The river\u00a0is deep"') == make_source_key("the riveris DEEP.")
    assert make_source_key("की") != make_source_key("का")


@given(WORDS, st.data())
def test_normalise_table_keeps_spans_on_their_words(words, data):
    first = data.draw(st.integers(0, len(words) - 1))
    last = data.draw(st.integers(first, len(words) - 1))
    text, starts = "", []
    for word in words:
        text += data.draw(SEPARATORS)
        starts.append(len(text))
        text += word
    span = make_span(text, starts[first], starts[last] + len(words[last]), "mt", "grammar", "low")
    row = normalise_table(make_table([{"mt": text, "spans": [span]}])).iloc[0]
    (moved,) = row["spans"]
    assert moved["start"] == len(normalise(" ".join([*words[:first], "x"]))) - 1
    assert moved["text"] == row["mt"][moved["start"] : moved["end"]] == normalise(span["text"])
