import subprocess
import sys
from dataclasses import replace

import pytest

from solver import DecipherError, Decision, Kind, Lexicon, Problem
from solver.coding import encode
from solver.sounds import base_letter, propose

SOUNDS = (
    "η:e β:b ά:a ᾳ:a Ω:o ς:s ξ:x ж:zh й:i שָׁ:sh בּ:b कि:ki क्:k ガ:ga 𐌸:th a:a É:e š:s y:y j:j ʃ:sh "
    "ŋ:ng ə:e ɯ:u ʔ:' ʿ:' þ:th θ:th t͡s:ts pʰ:p aː:a ch:ch $: <: 3: ': \ue000:"
)


def test_letters_get_rough_sounds():
    wanted = dict(pair.split(":") for pair in SOUNDS.split())
    assert propose(wanted) == wanted


def test_a_marked_letter_has_a_base():
    assert [base_letter(letter) for letter in ("ά", "Ἄ", "בָּ", "ṣ", "$")] == ["α", "α", "ב", "s", "$"]


def test_the_rows_that_uroman_gets_give_the_answers_of_its_whole_tables():
    from uroman import Uroman

    whole = Uroman()
    scripts = [
        "αγηφψυ",
        "щцюыд",
        "עצקם",
        "ثعقو",
        "աղծ",
        "ღწა",
        "कषअ",
        "ሰሚ",
        "กขเ",
        "한글",
        "中文",
        "しツ",
        "𐌰𐍈",
        "ᚠᚦ",
        "𐎀𐎚",
    ]
    for letters in scripts:
        assert propose(letters) == {letter: whole.romanize_string(letter).lower() for letter in letters}


def test_latin_letters_and_the_ipa_do_not_load_uroman():
    script = (
        "import sys, solver.sounds as s; s.propose('aé\\u0283\\u03b8$'); sys.exit('uroman' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_persons_last_word_beats_the_lexicons_which_beats_the_librarys():
    known = replace(Lexicon.of(["ηβα$"]), sounds={"η": "i", "β": "v"})
    decisions = [Decision(Kind.SOUND, "η", "a"), Decision(Kind.SOUND, "η", "ee")]
    problem = Problem(Lexicon.of(["abc"]), known, decisions)
    coded = encode(problem)
    assert problem.sounds == {"η": "ee", "β": "v", "α": "a", "$": ""}
    assert dict(zip(coded.known.signs, coded.sounds, strict=True)) == problem.sounds
    with pytest.raises(DecipherError, match="not a letter of the known list"):
        replace(problem, decisions=[Decision(Kind.SOUND, "a", "a")])
