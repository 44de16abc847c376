"""The probability of each way to write a letter, and how it is fitted to counts."""

from collections.abc import Collection, Mapping

import numpy as np

from solver.coding import Array, Coded, CodedMapping
from solver.settings import Script
from solver.soft import constants as const
from solver.soft.contexts import Reach, Value, find_contexts
from solver.soft.scaling import rescale

SILENT, ONE, TWO, THREE, DROP = range(5)  # The kinds of outcome. All but the last count a value's letters.

# Expected counts of mappings. The sign UNWRITTEN counts the times that a letter is dropped.
Tally = dict[CodedMapping, float]
UNWRITTEN = -1


def vast(coded: Coded) -> bool:
    """Whether the scripts are so large that no context has examples enough, and each table is costly."""
    return len(coded.known.signs) * (THREE * (len(coded.lost.signs) + 1) + 1) > const.MOST_CELLS / 2


class Channel:
    """The shape of the channel. Its fitted numbers are `factors`, and the kernels take its `emissions`.

    The search's channel is `coarse`: it heeds only the letter and, for a syllabary, the next one. Letters
    in one of the `groups` share their counts. Long `values` are possible even where others are not.
    """

    def __init__(
        self,
        coded: Coded,
        frequencies: Array,
        script: Script,
        groups: Array | None = None,
        values: Collection[Value] = (),
        leanings: Array | None = None,
        *,
        coarse: bool = True,
        reverse: bool = False,
    ) -> None:
        self.coded, self.script, self.coarse, self.codes = coded, script, coarse, len(frequencies)
        reach = Reach.BOTH if not coarse else Reach.NEXT if script == "syllabary" else Reach.LETTER
        if vast(coded) and not coarse:
            reach = Reach.LETTER
        longest = max([TWO if reach else ONE, *map(len, values)])
        self.kinds = np.append(np.repeat(np.arange(longest + 1), self.codes), DROP)
        self.contexts = contexts = find_contexts(coded.known, reach, len(self.kinds), values)
        self.shares = np.array(const.KIND_SHARES[script])
        self.frequencies = np.append(np.tile(frequencies, longest + 1), 1).astype(np.float32)
        legible = np.append(np.tile(np.arange(self.codes) < self.codes - 1, longest + 1), True)
        self.inner, always = contexts.letter < contexts.edge, np.ones(len(contexts), bool)
        allowed = np.stack([always, *(letters < contexts.edge for letters in contexts.ahead), always], 1)
        self._possible = np.ascontiguousarray(allowed[:, self.kinds] & legible, np.uint8)
        self._rows, self._strengths = self._factor_tables(groups)
        self._forbidden = self._forbidden_cells(reverse)
        self._leanings = leanings  # How much likelier a sign is for a letter than by its frequency.

    def _factor_tables(self, groups: Array | None) -> tuple[Array, Array]:
        """For each table of factors, each context's row, and each outcome's prior strength in counts."""
        c, base = self.contexts, self.contexts.edge + 2
        own, neighbours = (
            const.COARSE_STRENGTHS
            if self.coarse
            else (const.OWN_STRENGTHS, const.NEIGHBOUR_STRENGTHS[self.script])
        )
        group = np.arange(base)
        if groups is not None:
            group[: len(groups)] = groups
        tables = [(group[c.letter], np.multiply(own, self.codes))]
        if not self.coarse and len(set(group)) < base:
            tables += [(c.letter, np.array(const.TIE_STRENGTHS[self.script]))]
        keys = [np.where(self.inner, group[c.following], base)] if c.reach >= Reach.NEXT else []
        if c.reach is Reach.BOTH:
            keys += [
                group[c.previous] + base * self.inner,
                c.letter * base + c.following,
                c.previous * base + c.letter,
            ]
        tables += [(key, np.array(neighbours)) for key in keys]
        rows = np.array([np.unique(key, return_inverse=True)[1] for key, _ in tables])
        sizes = rows.max(axis=1) + 1
        strengths = np.array([strength[self.kinds] for _, strength in tables], np.float32)
        return np.asarray(rows + (np.cumsum(sizes) - sizes)[:, None], np.int32), strengths

    def blank(self) -> Array:
        """Factors that know nothing but the frequencies of signs."""
        factors, means = (
            np.ones((self._rows.max() + 1, len(self.kinds)), np.float32),
            self._means(self.shares),
        )
        factors[: len(means)] = means
        return factors

    def _means(self, shares: Array) -> Array:
        """The prior of the first table."""
        row, singles = shares[self.kinds] * self.frequencies, slice(self.codes, 2 * self.codes - 1)
        means = np.tile(row.astype(np.float32), (self._rows[0].max() + 1, 1))
        if self._leanings is not None:
            leanings = self._leanings[self.contexts.letter[self.inner]]
            means[self._rows[0][self.inner], singles] = row[singles] * leanings
        means[-1, -1] = const.END_SHARES[DROP]
        return means

    def prior_for(self, counts: Array) -> Array:
        """The full channel learns how common each kind of outcome is, and expects that of a rare letter."""
        if self.coarse:
            return self._means(self.shares)
        by_outcome = np.einsum("co,co->o", counts[self.inner], self._possible[self.inner])
        shares = np.bincount(self.kinds, by_outcome) + const.KIND_SHARES_COUNT * self.shares
        return self._means(shares / shares.sum())

    @property
    def prior_counts(self) -> Array:
        """[context, outcome]"""
        counts: Array = self._means(self.shares)[self._rows[0]]
        counts *= self._strengths[0]
        return counts

    def chance_counts(self, total: float, shares: Array | None = None) -> Array:
        """The counts of `total` signs written at random, with shares[context, kind] if given."""
        kinds = np.where(self.inner[:, None], self.shares if shares is None else shares, const.END_SHARES)
        counts = np.take(kinds, self.kinds, axis=1)
        counts *= self._possible
        counts *= self.frequencies
        counts *= (self.contexts.uses / counts.sum(axis=1))[:, None]
        counts *= total / counts[:, :-1].sum()
        return counts.astype(np.float32)

    def fit(self, counts: Array, prior: Array, factors: Array, sweeps: int = 1) -> Array:
        """Move `factors` toward the counts. Returns the emissions [context, outcome].

        Those are probabilities over the signs' frequencies, which keeps the kernels' products in range.
        """
        model = self._possible, self._rows, prior, self._strengths, self.frequencies, self.codes
        emissions = rescale(counts, *model, sweeps, factors)
        if self._forbidden is not None:
            np.minimum(emissions, np.float32(const.FORBIDDEN), out=emissions, where=self._forbidden)
        return emissions

    def balance(self, counts: Array) -> Array:
        """[outcome]: scales the counts so that each sign is as common in them as in the text."""
        uses = counts[:, :-1].sum(axis=0).reshape(-1, self.codes).sum(axis=0)[:-1]
        scale = ((uses.sum() * self.frequencies[: len(uses)] + 2) / (uses + 2)) ** const.BALANCE
        return np.append(np.tile(np.append(scale, 1), len(self.kinds) // self.codes), 1).astype(np.float32)

    def _cells(self, mapping: CodedMapping) -> tuple[Array, int]:
        """The contexts in which a mapping applies, and its outcome there."""
        sign, value = mapping
        where = self.contexts.of_value(value)[0]
        if len(value) > self.kinds[-2]:
            return where[:0], 0
        return where, UNWRITTEN if sign == UNWRITTEN else len(value) * self.codes + sign

    def as_counts(self, tally: Mapping[CodedMapping, float]) -> Array:
        counts = np.zeros(self._possible.shape, np.float32)
        for mapping, count in tally.items():
            where, outcome = self._cells(mapping)
            counts[where, outcome] = count * self.contexts.of_value(mapping[1])[1][: len(where)]
        return counts

    def as_factors(self, factors: Mapping[CodedMapping, float]) -> Array:
        """[context, outcome], with 1 where no mapping has a factor."""
        table = np.ones(self._possible.shape, np.float32)
        for mapping, factor in factors.items():
            table[self._cells(mapping)] = factor
        table[~self.inner] = 1
        return table

    def as_tally(self, counts: Array) -> Tally:
        """Silent signs are counted inside words only. After the end they are an ending like any other."""
        ahead, letters = np.stack(self.contexts.ahead, axis=1), len(self.coded.known.signs)
        counts = counts * self._possible
        counts[~self.inner] = 0
        tally: Tally = {}
        for kind in np.unique(self.kinds).tolist():
            length = ONE if kind == DROP else kind
            _, first, which = np.unique(
                ahead[:, :length] @ (self.contexts.edge + 2) ** np.arange(length), True, True
            )
            order = np.argsort(which, kind="stable")
            starts = np.searchsorted(which[order], np.arange(len(first)))
            sums = np.add.reduceat(counts[:, self.kinds == kind][order], starts)
            for row, sign in np.argwhere(sums > const.LEAST_COUNT).tolist():
                if max(value := tuple(ahead[first[row], :length].tolist()), default=0) < letters:
                    tally[UNWRITTEN if kind == DROP else sign, value] = round(float(sums[row, sign]), 2)
        return tally

    def from_tally(self, tally: Tally) -> Array:
        """Counts to start from. A tally says nothing of words' ends, so those are as by chance."""
        counts: Array = self.as_counts(tally) * self.inner[:, None]
        counts[~self.inner] = self.chance_counts(float(counts[:, :-1].sum()))[~self.inner]
        return counts

    def _forbidden_cells(self, reverse: bool) -> Array | None:
        """The outcomes that bans and locks exclude, in each context."""
        constraints, contexts = self.coded.constraints, self.contexts
        if not (constraints.bans or constraints.locks):
            return None
        forbidden = np.zeros(self._possible.shape, bool)
        for sign in constraints.locks:
            forbidden[:, sign : -1 : self.codes] = True
        for sign, value in constraints.bans:
            forbidden[self._cells((sign, value))] = True
            if len(value) == 1 and not reverse:  # That channel must insert a syllable's other letters.
                # Or the mapping would come back as a silent sign beside a dropped letter, or half a digraph.
                here = contexts.letter == value[0]
                forbidden[here | (contexts.previous == value[0]), sign] = True
                if self.script == "alphabet" and TWO in self.kinds:
                    forbidden[here | (contexts.following == value[0]), TWO * self.codes + sign] = True
        for pin in constraints.pins:
            forbidden[self._cells(pin)] = False
        return forbidden
