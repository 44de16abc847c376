"""Cutting a text anew once it has a reading: a new word may now also be a known one, through the channel."""

from dataclasses import replace
from typing import Any

import numpy as np

from solver.coding import Array, encode
from solver.lexicon import Entry
from solver.problem import Problem
from solver.settings import Settings
from solver.soft import constants as const
from solver.soft import search
from solver.soft.boundaries import Segmenter
from solver.soft.memory import recall
from solver.soft.refinement import Refinement
from solver.soft.run import Refined, Run
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.solution import Solution
from solver.text import Cut, Text
from solver.verdict import Check

_SPAN = "\n"  # Begins the text of a span's entry, and of no word's.


class Recutting:
    """The likeliest spans of the text are one more lost list, read by the channel in `memory`."""

    def __init__(
        self, problem: Problem, text: Text, settings: Settings, memory: dict[str, Any], effort: Effort
    ) -> None:
        self._text, self._index, self._effort = text, problem.index, effort
        fixed = text.holding(problem.index.partners) | text.fixed(problem.decisions)
        self._segmenter = Segmenter(text, fixed, problem.index.heads, effort.monitor)
        most = int(np.clip(const.SPAN_PAIRS // len(problem.known.entries), *const.SPANS))
        self._spans = self._segmenter.likeliest(most)
        entries = [
            self._entry(number, *span) for number, span in enumerate(self._segmenter.places(self._spans))
        ]
        # The words stay, so that every decision still fits.
        spans = replace(problem.lost, entries=[*filter(None, entries), *problem.lost.entries])
        self._task = Task(encode(replace(problem, lost=spans)), settings)
        saved = recall(self._task, memory)
        self._model = saved and Refinement(self._task, saved[0].script, saved[1][0], effort, (0,))

    def _entry(self, number: int, passage: int, start: int, stop: int) -> Entry | None:
        entry = self._text.entry(self._text.passages[passage], start, stop)
        if entry is None or entry.fragment or entry.text in self._index.ignored["lost"]:
            return None
        return entry._replace(text=f"{_SPAN}{number}")

    def cut(self, decoy: Array | None = None) -> Cut:
        """With the known list, or else with that decoy of it."""
        task, chances = self._task, np.zeros(len(self._spans))
        lost = task.coded.lost
        numbers = np.array([int(e.text[1:]) if e.text[0] == _SPAN else -1 for e in lost.entries])
        if self._model and len(wanted := np.flatnonzero(numbers >= 0)):
            found, background = self._model.shortlist(wanted, decoy), task.lost.backgrounds[1]
            odds = (found.odds * task.known_weights[found.known]).sum(axis=1) / task.known_count
            alone = background.words * np.where(lost.codes >= 0, background.frequencies[lost.codes], 1).prod(
                axis=1
            )
            chances[numbers[wanted]] = odds * alone[lost.by_entry.first_rows[wanted]]
        return self._segmenter.cut(self._spans, chances)


def read_anew(
    problem: Problem,
    text: Text,
    settings: Settings,
    first: Refined,
    check: Check,
    effort: Effort,
    *,
    fresh: bool,
) -> Solution:
    """From the reading of the opening cut, which has had its `check`, to the words that the reading finds."""

    def refined_on(cut: Cut) -> tuple[Run, Refined]:
        task = Task(encode(problem.recut(cut)), settings)
        run, saved = Run(task, effort), recall(task, first.memory)
        readings = search.resume(task, *saved, effort) if saved else search.search(task, (0,), effort)
        return run, run.refine(readings, check, fresh=fresh)

    effort.monitor.report("cutting with the known list", effort.monitor.fraction)
    recutting = Recutting(problem, text, settings, first.memory, effort)
    run, refined = refined_on(cut := recutting.cut())
    calibration = refined.fit.calibration(lambda decoy: refined_on(recutting.cut(decoy))[1].fit)
    return replace(run.solution(refined, calibration, check), cut=text.decided(cut, problem.decisions))
