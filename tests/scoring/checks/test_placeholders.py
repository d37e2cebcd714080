"""Placeholders and addresses. The sentences are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indicqe.scoring.checks.addresses import check_addresses, mask_placeholders_and_addresses
from indicqe.scoring.checks.findings import CheckContext, Flag
from indicqe.scoring.checks.placeholders import check_placeholders

PLURAL = "{n, plural, =0 {No files} one {# file} other {# files in {dir}}}"
SELECT = "{g, select, male {He} female {She} other {They}} left"


def find_errors(src, mt):
    context = CheckContext("hi")
    findings = check_placeholders(src, mt, context) + check_addresses(src, mt, context)
    return [(span["side"], span["text"]) for _, span in findings]


@pytest.mark.parametrize(
    ("src", "mt"),
    [
        ("%d files in %s", "%s में %d फ़ाइलें"),
        ("%d files in %s", "%2$s में %1$d फ़ाइलें"),
        ("%(count)d of %@, %1 and %.2f%%", "%1 और %@ के %(count)d, %.2f%%"),
        ("{0} {name} {{ x }} ${y} $user", "$userको ${y} {{x}} {name}ने {0}"),
        ("50% of users get 20%off", "50% लोगों को 20% छूट"),
        ("50% of users", "%50 صارفین"),
        ("a < b and c > d, US$5", "a, b से कम और c, d से अधिक, 5 डॉलर"),
        (PLURAL, "{n, plural, =0 {कोई नहीं} other {{dir} में # फ़ाइलें}}"),
        (PLURAL, "{n, plural, =0 {नहीं} one {एक} few {# {dir}} other {{n} {dir}}}"),
        (SELECT, "{g, select, male {गया} female {गई} other {गए}}"),
        ('<img src="a.png" alt="Cat"><br>', "<br/><img alt='बिल्ली' src='a.png'/>"),
        ("<b>Save</b> the <i>file</i>", "<i>फ़ाइल</i> <b>सहेजें</b>"),
        ("Terms &amp; user&#39;s&nbsp;rights", "नियम और&#160;अधिकार"),
        ("See https://example.org/a.", "https://example.org/a देखें।"),
        ("(see www.example.org/a/)", "www.example.org/a/ನಲ್ಲಿ ನೋಡಿ"),
        ("Write to help@example.org.", "help@example.orgకు రాయండి"),
        ("Write to help@example.org.", "help@example.org-এ লিখুন"),
        ("weather.com reported", "वेदर डॉट कॉम ने बताया"),
        ("and/or 5 km/h, e.g. 1/2", "या 5 किमी प्रति घंटा, जैसे आधा"),
    ],
)
def test_correct_translation_is_not_flagged(src, mt):
    assert find_errors(src, mt) == []


@pytest.mark.parametrize(
    ("src", "mt", "expected"),
    [
        ("Hello {name}", "नमस्ते {नाम}", [("mt", "{नाम}")]),
        ("%d of %d", "%d में से", [("src", "%d")]),
        ("%d files", "% d फ़ाइलें", [("src", "%d")]),
        ("%d files", "%s फ़ाइलें", [("mt", "%s")]),
        ("Open %1", "1% खोलें", [("src", "%1")]),
        ("%(user)s left", "%(उपयोगकर्ता)s गया", [("mt", "%(उपयोगकर्ता)s")]),
        ("Hi {{x}}", "नमस्ते {x}", [("mt", "{x}")]),
        ("Hi $name", "नमस्ते $नाम", [("src", "$name")]),
        ("Files", "{0} फ़ाइलें", [("mt", "{0}")]),
        (PLURAL, "{n, plural, =0 {नहीं} other {{dir} में फ़ाइलें}}", [("src", "#")]),
        (PLURAL, "{n, plural, =0 {नहीं} एक {#} other {# {dir}}}", [("mt", "एक")]),
        (PLURAL, "{n, plural, =0 {नहीं} other {# {dir}}", [("mt", "{n, plural,")]),
        (SELECT, "{g, select, पुरुष {गया} female {गई} other {गए}}", [("mt", "पुरुष")]),
        ("<b>Save</b>", "<b>सहेजें", [("src", "</b>")]),
        ("<b><i>Save</i></b>", "<b><i>सहेजें</b></i>", [("mt", "</b>")]),
        ('<a href="/a">Go</a>', '<a href="/b">जाएँ</a>', [("mt", '<a href="/b">')]),
        ("A &amp; B", "ए & amp; बी", [("src", "&amp;")]),
        ('"Go"', "&quot;जाएँ", [("mt", "&quot;")]),
        ("https://example.org/a", "https://example.com/a", [("mt", "https://example.com/a")]),
        ("https://example.org/a", "https://example.org/ab", [("mt", "https://example.org/ab")]),
        ("https://x.org/help", "https://x.org/मदद", [("mt", "https://x.org/मदद")]),
        ("Mail a@example.org.", "मेल करें।", [("src", "a@example.org")]),
        ("Mail us", "a@example.org पर लिखें", [("mt", "a@example.org")]),
        ("Visit example.org", "example.com देखें", [("mt", "example.com")]),
        ("Follow @city_rail", "@city_rails देखें", [("mt", "@city_rails")]),
        ("Edit /etc/hosts.", "/etc/host बदलें", [("mt", "/etc/host")]),
        (r"Open C:\Users\Asha", r"C:\Users\आशा खोलें", [("mt", r"C:\Users")]),
    ],
)
def test_fault_is_one_error(src, mt, expected):
    assert find_errors(src, mt) == expected


@pytest.mark.parametrize("token", ["<unk>", "\ufffd\ufffd"])
def test_unknown_token_is_flagged_unless_the_source_has_it(token):
    [(flag, span)] = check_placeholders("A word", f"एक {token}", CheckContext("hi"))
    assert (flag, span["text"]) == (Flag.UNKNOWN_TOKEN, token)
    assert find_errors(f"A {token}", f"एक {token}") == []


FRAGMENTS = [*"{}%<>/$&;#@. s1क", "{n, plural,", "other {", "<b>", "</b>", "https://", "a.org"]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXTS, TEXTS)
def test_spans_are_not_empty_masks_keep_offsets_and_a_copy_passes(src, mt):
    assert find_errors(src, src) == []
    assert all(text for _, text in find_errors(src, mt))
    assert list(map(len, mask_placeholders_and_addresses(src, mt))) == [len(src), len(mt)]
