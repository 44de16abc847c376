"""What is known about pairs apart from their spelling: confirms, rejects and shared meanings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import product

import numpy as np

from solver.coding import Array, Coded, Words
from solver.soft import constants as const
from solver.soft.shortlist import Shortlist


class Links:
    """Confirmed pairs and pairs of one meaning, which every shortlist must hold whatever their spelling."""

    def __init__(self, coded: Coded) -> None:
        lost, known, constraints = coded.lost, coded.known, coded.constraints
        self._known_count = len(known.entries)
        self.confirmed = np.full(len(lost.entries), -1)
        for entry, partner in constraints.confirms:
            self.confirmed[entry] = partner
        self._rejected = self._keys(constraints.rejects)
        self.most_rejects = max(Counter(entry for entry, _ in constraints.rejects).values(), default=0)
        synonyms = _synonyms(lost, known)
        self._synonyms = self._keys(synonyms)
        self.synonym_counts = np.bincount(self._synonyms // self._known_count, minlength=len(lost.entries))
        shorter = min(len(lost.entries), len(known.entries))
        self.synonym_share = min(1.0, int(np.count_nonzero(self.synonym_counts)) / shorter)
        self.glossed = np.array([bool(synonyms and entry.glosses) for entry in lost.entries])
        self._variants = _variant_pairs(lost, known, sorted(synonyms | constraints.confirms))

    def _keys(self, pairs: Iterable[tuple[int, int]]) -> Array:
        return np.array(sorted(lost * self._known_count + known for lost, known in pairs), np.int64)

    def _among(self, keys: Array, found: Shortlist) -> Array:
        if not len(keys):
            return np.zeros(found.known.shape, bool)
        wanted = found.lost[:, None] * self._known_count + found.known
        return np.asarray(keys[np.searchsorted(keys, wanted) % len(keys)] == wanted)

    def synonymous(self, found: Shortlist) -> Array:
        return self._among(self._synonyms, found)

    def confirms(self, found: Shortlist) -> Array:
        return np.asarray((found.known == self.confirmed[found.lost, None]) & (found.odds > 0))

    def amend(self, found: Shortlist, odds_of: Callable[[Array, Array], Array]) -> Shortlist:
        """Add the linked pairs, each by its best variants, and take out the rejected ones."""
        if len(self._variants):
            found = self._with_links(found, odds_of)
        found.odds[self._among(self._rejected, found)] = 0
        return found

    def _with_links(self, found: Shortlist, odds_of: Callable[[Array, Array], Array]) -> Shortlist:
        slots = np.full(len(self.confirmed), -1)
        slots[found.lost] = np.arange(len(found.lost))
        entry, place, partner, rows, columns = self._variants[slots[self._variants[:, 0]] >= 0].T.copy()
        odds = np.maximum(odds_of(rows, columns), 1e-300)
        found.odds[self.synonymous(found) | self.confirms(found)] = 0
        order, wider = np.argsort(odds, kind="stable"), []
        for old, new in (
            (found.rows, rows),
            (found.columns, columns),
            (found.known, partner),
            (found.odds, odds),
            (found.multiples, np.ones(len(odds))),
        ):
            added = np.zeros((len(old), self._variants[:, 1].max() + 1), old.dtype)
            added[slots[entry[order]], place[order]] = new[order]  # The last write, the best variant, stays.
            wider.append(np.hstack([old, added]))
        return Shortlist(found.lost, *wider)


def _synonyms(lost: Words, known: Words) -> set[tuple[int, int]]:
    meaning: dict[str, list[int]] = defaultdict(list)
    for number, entry in enumerate(known.entries if any(entry.glosses for entry in lost.entries) else ()):
        for sense in entry.senses:
            meaning[sense].append(number)
    pairs = set()
    for number, entry in enumerate(lost.entries if meaning else ()):
        groups = (meaning.get(sense, []) for sense in entry.senses)
        partners = {partner for group in groups if len(group) <= const.MOST_SYNONYMS for partner in group}
        pairs |= {(number, partner) for partner in sorted(partners)[: 2 * const.MOST_SYNONYMS]}
    return pairs


def _variant_pairs(lost: Words, known: Words, pairs: list[tuple[int, int]]) -> Array:
    """Rows of (lost entry, place among its links, known entry, lost row, known row)."""
    places: Counter[int] = Counter()
    table = []
    for entry, partner in pairs:
        variants = product(lost.by_entry.rows_of(entry), known.by_entry.rows_of(partner))
        table += [(entry, places[entry], partner, *both) for both in variants]
        places[entry] += 1
    return np.array(table, np.int32).reshape(-1, 5)
