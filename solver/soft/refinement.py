"""EM on the full model, in both directions, with held-out scoring."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial

import numpy as np

from solver.calibration import calibrate, share_without
from solver.coding import Array
from solver.decoys import splice
from solver.settings import Script
from solver.soft import constants as const
from solver.soft.channel import THREE, UNWRITTEN, Tally
from solver.soft.direction import Direction, Lessons
from solver.soft.earlier import Earlier
from solver.soft.matching import Matching, Prior, match
from solver.soft.model import Lists, Model, pair_up, spliced, spliced_back
from solver.soft.shortlist import Effort, Shortlist, shortlist
from solver.soft.starts import own_values
from solver.soft.task import Task
from solver.soft.uses import find_uses, triples


class Refinement:
    """The full model, begun from a tally of the search."""

    matching: Matching  # Of the last step.

    def __init__(
        self,
        task: Task,
        script: Script,
        tally: Tally,
        effort: Effort,
        seed: tuple[int, ...],
        *,
        whole: bool = False,
        among: Array | None = None,
        earlier: Earlier | None = None,
    ) -> None:
        """Another `seed` holds out other words together, and errs otherwise.

        It learns from a sample of the lost entries, or of those that it is to choose `among`.
        """
        self._task, self.script, self.effort = task, script, effort
        self._earlier = self.kept = earlier
        random = np.random.default_rng(seed)
        self._fold_count = const.VAST_FOLDS if task.vast else const.FOLDS
        self._folds = random.permutation(task.lost_count)[task.lost.families] % self._fold_count
        size = int(np.clip(const.LEARNING_PAIRS // task.known_count, *const.LEARNING_WORDS))
        self.entries = task.batch(size, random) if among is None else among[:size]
        self._beliefs = task.beliefs(const.PIN_SHARE, len(self.entries))
        self.whole, self._decoys = whole, 0
        self._begin(tally)
        self._prior = Prior.flat(task, task.fixed_cognates or 0.6)

    def _begin(self, tally: Tally) -> None:
        task, self._forward = self._task, self._writing(tally)
        back = _reversed(tally, const.REVERSE_DROPS), _reversed(self._beliefs, 0)
        # The reverse channel is there for the lost word's contexts, and vast scripts have none.
        self._reverse = None if task.vast else Direction(task.reverse_channel(), *back, self._fold_count)
        self._morphology = task.morphology.scaled(const.WHOLE_WORDS if self.whole else 1)
        self._steps = 0
        self._saved: Tally | None = None

    def _lists(self, *, final: bool, decoy: Array | None = None) -> tuple[Lists, Lists]:
        """For each direction. `decoy` has the source of each letter of a false known list."""
        task, morphology = self._task, self._morphology
        lost, known = task.lost.backgrounds[not final], task.known.backgrounds[not final]
        forward = pair_up(self._forward.channel, lost, morphology)
        forward = forward if decoy is None else spliced(forward, decoy)
        if not self._reverse:
            return forward, forward
        # Both directions take a word's length from the lost list, or a rare known length would count twice.
        back = pair_up(self._reverse.channel, known.without_lengths, morphology, reverse=True)
        return forward, back if decoy is None else spliced_back(back, decoy)

    def round(
        self,
        steps: int = const.STEPS_A_ROUND,
        *,
        discover: bool = False,
        against_decoy: bool = False,
        found: Shortlist | None = None,
    ) -> Matching:
        """Steps of EM on a fresh shortlist, or one that was `found` from the same start.

        First it may `discover` values of three letters in the last.
        """
        task, size = self._task, const.LEARNING_CANDIDATES
        if self._saved is not None:
            self._begin(self._saved)
        if discover:
            uses = find_uses(self.model(), *self.matching.teaching(const.SHARPNESS))
            if longer := triples(uses, len(task.coded.lost.signs)):
                self._forward = self._writing(self.tally() | longer)
        found, false = found or self.shortlist(self.entries, size=size), None
        if against_decoy:
            # Its seed is none of the calibration's.
            self._decoys += 1
            decoy = splice(task.coded, task.letters.vowel, np.random.default_rng([0, self._decoys]))
            false = self.shortlist(self.entries, decoy, size=size)
        for _ in range(steps):
            self.effort.monitor.check()
            lists = self._lists(final=False)
            self.matching = self._e_step(found, lists)
            lessons = self._lessons(self.matching, lists, self._sharpness(against_decoy))
            self._m_step(lessons, self._chance(false, decoy) if false else ())
        return self.matching

    def taught_by(self, decoy: Array, found: Shortlist) -> "Refinement":
        """A copy that has learned from a decoy's pairs, in place of the real pairs that are chance.

        Holding out is not enough: a chance pair sways the other folds, which teach its errors back.
        """
        real, lists, other = self.matching, self._lists(final=False, decoy=decoy), copy(self)
        false, sharpness = self._e_step(found, lists), self._sharpness(self._decoys > 0)
        # Against a decoy that has taught nothing yet they seem surer than they are, hence the square.
        sure = calibrate(real.words, false.words, real.scores).real(real.words) ** 2
        sure[self._task.links.confirmed[self.entries] >= 0] = 1
        kept = self._lessons(real, self._lists(final=False), sharpness, sure)
        other._forward = self._forward.keeping(kept[0], self.effort)
        other._reverse = self._reverse and self._reverse.keeping(kept[1], self.effort)
        for step in range(const.TAUGHT_STEPS):
            self.effort.monitor.check()
            taught = self._lessons(other._e_step(found, lists) if step else false, lists, sharpness, 1 - sure)
            other._forward.relearn(taught[0], self.effort)
            if other._reverse:
                other._reverse.relearn(taught[1], self.effort)
        return other

    def set_aside(self) -> None:
        """Until the next round. Vast scripts have no contexts to lose, and their tables fill the memory."""
        if self._task.vast and self._saved is None:
            self._saved = self.tally()
            del self._forward

    def mend(self) -> None:
        """Begin anew from each sign's own values."""
        self._begin(own_values(self._task, self.tally(), self.script))

    @property
    def objective(self) -> float:
        return self.matching.log_likelihood()

    @property
    def faint(self) -> bool:
        """Whether many of its matches are chance, as in a text against a dictionary."""
        return not (self._task.short or (self.whole and self._task.cracked(self.objective)))

    def _writing(self, tally: Tally) -> Direction:
        longest = frozenset(value for _, value in tally if len(value) == THREE) - self._task.long_values
        return Direction(
            self._task.full_channel(self.script, longest), tally, self._beliefs, self._fold_count
        )

    def tally(self) -> Tally:
        return self._forward.tally()

    def _e_step(self, found: Shortlist, lists: tuple[Lists, Lists]) -> Matching:
        # The reverse channel starts from a poor guess, so it first only listens.
        odds_of = partial(self._odds, lists, const.REVERSE * (self._steps > 1), False)
        return match(self._task, found.rescored(odds_of), self._prior)

    def _sharpness(self, against_decoy: bool) -> float:
        if self.whole:  # The fewer the cognates, the more of the doubtful pairs are chance.
            return 1 + 2 * (const.SHARPNESS - 1) * (1 - self._prior.cognates)
        return const.SPARSE_SHARPNESS if against_decoy and self.script == "syllabary" else const.SHARPNESS

    def _lessons(
        self, matching: Matching, lists: tuple[Lists, Lists], sharpness: float, shares: Array | float = 1
    ) -> list[Lessons]:
        """For each direction."""
        task, (rows, columns, weights) = self._task, matching.teaching(sharpness, shares)
        owners = task.coded.lost.entry[rows]
        folds = np.where(task.links.confirmed[owners] >= 0, self._fold_count, self._folds[owners])
        lessons = Lessons(lists[0], rows, columns, folds, weights)
        return [lessons, lessons.reversed(lists[1])]

    def _chance(self, found: Shortlist, decoy: Array) -> list[Lessons]:
        """What the words with no cognate teach, as their pairs with a decoy show it."""
        lists = self._lists(final=False, decoy=decoy)
        false = self._e_step(found, lists)
        none = min(share_without(self.matching.scores, false.scores), const.MOST_NONE)
        return [
            each._replace(weights=each.weights * none * (each.folds < self._fold_count))
            for each in self._lessons(false, lists, self._sharpness(True))
        ]

    def _m_step(self, lessons: Sequence[Lessons], chance: Sequence[Lessons]) -> None:
        false = chance or (None, None)
        counts = self._forward.learn(lessons[0], false[0], self.effort, balanced=True)
        if self._reverse:
            self._reverse.learn(lessons[1], false[1], self.effort, balanced=False)
        _, rows, columns, _, weights = lessons[0]
        self._morphology = self._morphology.learn(counts, rows, columns, weights)
        self._prior, self._steps = self._floored(self.matching.learned()), self._steps + 1

    def _floored(self, prior: Prior) -> Prior:
        return replace(
            prior,
            cognates=self._task.fixed_cognates
            or max(prior.cognates, 0 if self.whole else const.LEAST_COGNATES),
        )

    def model(self, decoy: Array | None = None) -> Model:
        return Model(self._lists(final=False, decoy=decoy)[0], self._forward.emissions)

    def shortlist(
        self,
        entries: Array,
        decoy: Array | None = None,
        on_progress: Callable[[float], None] | None = None,
        size: int = const.FINAL_CANDIDATES,
    ) -> Shortlist:
        """Of very long lists, the first one of all entries is `kept` for every rerun, so that none drifts."""
        task, model = self._task, self.model(decoy)
        if decoy is not None:
            return task.links.amend(self._searched(model, entries, size), model.odds)
        found = self._listed(model, entries, size, on_progress)
        long = len(entries) == task.lost_count and task.lost_count * task.known_count > const.RECALLED_PAIRS
        if long and size == const.FINAL_CANDIDATES and not self.kept:
            self.kept = Earlier.of(task, self.tally(), found)
        return task.links.amend(found, model.odds)

    def _listed(
        self, model: Model, entries: Array, size: int, on_progress: Callable[[float], None] | None = None
    ) -> Shortlist:
        search = partial(self._searched, model, size=size, on_progress=on_progress)
        if not self._earlier:
            return search(entries)
        return self._earlier.shortlist(
            self._task, self.tally(), entries, size + self._task.links.most_rejects, search
        )

    def _searched(
        self, model: Model, entries: Array, size: int, on_progress: Callable[[float], None] | None = None
    ) -> Shortlist:
        task, weights = self._task, self._prior.weights
        size += task.links.most_rejects
        beam = const.BEAM if task.lost_count * task.known_count > const.UNPRUNED_PAIRS else 0.0
        return shortlist(model, weights, entries, size, self.effort, beam=beam, on_progress=on_progress)

    def final_odds(self, found: Shortlist, decoy: Array | None = None) -> Array:
        """Against the full background."""
        odds = found.rescored(
            partial(self._odds, self._lists(final=True, decoy=decoy), const.REVERSE, True)
        ).odds
        rivals = max(1, self._task.known_count / const.TEMPERED_AMONG)
        doubt = np.where(self._task.links.synonymous(found), const.BENEFIT_OF_DOUBT, 1)
        prior = doubt * self._task.alike_in_count(found.lost, found.known)
        return np.asarray(prior * rivals * (odds / rivals) ** const.TEMPER)

    def final_prior(self, found: Shortlist) -> Prior:
        """For a shortlist that has its final odds."""
        same_meaning = 1 - (1 - self._prior.same_meaning) ** const.STRAY_POWER
        prior = replace(self._prior, same_meaning=same_meaning)
        for _ in range(3):  # For the share of cognates to settle.
            prior = replace(
                self._floored(match(self._task, found, prior).learned()), same_meaning=same_meaning
            )
        return prior

    def evidence(self, found: Shortlist, cognates: float) -> float:
        """The log-odds of each family's best pair, where they are above even, under a fixed prior."""
        found = found.rescored(partial(self._odds, self._lists(final=True), const.REVERSE, True))
        matching = match(self._task, found, Prior.flat(self._task, cognates))
        return matching.by_family(np.log1p(matching.odds))

    def _odds(
        self, lists: tuple[Lists, Lists], reverse: float, final: bool, rows: Array, columns: Array
    ) -> Array:
        folds = self._folds[self._task.coded.lost.entry[rows]]
        odds = np.maximum(
            self._forward.odds(
                lists[0],
                rows,
                columns,
                folds,
                self.effort,
                const.DROP_DOUBT if final and not self._task.short else 1,
            ),
            1e-300,
        )
        if not (reverse and self._reverse):
            return odds
        back = np.maximum(self._reverse.odds(lists[1], columns, rows, folds, self.effort), 1e-300)
        back /= self._task.lost.backgrounds[not final].lengths[rows]
        return np.asarray(odds ** (1 - reverse) * back**reverse)


def _reversed(tally: Tally, drops: float) -> Tally:
    """Each sign with its value's first letter. The reverse channel will learn to insert the others."""
    mirrored: Tally = defaultdict(float)
    for (sign, value), count in tally.items():
        if sign != UNWRITTEN:
            mirrored[UNWRITTEN, (sign,)] += drops * count if value else count
            if value:
                mirrored[value[0], (sign,)] += count
            for letter in value[1:]:
                mirrored[letter, ()] += count
    return mirrored
