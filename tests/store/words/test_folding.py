"""Dictionaries show as published, and have the letters of the bare list."""

import pytest

from store.words.splitting import Splitting
from tests.lists import read, said, signs


def letters(file, words, **splitting):
    found = read(file("a.txt", "\n".join(words)), Splitting(**splitting))
    assert list(found.lexicon.by_text) == words
    return [each.replace(" ", "") for each in signs(found).values()]


@pytest.mark.parametrize(
    ("published", "bare"),
    [
        ("Κνωσός ἄνθρωπος ᾠδή ῥοΐζω Σύριος Σύριος2", "κνωσοσ ανθρωποσ ωδη ροιζω συριοσ συριοσ"),
        ("מֶלֶךְ שָׁלוֹם לאב", "מלכ שלומ לאב"),
        ("מלך שלום", "מלכ שלומ"),
        ("كَتَبَ مَلِك أَب", "كتب ملك أب"),
        ("вода́ мо́й ёж", "вода мой ёж"),
        ("Haus Mädchen laufen Anglo-Saxon", "haus mädchen laufen anglo-saxon"),
        ("İnsan Işık el", "insan ışık el"),
        ("bank¹ bank² river shore", "bank bank river shore"),
    ],
)
def test_marks_that_only_multiply_the_letters_are_folded(file, published, bare):
    assert letters(file, published.split()) == bare.split()


@pytest.mark.parametrize(
    "words",
    [
        "ḥrb ṣdq šm",
        "mäki säde är",
        "Hrb mSr yTb",
        "KURO SARA",
        "ma1 ma3 ta2",
        "3bw n3 r3y",
        "λογος φως",
        "fīf nāma",
    ],
)
def test_marks_that_are_letters_stay(file, words):
    assert letters(file, words.split()) == words.split()


def test_the_summary_says_so_and_options_override_it(file):
    words = ["Κνωσός", "θεός"]
    assert "Greek accents" in said(read(file("a.txt", "\n".join(words))))
    assert letters(file, words, fold_accents=False, fold_case=False) == words
    assert letters(file, ["ra", "ra2", "ta", "ka"], fold_accents=False) == ["ra", "ra2", "ta", "ka"]
    assert letters(file, ["mäki", "šar"], fold_accents=True) == ["maki", "sar"]


@pytest.mark.parametrize(("word", "parts"), [("Τρίπους", ("Τρίπο", "υς")), ("מַלְכוּתָם", ("מַלְכוּ", "תָם"))])
def test_a_stem_and_its_ending_show_as_published(file, word, parts):
    (entry,) = read(file("a.txt", word)).lexicon.entries
    assert entry.cut(entry.variants[0][:-2], entry.variants[0][-2:]) == parts


def test_folding_the_case_leaves_no_stray_dot(file):
    found = read(file("a.txt", "İnsan\ninsan\nIşık\nışık"), Splitting(fold_case=True))
    assert list(found.lexicon.by_text) == ["insan", "ışık"]
