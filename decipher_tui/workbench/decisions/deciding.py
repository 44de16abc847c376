"""Making, clearing, undoing and redoing decisions. Each call is one step of the log, or changes nothing."""

import dataclasses
from collections.abc import Collection, Container, Iterable
from pathlib import Path
from typing import Literal

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.texts import cutting
from decipher_tui.workbench.words.lookup import Lookup, normal
from decipher_tui.workbench.words.sounds import UNKNOWN
from solver import DecipherError, Decision, Kind
from solver.decisions import ON_GAPS, DecisionIndex
from solver.sounds import propose
from solver.text import BEGINS
from store import decision_log
from store.decision_log import Change
from store.formats.decisions import read_decisions

_ON_KNOWN_LIST = (
    Kind.PIN,
    Kind.BAN,
    Kind.LOCK,
    Kind.CONFIRM,
    Kind.REJECT,
    Kind.SOUND,
    Kind.LETTER,
    Kind.WORD,
)


def decide(
    bench: Workbench, *decisions: Decision, replace: bool = False, clearing: Collection[Decision] = ()
) -> Change:
    """Add decisions. With `replace`, earlier ones that contradict them are cleared instead of winning.

    Making a decision again changes only its note. An empty name or note clears the one that was there.
    Those in `clearing` go in the same step, and a lock goes with its sign's last pin.
    """
    with bench.file.writing():
        if any(decision.kind in _ON_KNOWN_LIST for decision in decisions):
            bench.require_known()
        lookup, standing = Lookup(bench), bench.decisions()
        lookup.inventory = lookup.inventory.with_own(decisions)
        before = decision_log.decisions(bench.file)
        if missing := set(clearing).difference(before):
            raise DecipherError(f"There is no decision “{missing.pop()}”.")
        gone = set(clearing)
        after = {decision: decision for decision in before if decision not in gone}
        after_run = bench.current_run() is not None
        asked = set()
        for decision in (as_meant(lookup, typed) for typed in decisions):
            if objection := lookup.inventory.objection(decision):
                raise DecipherError(objection + _way_out(lookup, decision))
            asked.add(_put(after, decision, after_run))
        dormant = standing.dormant.keys() - asked
        for overruled in _overruled([d for d in after if d not in dormant], asked, replace):
            del after[overruled]
        return _record(bench, before, after.values())


def _way_out(lookup: Lookup, decision: Decision) -> str:
    if decision.kind is Kind.PIN and decision.subject in lookup.inventory.signs:
        return " If a letter is your own, `decipher pin --own` takes it."
    if decision.kind is Kind.CONFIRM and decision.subject in lookup.inventory.lost:
        return " If the word is your own, `decipher confirm --own` takes it."
    return ""


def clear(bench: Workbench, *decisions: Decision) -> Change:
    return decide(bench, clearing=decisions)


def reverse_gap(bench: Workbench, line: str, position: int) -> Change:
    """Cut an undivided text where its signs are joined, or join them where they are cut."""
    with bench.file.writing():
        place = text.place(line, position) if (text := bench.text()) else None
        is_cut = text and place and text.cut[place] >= BEGINS
        return decide(bench, Decision(Kind.JOIN if is_cut else Kind.CUT, line, str(position)))


def about(bench: Workbench, subject: str, target: str | None = None) -> list[Decision]:
    """The decisions on a sign or an entry, or only those that join it to `target`."""
    with bench.file.reading():
        lookup, made = Lookup(bench), decision_log.decisions(bench.file)
        mentioned = {text for decision in made for text in (decision.subject, decision.target)}
        subjects = _meanings(lookup, subject, mentioned)
        targets = None if target is None else _meanings(lookup, target, mentioned)

    def matches(first: str, second: str) -> bool:
        return first in subjects and (targets is None or second in targets)

    return [
        decision
        for decision in made
        if matches(decision.subject, decision.target)
        or (decision.kind is Kind.MERGE and matches(decision.target, decision.subject))
    ]


def restore(bench: Workbench, decisions: Iterable[Decision]) -> Change:
    """Make these the binding decisions. Names, notes and other dormant decisions stay."""
    with bench.file.writing():
        before, wanted = decision_log.decisions(bench.file), {decision: decision for decision in decisions}
        unwanted = set(bench.decisions().binding).difference(wanted)
        after = wanted | {decision: decision for decision in before if decision not in unwanted}
        return _record(bench, before, after.values())


def undo(bench: Workbench) -> Change:
    """Take back the last step, and return it."""
    return _replay(bench, "undo")


def redo(bench: Workbench) -> Change:
    return _replay(bench, "redo")


def _replay(bench: Workbench, action: Literal["undo", "redo"]) -> Change:
    with bench.file.writing():
        if not (change := decision_log.replay(bench.file, action)):
            raise DecipherError(f"There is nothing to {action}.")
        _follow(bench, change)
    return change


def _follow(bench: Workbench, change: Change) -> None:
    if any(each.kind in ON_GAPS for each in (*change.added, *change.removed)):
        cutting.follow(bench)


def as_meant(lookup: Lookup, typed: Decision) -> Decision:
    """With what the person typed in the one form that the project knows it by."""
    subject, target = typed.subject, normal(typed.target)
    match typed.kind:
        case Kind.PIN | Kind.BAN:
            subject, target = lookup.sign(subject), lookup.value(target)
        case Kind.CONFIRM | Kind.REJECT:
            subject, target = lookup.entry("lost", subject), lookup.entry("known", target)
        case Kind.MERGE:
            subject, target = lookup.sign(subject), lookup.sign(target)
        case Kind.IGNORE | Kind.NOTE:
            target = target or lookup.place(subject)
            subject = lookup.subject(target, subject)
        case Kind.LOCK:
            subject, target = lookup.sign(subject), ""
        case Kind.SOUND:
            sound = "" if target == UNKNOWN else propose([target])[target] if target.isalpha() else target
            subject, target = lookup.value(subject), sound
        case Kind.CUT | Kind.JOIN:
            subject = normal(subject)
            target = lookup.gap(subject, target)
        case Kind.NAME | Kind.HUNCH:
            subject = lookup.sign(subject)
    return dataclasses.replace(typed, subject=subject, target=target, note=normal(typed.note))


def _put(made: dict[Decision, Decision], decision: Decision, after_run: bool) -> Decision:
    """Enter one decision among those made, and return it in the form that it has there."""
    kind, subject, target = decision.kind, decision.subject, decision.target
    if kind is Kind.MERGE and Decision(kind, target, subject) in made:
        decision = dataclasses.replace(decision, subject=target, target=subject)
    if kind in (Kind.NAME, Kind.SOUND, Kind.WORD, Kind.ROW, Kind.COLUMN):  # A later one replaces the earlier.
        for other in [
            each for each in made if (each.kind, each.subject) == (kind, subject) and each != decision
        ]:
            del made[other]
    if kind in ON_GAPS:
        made.pop(Decision(Kind.CUT if kind is Kind.JOIN else Kind.JOIN, subject, target), None)
    if (kind is Kind.NAME and not target) or (kind is Kind.NOTE and not decision.note):
        made.pop(decision, None)
    elif earlier := made.get(decision):
        made[decision] = dataclasses.replace(earlier, note=decision.note or earlier.note)
    else:
        made[decision] = dataclasses.replace(decision, after_run=decision.after_run or after_run)
    return decision


def _overruled(decisions: list[Decision], asked: Collection[Decision], replace: bool) -> set[Decision]:
    """The earlier decisions that must go to make room for those asked for."""
    gone: set[Decision] = set()
    while found := list(DecisionIndex(each for each in decisions if each not in gone).contradictions()):
        for contradiction in found:
            if not gone.isdisjoint(contradiction.decisions):
                continue
            earlier = [decision for decision in contradiction.decisions if decision not in asked]
            # One is in the way, or is a lock left with no pin. Between two, the person must choose.
            if len(earlier) != 1 or not (replace or earlier[0].kind is Kind.LOCK):
                raise contradiction
            gone.add(earlier[0])
    return gone


def _meanings(lookup: Lookup, text: str, mentioned: Container[str]) -> set[str]:
    """The text as it stands, or what it is short for if no decision has it so."""
    if normal(text) in mentioned:
        return {normal(text), lookup.sign(text)}
    return {lookup.sign(text), lookup.value(text), lookup.entry("lost", text), lookup.entry("known", text)}


def _record(bench: Workbench, before: Collection[Decision], after: Collection[Decision]) -> Change:
    old, new = ({(decision, decision.note) for decision in side} for side in (before, after))
    change = Change(
        added=tuple(decision for decision in after if (decision, decision.note) not in old),
        removed=tuple(decision for decision in before if (decision, decision.note) not in new),
    )
    decision_log.record(bench.file, change)
    _follow(bench, change)
    return change


def adopt(bench: Workbench, path: Path, *, replace: bool = False) -> tuple[Change, dict[Decision, str]]:
    """Make a colleague's decisions, as one step. Those that do not fit these lists come back with reasons."""
    theirs = read_decisions(path)
    with bench.file.writing():
        inventory = bench.inventory().with_own(theirs)
        unfit = {decision: reason for decision in theirs if (reason := inventory.objection(decision))}
        # Without all of its pins, a lock would say something else than its maker meant.
        unpinned = {decision.subject for decision in unfit if decision.kind is Kind.PIN}
        for lock in theirs:
            if lock.kind is Kind.LOCK and lock.subject in unpinned:
                unfit.setdefault(lock, "One of the sign's pins does not fit.")
        fitting = [decision for decision in theirs if decision not in unfit]
        if not fitting:
            raise DecipherError(f"No decision in {path} fits this project. {unfit[theirs[0]]}")
        return decide(bench, *fitting, replace=replace), unfit
