"""What the person has fixed, and the checks that keep it consistent."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from solver.errors import DecipherError
from solver.lexicon import SILENT_WORD, letters_of
from solver.sounds import SYMBOLS


class Kind(StrEnum):
    """The comments give each kind's subject and target."""

    PIN = "pin"  # sign, value
    BAN = "ban"  # sign, value
    LOCK = "lock"  # sign
    CONFIRM = "confirm"  # lost entry, known entry
    REJECT = "reject"  # lost entry, known entry
    IGNORE = "ignore"  # sign or entry, and which it is: "sign", "lost" or "known"
    MERGE = "merge"  # sign, sign
    SOUND = "sound"  # known letter, its sound, or "" for none known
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
            "letter": (self.letters, "a letter of the known list"),
            "lost": (self.lost, "an entry of the lost list"),
            "known": (self.known, "an entry of the known list"),
        }
        for place, text in _references(decision):
            if place not in places or (place == "letter" and decision.kind is not Kind.SOUND):
                return f"“{decision}” must say whether it means a sign, a lost entry or a known entry."
            members, description = places[place]
            if text not in members:
                return f"“{text}” is not {description}."
        if decision.kind in (Kind.PIN, Kind.BAN) and letters_of(decision.target, self.letters) is None:
            return f"“{decision.target}” is not one to three letters of the known list, or “{SILENT_WORD}”."
        if decision.kind is Kind.SOUND and not SYMBOLS.issuperset(decision.target):
            return f"“{decision.target}” is not a sound. Write it in small Latin letters, as in sh."
        return None


def _references(decision: Decision) -> list[tuple[str, str]]:
    match decision.kind:
        case Kind.CONFIRM | Kind.REJECT:
            return [("lost", decision.subject), ("known", decision.target)]
        case Kind.IGNORE | Kind.NOTE:
            return [(decision.target, decision.subject)]
        case Kind.MERGE:
            return [("sign", decision.subject), ("sign", decision.target)]
        case Kind.SOUND:
            return [("letter", decision.subject)]
        case _:
            return [("sign", decision.subject)]


class DecisionIndex:
    """What holds for each sign, letter and word. The `dormant` decisions do not hold, each for its reason."""

    def __init__(self, decisions: Iterable[Decision], dormant: Mapping[Decision, str] | None = None) -> None:
        self.active, self.dormant = list(decisions), dormant or {}
        self.binding = [decision for decision in self.active if decision.binding]
        self.heads: dict[str, str] = {}  # Each merged sign, with the one that stands for its whole group.
        for merge in self.of_kind(Kind.MERGE):
            old, new = (self.heads.setdefault(sign, sign) for sign in (merge.subject, merge.target))
            self.heads = {sign: new if head == old else head for sign, head in self.heads.items()}
        self._made: dict[tuple[Kind, str], dict[str, Decision]] = {}
        for decision in self.active:
            self._made.setdefault(self._key(decision.kind, decision.subject), {})[decision.target] = decision
        self.partners = {confirm.subject: confirm.target for confirm in self.of_kind(Kind.CONFIRM)}
        self.sounds = {sound.subject: sound.target for sound in self.of_kind(Kind.SOUND)}
        ignores = self.of_kind(Kind.IGNORE)
        self.ignored = {
            place: frozenset(ignore.subject for ignore in ignores if ignore.target == place)
            for place in ("sign", "lost", "known")
        }

    @classmethod
    def fitting(cls, decisions: Sequence[Decision], inventory: Inventory) -> "DecisionIndex":
        """With those that do not fit the words, as they are now, left dormant."""
        dormant = {decision: reason for decision in decisions if (reason := inventory.objection(decision))}
        while True:
            index = cls((decision for decision in decisions if decision not in dormant), dormant)
            # A lock whose pins are dormant, or a decision that woke up to find itself contradicted.
            if not (contradiction := next(index.contradictions(), None)):
                return index
            dormant[contradiction.decisions[-1]] = str(contradiction)

    def _key(self, kind: Kind, subject: str) -> tuple[Kind, str]:
        """Merged signs share their pins, bans and locks."""
        return kind, self.head(subject) if kind in (Kind.PIN, Kind.BAN, Kind.LOCK) else subject

    def of_kind(self, kind: Kind) -> list[Decision]:
        return [decision for decision in self.active if decision.kind is kind]

    def targets(self, kind: Kind, subject: str) -> dict[str, Decision]:
        return self._made.get(self._key(kind, subject), {})

    def head(self, sign: str) -> str:
        return self.heads.get(sign, sign)

    def group(self, sign: str) -> list[str]:
        """The sign, among those that it is merged with."""
        return [other for other, head in self.heads.items() if head == self.head(sign)] or [sign]

    def mapping_state(self, sign: str, value: str) -> str:
        if value in self.targets(Kind.PIN, sign):
            return "locked" if self.targets(Kind.LOCK, sign) else "pinned"
        return "banned" if value in self.targets(Kind.BAN, sign) else ""

    def pair_state(self, lost: str, known: str) -> str:
        if self.partners.get(lost) == known:
            return "confirmed"
        if known in self.targets(Kind.REJECT, lost):
            return "rejected"
        return "ignored" if lost in self.ignored["lost"] or known in self.ignored["known"] else ""

    def is_open(self, lost: str, known: str) -> bool:
        """Whether the decisions leave it to a run to say if this is a pair."""
        return lost not in self.partners and not self.pair_state(lost, known)

    def name(self, sign: str) -> str:
        return next(iter(self.targets(Kind.NAME, sign)), "")

    def note(self, place: str, subject: str) -> str:
        note = self.targets(Kind.NOTE, subject).get(place)
        return note.note if note else ""

    def contradictions(self) -> Iterator[Contradiction]:
        for decision in self.active:
            kind, subject, target = decision.kind, decision.subject, decision.target
            confirm = self.targets(Kind.CONFIRM, subject).get(self.partners.get(subject, ""))
            if kind is Kind.BAN and (pin := self.targets(Kind.PIN, subject).get(target)):
                yield Contradiction("a mapping cannot be both pinned and banned", pin, decision)
            if kind is Kind.LOCK and not self.targets(Kind.PIN, subject):
                yield Contradiction("a locked sign needs a pinned value", decision)
            if kind is Kind.MERGE and subject == target:
                yield Contradiction("a sign cannot be merged with itself", decision)
            if kind is Kind.CONFIRM and confirm and confirm != decision:
                yield Contradiction("a lost entry has only one pair", decision, confirm)
            if kind is Kind.REJECT and confirm and confirm.target == target:
                yield Contradiction("a pair cannot be both confirmed and rejected", confirm, decision)
            if kind in (Kind.PIN, Kind.CONFIRM, Kind.MERGE):
                for place, text in _references(decision):
                    if ignore := self.targets(Kind.IGNORE, text).get(place):
                        yield Contradiction("what is ignored takes no part in a run", ignore, decision)
