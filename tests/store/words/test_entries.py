"""Senses, homophones, surveys and cognate sets."""

import pytest

from solver import Entry
from store.words.gold import cognate_pairs
from tests.lists import read, said, texts


def table(*rows):
    return "\n".join("\t".join(row.split(",")) for row in rows)


def gold(path, lost="A", known="B"):
    return cognate_pairs(read(path, column=lost), read(path, column=known))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("hand, arm", "Hand", True),
        ("to eat", "eat (v.)", True),
        ("1. foot 2. base", "the base", True),
        ("wood/tree", "tree; bush", True),
        ("to be big", "big", True),
        ("to", "to", True),
        ("hand", "handle", False),
        ("eat (of men, dogs)", "bark (of foxes, dogs)", False),
        ("?", "?", False),
    ],
)
def test_words_that_share_a_sense_have_the_same_meaning(one, other, same):
    first, second = (set(Entry("a", (), (gloss,)).senses) for gloss in (one, other))
    assert bool(first & second) == same


@pytest.mark.parametrize(
    ("rows", "entries"),
    [
        (["word,gloss", "sia,moon", "sia,fire", "sia,Moon; month"], ["sia (moon)", "sia (fire)"]),
        (["word,gloss", "sia,moon", "sia,month", "sia,moon; month", "sia,"], ["sia"]),
        (["id,word", "7,sia", "8,sia", "7,sia"], ["sia (7)", "sia (8)"]),
        (["id,word,gloss", "7,sia,moon", "8,sia,moon", "7,sia,light"], ["sia"]),
        (["word,source", "sia,p. 1", "sia,p. 2"], ["sia"]),
        (["word,gloss", "sia,moon", "sia,fire", "sia (moon),x"], ["sia (1)", "sia (fire)", "sia (moon)"]),
    ],
)
def test_homophones_are_separate_and_repeats_are_not(file, rows, entries):
    found = read(file("a.tsv", table(*rows))).lexicon.entries
    assert [entry.text for entry in found] == entries
    assert (found[0].written, found[0].variants) == ("sia", (tuple("sia"),))


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize(
    "rows",
    [
        ["English,A,B", "hand,lima,rima", "eye,mata,?", "dog,---,-", "fish,ika,ia"],
        ["No,Gloss (en),A,B", "1,hand,lima,rima", "2,eye,mata,", "4,fish,ika,ia"],
        [",A,B", "hand,lima,rima", "eye,mata,—", "fish,ika,ia"],
        ["B,A,", "rima,lima,hand", "—,mata,eye", "ia,ika,fish"],
        [",hand,eye,fish", "A,lima,mata,ika", "B,rima,,ia"],
        ["Village,hand,eye,fish", "A,lima,mata,ika", "B,rima,?,ia"],
    ],
)
def test_a_survey_has_glosses_and_no_gold(file, rows, separator):
    path = file("a.txt" if separator == "\t" else "a.csv", table(*rows).replace("\t", separator))
    entries = read(path, column="A").lexicon.entries
    assert [(one.text, *one.glosses) for one in entries] == [
        ("lima", "hand"),
        ("mata", "eye"),
        ("ika", "fish"),
    ]
    assert texts(path, column="B") == ["rima", "ia"]
    assert gold(path) == []


def test_english_can_be_one_of_the_languages_and_any_column_the_meanings(file):
    path = file("a.csv", "English,Dutch,Melayu\nhand,hant,tangan\n")
    assert texts(path, column="English") == ["hand"]
    assert read(path, column="Dutch", gloss="melayu").lexicon.entries[0].glosses == ("tangan",)


@pytest.mark.parametrize(
    ("column", "sets", "pairs"),
    [
        ("COGID", ["1", "1", "1", "1", "1", "2"], ["lima rima", "mata maka"]),
        ("COGID", ["1", "1", "2", "3", "3", "4"], ["lima rima", "kuli maka"]),
        ("COGID", ["?", "?", "0", "0", "-", "-"], []),
        ("COGID", ["NaN", "NaN", "#N/A", "#N/A", "1", "1"], ["kuli pero"]),
        ("COGNACY", ["1", "1", "1", "2", "", ""], ["lima rima"]),
        ("COGIDS", ["1", "1", "2 3", "2 3", "4 9", "5 9"], ["lima rima", "mata maka"]),
    ],
)
def test_cognate_sets(file, column, sets, pairs):
    words = ["A,Hand.,lima", "B,hand,rima", "A,eye,mata", "B,eye,maka", "A,dog,kuli", "B,dog,pero"]
    path = file(
        "a.tsv", table(f"DOCULECT,CONCEPT,IPA,{column}", *map(",".join, zip(words, sets, strict=True)))
    )
    assert [" ".join(pair) for pair in gold(path)] == pairs


def test_a_few_long_strings_do_not_refuse_a_list(file):
    found = read(file("a.txt", "\n".join(["ab", "ba", "abc", "cab", "a" * 70])))
    assert len(found.lexicon.entries) == 4 and "over 64 signs" in said(found)
