"""The word model with its numbers filled in: pairs' odds, expected counts and alignments."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solver.coding import Array, Words
from solver.soft import kernels
from solver.soft.affixes import Morphology
from solver.soft.background import Background
from solver.soft.channel import Channel
from solver.soft.kernels import Side, Tables


@dataclass(frozen=True)
class Lists:
    """All of the model but the emissions, as the kernels take it. The channel writes `known` as `lost`."""

    channel: Channel
    words: Words  # The lost side's.
    lost: Side
    known: Side
    background: Array  # [lost row]
    fluency: Array  # [lost row, position]: the background of each sign.
    pairing: Array

    @cached_property
    def order(self) -> Array:
        """The known rows, so that a block's are equally long and begin alike."""
        return np.lexsort((*self.known.codes.T[2::-1], self.known.lengths))


def pair_up(
    channel: Channel, background: Background, morphology: Morphology, *, reverse: bool = False
) -> Lists:
    """The written words' affixes are as likely as in their `background`, so they earn nothing.

    A `reverse` channel writes lost words as known ones, and that is the known words' background.
    """
    m, (written, source) = morphology, (channel.coded.lost, channel.coded.known)
    whole = np.zeros_like(m.dropped.cuts)
    whole[:, 0] = 1
    lost = m.prefixes.cuts, m.endings.cuts, m.prefixes.numbers, m.endings.numbers
    known = whole, m.dropped.cuts, np.zeros_like(m.dropped.numbers), m.dropped.numbers
    (starts, stops, *numbers), source_cuts = (known, lost) if reverse else (lost, known)
    # With `starts` over that of no prefix, words that begin alike have equal ones, and share their work.
    scale = starts[:, :1]
    cuts = (starts / scale).round(5) * background.before, stops * scale * background.after
    return Lists(
        channel,
        written,
        Side(written.codes.astype(np.int32), written.lengths, *cuts, *numbers),
        Side(channel.contexts.of_words, source.lengths, *source_cuts),
        background.words,
        background.signs,
        np.ascontiguousarray(m.pairing.T if reverse else m.pairing),
    )


def spliced(lists: Lists, source: Array) -> Lists:
    """With a decoy for the known side. Each letter keeps the context and the cut of its `source`."""
    known = lists.known
    stops = known.stops.ravel()[source] * (np.arange(source.shape[1]) <= known.lengths[:, None])
    codes, endings = known.codes.ravel()[source], known.endings.ravel()[source]
    stops /= stops.sum(axis=1, keepdims=True)
    return replace(lists, known=known._replace(codes=codes, stops=stops, endings=endings))


def spliced_back(lists: Lists, source: Array) -> Lists:
    """The same for a reverse channel, which writes the decoy."""
    known, inside = lists.lost, np.arange(source.shape[1]) < lists.lost.lengths[:, None]
    codes, fluency = (np.pad(each, ((0, 0), (0, 1))).ravel()[source] for each in (known.codes, lists.fluency))
    fluency = np.where(inside, fluency, np.float32(1))[:, :-1].copy()
    stops, endings = known.stops.ravel()[source], known.endings.ravel()[source]
    known = known._replace(codes=codes[:, :-1].copy(), stops=stops, endings=endings)
    return replace(lists, lost=known, background=fluency.prod(axis=1, dtype=float), fluency=fluency)


@dataclass(frozen=True)
class Model:
    lists: Lists
    emissions: Array

    @property
    def channel(self) -> Channel:
        return self.lists.channel

    @cached_property
    def _given(self) -> tuple[Side, Side, Array, Tables]:
        lists = self.lists
        tables = Tables(self.emissions, lists.pairing, np.zeros(0, np.float32), self.channel.codes)
        return lists.lost, lists.known, lists.fluency, tables

    def _no_counts(self) -> Tables:
        prefixes = np.zeros(self.lists.lost.prefixes.max() + 1, np.float32)
        return Tables(
            np.zeros(self.emissions.shape, np.float32), np.zeros_like(self.lists.pairing), prefixes, 0
        )

    def odds(self, rows: Array, columns: Array) -> Array:
        """Against the background."""
        odds = kernels.forward_backward(*self._given, rows, columns, np.zeros(len(rows)), self._given[-1])
        return np.asarray(odds / self.lists.background[rows])

    def held_out_odds(
        self, counts: Array, rows: Array, columns: Array, taught: tuple[Array, Array, Array], families: Array
    ) -> Array:
        """Of pairs [lost entry, k], as if `counts` lacked the pairs that each entry's family has `taught`."""
        order = np.argsort(families, kind="stable")
        groups = order, np.flatnonzero(np.diff(families[order], prepend=-1, append=-1))
        evidence = counts, self.channel.prior_counts
        odds = kernels.held_out_odds(*self._given, rows, columns, taught, groups, evidence, self._no_counts())
        return np.asarray(odds / self.lists.background[rows])

    def counts(self, rows: Array, columns: Array, weights: Array) -> Tables:
        counts = self._no_counts()
        kernels.forward_backward(*self._given, rows, columns, weights, counts)
        return counts

    def alignments(self, rows: Array, columns: Array) -> Array:
        lost, known, _, tables = self._given
        steps = np.zeros((len(rows), lost.codes.shape[1] + known.codes.shape[1]), np.uint8)
        kernels.align(lost, known, tables, rows, columns, steps)
        return steps
