"""XLIFF, TMX and PO files."""

import gzip
import random
import re
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from indicqe.corpora.readers import read_corpus, read_sheet, xml_elements
from indicqe.scoring.checks import ROW_CHECKS, check_sentence, run_checks
from indicqe.scoring.checks.findings import CheckContext
from indicqe.scoring.inputs import iter_table_chunks
from indicqe.utils.errors import IndicQEError

PO_HEADER = 'msgid ""\nmsgstr "Language: hi_IN\\nPlural-Forms: nplurals=2; plural=n>1;\\n"\n'
PO_MESSAGE = 'msgid "Open"\nmsgstr "खोलें"\n'


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make_unit(src="Open", mt="खोलें", attributes='id="a"'):
    return f"<trans-unit {attributes}><source>{src}</source><target>{mt}</target></trans-unit>"


def make_xliff1(*bodies, langs=("hi-IN",), prolog=""):
    files = "".join(
        f'<file original="f{index}" source-language="en-US" target-language="{lang}">'
        f"<body>{body}</body></file>"
        for index, (body, lang) in enumerate(zip(bodies, langs, strict=True))
    )
    return f'{prolog}<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">{files}</xliff>'


def make_xliff2(body):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="hi">'
        f'<file id="f">{body}</file></xliff>'
    )


def make_tmx(*units):
    body = "".join(
        "<tu>"
        + "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit.items())
        + "</tu>"
        for unit in units
    )
    return f'<tmx version="1.4"><header srclang="EN-US"/><body>{body}</body></tmx>'


def make_file(kind, src, mt):
    segment = f"<segment><source>{src}</source><target>{mt}</target></segment>"
    return {
        "xliff1": make_xliff1(make_unit(src, mt)),
        "xliff2": make_xliff2(f'<unit id="a">{segment}</unit>'),
        "tmx": make_tmx({"en-US": src, "hi": mt}),
    }[kind]


def read_rows(text, columns=("id", "lang", "src", "mt"), name="file", **options):
    Path(name).write_text(text, encoding="utf-8")
    return read_corpus(Path(name), **options)[list(columns)].to_numpy().tolist()


def test_xliff1_keeps_untranslated_units_and_counts_excluded_ones(capsys):
    body = (
        '<trans-unit id="a"><source>Save</source><alt-trans><target>x</target></alt-trans>'
        '</trans-unit><group translate="no">'
        + make_unit(attributes='id="b"')
        + make_unit(attributes='id="a" translate="yes"')
        + "</group>"
        + make_unit(attributes='id="c" translate="no"')
    )
    assert read_rows(make_xliff1(body), name="a.xlf") == [
        ["a", "hi", "Save", ""],
        ["a#2", "hi", "Open", "खोलें"],
    ]
    assert 'left out 2 with translate="no"' in capsys.readouterr().err


def test_xliff2_has_row_per_segment():
    text = make_xliff2(
        '<unit id="u"><notes><note>Menu</note></notes><segment id="s" state="final">'
        "<source>Open.</source><target>खोलें।</target></segment><ignorable><source> </source>"
        '</ignorable><segment><source>A<cp hex="0001"/></source></segment></unit>'
    )
    Path("a.xliff").write_text(text, encoding="utf-8")
    [chunk] = iter_table_chunks(Path("a.xliff"), None, "en")
    assert chunk.input_columns[["row", "id", "src", "mt", "state", "note"]].values.tolist() == [
        [1, "u/s", "Open.", "खोलें।", "final", "Menu"],
        [2, "u/2", "A\x01", "", "", "Menu"],
    ]


def test_lang_overrides_one_xliff_language_and_selects_among_several():
    assert read_rows(make_xliff1(make_unit()), ["lang"], lang="mr") == [["mr"]]
    text = make_xliff1(make_unit(), make_unit(mt="திற"), langs=("hi", "ta"))
    assert read_rows(text, ["id", "lang"]) == [["f0:a", "hi"], ["f1:a", "ta"]]
    assert read_rows(text, ["id", "mt"], lang="Tamil") == [["f1:a", "திற"]]
    with pytest.raises(IndicQEError, match="no units in kn; it has hi, ta"):
        read_rows(text, lang="kn")


def test_tmx_languages_are_selected_by_options():
    text = make_tmx(
        {"en-US": "Open", "hi": "खोलें", "ta-IN": "திற", "fr": "Ouvrir"},
        {"en-GB": "Save", "hi": "सहेजें"},
        {"hi": "बंद"},
    )
    assert read_rows(text, lang="ta") == [["1", "ta", "Open", "திற"], ["2", "ta", "Save", ""]]
    assert read_rows(text, ["src_lang", "src", "mt"], lang="en", src_lang="ta") == [
        ["ta", "திற", "Open"]
    ]
    assert read_rows(text, ["mt", "ref"], lang="hi", require=["ref"])[0] == ["", "खोलें"]
    with pytest.raises(IndicQEError, match=r"it has en-GB, en-US, fr, hi, ta-IN.*--lang"):
        read_rows(text)


@pytest.mark.parametrize(
    ("kind", "src_tags", "mt_tags"),
    [
        ("xliff1", '<g id="1" ctype="bold">|</g>|<x id="27"/>', '<g id="1">|</g>|<x id="27"/>'),
        (
            "xliff1",
            '<bpt id="1">&lt;b></bpt>|<ept id="1">&lt;/b></ept>|<ph id="2">{\\pict}</ph>',
            '<mrk mtype="seg"><bx id="1"/>|<ex id="1"/></mrk>|<ph id="2">{\\pict}</ph>',
        ),
        (
            "xliff2",
            '<pc id="1">|</pc>|<ph id="2" disp="a"/>',
            '<sc id="1"/>|<ec startRef="1"/><ph id="3" copyOf="2"/>|<ph id="2"/>',
        ),
        (
            "tmx",
            '<bpt i="1">&lt;b></bpt>|<ept i="1">&lt;/b></ept>|<ph x="4">%s</ph>',
            '<bpt i="7">&lt;b></bpt>|<ept i="7">&lt;/b></ept>|<ph x="4"/>',
        ),
    ],
)
def test_lost_inline_tag_is_flagged_and_kept_one_is_not(kind, src_tags, mt_tags):
    def find_flags(opening, closing, standalone):
        src = "Press {}Save{} to keep the file {}".format(*src_tags.split("|"))
        mt = f"फ़ाइल {standalone} रखने के लिए {opening}सहेजें{closing} दबाएँ"
        [texts] = read_rows(make_file(kind, src, mt), ["src", "mt"])
        context = CheckContext("hi")
        findings = check_sentence(*texts, context) + run_checks(ROW_CHECKS, *texts, context)
        return {finding.flag for finding in findings}

    opening, closing, standalone = mt_tags.split("|")
    assert find_flags(opening, closing, standalone) == set()
    assert find_flags(opening, closing, "") == {"wrong_placeholder"}
    assert find_flags("", "", standalone) == {"wrong_placeholder"}


@pytest.mark.parametrize("kind", ["xliff1", "xliff2", "tmx", "po"])
def test_random_text_is_read_unchanged_from_gzip(kind):
    generator = random.Random(0)
    for _ in range(10):
        src, mt = ("क" + "".join(generator.choices("aख <&\"'\\\n#\u200d", k=12)) for _ in range(2))
        text = make_file(kind, escape(src), escape(mt)) if kind != "po" else PO_HEADER
        if kind == "po":
            for keyword, value in (("msgid", src), ("msgstr", mt)):
                quoted = re.sub(r'["\\]', r"\\\g<0>", value).replace("\n", '\\n"\n"')
                text += f'{keyword} "{quoted}"\n'
        Path("file.gz").write_bytes(gzip.compress(text.encode(generator.choice(["utf8", "utf16"]))))
        assert read_corpus(Path("file.gz"))[["src", "mt"]].values.tolist() == [[src, mt]]


def test_po_has_row_per_plural_form_without_header_and_obsolete_entries(capsys):
    text = PO_HEADER + (
        '#, fuzzy\n#~| msgid "Older"\n#~ msgid "Old"\n#~ msgstr "पुराना"\n\n'
        f'msgctxt "menu"\n{PO_MESSAGE}#-----\n#, fuzzy\n{PO_MESSAGE}'
        'msgid "%d day"\nmsgid_plural "%d days"\nmsgstr[0] "%d दिन"\nmsgstr[1] ""\n'
        'msgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] "%d फ़ाइल"\nmsgstr[1] "%d फ़ाइलें"\n'
    )
    assert read_rows(text, ["id", "src", "mt"], name="a.po") == [
        ["menu|Open", "Open", "खोलें"],
        ["Open", "Open", "खोलें"],
        ["%d day[0]", "%d day", "%d दिन"],
        ["%d day[1]", "%d days", ""],
        ["One file[0]", "%d files", "%d फ़ाइल"],
        ["One file[1]", "%d files", "%d फ़ाइलें"],
    ]
    assert "left out 1 header, 1 obsolete" in capsys.readouterr().err
    assert read_sheet(Path("a.po")).cells["state"].tolist()[:2] == ["", "fuzzy"]


def test_po_script_modifier_survives_lang_option():
    Path("a.po").write_text(PO_HEADER.replace("hi_IN", "sd@devanagari") + PO_MESSAGE, "utf-8")
    [chunk] = iter_table_chunks(Path("a.po"), "sd", "en")
    assert chunk.rows[["lang", "script"]].values.tolist() == [["sd", "Deva"]]
    assert read_rows(PO_MESSAGE, ["lang"], lang="mr") == [["mr"]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.po", PO_MESSAGE, "a.po: no Language header; give the language"),
        ("a.po", PO_HEADER, "a.po: no rows of data"),
        ("a.po", PO_HEADER + 'msgid "a"\nmsgstr "ख\n', "a.po, line 4: .* not a PO keyword"),
        ("a.po", PO_HEADER + 'msgstr "ख"\n', "line 3: expected msgid or msgctxt, not msgstr"),
        ("a.po", PO_HEADER + 'msgid "a"\n', "line 3: missing msgstr for msgid 'a'$"),
        ("a.xlf", make_xliff1(make_unit(), langs=[""]), "a.xlf: no target language"),
        ("a.xlf", make_xliff1(make_unit(), langs=["fr"]), "unit 'a' .* 'fr' is not supported"),
        ("a.xlf", make_xliff1('<trans-unit id="b"/>'), r"unit 'b' \(line 1\): no <source>"),
        ("a.xlf", make_xliff1(make_unit("a" * 50_001)), "unit 'a' .* 50,000 characters"),
        ("a.xlf", make_xliff1(make_unit("<g>")), "a.xlf: not readable as XML: .*line 1"),
        ("a.xlf", "", "a.xlf: not readable as XML"),
        ("a.xlf", make_tmx(), "the root element is <tmx>; expected <xliff>"),
        ("a.tmx", make_tmx(), "a.tmx: no rows of data"),
    ],
    ids=lambda value: value[:20],
)
def test_error_names_file_and_cause(name, text, message):
    with pytest.raises(IndicQEError, match=message):
        read_rows(text, name=name)


@pytest.mark.parametrize("kind", ["xliff1", "tmx"])
@pytest.mark.parametrize(
    "doctype",
    [
        '[<!ENTITY e9 SYSTEM "other.txt">]',
        '[<!ENTITY % p SYSTEM "other.dtd"> %p;]',
        'SYSTEM "other.dtd"',
        '[<!ENTITY e0 "a">'
        + "".join(f'<!ENTITY e{depth + 1} "{f"&e{depth};" * 10}">' for depth in range(9))
        + "]",
    ],
    ids=["external", "parameter", "dtd", "nested"],
)
def test_entities_are_refused_without_expansion(kind, doctype):
    Path("other.txt").write_text("CONTENT")
    Path("other.dtd").write_text('<!ENTITY e9 "CONTENT">')
    with pytest.raises(IndicQEError, match=r"(?i)entity") as error:
        read_rows(f"<!DOCTYPE root {doctype}>{make_file(kind, '&e9;', 'ख')}")
    assert "CONTENT" not in str(error.value)


def test_external_dtd_is_not_loaded():
    Path("tmx14.dtd").write_text("<!INVALID")
    text = '<!DOCTYPE tmx SYSTEM "tmx14.dtd">' + make_file("tmx", "A &amp; B", "&#x916;")
    assert read_rows(text, ["src", "mt"]) == [["A & B", "ख"]]


def test_element_limit_applies_per_unit(monkeypatch):
    monkeypatch.setattr(xml_elements, "MAX_UNIT_ELEMENTS", 5)
    assert len(read_rows(make_xliff1(make_unit() * 10))) == 10
    with pytest.raises(IndicQEError, match="limit of 5 XML elements"):
        read_rows(make_xliff1(make_unit("<x/>" * 6)))
