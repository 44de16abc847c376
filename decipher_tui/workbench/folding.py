"""Decisions follow their signs and entries when a project's capitals become small letters."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.naming import Namer
from solver import Decision, Lexicon
from solver.lexicon import SIDES, Side, letters_of
from store import log

Folds = Mapping[Side, Callable[[str], str]]


def carry_over(
    bench: Workbench, decisions: Collection[Decision], before: Mapping[Side, Lexicon], folds: Folds
) -> None:
    """Make anew, as one step, those of these decisions on the lists `before` that fit once folded."""
    namer, made = _FoldingNamer(bench, before, folds), set(log.decisions(bench.file))
    moves = {
        old: new
        for old in decisions
        if (new := namer.decision(old)) not in made and not namer.inventory.objection(new)
    }
    log.record(bench.file, log.Change(added=tuple(moves.values()), removed=tuple(moves)))


class _FoldingNamer(Namer):
    def __init__(self, bench: Workbench, before: Mapping[Side, Lexicon], folds: Folds) -> None:
        super().__init__(bench)
        self._letters = before["known"].signs
        self._signs = {side: _folded(before[side].signs, folds[side]) for side in SIDES}
        self._entries = {side: _folded(before[side].by_text, folds[side]) for side in SIDES}

    def sign(self, text: str) -> str:
        return self._signs["lost"][text]

    def value(self, text: str) -> str:
        return super().value(" ".join(self._signs["known"][old] for old in letters_of(text, self._letters)))

    def entry(self, side: Side, text: str) -> str:
        return self._entries[side][text]


def _folded(texts: Collection[str], fold: Callable[[str], str]) -> dict[str, str]:
    """Two that would become one stay as they are: a decision on `Abu` says nothing of `abu`."""
    sharers = Counter(map(fold, texts))
    return {text: fold(text) if sharers[fold(text)] == 1 else text for text in texts}
