"""What the person has fixed, and the checks that keep it consistent."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from solver.errors import DecipherError
from solver.lexicon import letters_of


class Kind(StrEnum):
    """The comments give each kind's subject and target."""

    PIN = "pin"  # sign, value
    BAN = "ban"  # sign, value
    LOCK = "lock"  # sign
    CONFIRM = "confirm"  # lost entry, known entry
    REJECT = "reject"  # lost entry, known entry
    IGNORE = "ignore"  # sign or entry, and which it is: "sign", "lost" or "known"
    MERGE = "merge"  # sign, sign
    NAME = "name"  # sign, the person's name for it
    NOTE = "note"  # sign or entry, and which it is, as for IGNORE


@dataclass(frozen=True)
class Decision:
    """`after_run` marks one made with a result in view, which the chance test must leave out."""

    kind: Kind
    subject: str
    target: str = ""
    note: str = field(default="", compare=False)
    after_run: bool = field(default=False, compare=False)

    @property
    def binding(self) -> bool:
        """Whether runs obey it. Names and notes are only for the person."""
        return self.kind not in (Kind.NAME, Kind.NOTE)

    def __str__(self) -> str:
        if self.kind in (Kind.IGNORE, Kind.NOTE):
            return f"{self.kind} {self.subject}"
        return f"{self.kind} {self.subject} {self.target}".rstrip()


class Contradiction(DecipherError):
    def __init__(self, reason: str, *decisions: Decision) -> None:
        super().__init__(f"{' and '.join(f'“{decision}”' for decision in decisions)}: {reason}.")
        self.decisions = decisions


@dataclass(frozen=True)
class Inventory:
    """What decisions may refer to."""

    signs: Container[str]
    letters: Container[str]
    lost: Container[str]
    known: Container[str]

    def objection(self, decision: Decision) -> str | None:
        """Why the decision does not apply to these lists, or None if it does."""
        places = {
            "sign": (self.signs, "a sign of the lost list"),
            "lost": (self.lost, "an entry of the lost list"),
            "known": (self.known, "an entry of the known list"),
        }
        for place, text in _references(decision):
            if place not in places:
                return f"“{decision}” must say whether it means a sign, a lost entry or a known entry."
            members, description = places[place]
            if text not in members:
                return f"“{text}” is not {description}."
        if decision.kind in (Kind.PIN, Kind.BAN) and not letters_of(decision.target, self.letters):
            return f"“{decision.target}” is not one or two letters of the known list."
        return None


def _references(decision: Decision) -> list[tuple[str, str]]:
    match decision.kind:
        case Kind.CONFIRM | Kind.REJECT:
            return [("lost", decision.subject), ("known", decision.target)]
        case Kind.IGNORE | Kind.NOTE:
            return [(decision.target, decision.subject)]
        case Kind.MERGE:
            return [("sign", decision.subject), ("sign", decision.target)]
        case _:
            return [("sign", decision.subject)]


def of_kind(decisions: Iterable[Decision], kind: Kind) -> list[Decision]:
    return [decision for decision in decisions if decision.kind is kind]


def merged_signs(decisions: Iterable[Decision]) -> dict[str, str]:
    """Each merged sign, with the sign that stands for its whole group."""
    heads: dict[str, str] = {}
    for merge in of_kind(decisions, Kind.MERGE):
        old, new = (heads.setdefault(sign, sign) for sign in (merge.subject, merge.target))
        heads = {sign: new if head == old else head for sign, head in heads.items()}
    return heads


def contradictions(decisions: Sequence[Decision]) -> Iterator[Contradiction]:
    heads = merged_signs(decisions)

    def head(decision: Decision) -> str:
        return heads.get(decision.subject, decision.subject)

    pins = {(head(pin), pin.target): pin for pin in of_kind(decisions, Kind.PIN)}
    pinned_signs = {sign for sign, _ in pins}
    confirms = {confirm.subject: confirm for confirm in of_kind(decisions, Kind.CONFIRM)}
    ignores = {(ignore.target, ignore.subject): ignore for ignore in of_kind(decisions, Kind.IGNORE)}
    for decision in decisions:
        kind, confirm = decision.kind, confirms.get(decision.subject)
        if kind is Kind.BAN and (pin := pins.get((head(decision), decision.target))):
            yield Contradiction("a mapping cannot be both pinned and banned", pin, decision)
        if kind is Kind.LOCK and head(decision) not in pinned_signs:
            yield Contradiction("a locked sign needs a pinned value", decision)
        if kind is Kind.MERGE and decision.subject == decision.target:
            yield Contradiction("a sign cannot be merged with itself", decision)
        if kind is Kind.CONFIRM and confirm and confirm != decision:
            yield Contradiction("a lost entry has only one pair", decision, confirm)
        if kind is Kind.REJECT and confirm and confirm.target == decision.target:
            yield Contradiction("a pair cannot be both confirmed and rejected", confirm, decision)
        if kind in (Kind.PIN, Kind.CONFIRM, Kind.MERGE):
            for reference in _references(decision):
                if ignore := ignores.get(reference):
                    yield Contradiction("what is ignored takes no part in a run", ignore, decision)


def check(decisions: Sequence[Decision], inventory: Inventory) -> None:
    """Raise the first reason why no run could obey these decisions."""
    for decision in decisions:
        if objection := inventory.objection(decision):
            raise DecipherError(objection)
    for contradiction in contradictions(decisions):
        raise contradiction
