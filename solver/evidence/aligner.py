"""Alignments for the pairs that the evidence proposes and the run had not."""

from collections.abc import Iterable
from itertools import product

from solver.coding import Coded
from solver.evidence.scores.phonetic import sign_values
from solver.lexicon import MAX_VALUE_LENGTH, Word
from solver.solution import Candidate, Mapping, Step


class Aligner:
    def __init__(self, coded: Coded, alphabet: Iterable[Mapping]) -> None:
        self._coded, values = coded, sign_values(coded, alphabet)
        self._free = {
            (sign, tuple(coded.known.signs[letter] for letter in value))
            for sign, number in coded.lost.numbers.items()
            for value in values.get(number, ())
        }

    def candidate(self, lost: int, known: int, score: float) -> Candidate:
        """Its rank, confidence and acceptance are left for the caller."""
        ours, theirs = self._coded.lost.entries[lost], self._coded.known.entries[known]
        _, steps, *variants = min(
            (*self._cheapest(signs, letters), our_variant, their_variant)
            for (our_variant, signs), (their_variant, letters) in product(
                enumerate(ours.variants), enumerate(theirs.variants)
            )
        )
        return Candidate(ours.text, theirs.text, 0, score, 0.0, False, steps, *variants)

    def _cheapest(self, signs: Word, letters: Word) -> tuple[int, str]:
        """The fewest edits, and their steps."""
        above = [(count, Step.DROP * count) for count in range(len(letters) + 1)]
        for sign in signs:
            row: list[tuple[int, str]] = []
            for end, (edits, steps) in enumerate(above):
                ways = [(edits + 1, steps + Step.INSERT)]
                if end:
                    ways.append((row[-1][0] + 1, row[-1][1] + Step.DROP))
                if end and sign not in self._coded.ignored_signs:
                    changed = (sign, letters[end - 1 : end]) not in self._free
                    ways.append((above[end - 1][0] + changed, above[end - 1][1] + Step.ONE))
                for width in range(min(end, MAX_VALUE_LENGTH) + 1):
                    if (sign, letters[end - width : end]) in self._free:
                        ways.append((above[end - width][0], above[end - width][1] + str(width)))
                row.append(min(ways))
            above = row
        return above[-1]
