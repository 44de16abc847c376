"""Decisions and gold follow their signs and entries when capitals become small letters, or come back."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.naming import Namer
from solver import Decision, Lexicon
from solver.lexicon import SIDES, Side, letters_of
from store import log, words
from store.reading.options import folded


def carry_over(bench: Workbench, decisions: Collection[Decision], before: Mapping[Side, Lexicon]) -> None:
    """Respell the gold, and make anew as one step those of these decisions on the lists `before` that fit."""
    namer, made = _Respeller(bench, before), set(log.decisions(bench.file))
    moves = {
        old: new
        for old in decisions
        if (new := namer.decision(old)) not in made and not namer.inventory.objection(new)
    }
    log.record(bench.file, log.Change(added=tuple(moves.values()), removed=tuple(moves)))
    words.respell_gold(
        bench.file,
        lambda lost, known: (namer.entry("lost", lost), namer.entry("known", known)),
        lambda sign, value: (namer.sign(sign), namer.value(value)),
    )


class _Respeller(Namer):
    def __init__(self, bench: Workbench, before: Mapping[Side, Lexicon]) -> None:
        super().__init__(bench)
        self._letters = before["known"].signs
        self._signs = {side: _respelt(before[side].signs, bench.signs(side)) for side in SIDES}
        self._entries = {side: _respelt(before[side].by_text, bench.lexicon(side).by_text) for side in SIDES}

    def sign(self, text: str) -> str:
        return self._signs["lost"].get(text, text)

    def value(self, text: str) -> str:
        letters = (self._signs["known"].get(old, old) for old in letters_of(text, self._letters))
        return super().value(" ".join(letters) or text)

    def entry(self, side: Side, text: str) -> str:
        return self._entries[side].get(text, text)


def _respelt(before: Collection[str], after: Collection[str]) -> dict[str, str]:
    """Only one to one: a decision on `Abu` says nothing of `abu`."""
    spellings: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for place, texts in enumerate((before, after)):
        for text in texts:
            spellings[folded(text)][place].append(text)
    return {old[0]: new[0] for old, new in spellings.values() if len(old) == len(new) == 1}
