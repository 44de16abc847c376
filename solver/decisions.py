"""What the person has fixed, and the checks that keep it consistent."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from solver.errors import DecipherError
from solver.lexicon import MAX_WORD_LENGTH, SILENT_WORD, Entry, Lexicon, Word, letters_of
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
    CUT = "cut"  # a line of an undivided text, a gap in it, as `solver.text.Text.gap` names it
    JOIN = "join"  # likewise
    SOUND = "sound"  # known letter, its sound, or "" for none known
    HUNCH = "hunch"  # sign, a likely value in any letters
    LETTER = "letter"  # a letter of the person's own, which the known list lacks
    WORD = "word"  # a known word of the person's own, its letters with spaces between. The note is its gloss
    ROW = "row"  # a row of the person's grid, its signs with spaces between
    COLUMN = "column"  # likewise
    NAME = "name"  # sign, the person's name for it
    NOTE = "note"  # sign or entry, and which it is, as for IGNORE


ON_GAPS = Kind.CUT, Kind.JOIN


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
        """Whether runs obey it. Names, notes and the grid are only for the person."""
        return self.kind not in (Kind.NAME, Kind.NOTE, Kind.ROW, Kind.COLUMN)

    def __str__(self) -> str:
        if self.kind in (Kind.IGNORE, Kind.NOTE, Kind.WORD):
            return f"{self.kind} {self.subject}"
        return f"{self.kind} {self.subject} {self.target}".rstrip()


class Contradiction(DecipherError):
    def __init__(self, reason: str, *decisions: Decision) -> None:
        super().__init__(f"{' and '.join(f'“{decision}”' for decision in decisions)}: {reason}.")
        self.decisions = decisions


@dataclass(frozen=True)
class _Either:
    first: Container[str]
    second: Container[str]

    def __contains__(self, text: object) -> bool:
        return text in self.first or text in self.second


@dataclass(frozen=True)
class Inventory:
    """What decisions may refer to."""

    signs: Container[str]
    letters: Container[str]
    lost: Container[str]
    known: Container[str]
    has_gap: Callable[[Decision], bool] | None = None  # Of an undivided text.

    def with_own(self, decisions: Iterable[Decision]) -> "Inventory":
        """With the letters and words that these decisions add."""
        own = DecisionIndex(each for each in decisions if each.kind in (Kind.LETTER, Kind.WORD))
        if not own.active:
            return self
        letters, known = _Either(own.own_letters, self.letters), _Either(own.own_words, self.known)
        return replace(self, letters=letters, known=known)

    def objection(self, decision: Decision) -> str | None:
        """Why the decision does not apply to these lists, or None if it does."""
        if decision.kind in ON_GAPS and not (self.has_gap and self.has_gap(decision)):
            return f"No line “{decision.subject}” has two undivided signs at “{decision.target}”."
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
        return _malformed(decision)


def _malformed(decision: Decision) -> str | None:
    kind, subject, parts = decision.kind, decision.subject, decision.target.split()
    if kind in (Kind.HUNCH, Kind.WORD, Kind.ROW, Kind.COLUMN) and not (subject and parts):
        return f"“{decision}” is not complete."
    if kind is Kind.LETTER and (subject.split() != [subject] or "|" in subject):
        return f"“{subject}” cannot be a letter."
    if kind is Kind.WORD and (len(parts) > MAX_WORD_LENGTH or "|" in subject + decision.target):
        return f"A word has at most {MAX_WORD_LENGTH} letters, and no “|”."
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
        case Kind.ROW | Kind.COLUMN:
            return [("sign", sign) for sign in decision.target.split()]
        case Kind.LETTER | Kind.WORD | Kind.CUT | Kind.JOIN:
            return []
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
        self.own_words = {
            word.subject: Entry(
                word.subject, (tuple(word.target.split()),), (word.note,) if word.note else ()
            )
            for word in self.of_kind(Kind.WORD)
        }
        self.own_letters = {letter.subject for letter in self.of_kind(Kind.LETTER)}.union(
            *(word.variants[0] for word in self.own_words.values())
        )
        ignores = self.of_kind(Kind.IGNORE)
        self.ignored = {
            place: frozenset(ignore.subject for ignore in ignores if ignore.target == place)
            for place in ("sign", "lost", "known")
        }

    @classmethod
    def fitting(cls, decisions: Sequence[Decision], inventory: Inventory) -> "DecisionIndex":
        """With those that do not fit the words, as they are now, left dormant."""
        inventory = inventory.with_own(decisions)
        dormant = {decision: reason for decision in decisions if (reason := inventory.objection(decision))}
        while True:
            index = cls((decision for decision in decisions if decision not in dormant), dormant)
            # A lock whose pins are dormant, or a decision that woke up to find itself contradicted.
            if not (contradiction := next(index.contradictions(), None)):
                return index
            dormant[contradiction.decisions[-1]] = str(contradiction)

    def _key(self, kind: Kind, subject: str) -> tuple[Kind, str]:
        """Merged signs share their pins, bans, locks and hunches."""
        return kind, self.head(subject) if kind in (Kind.PIN, Kind.BAN, Kind.LOCK, Kind.HUNCH) else subject

    def of_kind(self, kind: Kind) -> list[Decision]:
        return [decision for decision in self.active if decision.kind is kind]

    def targets(self, kind: Kind, subject: str) -> dict[str, Decision]:
        return self._made.get(self._key(kind, subject), {})

    def with_own_words(self, known: Lexicon) -> Lexicon:
        added = [entry for text, entry in self.own_words.items() if text not in known.by_text]
        return replace(known, entries=[*known.entries, *added]) if added else known

    def written(self, decision: Decision, letters: Container[str], listed: Container[str]) -> set[Word]:
        """A pinned or banned value, as words with these `letters` would write it.

        The dictionary has only the `listed` ones. It writes a pinned value without the person's own.
        """
        value = letters_of(decision.target, _Either(self.own_letters, letters))
        if value is None:
            return set()
        forms = {value} if all(letter in letters for letter in value) else set()
        if decision.kind is Kind.PIN:
            forms.add(tuple(one for one in value if one in listed or one not in self.own_letters))
        return forms

    def hunches(self, sign: str) -> list[str]:
        """Those that no other decision has overruled."""
        if self.targets(Kind.LOCK, sign) or sign in self.ignored["sign"]:
            return []
        return [
            value for value in self.targets(Kind.HUNCH, sign) if self.mapping_state(sign, value) != "banned"
        ]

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
            if kind is Kind.JOIN and (cut := self.targets(Kind.CUT, subject).get(target)):
                yield Contradiction("two signs cannot be both cut apart and joined", cut, decision)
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
