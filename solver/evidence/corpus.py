"""What the four corpus scores compare: the entries' neighbours, frequencies and spread over time."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from solver.coding import Array
from solver.evidence.usage import Usage, spellings
from solver.lexicon import Entry

SMOOTHING = 0.75  # Flattens the neighbours' frequencies, so that rare ones do not dominate.
WEAK = 0.5  # Weaker associations are most of the work, and tell little.
PERIODS = ("D", "W", "M", "Y", "10Y", "100Y")
MIN_PERIODS, MAX_PERIODS = 3, 400


class Profile:
    """One side's entries as its corpus shows them."""

    def __init__(self, usage: Usage, entries: Sequence[Entry]) -> None:
        self.usage, self._words = usage, usage.of([spellings(entry) for entry in entries])
        self.counts: Array = self._words @ usage.counts

    @cached_property
    def _associations(self) -> csr_array:
        """Positive pointwise mutual information [entry, word]."""
        both_ways = self.usage.nearby + self.usage.nearby.T
        # A word beside itself would make every seed look like its own partner.
        both_ways = both_ways - diags_array(both_ways.diagonal(), dtype=both_ways.dtype)
        shares = both_ways.sum(axis=0) ** SMOOTHING
        table = self._words @ both_ways
        expected = (
            np.repeat(table.sum(axis=1), np.diff(table.indptr)) * shares[table.indices] / (shares.sum() or 1)
        )
        table.data = np.log(table.data / expected)
        table.data[table.data < WEAK] = 0
        table.eliminate_zeros()
        return table

    def contexts(self, seeds: Sequence[Sequence[str]]) -> csr_array:
        """[entry, seed], where a seed is this side's spellings of a pair of words with one meaning."""
        return self._associations @ self.usage.of(seeds).T

    def neighbours(self, commonest: int) -> csr_array:
        """[entry, 2 × commonest]: the root of the share of its uses with each word before, and after."""
        adjacent = self.usage.adjacent
        table = self._words @ hstack([adjacent[:commonest].T, adjacent[:, :commonest]], "csr")
        return (diags_array(1 / (self.counts + 2)) @ table).sqrt().astype(np.float32)

    def frequencies(self) -> Array:
        return np.asarray(self.counts / self.usage.counts.sum(), np.float32)

    def series(self, unit: str, periods: Array) -> Array:
        """Centred unit vectors [entry, period]: roots of counts, less what the period's size predicts."""
        ours = _periods(self.usage.days, unit)
        dates = np.flatnonzero(np.isin(ours, periods))
        cells = dates, np.searchsorted(periods, ours[dates])
        dated = self.usage.dated @ csr_array(
            (np.ones(len(dates), np.float32), cells), (len(ours), len(periods))
        )
        counts, sizes = (self._words @ dated).toarray(), dated.sum(axis=0)
        series = np.sqrt(counts) - np.sqrt(counts.sum(axis=1, keepdims=True) * sizes / (sizes.sum() or 1))
        series -= series.mean(axis=1, keepdims=True)
        return np.asarray(
            series / np.maximum(np.linalg.norm(series, axis=1, keepdims=True), 1e-3), np.float32
        )

    def burstiness(self) -> Array:
        """The variance of each entry's counts by date, over their mean."""
        counts = (self._words @ self.usage.dated).astype(np.float64)
        mean, square = counts.mean(axis=1), (counts * counts).mean(axis=1)
        return np.asarray(np.maximum(square - mean**2, 0) / np.maximum(mean, 1e-9), np.float32)


def shared_periods(lost: Usage, known: Usage) -> tuple[str, Array] | None:
    """The finest unit of time in which the two corpora mostly coincide, and the periods that both have."""
    for unit in PERIODS:
        ours, theirs = (np.unique(_periods(usage.days, unit)) for usage in (lost, known))
        shared = np.intersect1d(ours, theirs)
        if MIN_PERIODS <= len(shared) <= MAX_PERIODS:
            spanned = (
                np.count_nonzero((side >= shared[0]) & (side <= shared[-1])) for side in (ours, theirs)
            )
            if 2 * len(shared) >= max(spanned):
                return unit, shared
    return None


def _periods(days: Array, unit: str) -> Array:
    return days.astype("M8[D]").astype(f"M8[{unit}]").astype(np.int64)
