"""Decisions and gold follow their signs and entries when a change of the list spells those anew."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.decisions.deciding import as_meant
from decipher_tui.workbench.words.lookup import Lookup
from solver import Decision, Lexicon
from solver.lexicon import SIDES, Side, letters_of
from store import decision_log
from store.gold import respell_gold
from store.words.splitting import folded


def carry_over(bench: Workbench, decisions: Collection[Decision], before: Mapping[Side, Lexicon]) -> None:
    """Respell the gold, and make anew as one step those of these decisions on the lists `before` that fit."""
    lookup, made = _Respeller(bench, before), set(decision_log.decisions(bench.file))
    moves = {
        old: new
        for old in decisions
        if (new := as_meant(lookup, old)) not in made and not lookup.inventory.objection(new)
    }
    decision_log.record(bench.file, decision_log.Change(added=tuple(moves.values()), removed=tuple(moves)))
    respell_gold(
        bench.file,
        lambda lost, known: (lookup.entry("lost", lost), lookup.entry("known", known)),
        lambda sign, value: (lookup.sign(sign), lookup.value(value)),
    )


class _Respeller(Lookup):
    def __init__(self, bench: Workbench, before: Mapping[Side, Lexicon]) -> None:
        super().__init__(bench)
        self._letters = before["known"].signs
        self._signs = {side: _respelt(before[side].signs, bench.signs(side)) for side in SIDES}
        self._entries = {side: _renamed(before[side], bench.lexicon(side)) for side in SIDES}

    def sign(self, text: str) -> str:
        return self._signs["lost"].get(text, text)

    def value(self, text: str) -> str:
        letters = (self._signs["known"].get(old, old) for old in letters_of(text, self._letters) or ())
        return super().value(" ".join(letters) or text)

    def entry(self, side: Side, text: str) -> str:
        return self._entries[side].get(text, text)


def _renamed(before: Lexicon, after: Lexicon) -> dict[str, str]:
    """A word that gains a homophone gains a label too, and is known by its glosses and ids."""
    gone = [entry for entry in before.entries if entry.text not in after.by_text]
    if not gone:
        return {}
    names, homophones = _respelt(before.by_text, after.by_text), defaultdict(list)
    for entry in after.entries:
        if entry.headword:
            homophones[entry.headword].append(entry)
    for old in gone:
        facts = {*old.glosses, *old.ids}
        if new := next((one for one in homophones[old.written] if facts <= {*one.glosses, *one.ids}), None):
            names[old.text] = new.text
    return names


def _respelt(before: Collection[str], after: Collection[str]) -> dict[str, str]:
    """Only one to one: a decision on `Abu` says nothing of `abu`."""
    spellings: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for place, texts in enumerate((before, after)):
        for text in texts:
            spellings[folded(text)][place].append(text)
    return {old[0]: new[0] for old, new in spellings.values() if len(old) == len(new) == 1}
