"""The probability of each way to write a letter, and how it is fitted to counts."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from solver.coding import Array, Coded, CodedMapping
from solver.settings import Script
from solver.soft import kernels
from solver.soft.background import Background
from solver.soft.contexts import Reach, find_contexts
from solver.soft.likeness import likeness

ONE, TWO, INSERT, DROP = range(4)

# Expected counts of mappings. The sign UNWRITTEN counts the times that a letter is dropped.
Tally = dict[CodedMapping, float]
UNWRITTEN = -1

# How often each kind of outcome is expected before there is any evidence.
_KIND_SHARES: dict[Script, list[float]] = {
    "alphabet": [0.88, 0.003, 0.02, 0.1],
    "syllabary": [0.2, 0.58, 0.02, 0.2],
}
_END_SHARES = [0, 0, 0.02, 1]

# What a forbidden mapping may still have, as a share of the sign's frequency: that of a bad mismatch.
_FORBIDDEN = np.float32(1e-4)


class Channel:
    """The shape of the model. Its fitted numbers are `factors`, and the kernels take its `emissions`.

    The search's channel is `coarse`: it heeds only the letter and, for a syllabary, the next one.
    """

    def __init__(self, coded: Coded, background: Background, script: Script, *, coarse: bool) -> None:
        self.coded, self.background, self.script, self.coarse = coded, background, script, coarse
        self.codes = len(background.frequencies)
        self.outcomes = 3 * self.codes + 1
        self.kinds = np.arange(self.outcomes) // self.codes
        self.two = script == "syllabary" or not coarse
        reach = Reach.BOTH if not coarse else Reach.NEXT if self.two else Reach.LETTER
        self.contexts = contexts = find_contexts(coded.known, reach, self.outcomes)
        self.shares = np.array(_KIND_SHARES[script])
        self._frequencies = np.append(np.tile(background.frequencies, 3), 1).astype(np.float32)
        legible = np.append(np.tile(np.arange(self.codes) < self.codes - 1, 3), True)
        self.inner = contexts.letter < contexts.edge
        always = np.ones(len(contexts), bool)
        allowed = np.stack([self.inner, self.inner & (contexts.following < contexts.edge), always, always], 1)
        self._possible = np.ascontiguousarray(allowed[:, self.kinds] & legible, np.float32)
        self._rows = self._factor_rows()
        self._strengths = self._prior_strengths()
        self._forbidden = self._forbidden_cells()
        self.leanings = self._leanings() if coarse and script == "alphabet" else 1.0

    def _leanings(self) -> Array:
        """[letter, outcome]: how much likelier a sign is to stand for a letter than by its frequency."""
        alike = likeness(self.coded.lost, self.coded.known)
        chance = np.sum(alike * self.background.frequencies[:-1], axis=1, keepdims=True)
        leanings = np.ones((self.contexts.edge + 1, self.outcomes), np.float32)
        leanings[: len(alike), : self.codes - 1] = alike / chance
        return leanings[self.contexts.letter]

    def _factor_rows(self) -> Array:
        """For each table of factors, each context's row. The first table is the letter's own."""
        c, base = self.contexts, self.contexts.edge + 2
        keys = [c.letter]
        if c.reach >= Reach.NEXT:
            keys += [np.where(self.inner, c.following, base)]
        if c.reach is Reach.BOTH:
            keys += [
                c.previous + base * self.inner,
                c.letter * base + c.following,
                c.previous * base + c.letter,
            ]
        rows = np.array([np.unique(key, return_inverse=True)[1] for key in keys])
        sizes = rows.max(axis=1) + 1
        return np.asarray(rows + (np.cumsum(sizes) - sizes)[:, None], np.int32)

    def _prior_strengths(self) -> Array:
        """In counts, for each table and outcome. Context says much of insertions and little of values."""
        if self.coarse:
            own, neighbours = [0.2, 0.2, 0.2, 0.2], [6, 1, 1e6, 6]
        else:
            own, neighbours = [0.04, 0.1, 3, 0.1], [8, 1, 0.4, 2]
        strengths = [np.multiply(own, self.codes), *[neighbours] * (len(self._rows) - 1)]
        return np.ascontiguousarray(np.array(strengths, np.float32)[:, self.kinds])

    def blank(self) -> Array:
        """Factors that know nothing but the frequencies of signs."""
        factors, means = np.ones((self._rows.max() + 1, self.outcomes), np.float32), self._means(self.shares)
        factors[: len(means)] = means
        return factors

    def _means(self, shares: Array) -> Array:
        """The prior of the letters' own table."""
        means = np.empty((self._rows[0].max() + 1, self.outcomes), np.float32)
        means[:] = shares[self.kinds] * self._frequencies * self.leanings
        means[-1, -1] = 1  # At its end a word usually stops.
        return means

    def prior_for(self, counts: Array) -> Array:
        """The full channel learns how common each kind of outcome is, and expects that of a rare letter."""
        if self.coarse:
            return self._means(self.shares)
        by_outcome = np.einsum("co,co->o", counts[self.inner], self._possible[self.inner])
        shares = np.bincount(self.kinds, by_outcome) + 50 * self.shares
        return self._means(shares / shares.sum())

    def chance_counts(self, total: float, shares: Array | None = None) -> Array:
        """The counts of `total` signs written at random, with shares[context, kind] if given."""
        kinds = np.where(self.inner[:, None], self.shares if shares is None else shares, _END_SHARES)
        counts = self._possible * kinds[:, self.kinds] * self._frequencies
        counts *= (self.contexts.uses / counts.sum(axis=1))[:, None]
        return np.ascontiguousarray(counts * total / counts[:, :-1].sum(), np.float32)

    def fit(self, counts: Array, prior: Array, factors: Array, sweeps: int = 1) -> Array:
        """Move `factors` toward the counts. Returns the emissions [context, outcome].

        Those are probabilities over the signs' frequencies, which keeps the kernels' products in range.
        """
        model = self._possible, self._rows, prior, self._strengths, self._frequencies
        emissions = kernels.rescale(counts, *model, sweeps, factors)
        if self._forbidden is not None:
            np.minimum(emissions, _FORBIDDEN, out=emissions, where=self._forbidden)
        return emissions

    def odds(self, emissions: Array, rows: Array, columns: Array) -> Array:
        return self._forward_backward(emissions, rows, columns, np.zeros(len(rows)), emissions)

    def held_out_odds(
        self, emissions: Array, counts: Array, rows: Array, columns: Array, taught: tuple[Array, Array, Array]
    ) -> Array:
        """Of pairs [lost entry, k], as if `counts` lacked the pairs that each entry has `taught`."""
        prior = self._strengths[0] * self._means(self.shares)[self._rows[0]]
        fluency = self.background.fluency
        return kernels.held_out_odds(self._words, emissions, fluency, rows, columns, taught, counts, prior)

    def counts(self, emissions: Array, rows: Array, columns: Array, weights: Array) -> Array:
        counts = np.zeros_like(emissions)
        self._forward_backward(emissions, rows, columns, weights, counts)
        return counts

    def _forward_backward(self, emissions: Array, rows: Array, columns: Array, *learning: Array) -> Array:
        fluency = self.background.fluency
        return kernels.forward_backward(*self._words, emissions, fluency, rows, columns, *learning)

    def alignments(self, emissions: Array, rows: Array, columns: Array) -> Array:
        longest = self.coded.lost.codes.shape[1] + self.coded.known.codes.shape[1]
        steps = np.zeros((len(rows), longest), np.uint8)
        kernels.align(*self._words, emissions, rows, columns, steps)
        return steps

    @property
    def _words(self) -> tuple[Array, Array, Array, Array]:
        lost = self.coded.lost
        return lost.codes, lost.lengths, self.contexts.of_words, self.coded.known.lengths

    def _cells(self, mapping: CodedMapping) -> tuple[Array, int]:
        """The contexts in which a mapping applies, and its outcome there."""
        sign, value = mapping
        return self.contexts.of_value(value)[0], (len(value) - 1) * self.codes + sign

    def as_counts(self, tally: Mapping[CodedMapping, float]) -> Array:
        counts = np.zeros((len(self.contexts), self.outcomes), np.float32)
        for mapping, count in tally.items():
            counts[self._cells(mapping)] = count * self.contexts.of_value(mapping[1])[1]
        return counts

    def as_tally(self, counts: Array) -> Tally:
        contexts, letters = self.contexts, len(self.coded.known.signs)
        tally: Tally = defaultdict(float)
        by_letter = np.zeros((contexts.edge + 1, self.outcomes))
        np.add.at(by_letter, contexts.letter, counts * self._possible)
        for letter, sign in np.argwhere(by_letter[:letters, : self.codes] > 0.05).tolist():
            tally[sign, (letter,)] = float(by_letter[letter, sign])
        for letter in range(letters):
            tally[UNWRITTEN, (letter,)] = float(by_letter[letter, -1])
        doubles = (counts * self._possible)[:, self.kinds == TWO]
        for context, sign in np.argwhere(doubles > 0.05).tolist():
            value = int(contexts.letter[context]), int(contexts.following[context])
            tally[sign, value] += float(doubles[context, sign])
        return dict(tally)

    def from_tally(self, tally: Tally) -> Array:
        """Counts to start from. A tally says nothing of insertions and ends, so those are as by chance."""
        counts = self.as_counts(tally)
        untold = (self.kinds == INSERT) | ~self.inner[:, None]
        return np.asarray(counts + self.chance_counts(float(counts[:, :-1].sum())) * untold)

    def _forbidden_cells(self) -> Array | None:
        """The outcomes that bans and locks exclude, in each context."""
        constraints, contexts = self.coded.constraints, self.contexts
        if not (constraints.bans or constraints.locks):
            return None
        forbidden = np.zeros((len(contexts), self.outcomes), bool)
        for sign in constraints.locks:
            forbidden[:, sign : -1 : self.codes] = True
        for sign, value in constraints.bans:
            forbidden[self._cells((sign, value))] = True
            if len(value) == 1:
                # Or the mapping would come back as an insertion beside a dropped letter, or half a digraph.
                here = contexts.letter == value[0]
                forbidden[here | (contexts.previous == value[0]), INSERT * self.codes + sign] = True
                if self.script == "alphabet":
                    forbidden[here | (contexts.following == value[0]), TWO * self.codes + sign] = True
        for pin in constraints.pins:
            forbidden[self._cells(pin)] = False
        return forbidden
