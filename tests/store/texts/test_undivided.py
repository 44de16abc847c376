import pytest

from solver.text import BEGINS
from store.formats.source import Source
from store.words.lists import read_list
from store.words.splitting import Splitting


def every_third(text):
    return bytes(BEGINS * (at % 3 == 0) for passage in text.passages for at in range(len(passage.signs)))


@pytest.fixture
def read(tmp_path):
    def read(*lines, undivided=True, **splitting):
        (tmp_path / "text.txt").write_text("\n".join(lines), "utf-8")
        return read_list(
            Source(tmp_path / "text.txt"), Splitting(undivided=undivided, **splitting), cutter=every_third
        )

    return read


def tokens(found, line=0):
    return [(token.text, token.start, token.entry, str(token.marks)) for token in found.lines[line].tokens]


def test_a_divider_is_a_boundary_and_the_words_are_counted(read):
    found = read("abcd efgabc", "abc")
    assert [token[:2] for token in tokens(found)] == [("abc", 0), ("d", 3), ("efg", 4), ("abc", 7)]
    assert {entry.text: entry.frequency for entry in found.lexicon.entries} == {"abc": 3, "d": 1, "efg": 1}


def test_each_word_keeps_its_own_share_of_the_editors_marks(read):
    found = read("]abcd[e]f[ghi]jk[...]lmno", "abcdef")
    assert tokens(found) == [
        ("]abc", 0, "]abc", "broken"),
        ("d[e]f", 3, "def", "restored"),
        ("[ghi]", 6, "", "restored unread"),
        ("jk[...]", 9, "jk[", "broken"),
        ("lmn", 11, "]lmn", "broken"),
        ("o", 14, "o", ""),
    ]
    entries = found.lexicon.by_text
    assert (entries["def"].variants, entries["def"].frequency) == ((tuple("def"),), 2)
    assert (entries["]abc"].intact, entries["jk["].intact) == ("end", "start")


def test_a_logogram_ends_a_passage(read):
    found = read("ko-no-so-de-VIR-pa-i-to 20", "ko-no-so-pa-i-to", "to-so-de")
    kinds = [(token.text, token.kind) for token in found.lines[0].tokens]
    assert kinds == [
        ("ko-no-so", "word"),
        ("de", "word"),
        ("VIR", "logogram"),
        ("pa-i-to", "word"),
        ("20", "number"),
    ]


def test_a_reversed_text_has_its_words_in_reading_order(read):
    assert [entry.variants for entry in read("abcde", reverse=True).lexicon.entries] == [
        (tuple("cba"),),
        (tuple("ed"),),
    ]


def test_plainly_long_strings_are_read_as_undivided_unless_that_is_overruled(read):
    lines = ["abcdefghij" * 5, "bcdefghija" * 4, "abc"]
    found = read(*lines, undivided=None)
    assert found.splitting.undivided and any("read as undivided" in remark for remark in found.remarks)
    assert list(read(*lines, undivided=False).lexicon.by_text) == lines
    assert not read("abcdefghij" * 9, *(f"ab{c} cd{c} ef{c}" for c in "abcdef"), undivided=None).undivided
