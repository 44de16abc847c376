"""How words split into signs, and what the summary points out."""

import pytest

from store.formats.source import Source
from store.words.lists import read_list
from store.words.splitting import Splitting
from tests.lists import said


@pytest.fixture
def read(tmp_path):
    def read(*words, **splitting):
        path = tmp_path / "a.txt"
        path.write_text("\n".join(words), "utf-8")
        return read_list(Source(path), Splitting(**splitting))

    return read


@pytest.mark.parametrize(
    ("word", "splitting", "signs"),
    [
        ("e\u0301é", {}, "é é"),
        ("ḥrt", {}, "ḥ r t"),
        ("r̥ta", {}, "r̥ t a"),
        ("पानी", {}, "प ा न ी"),
        ("ਪਾਣੀ", {}, "ਪ ਾ ਣ ੀ"),
        ("ज़्या", {}, "ज़ ् य ा"),
        ("ko-no so", {"signs": "letters"}, "k o - n o s o"),
        ("\ue000\U000f0001", {}, "\ue000 \U000f0001"),
        ("[KUR]x", {}, "[ K U R ] x"),
        ("ko-no-so", {"signs": "hyphens"}, "ko no so"),
        ("*56-ra-ku-ja", {"signs": "hyphens"}, "*56 ra ku ja"),
        ("LUGAL-uš", {"signs": "hyphens"}, "LUGAL uš"),
        ("001-342-099", {"signs": "hyphens"}, "001 342 099"),
        ("t͡sʰ aː n", {"signs": "spaces"}, "t͡sʰ aː n"),
        ("a t t a", {"signs": "spaces", "digraphs": ("tt",)}, "a t t a"),
        ("a + b/c|d _", {"signs": "spaces"}, "a + b/c|d _"),
        ("t͡sʰaːn", {"signs": "ipa"}, "t͡sʰ aː n"),
        ("aᵐba", {"signs": "ipa"}, "a ᵐb a"),
        ("ˈⁿda.tⁿa˥˩", {"signs": "ipa"}, "ⁿd a tⁿ a ˥˩"),
        ("maʰtatʰa", {"signs": "ipa"}, "m a ʰt a tʰ a"),
        ("lo˦ˀ˥ma55ta₂₁", {"signs": "ipa"}, "l o ˦ˀ˥ m a 55 t a ₂₁"),
        ("'su:na-k'u'pi", {"signs": "ipa"}, "s u: n a k' u p i"),
        ("ko-no-so", {}, "ko no so"),
        ("t͡sʰ aː n a t a k a m u l", {}, "t͡sʰ aː n a t a k a m u l"),
        ("at͡", {"signs": "ipa"}, "a t͡"),
        ("szczech", {"digraphs": ("ch", "sz", "szcz")}, "szcz e ch"),
        ("a[?]b", {"illegible": ("[?]",)}, "a [?] b"),
        ("ko-no-so", {"signs": "hyphens", "reverse": True}, "so no ko"),
        ("tama, ama (rare)", {"split_cells": True}, "t a m a|a m a"),
        ("['ata', \"b'u\"]", {"split_cells": True}, "a t a|b ' u"),
        ("[a]bc", {"split_cells": True}, "[ a ] b c"),
    ],
)
def test_signs(read, word, splitting, signs):
    (entry,) = read(word, **splitting).lexicon.entries
    assert "|".join(map(" ".join, entry.variants)) == signs


def test_composed_and_decomposed_spellings_are_one_entry(read):
    found = read("e\u0301", "é")
    assert (list(found.lexicon.by_text), found.merged) == (["é"], 1)


def test_case_is_kept_unless_folded(read):
    assert list(read("Abu", "abu").lexicon.by_text) == ["Abu", "abu"]
    assert list(read("Abu", "abu", fold_case=True).lexicon.by_text) == ["abu"]


def test_illegible_marks_keep_their_place_and_are_no_signs(read):
    lexicon = read("ka-?-to", "012-000-345", signs="hyphens", illegible=("?", "000")).lexicon
    assert lexicon.entries[0].variants == (("ka", "?", "to"),)
    assert set(lexicon.signs) == {"ka", "to", "012", "345"}


@pytest.mark.parametrize("breaks", [("]", "---"), ("]", "-")])
def test_break_marks_make_fragments(read, breaks):
    entries = read("]ta-pu", "ta-be---", "ta-pu", signs="hyphens", breaks=breaks).lexicon.entries
    assert [(entry.text, *entry.variants, entry.fragment) for entry in entries] == [
        ("]ta-pu", ("ta", "pu"), True),
        ("ta-be---", ("ta", "be"), True),
        ("ta-pu", ("ta", "pu"), False),
    ]


def test_short_words_can_be_left_out(read):
    found = read("OVIS", "ko-no", signs="hyphens", min_length=2)
    assert (list(found.lexicon.by_text), found.notes) == (
        ["ko-no"],
        ["Left out for having fewer than 2 signs: “OVIS”."],
    )


@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        (["ko-no-so", "pa-i-to", "ra"], ["Hyphens separate", "--lost-signs letters"]),
        (["a t a", "m u"], ["Spaces separate"]),
        (["𐎀𐎁𐎟𐎎𐎍𐎋"], ["--lost-no-text"]),
        (["tʰaːn", "mu"], ["--lost-signs ipa"]),
        (["ab", "mu", "ba", "tama, ama (rare)"], ["“tama, ama (rare)” (line 4)", "--lost-split-cells"]),
        (["ab", "mu", "['ata', 'beku']"], ["“['ata', 'beku']”", "--lost-split-cells"]),
        (["ab", "", "\u0361ts", "\u0301a"], ["tie bar", "(line 3)", "(line 4)"]),
        (["Abu", "abu", "mlk"], ["Capitals", "--lost-no-fold-case"]),
        (["aʼb", "bʼa", "m’l"], ["U+2019", "“m’l”"]),
        (["вода", "земля", "рукa"], ["U+0061", "“рукa”"]),
        (["ab", "m\u200blk"], ["U+200B", "“m\u200blk”"]),
        (["ab", "m\u0378"], ["U+0378", "--illegible"]),
        (["]tapu", "tabe---", "ab"], ["“]tapu”", "“tabe---”", "--lost-break"]),
        (["abcdefghij" * 5], ["Words are expected"]),
    ],
)
def test_the_summary_points_out(read, words, phrases):
    notes = said(read(*words)).splitlines()
    assert any(all(phrase in note for phrase in phrases) for note in notes), notes


@pytest.mark.parametrize(
    "words", [["mlk", "ab|aba", "ba'al"], ["Sd", "mSr", "sd"], ["\ue000\ue001", "\ue002"], ["पानी", "नाम"]]
)
def test_a_sound_list_gets_no_notes(read, words):
    assert said(read(*words)) == ""
