"""A run's result, looked up by sign and by word."""

from collections import defaultdict
from collections.abc import Iterable

from solver import Candidate, Lexicon, Mapping, Solution, alignment
from solver.lexicon import Word, spell
from store.waiting import tracked

NO_WORDS = Lexicon(())


class Found:
    """With the pairs behind each mapping, the surest first."""

    def __init__(self, solution: Solution, lost: Lexicon = NO_WORDS, known: Lexicon = NO_WORDS) -> None:
        self.solution = solution
        self.mappings: dict[str, list[Mapping]] = {}
        for mapping in solution.mappings:
            self.mappings.setdefault(mapping.sign, []).append(mapping)
        # The words may have changed since the run.
        self.best = {
            c.lost: c for c in solution.candidates if c.lost in lost.by_text and c.known in known.by_text
        }
        self.aligned, guessed = _by_column(self.best.values(), lost, known)
        # A guess is a word's best candidate, where that was not accepted.
        self.uses, self.guesses = (
            {(sign, spell(value, known.signs)): pairs for (sign, value), pairs in columns.items()}
            for columns in (self.aligned, guessed)
        )


_Users = dict[tuple[str, Word], list[Candidate]]


def _by_column(candidates: Iterable[Candidate], lost: Lexicon, known: Lexicon) -> list[_Users]:
    """The accepted candidates that have each sign over each value, and then the others."""
    users: dict[bool, _Users] = {True: defaultdict(list), False: defaultdict(list)}
    for each in tracked(sorted(candidates, key=lambda c: (-c.confidence, -c.score)), "aligning the pairs"):
        for column in set(alignment(each, lost.by_text[each.lost], known.by_text[each.known])):
            users[each.accepted][column].append(each)
    return [{column: pairs for column, pairs in found.items() if all(column)} for found in users.values()]
