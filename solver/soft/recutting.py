"""Cutting a text anew once it has a reading: a new word may now also be a known one, through the channel."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from solver.coding import Array, encode
from solver.problem import Problem
from solver.settings import Settings
from solver.soft import constants as const
from solver.soft import search
from solver.soft.boundaries import Block, Segmenter, blocks, gathered
from solver.soft.memory import recall
from solver.soft.refinement import Refinement
from solver.soft.run import Refined, Run
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.solution import Solution
from solver.text import Cut, Text
from solver.verdict import Check

_SPAN = "\n"  # Begins the text of a span's entry, and of no word's.


class _Spans:
    """The likeliest spans of a block are one more lost list, read by the channel in `memory`."""

    def __init__(
        self, problem: Problem, block: Block, settings: Settings, memory: dict[str, Any], effort: Effort
    ) -> None:
        text, ignored = block.text, problem.index.ignored
        self._segmenter = Segmenter(text, block.fixed, problem.index.heads, effort.monitor)
        most = int(np.clip(const.SPAN_PAIRS // len(problem.known.entries), *const.SPANS))
        self._spans = self._segmenter.likeliest(most)
        # A sign that the channel need not explain would make any span look like a known word.
        free = problem.lost.illegible | ignored["sign"]
        entries = [
            entry._replace(text=f"{_SPAN}{number}")
            for number, (passage, start, stop) in enumerate(self._segmenter.places(self._spans))
            if (entry := text.entry(text.passages[passage], start, stop))
            and not (entry.fragment or entry.text in ignored["lost"])
            and free.isdisjoint(entry.variants[0])
        ]
        # The words stay, so that every decision still fits.
        spans = replace(problem.lost, entries=[*entries, *problem.lost.entries])
        self._task = Task(encode(replace(problem, lost=spans)), settings)
        saved = recall(self._task, memory)
        # [lost entry]: its span, or -1 for a word.
        self._numbers = np.array(
            [int(e.text[1:]) if e.text[0] == _SPAN else -1 for e in self._task.coded.lost.entries]
        )
        words = np.flatnonzero(self._numbers < 0)
        self._model = saved and Refinement(
            self._task, saved[0].script, saved[1][0], effort, (0,), among=words
        )
        if self._model:
            self._model.round()  # The memory has the channel, but not the affixes.

    def cut(self, decoy: Array | None) -> Cut:
        """With the known list, or else with that decoy of it."""
        task, lost, chances = self._task, self._task.coded.lost, np.zeros(len(self._spans))
        numbers = self._numbers
        if self._model and len(wanted := np.flatnonzero(numbers >= 0)):
            found, rows = self._model.shortlist(wanted, decoy), lost.by_entry.first_rows[wanted]
            odds = (found.odds * task.known_weights[found.known]).sum(axis=1) / task.known_count
            # The odds are against the background, which is itself over the signs' frequencies.
            frequencies = np.where(lost.codes[rows] >= 0, task.lost.frequencies[lost.codes[rows]], 1).prod(
                axis=1
            )
            chances[numbers[wanted]] = odds * self._model.model().lists.background[rows] * frequencies
        return self._segmenter.cut(self._spans, chances)


def read_anew(
    problem: Problem,
    text: Text,
    settings: Settings,
    first: Refined,
    check: Check,
    effort: Effort,
) -> Solution:
    """From the reading of the reliable words to that of all words. Only a related list cuts them anew."""

    def refined_on(cut: Cut) -> tuple[Run, Refined]:
        task = Task(encode(problem.recut(cut)), settings)
        run, saved = Run(task, effort), recall(task, first.memory)
        readings = search.resume(task, *saved, effort) if saved else search.search(task, (0,), effort)
        return run, run.refine(readings, check, fresh=True)

    @lru_cache(maxsize=1)
    def spans_of(number: int) -> _Spans:
        return _Spans(problem, parts[number], settings, first.memory, effort)

    def cut_with(decoy: Array | None) -> Cut:
        effort.monitor.report(f"cutting with {'the known list' if decoy is None else 'a decoy'}", 0)
        return gathered(parts, (spans_of(number).cut(decoy) for number in range(len(parts))))

    if not check.related:
        run, refined = refined_on(text.cut)
        return run.solution(refined, refined.fit.calibration(), check)
    parts = blocks(text, text.holding(problem.index.partners) | text.fixed(problem.decisions))
    run, refined = refined_on(cut := cut_with(None))
    calibration = refined.fit.calibration(lambda decoy: refined_on(cut_with(decoy))[1].fit)
    return replace(run.solution(refined, calibration, check), cut=text.decided(cut, problem.decisions))
