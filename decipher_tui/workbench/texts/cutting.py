"""The words of an undivided text follow the current run's cut, as the decisions amend it."""

from collections.abc import Sequence
from typing import NamedTuple

from decipher_tui.workbench.bench import Workbench
from solver import Decision, Lexicon
from solver.decisions import DecisionIndex, Inventory
from solver.lexicon import Word
from solver.progress import Monitor, watched
from solver.text import BEGINS, Cut, Text
from store import decision_log, runs
from store.texts import Line, cuts
from store.texts.undivided import Undivided, UndividedEdition
from store.words.splitter import Splitter


class Gap(NamedTuple):
    """Between two signs that no written boundary parts."""

    line: str
    position: int  # The number of signs before it in its line.
    signs: Word  # The two that it lies between.
    cut: bool
    confidence: float  # That a word begins there.
    decided: bool


def first_cut(text: Text) -> Cut:
    def work(monitor: Monitor) -> Cut:
        from solver.soft import boundaries  # It loads numba.

        return boundaries.first_cut(text, monitor)

    return watched(work, "finding the words")


def cut_lines(lines: Sequence[Line], splitter: Splitter) -> list[Line]:
    """From the text alone, for lines that are no part of the project."""
    wordless, undivided = UndividedEdition(lines, splitter).divided(Lexicon(()))
    return undivided.under(first_cut(undivided.text)).lines(wordless)


def follow(bench: Workbench) -> None:
    """Call this in the transaction that changes the decisions, the current run or the text."""
    with bench.file.writing():
        if old := bench.undivided():
            proposed = cuts.current(bench.file, old.text)
            if (cut := old.text.decided(proposed, decision_log.decisions(bench.file))) != old.text.cut:
                cuts.put_in_force(bench.file, old, old.under(cut))


def keep(bench: Workbench, run: int, text: Text, obeyed: Sequence[Decision]) -> None:
    """A run's cut, less what it was told, so that to undo a decision takes its boundary away."""
    own = bytearray(text.cut)
    for place in text.fixed(obeyed):
        own[place] = text.first[place]
    cuts.save_for(bench.file, run, text, bytes(own))
    # The new words may have woken some decisions, and left others dormant.
    runs.set_decisions(bench.file, run, obeyed)
    follow(bench)


def unbiased(bench: Workbench, decisions: Sequence[Decision] = ()) -> tuple[Lexicon, list[Decision]]:
    """The words to search with, which no known language has shaped, and the decisions that fit them."""
    if not (undivided := bench.undivided()):
        return bench.lexicon("lost"), list(decisions)
    text = undivided.text
    early = (each for each in decision_log.decisions(bench.file) if not each.after_run)
    lost = text.under(text.decided(text.first, early)).reliable(
        each for each in decisions if not each.after_run
    )
    return lost, DecisionIndex.fitting(decisions, Inventory(lost.signs, (), lost.by_text, ())).active


class Boundaries:
    """Looked up by a line's place in the text, counting from 0."""

    def __init__(self, undivided: Undivided | None, decisions: Sequence[Decision] = ()) -> None:
        self._text = undivided.text if undivided else Text(())
        self._decided = self._text.fixed(decisions)
        written = undivided.published if undivided else ()
        self._names = {one.line: each.line for one, each in zip(written, self._text.passages, strict=True)}

    def __bool__(self) -> bool:
        return bool(self._names)

    def at(self, line: int, position: int) -> Gap | None:
        """None where a boundary is written."""
        name = self._names.get(line, "")
        if (place := self._text.place(name, position)) is None:
            return None
        cut, percent = divmod(self._text.cut[place], BEGINS)
        return Gap(
            name,
            position,
            self._text.beside(name, position),
            bool(cut),
            percent / 100,
            place in self._decided,
        )
