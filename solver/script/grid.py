"""A grid of signs that seem to share a consonant (a row) or a vowel (a column), with no value known."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import lgamma
from typing import NamedTuple

from solver.progress import tracked
from solver.script.affixes import Affix
from solver.script.alternations import Alternation, after_stems
from solver.script.sample import Sample, surprise

VOWELS = 5
UNPLACED = "?"  # The name of a row or a column that is none.
_MOST_SIGNS = 150
_FEWEST_USES = 8  # A rarer sign gets no column.
_LEAST_LINK = 1.0  # The mean surprise of the alternations between two rows, for them to be one.
_SAME_ROW = 12.0  # What it costs, in log-likelihood, to give two signs of one row the same vowel.
_PRIOR_WEIGHT = 60.0
_RESTARTS = 12

# Rows or columns by name, each with its signs.
Groups = Mapping[str, Sequence[str]]


class SignGrid(NamedTuple):
    """Proposed rows are named C1, C2 and so on, and columns V1, V2. A sign may be in neither."""

    rows: dict[str, list[str]]
    columns: dict[str, list[str]]

    def around(self, rows: Groups, columns: Groups) -> "SignGrid":
        """With these rows and columns as they are given, and their signs gone from the others."""
        return SignGrid(_around(rows, self.rows), _around(columns, self.columns))


def propose_grid(sample: Sample, likely: Iterable[Affix]) -> SignGrid:
    """Signs share a row if they alternate at the end of a word or before a `likely` ending: -to and -ti-jo.

    Signs share a column if they are in different rows and the same signs follow them, since what comes next
    depends on the vowel.
    """
    signs = [sign for sign, _ in sample.signs.most_common(_MOST_SIGNS)]
    endings = {(), *(affix.signs for affix in likely if affix.kind == "ending")}
    cuts = (
        (word[:at], word[at]) for word in sample.whole for at in range(len(word)) if word[at + 1 :] in endings
    )
    rows = _rows(signs, after_stems(cuts))
    columns = _columns(sample, [sign for sign in signs if sample.signs[sign] >= _FEWEST_USES], rows)
    return SignGrid(
        {f"C{number}": row for number, row in enumerate(rows, 1)},
        {f"V{number}": column for number, column in enumerate(columns, 1)},
    )


def _around(given: Groups, proposed: Groups) -> dict[str, list[str]]:
    """A group that is renamed keeps its place."""
    owner = {sign: name for name, signs in given.items() for sign in signs}
    groups = {}
    for name, signs in proposed.items():
        rest = [sign for sign in signs if sign not in owner]
        name = name if rest or name in given else owner[signs[0]]
        groups[name] = list(given.get(name, rest))
    return {name: list(signs) for name, signs in {**groups, **given}.items() if name != UNPLACED}


def _rows(signs: list[str], found: Iterable[Alternation]) -> list[list[str]]:
    """Joins rows along the strongest alternations first, where the rest of their signs agree."""
    row_of = {sign: [sign] for sign in signs}
    links = {
        frozenset(each[:2]): surprise(len(each.stems), each.expected)
        for each in found
        if each.sign in row_of and each.other in row_of and len(each.stems) > 1
    }
    for link in sorted(links, key=lambda link: (-links[link], sorted(link))):
        row, other = (row_of[sign] for sign in sorted(link))
        if row is not other and len(row) + len(other) <= VOWELS:
            between = [links.get(frozenset((a, b)), 0) for a in row for b in other]
            if sum(between) / len(between) >= _LEAST_LINK:
                row += other
                row_of |= dict.fromkeys(other, row)
    return list({id(row): row for row in row_of.values() if len(row) > 1}.values())


def _columns(sample: Sample, signs: list[str], rows: list[list[str]]) -> list[list[str]]:
    """The best of several climbs, in which one sign at a time moves to the column that it fits best."""
    following: dict[str, Counter[str]] = defaultdict(Counter)
    for word in sample.words:
        for sign, after in filter(all, pairwise(word)):
            following[sign][after] += 1
    every = sum(following.values(), Counter[str]())
    prior = {sign: _PRIOR_WEIGHT * uses / every.total() for sign, uses in every.items()}
    mates = {sign: set(row) - {sign} for row in rows for sign in row}

    def fit(sign: str, column: set[str], counts: Counter[str]) -> float:
        """The log-probability of what follows the sign, given what follows the column."""
        own, weight = following[sign], _PRIOR_WEIGHT + counts.total()
        each = sum(lgamma(prior[s] + counts[s] + n) - lgamma(prior[s] + counts[s]) for s, n in own.items())
        clashes = len(column.intersection(mates.get(sign, ())))
        return each + lgamma(weight) - lgamma(weight + own.total()) - _SAME_ROW * clashes

    def climb(seed: int) -> tuple[float, list[set[str]]]:
        columns, counts = [set[str]() for _ in range(VOWELS)], [Counter[str]() for _ in range(VOWELS)]
        draw, total, moved = random.Random(seed), 0.0, True
        while moved:
            moved = False
            for sign in draw.sample(signs, len(signs)):
                old = next((at for at, column in enumerate(columns) if sign in column), None)
                if old is not None:
                    columns[old].remove(sign)
                    counts[old].subtract(following[sign])
                fits = [fit(sign, *each) for each in zip(columns, counts, strict=True)]
                new = max(range(VOWELS), key=lambda at: fits[at] + 1e-6 * (at == old))
                total += fits[new] - (0 if old is None else fits[old])
                columns[new].add(sign)
                counts[new].update(following[sign])
                moved |= new != old
        return total, columns

    _, best = max(map(climb, tracked(range(_RESTARTS), "proposing a grid")), key=lambda climbed: climbed[0])
    ordered = [[sign for sign in signs if sign in column] for column in best if column]
    return sorted(ordered, key=lambda column: signs.index(column[0]))
