"""Alphabets from which to descend."""

from typing import Any

import numpy as np

from solver.coding import Array, Coded, Words
from solver.matcher.descent import best_alphabet, descend
from solver.matcher.task import Alphabet, Task
from solver.progress import Monitor

FREQUENCY_NOISE = 0.3
COUNT_NOISE = 0.3
OWN_DISCOUNT = 0.15
# A start chooses among each sign's and each letter's heaviest few mappings, to keep its LP small.
SHORTLIST = 6


def uniform(task: Task, random: np.random.Generator) -> Alphabet:
    """The paper's start."""
    return _heaviest(task, random.random((len(task.coded.lost.signs), len(task.coded.known.signs))))


def by_frequency(task: Task, random: np.random.Generator) -> Alphabet:
    """Signs take letters that are about as common: anywhere, at the start of a word, and at its end."""
    signs, letters = (_profiles(words) for words in (task.coded.lost, task.coded.known))
    signs *= random.lognormal(0, FREQUENCY_NOISE, signs.shape)
    shared = sum(np.minimum.outer(one, other) for one, other in zip(signs, letters, strict=True))
    return _heaviest(task, shared / np.maximum.outer(signs.sum(axis=0), letters.sum(axis=0)))


def wander(
    task: Task, alphabet: Alphabet, monitor: Monitor, random: np.random.Generator, steps: int
) -> Alphabet:
    """Steps that need not go down, and so get out of the shallow minima where a descent would end.

    Pairs are chosen to suit the alphabet, so they flatter its mappings, and common signs meet common
    letters by chance. Each step discounts both.
    """
    for left in reversed(range(steps)):
        counts = next(descend(task, alphabet, monitor, exact=False)).counts + 1e-9
        counts[task.relation(alphabet)[:-1, :-1]] *= OWN_DISCOUNT
        strength = counts / np.sqrt(np.outer(counts.sum(axis=1), counts.sum(axis=0)))
        strength *= random.lognormal(0, COUNT_NOISE, counts.shape)
        alphabet = _heaviest(task, strength, SHORTLIST // 2 if left else SHORTLIST)
    return alphabet


def remember(coded: Coded, alphabet: Alphabet) -> list[list[str]]:
    """By name, since the numbers change when words are added."""
    return [[coded.lost.signs[sign], coded.known.signs[letter]] for sign, (letter,) in sorted(alphabet)]


def remembered(task: Task, memory: dict[str, Any], random: np.random.Generator) -> Alphabet:
    """As much of an earlier alphabet as today's words and decisions allow."""
    lost, known = task.coded.lost, task.coded.known
    weights = random.random((len(lost.signs), len(known.signs))) * 1e-3
    for sign, letter in memory["alphabet"]:
        if sign in lost.numbers and letter in known.numbers:
            weights[lost.numbers[sign], known.numbers[letter]] = 1
    return _heaviest(task, weights)


def _profiles(words: Words) -> Array:
    """[place, sign]: the share of all signs that are this one, and are first, in the middle or last."""
    ends = np.arange(len(words.codes)), words.lengths - 1
    first, last, anywhere = (
        np.bincount(codes, minlength=len(words.signs) + 1)[:-1]
        for codes in (words.codes[:, 0], words.codes[ends], words.codes[words.codes >= 0])
    )
    profiles: Array = (
        np.array([first, last, np.maximum(anywhere - first - last, 0)]) + 0.5
    ) / words.lengths.sum()
    return profiles


def _heaviest(task: Task, weights: Array, shortlist: int = SHORTLIST) -> Alphabet:
    of_sign, of_letter = ((-weights).argsort(axis).argsort(axis) < shortlist for axis in (1, 0))
    return best_alphabet(task, weights, of_sign | of_letter)
