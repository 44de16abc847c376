"""One start of the search: EM on the coarse channel."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from statistics import fmean
from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.soft.channel import INSERT, UNWRITTEN, Channel, Tally
from solver.soft.matching import Matching, Prior, match
from solver.soft.shortlist import Effort, Sampling, Shortlist, shortlist
from solver.soft.task import HUNCH_COUNT, Task

USUAL_ITERATIONS, MOST_ITERATIONS = 25, 60

# A word is scored as if it had not taught the channel. Its lesson has swayed other words too, which teach it
# back, so it is taken out twice over. Otherwise a start on a short list keeps its first guesses.
_ECHO = 2

# Each count moves on by this much of its last change. That shortens the opening plateau.
_MOMENTUM = 0.8


class _Outlook(NamedTuple):
    """What a climb assumes, and does not learn."""

    cognates: float  # Above the truth, as a rule. A search that may call words unrelated learns nothing.
    insertions: float  # As a multiple of chance. Left free, they would explain every word.
    endings: float  # The same, after the known word's end.
    brevity: float  # A lesson weighs this power of its word's length less.
    sample: int  # The known words that each lost word learns from.


# Short lists in alphabets fail for want of close cognates, so they look for shared stems, and do not let
# a few long compounds outvote the rest. Other lists have cognates enough, and fail by never finding them.
_WARY = _Outlook(cognates=0.65, insertions=3, endings=12, brevity=1.5, sample=8)
_BOLD = _Outlook(cognates=0.9, insertions=1, endings=1, brevity=0, sample=5)


@dataclass(frozen=True)
class Climb:
    """Where a start has got to."""

    channel: Channel
    emissions: Array
    matching: Matching
    counts: Array
    objective: float
    sureness: float  # That of the last few matchings, which tells real lists from controls best.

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
    whole = size == task.lost_count
    outlook = _WARY if whole and channel.script == "alphabet" else _BOLD
    beliefs = channel.as_counts(task.beliefs(pin_share=0.5, words=size))
    insertions, chance = channel.kinds == INSERT, channel.chance_counts(1.0)
    inserted = chance[:, insertions] * np.where(channel.inner, outlook.insertions, outlook.endings)[:, None]
    factors, prior = channel.blank(), Prior.flat(task, outlook.cognates)
    lengths = np.minimum(task.lost_lengths, np.quantile(task.lost_lengths, 0.9))
    telling = lengths**3.0  # Short words match by chance in any long list, so they say little.
    voices = (lengths**-outlook.brevity)[task.coded.lost.entry]
    voices /= np.average(voices, weights=task.coded.lost.lengths)
    smoothing, last = chance * np.float32(10 * channel.codes) + np.float32(1e-9), None
    fits: list[float] = []
    sureness: list[float] = []
    information: list[float] = []
    matching = None
    while True:
        counts[:, insertions] = inserted * counts[:, :-1].sum()
        growth, last = (1 if last is None else (counts + smoothing) / last), counts + smoothing
        counts *= np.clip(growth, 0.4, 2.5) ** _MOMENTUM
        counts += beliefs
        emissions = channel.fit(counts, channel.prior_for(counts), factors, 1 if fits else 4)
        entries, sampling = task.batch(size, random, telling), Sampling(random, bar=0.25 / prior.pair)
        found = shortlist(channel, emissions, entries, outlook.sample, effort, sampling=sampling)
        found = task.links.amend(found, partial(_odds, channel, emissions))
        if matching and whole:
            found = _held_out(found, channel, emissions, counts, matching)
        matching = match(task, found, prior, sweeps=2)
        rows, columns, weights = matching.teaching()
        counts = channel.counts(emissions, rows, columns, weights * voices[rows])
        prior = replace(matching.learned, cognates=outlook.cognates)
        fits.append(matching.fit * task.lost_count)
        sureness.append(matching.sureness)
        information.append(_information(counts[:, : 2 * channel.codes], emissions[:, : 2 * channel.codes]))
        state = Climb(channel, emissions, matching, counts.copy(), fmean(fits[-3:]), fmean(sureness[-8:]))
        if on_step:
            on_step(state)
        if len(fits) >= iterations or _settled(information):
            return replace(state, objective=state.objective + _credit_for_hunches(task, state))


def _held_out(
    found: Shortlist, channel: Channel, emissions: Array, counts: Array, last: Matching
) -> Shortlist:
    """`last` is the matching of the same entries from which the `counts` came."""
    taught = last.found.rows, last.found.columns, _ECHO * last.confidence
    odds = channel.held_out_odds(emissions, counts, found.rows, found.columns, taught)
    return replace(found, odds=(found.odds > 0) * odds / channel.background.lenient[found.rows])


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
