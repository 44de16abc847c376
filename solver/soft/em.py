"""One start of the search: EM on the coarse channel."""

from dataclasses import replace
from statistics import fmean

import numpy as np

from solver.coding import Array
from solver.settings import Script
from solver.soft import constants as const
from solver.soft.channel import Tally
from solver.soft.matching import Matching, Prior, match
from solver.soft.model import Model, pair_up
from solver.soft.shortlist import Effort, Sampling, shortlist
from solver.soft.task import Task


class Start:
    """A flat start matches whole words, and a key's start stems. One `seed` gives the same batches."""

    model: Model

    def __init__(
        self, task: Task, script: Script, counts: Array, seed: tuple[int, ...], *, keyed: bool = False
    ) -> None:
        self.task, self.script, self._counts, self._seed = task, script, counts, seed
        self._lists, self._morphology = task.coarse(script, stems=keyed), task.morphology if keyed else None
        self._channel = channel = self._lists.channel
        self._whole = task.batch_size == task.lost_count
        flat = const.BATCHED if not self._whole else const.SHORT if script == "alphabet" else const.WHOLE
        self._regime = regime = const.KEYED if keyed else flat
        self._beliefs = channel.as_counts(task.beliefs(const.PIN_START, task.batch_size))
        chance = channel.chance_counts(1.0)
        silence = np.where(channel.inner, regime.silence, regime.end_silence)
        self._silent = chance[:, : channel.codes] * silence[:, None]
        self._smoothing = chance * np.float32(const.MOMENTUM_SMOOTHING * channel.codes) + np.float32(1e-9)
        self._factors, self._prior = channel.blank(), Prior.flat(task, regime.cognates)
        # A family counts once: by its chance to be in a batch, or else by the weight of its lessons.
        lengths = np.minimum(task.lost.lengths, np.quantile(task.lost.lengths, 0.9))
        self._chances = lengths**regime.telling * task.lost.weights
        weights = (lengths**-regime.brevity * task.lost.weights**self._whole)[task.coded.lost.entry]
        self._weights = weights / np.average(weights, weights=task.coded.lost.lengths)
        self._last: Array | None = None
        self.matching: Matching | None = None
        self._objectives: list[float] = []
        self._sure: list[float] = []
        self._information: list[float] = []  # How much a letter tells of its sign, whatever the batch.

    def step(self, effort: Effort) -> None:
        effort.monitor.check()
        counts = self._m_step()
        self.matching = matching = self._e_step(counts, effort)
        rows, columns, weights = matching.teaching(const.SHARPNESS if self._morphology else 1)
        found = self.model.counts(rows, columns, weights := weights * self._weights[rows])
        self._counts = found.emissions + self._regime.memory * self._counts
        self._prior = replace(matching.learned(), cognates=self._regime.cognates, sharing=const.LEAST_SHARING)
        if self._morphology:
            self._morphology = self._morphology.learn(found, rows, columns, weights)
            self._lists = pair_up(self._channel, self.task.lost.backgrounds[1], self._morphology)
        self._objectives.append(matching.log_likelihood())
        self._sure.append(
            matching.by_family((matching.posterior / np.maximum(matching.found.multiples, 1)) ** 2)
        )
        uses, gains = (each[:, self._channel.codes : -1] for each in (found.emissions, self.model.emissions))
        self._information.append(float(np.sum(uses * np.log1p(gains)) / max(uses.sum(), 1e-9)))

    def _m_step(self) -> Array:
        channel, counts = self._channel, self._counts.copy()
        counts[:, : channel.codes] = self._silent * counts[:, :-1].sum()
        smoothed = counts + self._smoothing
        if self._last is not None:
            growth = np.divide(smoothed, self._last, out=self._last)
            np.clip(growth, 1 / const.MOST_GROWTH, const.MOST_GROWTH, out=growth)
            counts *= np.power(growth, const.MOMENTUM, out=growth)
            del growth
        self._last = smoothed
        counts += self._beliefs
        emissions = channel.fit(counts, channel.prior_for(counts), self._factors, 1 if self.matching else 4)
        self.model = Model(self._lists, emissions)
        return counts

    def _e_step(self, counts: Array, effort: Effort) -> Matching:
        task, model, prior, last = self.task, self.model, self._prior, self.matching
        random = np.random.default_rng([*self._seed, len(self._objectives)])
        # Once a key is chosen, its rare signs need a whole batch, whatever that costs.
        mending = self._morphology and self.steps >= const.JUDGING_STEPS
        entries = task.batch(max(task.batch_size, const.BATCH if mending else 0), random, self._chances)
        sampling = Sampling(random, const.SAMPLING_BAR / prior.pair)
        found = shortlist(model, prior.weights, entries, self._regime.sample, effort, sampling=sampling)
        found = task.links.amend(found, model.odds)
        if last and self._whole and const.ECHO:
            # Otherwise a start on a short list keeps its first guesses.
            lessons = task.lost.weights / task.lost.weights.mean()
            taught = last.found.rows, last.found.columns, const.ECHO * last.posterior * lessons[:, None]
            odds = model.held_out_odds(counts, found.rows, found.columns, taught, task.lost.families)
            found = replace(found, odds=(found.odds > 0) * odds)
        return match(task, found, prior, const.SEARCH_SWEEPS)

    @property
    def steps(self) -> int:
        return len(self._objectives)

    @property
    def settled(self) -> bool:
        (least, most), seen = self._regime.steps, self._information
        if self.task.links.synonym_share >= const.SYNONYM_SHARE:
            least = const.MEANING_STEPS
        if self.steps < least or self.steps >= most:
            return self.steps >= most
        # On batches the opening plateau is long, and looks like the end.
        waiting = not self._whole and self.steps < const.PATIENCE and seen[-1] < const.TAKEN_OFF * seen[3]
        return (self.cracked or not waiting) and sum(seen[-3:]) < const.SETTLED * sum(seen[-8:-5])

    @property
    def cracked(self) -> bool:
        """Whether whole words match so well that keys could add nothing."""
        return self.task.cracked(self.objective)

    @property
    def objective(self) -> float:
        """A mean, since each step sees a sample."""
        return fmean(self._objectives[-3:])

    @property
    def sure_pairs(self) -> float:
        """Their number, in which doubtful pairs count for little: the sum of the posteriors' squares."""
        return fmean(self._sure[-8:])

    @property
    def tally(self) -> Tally:
        return self._channel.as_tally(self._counts)
