"""Files as users bring them."""

import random
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import DecipherError
from solver.lexicon import MAX_ENTRIES, MAX_SIGNS
from store.formats import delimited
from store.formats.decisions import read_decisions
from store.formats.mappings import read_mappings
from store.formats.opening import open_words
from store.formats.source import Source
from store.words.gold import cognate_pairs
from store.words.lists import read_candidates, read_list
from store.words.splitting import Splitting
from tests.lists import read, refused, said, texts
from tests.workbooks import write_ods, write_xlsx

WORDS = ["café", "niño", "señor", "mañana", "corazón", "árbol", "pequeño", "también"]
GLOSSED = [("'ab", ("father, sire",), 12), ("mlk", ("king",), 1500)]
LINGPY = """# Wordlist

@author: somebody
<dst>
2
North\t0\t1\t0\t1\t0\t1\t0
</dst>
ID\tDOCULECT\tCONCEPT\tIPA\tTOKENS\tCOGID
#
1\tNorth\thand\ttako\tt a + k O/ɔ\t1
2\tSouth\thand\ttsaan\tt͡sʰ aː _ n\t1
# a comment\tamong\tthe rows
3\tNorth\tfather\tatta\ta t t a\t2
4\tSouth\tfather\tpa\tp a\t3
5\tWest\tfather\tata\ta t a\t2
6\tNorth\tarm\ttako\tt a k ɔ\t0
7\tSouth\tarm\tmu\tm u\t0
<scorer id="b">
a\tNorth\t1\t2\t3\t4\t5\t6
</scorer>
"""


def choices(source):
    return open_words(source).languages()


def glossed(path):
    return [(entry.text, entry.glosses, entry.frequency) for entry in read(path).lexicon.entries]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_line_ends_and_spaces_give_the_clean_lexicon(file, encoding, newline):
    messy = newline.join(["", *(f"  {word}\t " for word in WORDS), " ", ""])
    found = read(file("a.txt", messy.encode(encoding)))
    assert found.lexicon == read(file("a.txt", "\n".join(WORDS))).lexicon
    assert found.origin.lower() == f"a.txt, {encoding}"


def test_short_utf8_lists_in_many_scripts_are_never_misread(file):
    rng = random.Random(0)
    for first in (0xE0, 0x3B1, 0x430, 0x5D0, 0x627, 0x915, 0x30A1, 0x4E00, 0xE000, 0x10380):
        for size in (1, 2, 5, 40):
            words = {"".join(chr(first + rng.randrange(16)) for _ in range(3)): None for _ in range(size)}
            assert texts(file("a.txt", "\n".join(words))) == list(words)


def test_an_encoding_can_be_named(file):
    path = file("a.txt", "λόγος\nνερό\n".encode("cp1253"))
    assert "is a guess" in read(path).notes[0]
    assert texts(path, encoding="cp1253") == ["λόγος", "νερό"]
    assert "--encoding" in refused(path, encoding="utf-8")
    assert "not an encoding" in refused(path, encoding="klingon")


def test_one_bad_byte_never_garbles_a_file_unsaid(file):
    greek = file("a.txt", "λόγος\nνερό\nθάλασσα\n".encode() * 3 + b"caf\xe9\n")
    assert "line 10: not utf-8" in refused(greek)
    english = file("a.txt", "the\nnation\nwhich\nnaïve\nthere\nother\n".encode() + b"caf\xe9\n")
    assert "“naÃ¯ve”" in said(read(english)) and "bad byte" in said(read(english))
    assert "line 7" in refused(english, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "word\tgloss\nab\thand\nba\t\nca\nda\t\n"),
        ("a.csv", 'word,gloss\nab,"hand\n\n\n\n\n\n\n"\nba,"\n\n\n"\nca,\nda,\n'),
        ("a.tsv", "# Encoding: UTF-8\nword\tgloss\nab\thand\nba\nca\nda\n"),
        ("a.tsv", "lemma\tdef\nab\thand\nba\nca\nda\n"),
    ],
)
def test_empty_cells_line_breaks_and_comments(file, name, content):
    assert glossed(file(name, content)) == [("ab", ("hand",), 0), ("ba", (), 0), ("ca", (), 0), ("da", (), 0)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'Word,Gloss,Count\n\'ab,"father, sire",12\nmlk,king,"1,500"\n'),
        ("a.CSV", "sep=;\nFORM;meaning;freq;\n'ab;father, sire;12.0;\n;;;\nmlk;king;1.500;\nTotal;;1512;\n"),
        (
            "a.csv",
            'My list, 2024\n\npage, count, lemma, gloss\n1, 12, \'ab, "father, sire"\n2, 1.5E3, mlk, king',
        ),
        ("a.csv", '```csv\nword,gloss,count\n\'ab,"father, sire",12\nmlk,king,1500\n```\n'),
        ("a.txt", "My list\nword;gloss;count\n'ab;father, sire;12\nmlk;king;1500\n"),
        ("a.tsv", 'word,gloss,count,page\n\'ab,"father, sire",12,1\nmlk,king,1500,2\n'),
        ("a.tsv", "transliteration\tgloss\tcount\n'ab\tfather, sire\t12\nmlk\tking\t1500\n"),
        ("a.tsv", "Words\nword\tgloss\tcount\n'ab\tfather, sire\t12\nmlk\tking\t1500\n"),
        ("a.tsv", '"word"\t"gloss"\t"count"\n"\'ab"\t"father, sire"\t12\n"mlk"\t"king"\t1500\n'),
        ("a.txt", "word\tgloss\tcount\r\n'ab\tfather, sire\t12\r\nmlk\tking\t1500\r\n".encode("utf-16")),
    ],
)
def test_separators_titles_and_column_names(file, name, content):
    assert glossed(file(name, content)) == GLOSSED


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.tsv"])
def test_one_column_is_one_entry_a_line(file, name):
    words = [
        "'ab-u",
        "ba'al u",
        "'il'",
        "ku-u",
        "tama, ama",
        "word",
        "nan",
        "null",
        "NA",
        "true",
        "=ma",
        "#a",
    ]
    assert texts(file(name, "\n".join(words))) == words


def test_a_plain_list_has_no_quotes_and_may_have_a_header(file):
    path = file("a.txt", 'Word\n"ab\n_\n')
    assert texts(path) == ['"ab', "_"] and "--lost-no-header" in said(read(path))
    assert texts(path, header=False) == ["Word", '"ab', "_"]
    assert texts(file("a.txt", "form\nhand\nmeaning\n")) == ["form", "hand", "meaning"]


def test_a_table_with_no_known_header_asks_for_the_column(file):
    path = file("a.csv", "uga,heb\nab,ob\n")
    assert "uga, heb. Choose with --lost-column" in refused(path)
    assert texts(path, column="HEB") == ["ob"]
    assert texts(path, column="2") == ["heb", "ob"]


def test_a_count_that_is_no_number_is_pointed_out(file):
    found = read(file("a.csv", "word,count\nab,n/a\nmlk,3\n"))
    assert [entry.frequency for entry in found.lexicon.entries] == [0, 3]
    assert "“n/a” (line 2)" in found.notes[0]


@pytest.mark.parametrize(("name", "write"), [("a.xlsx", write_xlsx), ("a.ods", write_ods)])
def test_workbooks_keep_numbers_and_null_words_as_text(tmp_path, name, write):
    words = [
        ["A title"],
        ["", "Word", "count"],
        ["", 12, 3.0],
        *(["", word] for word in ("nan", "NA", "=ma")),
    ]
    path = write(tmp_path / name, Notes=[["Collected in 1990"]], Words=words)
    assert glossed(path) == [("12", (), 3), ("nan", (), 0), ("NA", (), 0), ("=ma", (), 0)]


def test_sheets_with_no_header_must_be_chosen(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", One=[["ab"]], Two=[[], ["", "mlk"], ["", True]])
    assert "--sheet" in refused(path)
    assert texts(path, sheet="two") == ["mlk", "true"]


def test_a_word_that_a_spreadsheet_made_a_date_is_refused(tmp_path):
    with pytest.raises(DecipherError, match=r"line 3: .* date"):
        read(write_xlsx(tmp_path / "a.xlsx", One=[["word"], ["1-2-3"], [date(2020, 1, 2)]]))


def test_cog_gives_lexicons_variants_and_gold(file):
    path = file("a.cog", "uga\theb\tarb\nh_lb\tḥlb|ḥeleb\tx\n_\tmlk\ty\nab\t_\tz\nbn\tbn\t_\n")
    lost, known = read(path, column="uga"), read(path, column="heb")
    assert choices(Source(path)) == ["uga", "heb", "arb"]
    assert (lost.lexicon.name, list(lost.lexicon.by_text)) == ("uga", ["h_lb", "ab", "bn"])
    assert known.lexicon.entries[0].variants == (tuple("ḥlb"), tuple("ḥeleb"))
    assert cognate_pairs(lost, known) == [("h_lb", "ḥlb|ḥeleb"), ("bn", "bn")]


def test_lingpy_brings_segments_glosses_ids_and_cognate_sets(file):
    path = file("a.tsv", LINGPY)
    north, south = read(path, column="north"), read(path, column="South")
    assert choices(Source(path)) == ["North", "South", "West"]
    assert [(one.text, one.variants, one.glosses, one.ids) for one in north.lexicon.entries[:2]] == [
        ("tako (hand)", (("t", "a", "k", "ɔ"),), ("hand",), ("1",)),
        ("tako (arm)", (("t", "a", "k", "ɔ"),), ("arm",), ("6",)),
    ]
    assert (north.lexicon.name, north.merged) == ("North", 0)
    assert south.lexicon.entries[0].variants == (("t͡sʰ", "aː", "n"),)
    assert cognate_pairs(north, south) == [("tako (hand)", "tsaan")]
    with pytest.raises(DecipherError, match="North, South, West"):
        read(path)


def test_every_language_can_be_read_at_once(file):
    lexicons = read_candidates(file("a.tsv", LINGPY), Splitting())
    assert [(one.name, len(one.entries)) for one in lexicons] == [("North", 3), ("South", 3), ("West", 1)]
    (plain,) = read_candidates(file("7.txt", "aː b\n"), Splitting("spaces"))
    assert (plain.name, plain.entries[0].variants) == ("7", (("aː", "b"),))


def test_published_word_lists_import_as_they_are(benchmark_data):
    for path in [*(benchmark_data / "formats").iterdir(), *(benchmark_data / "wordlists").iterdir()]:
        lost, known = (read(path, column=name) for name in choices(Source(path))[:2])
        assert min(len(lost.lexicon.entries), len(known.lexicon.entries)) > 50
        assert len(cognate_pairs(lost, known)) > 20
        assert not {"+", "_"} & lost.lexicon.signs.keys()
    assert len(read_mappings(benchmark_data / "ancient/ugaritic-alphabet.tsv")) == 33


@pytest.mark.parametrize("divider", [" ", "𐎟", " · ", " . "])
def test_running_text_gives_words_with_counts(file, divider):
    text = "\ue000\ue001 𐎀𐎁 \ue000\ue001\n𐎀𐎁 \ue000\ue001 ]a?".replace(" ", divider)
    found = read(file("a.txt", text), running_text=True)
    counts = [(entry.text, entry.frequency) for entry in found.lexicon.entries]
    assert counts == [("\ue000\ue001", 3), ("𐎀𐎁", 2), ("]a", 1)]


def test_inscriptions_give_references_and_can_be_chosen(file):
    rows = "reference,site,side,text\nHT 1,HT,a,ku-ro a-du\nZA 4,ZA,b,ku-ro\nKH 5,KH,a,a-du ki-ro\n"
    path = file("a.csv", rows)
    assert read(path).lexicon.by_text["ku-ro"][3:5] == (2, ("HT 1", "ZA 4"))
    assert choices(Source(path)) == ["text"]
    chosen = read(path, where=(("site", "ZA"), ("Site", "kh")))
    assert [line[:2] for line in chosen.lines] == [("ZA 4", "ku-ro"), ("KH 5", "a-du ki-ro")]
    assert dict(chosen.lines[0].details) == {"site": "ZA", "side": "b"}
    for where, message in ((("site", "PH"), "--where"), (("find", "x"), "no column “find”")):
        assert message in refused(path, where=(where,))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "uga\theb\tkind\nb\tb\tx\nṯ\tš\ty\n"),
        ("a.csv", "value,sign\nb,b\nš,ṯ\n"),
        ("a.txt", "b b\nṯ š\n"),
        ("a.cog", "u\th\nb\tb\n_\tq\nṯ\tš\n"),
    ],
)
def test_mappings_with_or_without_a_header(file, name, content):
    assert read_mappings(file(name, content)) == [("b", "b"), ("ṯ", "š")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ab\n" + "a" * 65, "line 2: .* 64 signs a word"),
        ("ab\n" + "a" * 10**6, "line 2: .* 64 signs a word"),
        ("\n".join(chr(0x4E00 + n) for n in range(MAX_SIGNS + 5)), "line 2001: .* 2,000 different signs"),
        ("\n".join(map(str, range(MAX_ENTRIES + 5))), "line 200001: .* 200,000 entries"),
    ],
    ids=["word", "line", "signs", "entries"],
)
def test_input_past_a_limit_is_refused_with_its_line(file, content, message):
    with pytest.raises(DecipherError, match=message):
        read(file("a.txt", content))


def test_the_limit_counts_signs_and_not_characters(file):
    entry = read(file("a.txt", "-".join(["ko"] * 64)), Splitting("hyphens")).lexicon.entries[0]
    assert len(entry.variants[0]) == 64


PIECES = [
    *("word", "text", "ID", "DOCULECT", "TOKENS", "COGID", "count", "kind\tsubject\ttarget", "lost", "known"),
    *(
        "side\tentry\tsigns",
        "pin",
        "a",
        "b",
        "12",
        "1e999",
        "1,500",
        "é",
        "\u0301",
        "\u0361",
        "ᵐ",
        "\x1b",
        "\0",
    ),
    *"\t\t\t\n\n\n\r,,;\"'|_#-+/[]() ?·",
]
MARKS = st.lists(st.sampled_from(["-", "?", "]", "---", "a", "\\", "("]), max_size=2).map(tuple)
SPLITTINGS = st.builds(
    Splitting,
    st.sampled_from([None, "letters", "spaces", "hyphens", "ipa"]),
    *[MARKS] * 4,
    *[st.booleans()] * 3,
    st.integers(1, 3),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    content=st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode) | st.binary(),
    suffix=st.sampled_from([".txt", ".csv", ".tsv", ".cog", ".xlsx", ".json", ".lift"]),
    column=st.sampled_from(["", "", "1", "a"]),
    running_text=st.none() | st.booleans(),
    splitting=SPLITTINGS,
)
def test_any_file_is_read_soundly_or_refused(
    tmp_path_factory, content, suffix, column, running_text, splitting
):
    path = tmp_path_factory.getbasetemp() / f"fuzz{suffix}"
    path.write_bytes(content)
    source = Source(path, column, running_text=running_text)
    lexicons = []
    for reader in (
        lambda: lexicons.append(read_list(source, splitting).lexicon),
        lambda: lexicons.extend(read_candidates(path, splitting)),
        lambda: choices(source),
        lambda: read_mappings(path),
        lambda: read_decisions(path),
    ):
        with suppress(DecipherError):
            reader()
    for entry in (entry for lexicon in lexicons for entry in lexicon.entries):
        assert entry.text.strip().splitlines() == [entry.text] and "\t" not in entry.text
        assert entry.variants and all(entry.variants)
        assert all(sign.split() == [sign] and "|" not in sign for word in entry.variants for sign in word)


def test_a_file_is_parsed_once_for_all_options_and_again_when_it_changes(file, monkeypatch):
    path, opened, parsed, parse = file("a.csv", "word,other\nab,cd\n"), {}, [], delimited.read
    monkeypatch.setattr(delimited, "read", lambda text: parsed.append(text) or parse(text))

    def entries(column):
        return list(read_list(Source(path, column, opened=opened), Splitting()).lexicon.by_text)

    assert (entries("word"), entries("other"), len(parsed)) == (["ab"], ["cd"], 1)
    file("a.csv", "word,other\nabc,cd\n")
    assert (entries("word"), len(parsed)) == (["abc"], 2)
