"""How well a solution agrees with gold answers. Every measure is a share, from 0 to 1."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from solver.errors import DecipherError
from solver.solution import Solution


@dataclass(frozen=True)
class Measures:
    accuracy: float  # Of the lost entries with gold, those whose first candidate is right.
    precision: float  # Of the pairs, those that are right.
    recall: float  # Of the lost entries with gold, those whose pair is right.
    f1: float
    gold: int  # Lost entries with gold.
    pairs: int
    right: int  # Pairs that are right.


class Gold:
    """The right answers, from (lost entry, known entry) texts. Sharing a variant with one is right too."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.answers: dict[str, set[str]] = {}  # The variants of each lost entry's answers.
        for lost, known in pairs:
            self.answers.setdefault(lost, set()).update(known.split("|"))

    def right(self, lost: str, known: str) -> bool:
        return lost in self.answers and not self.answers[lost].isdisjoint(known.split("|"))

    def pairs(self, known: Iterable[str]) -> set[tuple[str, str]]:
        """All the right ones that have one of these known entries."""
        holders = defaultdict(list)
        for text in known:
            for variant in text.split("|"):
                holders[variant].append(text)
        return {
            (lost, text) for lost, ours in self.answers.items() for each in ours for text in holders[each]
        }


def measure(solution: Solution, gold: Iterable[tuple[str, str]]) -> Measures:
    """A pair whose lost entry has no gold counts as wrong, so incomplete gold understates precision."""
    key = Gold(gold)
    if not (total := len(key.answers)):
        raise DecipherError("There are no gold pairs to measure against.")
    pairs = solution.pairs
    first = sum(key.right(each.lost, each.known) for each in solution.candidates if each.rank == 1)
    right = sum(key.right(pair.lost, pair.known) for pair in pairs)
    return Measures(
        accuracy=first / total,
        precision=right / len(pairs) if pairs else 0.0,
        recall=right / total,
        f1=2 * right / (len(pairs) + total),
        gold=total,
        pairs=len(pairs),
        right=right,
    )


def alphabet_accuracy(solution: Solution, gold: Iterable[tuple[str, str]]) -> float:
    """The share of the gold (sign, value) mappings that are in the alphabet."""
    if not (wanted := set(gold)):
        raise DecipherError("There are no gold mappings to measure against.")
    return len(wanted & {(mapping.sign, mapping.value) for mapping in solution.alphabet}) / len(wanted)
