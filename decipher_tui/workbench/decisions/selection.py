"""The decisions in force, looked up by what they are about."""

from typing import NamedTuple

from decipher_tui.workbench.bench import Standing
from solver import Decision, Kind
from solver.decisions import merged_signs


class Selection(NamedTuple):
    """What a decision would be about: a sign, a mapping, a word, a pair, or a decision already made."""

    sign: str = ""
    value: str = ""
    lost: str = ""
    known: str = ""
    decision: Decision | None = None


class Decided:
    """The decisions in force, by what they are about."""

    def __init__(self, standing: Standing) -> None:
        self.standing = standing
        self.heads = merged_signs(standing.active)
        self._made: dict[tuple[Kind, str], dict[str, Decision]] = {}
        for decision in standing.active:
            self._made.setdefault((decision.kind, decision.subject), {})[decision.target] = decision
        self.subjects = {decision.subject for decision in standing.active}

    def targets(self, kind: Kind, subject: str) -> dict[str, Decision]:
        """Merged signs share their pins, bans and locks."""
        if subject in self.heads and kind in (Kind.PIN, Kind.BAN, Kind.LOCK):
            group = (self._made.get((kind, sign), {}) for sign in (subject, *self.variants(subject)))
            return {target: decision for made in group for target, decision in made.items()}
        return self._made.get((kind, subject), {})

    def variants(self, sign: str) -> list[str]:
        return [other for other, head in self.heads.items() if head == self.heads.get(sign) and other != sign]

    def ignored(self, place: str, subject: str) -> bool:
        return place in self.targets(Kind.IGNORE, subject)

    def mapping_state(self, sign: str, value: str) -> str:
        if value in self.targets(Kind.PIN, sign):
            return "locked" if self.targets(Kind.LOCK, sign) else "pinned"
        return "banned" if value in self.targets(Kind.BAN, sign) else ""

    def name(self, sign: str) -> str:
        return next(iter(self.targets(Kind.NAME, sign)), "")

    def note(self, place: str, subject: str) -> str:
        note = self.targets(Kind.NOTE, subject).get(place)
        return note.note if note else ""

    def on(self, selection: Selection) -> list[Decision]:
        """The decision on the very mapping or pair, or else all those on its sign or word."""
        if selection.decision:
            return [selection.decision]
        if sign := selection.sign:
            place, subject, target, kinds = "sign", sign, selection.value, [Kind.PIN, Kind.BAN, Kind.LOCK]
        else:
            place, subject, target, kinds = (
                "lost",
                selection.lost,
                selection.known,
                [Kind.CONFIRM, Kind.REJECT],
            )
        made = [decision for kind in kinds for decision in self.targets(kind, subject).values()]
        ignores = [decision for at, decision in self.targets(Kind.IGNORE, subject).items() if at == place]
        merges = [d for d in self.standing.active if d.kind is Kind.MERGE and sign in (d.subject, d.target)]
        return [
            decision for decision in made if target and decision.target == target
        ] or made + ignores + merges
