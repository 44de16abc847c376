"""Each lost entry's few plausible known entries, found without ever holding all pairs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from solver.coding import Array, Words
from solver.jit import Spread, in_turn
from solver.progress import Monitor
from solver.soft import kernels
from solver.soft.lanes import LANES
from solver.soft.model import Model

_NOISE_SIZE = 1 << 16

# Pairs in one kernel call: enough to pay for laying out the known words, and few enough to stop soon.
_CHUNK_PAIRS = 40_000_000
_LEAST_CHUNK = 400


@dataclass(frozen=True)
class Shortlist:
    """Arrays of [lost entry, candidate]. An empty place has odds 0."""

    lost: Array  # [lost entry]: which entries these are.
    rows: Array  # The lost variant that fits best.
    columns: Array  # The known variant that fits best.
    known: Array  # The known entry.
    odds: Array
    multiples: Array  # In a sample, how many pairs each stands for. Otherwise 1.

    def rescored(self, odds_of: Callable[[Array, Array], Array]) -> "Shortlist":
        """The same pairs, with the odds that `odds_of` gives their rows and columns."""
        listed, odds = self.odds > 0, np.zeros(self.odds.shape)
        odds[listed] = odds_of(self.rows[listed], self.columns[listed])
        return replace(self, odds=odds)


@dataclass(frozen=True)
class Effort:
    """Where the work runs, and whom it answers to."""

    monitor: Monitor
    spread: Spread = in_turn
    threads: int = 1


@dataclass(frozen=True)
class Sampling:
    """Keep pairs by chance, in proportion to their odds, and all whose odds are well over `bar`."""

    random: np.random.Generator
    bar: float


@cache
def _noise() -> Array:
    return (1 / np.random.default_rng(0).uniform(1e-7, 1, 2 * _NOISE_SIZE)).astype(np.float32)


def shortlist(
    model: Model,
    weights: Array,
    entries: Array,
    size: int,
    effort: Effort,
    *,
    sampling: Sampling | None = None,
    beam: float = 0.0,
    on_progress: Callable[[float], None] | None = None,
) -> Shortlist:
    """The `size` best known entries for each of the lost `entries`, or a sample of that size.

    They are chosen by their odds times the known entries' `weights`.
    Early in a search no pair stands out, and the best few would mislead. Priority sampling (Duffield,
    Lund and Thorup) then gives a few pairs whose multiples stand, without bias, for all the others.
    """
    lists = model.lists
    lost, known, lost_side, known_side = lists.words, model.channel.coded.known, lists.lost, lists.known
    known_side = known_side._replace(stops=known_side.stops * weights.astype(np.float32)[known.entry, None])
    by_outcome = np.zeros(np.add(model.emissions.T.shape, (0, 1)), np.float32)
    by_outcome[:, :-1] = model.emissions.T
    best = np.zeros((len(entries), size + bool(sampling), kernels.FIELDS))
    best[..., kernels.ENTRY] = -1
    noise = np.ones(2 * LANES, np.float32)
    if sampling:
        noise = _noise()[sampling.random.integers(_NOISE_SIZE) :][:_NOISE_SIZE]
        best[..., kernels.PRIORITY] = sampling.bar
    slots = np.full(len(lost.entries), -1, np.int32)
    slots[entries] = np.arange(len(entries))
    chunk_size = max(_LEAST_CHUNK, _CHUNK_PAIRS // len(known.entry))
    chunks = _chunks(lost, slots, effort.threads * -(-len(entries) // (chunk_size * effort.threads)))
    done: list[Array] = []

    def search(rows: Array) -> None:
        effort.monitor.check()
        codes, starts = lost.codes[rows], lost_side.starts[rows, 1:]
        alike = (codes[1:] == codes[:-1]) & (codes[1:] >= 0) & (starts[1:] == starts[:-1])
        shared = np.append(0, np.cumprod(alike, axis=1).sum(axis=1))
        words = lost_side, rows, shared, slots[lost.entry[rows]], lists.background
        channel = by_outcome, model.channel.codes
        kernels.forward_all(*words, known_side, lists.order, known.entry, *channel, beam, noise, best)
        done.append(rows)
        if on_progress:
            on_progress(len(done) / len(chunks))

    effort.spread(search, chunks)
    odds = best[:, :size, kernels.ODDS]
    multiples = np.ones(odds.shape)
    if sampling:
        np.divide(np.maximum(odds, best[:, size:, kernels.PRIORITY]), odds, out=multiples, where=odds > 0)
    rows, columns = (best[:, :size, field].astype(np.int32) for field in (kernels.ROW, kernels.COLUMN))
    return Shortlist(
        entries, rows, columns, known.entry[columns], odds / weights[known.entry[columns]], multiples
    )


def _chunks(lost: Words, slots: Array, count: int) -> list[Array]:
    """The chosen entries' rows, in runs of like prefix. An entry's rows share a list, so stay together."""
    rows = np.flatnonzero(slots[lost.entry] >= 0)
    if count == 1:
        return [rows]
    chunk = np.searchsorted(rows, lost.by_entry.first_rows[lost.entry[rows]]) * count // len(rows)
    return [rows[chunk == number] for number in np.unique(chunk)]
