"""The test against chance: what it may take from the person, and the steps to its verdict."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from solver.chance.claims import judge_claim
from solver.chance.comparing import compare, glance
from solver.chance.planting import with_relative
from solver.chance.workers import Workers
from solver.coding import encode
from solver.decisions import Decision, Kind
from solver.problem import Problem
from solver.settings import Script, Settings
from solver.soft.families import inflected_forms
from solver.soft.search import OnStep, Reading, search
from solver.soft.task import Task
from solver.verdict import Check, Hindsight

# The shares of cognate stems in planted relatives: as in real texts, and as in a close language.
_PLANTED = 0.2, 0.5


class Trial:
    """A problem without what hindsight may have suggested, to be tested against decoys.

    Its search is always `soft`'s, which holds words out. The seed is fixed, or each would be a new try.
    """

    def __init__(self, problem: Problem, settings: Settings, hindsight: Hindsight) -> None:
        own = replace(settings, seed=0, threads=None) if settings.method == "soft" else Settings()
        hunches = tuple(hunch for hunch in own.hunches if hunch not in hindsight.hunches)
        self.problem, self.tried = problem.impartial(), hindsight.tried
        self.settings = self.problem.with_hunches(replace(own, hunches=hunches))
        kept = set(self.problem.index.binding)
        self.left_out = (
            sum(each not in kept for each in problem.index.binding) + len(own.hunches) - len(hunches)
        )

    @cached_property
    def task(self) -> Task:
        return Task(encode(self.problem), self.settings)

    @cached_property
    def stems(self) -> Task:
        """The task that meets the decoys. Of short lists it has one form of each stem, since a few
        paradigms that match by chance would outweigh all else."""
        coded, confirmed = self.task.coded, self.problem.index.partners
        sides = (("lost", coded.lost, confirmed), ("known", coded.known, confirmed.values()))
        forms = [
            Decision(Kind.IGNORE, text, side)
            for side, words, kept in (sides if self.task.short else ())
            for entry in sorted(inflected_forms(words))
            if (text := words.entries[entry].text) not in kept
        ]
        if not forms:
            return self.task
        return Task(encode(replace(self.problem, decisions=[*self.problem.decisions, *forms])), self.settings)

    @cached_property
    def fingerprint(self) -> int:
        """Equal for trials whose figures are equal. It spares a rerun the decoys' searches."""
        problem = self.problem
        terms = (
            problem.lost.checksum,
            problem.known.checksum,
            sorted(problem.sounds.items()),
            sorted(problem.lost.signs),
            sorted(map(str, problem.index.binding)),
        )
        return zlib.crc32(f"{terms} {self.settings}".encode("utf-8", "surrogatepass"))

    @property
    def blank(self) -> Check:
        meanings = bool(self.task.links.synonym_counts.any())
        return Check(meanings=meanings, tried=self.tried, left_out=self.left_out)

    def search(self, workers: Workers, on_step: OnStep | None = None) -> list[Reading]:
        return search(
            self.task, (0,), workers.effort, on_step or (lambda _: workers.monitor.advance("searching", 0.01))
        )

    def check(self, workers: Workers, reading: Reading | None = None) -> Check:
        """The whole test. `reading` is the best of this trial's search, if that has been made."""
        reading = reading or self.search(workers)[0]
        found = compare(self.stems, reading, self.blank, workers, "searching decoys")
        return found if found.related else self._with_planted(found, reading.recipe.script, workers)

    def quick_check(self, workers: Workers, reading: Reading | None = None) -> Check:
        """A part of the work: enough to rank candidates, and to know a close relative."""
        reading = reading or self.search(workers)[0]
        if self.task.short:
            return glance(self.stems, reading.recipe, self.blank, workers)
        found = compare(self.stems, reading, self.blank, workers, "a quick look")
        return replace(found, quick=not found.related)

    def completed(self, quick: Check, script: Script | None, workers: Workers) -> Check:
        """The whole test. Of long lists, a quick one that read the `script` lacks only the planting."""
        if self.task.short or not script:
            return self.check(workers)
        return self._with_planted(replace(quick, quick=False), script, workers)

    def claim(
        self, values: Iterable[tuple[str, str]], workers: Workers, rivals: Iterable[float] = ()
    ) -> tuple[Check, list[float]]:
        """Of (sign, value) mappings. Those that the lists cannot spell are left out. See `judge_claim`."""
        mappings = {mapping for each in values if (mapping := self.stems.coded.mapping(*each))}
        found, searched = judge_claim(self.stems, mappings, self.blank, workers, list(rivals))
        return found, list(searched)

    def _with_planted(self, found: Check, script: Script, workers: Workers) -> Check:
        """With the most distant planted relative that the same test finds, or else the closest."""
        for number, share in enumerate(_PLANTED):
            workers.monitor.advance("planting a relative")
            relative = with_relative(self.stems, script, share, np.random.default_rng(number))
            reading = search(relative, (0,), workers.effort)[0]
            planted = compare(relative, reading, self.blank, workers, "planting a relative")
            found = replace(found, planted=planted.margin, planted_share=share)
            if planted.margin >= found.bar:
                break
        return found
