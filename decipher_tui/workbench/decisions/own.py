"""Readings of one's own: a value with a letter that the known list lacks, or a word that it lacks."""

from collections.abc import Collection

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.words.lookup import Lookup, normal
from solver import Decision, Kind
from solver.lexicon import letters_of
from solver.spelling import split_letters


def new_letters(value: str, letters: Collection[str]) -> list[str]:
    spelt = () if letters_of(value, letters) is not None else split_letters(value, letters)
    return [letter for letter in dict.fromkeys(spelt) if letter not in letters]


def pin(sign: str, value: str, letters: Collection[str], note: str = "") -> list[Decision]:
    """The pin, after each letter that it needs."""
    if added := new_letters(value := normal(value), letters):
        value = " ".join(split_letters(value, letters))
    return [*(Decision(Kind.LETTER, letter) for letter in added), Decision(Kind.PIN, sign, value, note)]


def word(bench: Workbench, text: str, gloss: str = "") -> list[Decision]:
    """What adds it to the known words: nothing, if the list has it."""
    if (text := Lookup(bench).entry("known", text)) in bench.lexicon("known").by_text:
        return []
    return [Decision(Kind.WORD, text, " ".join(split_letters(text, bench.letters())), gloss)]
