"""One start of the search: EM on the coarse channel."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from solver.coding import Array
from solver.soft.channel import INSERT, UNWRITTEN, Channel, Tally
from solver.soft.matching import Matching, Prior, match
from solver.soft.shortlist import Effort, Sampling, shortlist
from solver.soft.task import HUNCH_COUNT, Task

USUAL_ITERATIONS, MOST_ITERATIONS = 25, 60
_SAMPLE = 5

# Far above the truth, as a rule. A search that may call words unrelated does so, and learns nothing.
_COGNATES = 0.9

# Each count moves on by this much of its last change. That shortens the opening plateau.
_MOMENTUM = 0.8


@dataclass(frozen=True)
class Climb:
    """Where a start has got to."""

    channel: Channel
    emissions: Array
    matching: Matching
    counts: Array
    objective: float

    @cached_property
    def tally(self) -> Tally:
        return self.channel.as_tally(self.counts)

    @cached_property
    def shares(self) -> Tally:
        return value_shares(self.tally)

    def odds(self, rows: Array, columns: Array) -> Array:
        return _odds(self.channel, self.emissions, rows, columns)


OnStep = Callable[[Climb], None]


def value_shares(tally: Tally) -> Tally:
    """Each mapping's share of its sign."""
    totals: dict[int, float] = defaultdict(float)
    for (sign, _), count in tally.items():
        totals[sign] += count
    return {
        mapping: count / totals[mapping[0]] for mapping, count in tally.items() if mapping[0] != UNWRITTEN
    }


def batch_size(task: Task) -> int:
    """Enough words to see each sign often, and fewer where each costs more."""
    plenty = 1000 if task.known_count < 10_000 else 500
    plenty = min(plenty, int(8 * plenty / task.coded.lost.lengths.mean()))
    return min(task.lost_count, max(plenty, 5 * len(task.coded.lost.signs)))


def climb(
    task: Task,
    channel: Channel,
    counts: Array,
    random: np.random.Generator,
    effort: Effort,
    iterations: int,
    on_step: OnStep | None,
) -> Climb:
    size = batch_size(task)
    beliefs = channel.as_counts(task.beliefs(pin_share=0.5, words=size))
    insertions, chance = channel.kinds == INSERT, channel.chance_counts(1.0)
    factors, prior = channel.blank(), Prior.flat(task, _COGNATES)
    # Short words match by chance in any long list, so they say little about the alphabet.
    telling = np.minimum(task.lost_lengths, np.quantile(task.lost_lengths, 0.9)) ** 3.0
    smoothing, last = chance * np.float32(10 * channel.codes) + np.float32(1e-9), None
    fits: list[float] = []
    information: list[float] = []
    while True:
        # Left free, insertions would explain every word before any value had been found.
        counts[:, insertions] = chance[:, insertions] * counts[:, :-1].sum()
        growth, last = (1 if last is None else (counts + smoothing) / last), counts + smoothing
        counts *= np.clip(growth, 0.4, 2.5) ** _MOMENTUM
        emissions = channel.fit(counts + beliefs, channel.prior_for(counts), factors, 1 if fits else 4)
        matching = _expect(task, channel, emissions, prior, task.batch(size, random, telling), random, effort)
        counts = channel.counts(emissions, *matching.teaching())
        prior = replace(matching.learned, cognates=_COGNATES)
        fits.append(matching.fit * task.lost_count)
        information.append(_information(counts[:, : 2 * channel.codes], emissions[:, : 2 * channel.codes]))
        state = Climb(channel, emissions, matching, counts.copy(), float(np.mean(fits[-3:])))
        if on_step:
            on_step(state)
        if len(fits) >= iterations or _settled(information):
            return replace(state, objective=state.objective + _credit_for_hunches(task, state))


def _expect(
    task: Task,
    channel: Channel,
    emissions: Array,
    prior: Prior,
    entries: Array,
    random: np.random.Generator,
    effort: Effort,
) -> Matching:
    odds_of = partial(_odds, channel, emissions)
    sampling = Sampling(random, bar=0.25 / prior.pair)
    found = shortlist(channel, emissions, entries, _SAMPLE, effort, sampling=sampling)
    return match(task, task.links.amend(found, odds_of), prior, sweeps=2)


def _odds(channel: Channel, emissions: Array, rows: Array, columns: Array) -> Array:
    return np.asarray(channel.odds(emissions, rows, columns) / channel.background.lenient[rows])


def _information(counts: Array, emissions: Array) -> float:
    """How much a letter tells about its sign. Unlike the fit, it hardly depends on the batch."""
    return float(np.sum(counts * np.log1p(emissions)) / max(counts.sum(), 1e-9))


def _settled(information: list[float]) -> bool:
    return len(information) >= 14 and sum(information[-2:]) < 1.015 * sum(information[-6:-4])


def _credit_for_hunches(task: Task, state: Climb) -> float:
    """The hunches' log prior, against that of an alphabet that agrees with none of them."""
    return sum(HUNCH_COUNT * float(np.log1p(state.shares.get(hunch, 0) / 0.05)) for hunch in task.hunches)
