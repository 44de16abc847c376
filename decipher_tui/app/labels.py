"""How signs, words, alignments and states look, in every tab alike."""

from collections.abc import Sequence
from enum import StrEnum

from textual.content import Content

from decipher_tui.app import cells
from decipher_tui.workbench.runs import caveats
from decipher_tui.workbench.runs.result import SURE
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.wording import sentences
from decipher_tui.workbench.words.importing import mix_up
from decipher_tui.workbench.words.sign_names import numbers
from solver import Candidate
from solver.solution import AFFIX_STEPS, Step
from store.runs import State
from store.texts import Token, TokenKind

STATES = {
    "pinned": ("●", cells.GOOD),
    "locked": ("■", cells.GOOD),
    "confirmed": ("✓", cells.GOOD),
    "banned": ("✗", cells.BAD),
    "rejected": ("✗", cells.BAD),
    "wrong": ("≠", cells.BAD),
    "doubtful": ("?", cells.DOUBT),
    "ignored": ("–", cells.MUTED),
    "fragment": ("]", cells.MUTED),
}


class Notation(StrEnum):
    """For a font that lacks the script."""

    SIGNS = "as written"
    NUMBERS = "by number"
    NAMES = "by your names"


def state(word: str) -> Content:
    if not word:
        return Content()
    symbol, style = STATES[word]
    return Content.styled(f"{symbol} {word}", style)


def changed(whether: bool) -> Content:
    return Content.styled("Δ" if whether else "", cells.CHANGED)


def confidence(share: float, width: int = 5) -> Content:
    """`width` + 5 cells wide."""
    bar = cells.bar(share, width, cells.VALUE if share >= SURE else cells.DOUBT)
    return bar + Content.styled(f" {share:4.0%}", cells.MUTED)


def caveat(review: Review) -> Content:
    """Why the result is not to be relied on, and the keys that may change that."""
    run = review.status.current
    if missing := caveats.unfinished(review):
        running = run and run.state is State.RUNNING
        advice = " You can decide meanwhile." if running else " `r` goes on."
        return cells.plain(missing, cells.DOUBT) + cells.hint(advice)
    if caveats.weak(review):
        advice = " `C` shows why, `A` adds words, `V` tries other languages."
        if mix_up(review.lost, review.known):
            advice = " `q` and then `n` starts a new project."
        return cells.plain(caveats.weakness(review), cells.DOUBT) + cells.hint(advice)
    return Content()


def by_chance(review: Review) -> Content:
    said = sentences(review.by_chance)
    return cells.plain(said, cells.MUTED) + cells.hint(" `%` shows more or fewer.") if said else Content()


class Labels:
    def __init__(self, review: Review, notation: Notation) -> None:
        self.review, self.notation = review, notation
        self.numbers = numbers(review.signs)

    def sign(self, sign: str, style: str = cells.SIGN) -> Content:
        if self.notation is Notation.SIGNS:
            return cells.plain(sign, style)
        name = self.review.decisions.name(sign) if self.notation is Notation.NAMES else ""
        return cells.plain(name or self.numbers.get(sign, sign), style)

    def word(self, lost: str, style: str = "") -> Content:
        entry = self.review.lost.by_text.get(lost)
        return self.spelled(lost, entry.variants if entry else (), style)

    def token(self, token: Token, style: str | None = None) -> Content:
        """What teaches nothing is dim, and shows as published in any notation."""
        if style is None:
            style = cells.SIGN if token.attests else cells.MUTED
        spelt = token.kind in (TokenKind.WORD, TokenKind.UNDIVIDED)
        return self.spelled(token.text, [token.signs] if spelt else [], style)

    def spelled(self, text: str, variants: Sequence[Sequence[str]], style: str) -> Content:
        if self.notation is Notation.SIGNS or not any(variants):
            return cells.plain(text, style)
        return cells.joined(
            (cells.joined((self.sign(sign, style) for sign in word), "-") for word in variants), "|"
        )

    def confidence(self, share: float) -> Content:
        return cells.plain("unrated", cells.MUTED) if self.review.unrated and not share else confidence(share)

    def values(self, sign: str) -> Content:
        """Or its hunches, if it has none."""
        found = (cells.plain(each.value, cells.VALUE) for each in self.review.alphabet[sign])
        guessed = (
            cells.plain(f"{value}?", f"italic {cells.DOUBT}") for value in self.review.decisions.hunches(sign)
        )
        return cells.joined(found) or cells.joined(guessed)

    def sign_text(self, sign: str) -> str:
        """What finding looks in, and copying takes."""
        decided, values = self.review.decisions, self.values(sign).plain
        number = "" if self.notation is Notation.SIGNS else self.numbers[sign]
        return "\t".join((sign, values, decided.name(sign), decided.note("sign", sign), number))

    def alignment(self, candidate: Candidate, marked: str = "") -> Content:
        """Two lines: signs over their values. The columns of the `marked` sign stand out."""
        if not (columns := self.review.columns(candidate)):
            return cells.lines(self.word(candidate.lost), cells.plain(candidate.known, cells.VALUE))

        def column(_step: str, sign: str, value: str) -> list[Content]:
            emphasis = f"{cells.KEY} underline" if sign and sign == marked else ""
            above = self.sign(sign, emphasis and cells.KEY) if sign else cells.plain("·", cells.MUTED)
            return [above, cells.plain(value, emphasis or cells.VALUE)]

        def affix(step: Step) -> Content:
            return cells.joined(self.sign(sign, cells.MUTED) for taken, sign, _ in columns if taken == step)

        prefix, ending, plus = affix(Step.PREFIX), affix(Step.ENDING), cells.plain("+", cells.CHANGED)
        dropped = "".join(value for step, _, value in columns if step == Step.DROPPED)
        first = [[prefix + plus, Content()]] if prefix else []
        last = [ending and plus + ending, cells.plain(dropped and f"({dropped})", cells.MUTED)]
        stem = [column(*each) for each in columns if each[0] not in AFFIX_STEPS]
        return cells.stacked([*first, *stem, *([last] if any(last) else [])])
