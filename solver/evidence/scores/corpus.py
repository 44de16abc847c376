"""What the four corpus scores compare: the entries' neighbours, frequencies and spread over time."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack, vstack

from solver.coding import Array
from solver.evidence.scores.projection import DIMENSIONS
from solver.evidence.scores.similarity import Correlation, unit, unit_rows
from solver.evidence.usage import Usage, spellings
from solver.lexicon import Entry

CONTEXT_WORDS = 10_000  # The commonest. Only these count as neighbours.
TYPICAL = 4000  # The commonest entries, which choose the dimensions.
SMOOTHING = 0.75  # Flattens the neighbours' frequencies, so that rare ones do not dominate.
WEAK = 0.5  # Weaker associations are most of the work, and tell little.
PERIODS = ("D", "W", "M", "Y", "10Y", "100Y")
MIN_PERIODS, MAX_PERIODS = 3, 400
TRENDS = 80  # More periods are reduced to this many principal components, which are as telling and quicker.


class Profile:
    """One side's entries as its corpus shows them."""

    def __init__(self, usage: Usage, entries: Sequence[Entry]) -> None:
        self.usage, self._words = usage, usage.of([spellings(entry) for entry in entries])
        self.counts: Array = self._words @ usage.counts

    def contexts(self, others: Sequence[str]) -> Array:
        """The entries' associations, and then some other words', in a few dimensions [word, dimension]."""
        words = vstack([self._words, self.usage.of([[word] for word in others])], "csr")
        table = self._associations(words)
        if table.shape[1] <= DIMENSIONS:
            return np.asarray(table.toarray())
        typical = table[np.argsort(-(words @ self.usage.counts), kind="stable")[:TYPICAL]]
        axes = np.random.default_rng(0).standard_normal((table.shape[1], DIMENSIONS), np.float32)
        for _ in range(2):  # Subspace iteration, towards the leading singular vectors.
            axes = typical.T @ (typical @ axes)
            sizes, turn = np.linalg.eigh(axes.T.astype(np.float64) @ axes)
            axes = axes @ (turn / np.sqrt(sizes.clip(1e-9 * sizes[-1] + 1e-9))).astype(np.float32)
        return unit(table @ axes)

    def _associations(self, words: csr_array) -> csr_array:
        """Positive pointwise mutual information [word, neighbour], in rows of length 1."""
        nearby = self.usage.nearby
        both_ways = nearby[:, :CONTEXT_WORDS] + nearby[:CONTEXT_WORDS].T
        shares = both_ways.sum(axis=0) ** SMOOTHING
        table = words @ both_ways
        expected = np.repeat(table.sum(axis=1) / (shares.sum() or 1), np.diff(table.indptr))
        table.data = np.log(table.data / (expected * shares[table.indices]))
        table.data[table.data < WEAK] = 0
        table.eliminate_zeros()
        return unit_rows(table)

    def neighbours(self, commonest: int) -> csr_array:
        """[entry, 2 × commonest]: the root of the share of its uses with each word before, and after."""
        adjacent = self.usage.adjacent
        table = self._words @ hstack([adjacent[:commonest].T, adjacent[:, :commonest]], "csr")
        return (diags_array(1 / (self.counts + 2)) @ table).sqrt().astype(np.float32)

    def frequencies(self) -> Array:
        return np.asarray(self.counts / self.usage.counts.sum(), np.float32)

    def series(self, span: str, periods: Array) -> Array:
        """Centred unit vectors [entry, period]: roots of counts, less what the period's size predicts."""
        ours = _periods(self.usage.days, span)
        dates = np.flatnonzero(np.isin(ours, periods))
        cells = dates, np.searchsorted(periods, ours[dates])
        dated = self.usage.dated @ csr_array(
            (np.ones(len(dates), np.float32), cells), (len(ours), len(periods))
        )
        counts, sizes = (self._words @ dated).toarray(), dated.sum(axis=0)
        series = np.sqrt(counts) - np.sqrt(counts.sum(axis=1, keepdims=True) * sizes / (sizes.sum() or 1))
        return unit(series - series.mean(axis=1, keepdims=True))

    def burstiness(self) -> Array:
        """The variance of each entry's counts by date, over their mean."""
        counts = (self._words @ self.usage.dated).astype(np.float64)
        mean, square = counts.mean(axis=1), (counts * counts).mean(axis=1)
        return np.asarray(np.maximum(square - mean**2, 0) / np.maximum(mean, 1e-9), np.float32)


def temporal(lost: Profile, known: Profile) -> Correlation | None:
    if not (periods := shared_periods(lost.usage, known.usage)):
        return None
    ours, theirs = lost.series(*periods), known.series(*periods)
    trends = np.linalg.eigh(ours.T @ ours + theirs.T @ theirs)[1][:, -TRENDS:]
    return Correlation(unit(ours @ trends), unit(theirs @ trends))


def shared_periods(lost: Usage, known: Usage) -> tuple[str, Array] | None:
    """The finest span of time in which the two corpora mostly coincide, and the periods that both have."""
    for span in PERIODS:
        ours, theirs = (np.unique(_periods(usage.days, span)) for usage in (lost, known))
        shared = np.intersect1d(ours, theirs)
        if MIN_PERIODS <= len(shared) <= MAX_PERIODS:
            spanned = (
                np.count_nonzero((side >= shared[0]) & (side <= shared[-1])) for side in (ours, theirs)
            )
            if 2 * len(shared) >= max(spanned):
                return span, shared
    return None


def _periods(days: Array, span: str) -> Array:
    return days.astype("M8[D]").astype(f"M8[{span}]").astype(np.int64)
