"""A chance test in words and as a plot, for the app, the command line and exports."""

from collections import Counter
from collections.abc import Iterator
from math import floor

from decipher_tui.workbench.wording import counted, sentences
from solver.verdict import Check, Verdict

_LABELS = {
    Verdict.RELATED: "related",
    Verdict.CHANCE: "no better than chance",
    Verdict.UNDECIDED: "undecided",
}

_RELATED = (
    "The lists fit each other better than chance explains. The test cannot tell loans from inherited words, "
    "and does not vouch for any one sign or pair."
)
_CHANCE = (
    "Decoys, which are made up to resemble the known list, fit about as well, so do not rely on the alphabet "
    "or the pairs."
)
_UNDECIDED = "The lists are too small, or the words too short, to tell. More words, glosses or hunches may."
_OF_CLAIM = {
    Verdict.RELATED: "Held fixed, these values fit the known list better than the best that a search finds "
    "for a decoy, which is made up to resemble it. That does not vouch for any one of them.",
    Verdict.CHANCE: "Held fixed, these values fit the known list no better than they, or the best that a "
    "search finds, fit a decoy, which is made up to resemble it. A few of them may still be right.",
    Verdict.UNDECIDED: "The table has values for under half of the text, which leaves most words free to "
    "match anything. Give values for more of the common signs.",
}
_UNTESTED = "Not clearly above chance, and not among the leaders, which get the whole test."
_OVERTAKEN = "More candidates have been tried since this test, which raised the bar. Run it again."
_ROWS = "decoys", "your lists"


def label(check: Check) -> str:
    return _LABELS[check.verdict] + " (quick look)" * check.quick + " as a claim" * _of_run_as_claim(check)


def _of_run_as_claim(check: Check) -> bool:
    """A table that is tested alone has no decisions to leave out."""
    return check.claim and check.left_out > 0


def figures(check: Check) -> str:
    if check.coverage is not None and not check.real:
        return f"it covers {floor(100 * check.coverage)}% of the text, under half"
    among = f" among {check.tried:,} candidates" if check.tried > 1 else ""
    return f"margin {check.margin:z.1f}; related from {check.bar:.1f}{among}"


def summary(check: Check) -> str:
    return f"{label(check)} ({figures(check)})"


def reach(check: Check) -> str:
    """How close a relative the test would have found. Empty unless one was planted to learn that."""
    if check.planted is None or check.related:
        return ""
    share = check.planted_share  # Format 1 did not keep it.
    relative = f"a relative with cognates for {share:.0%} of the stems" if share else "a close relative"
    if check.verdict is Verdict.CHANCE:
        return f"{relative} would have been found, but a more distant one may not be"
    return f"even {relative} would have been missed"


def explanation(check: Check) -> Iterator[str]:
    """What the verdict means, and then what went into it."""
    yield _meaning(check)
    decisions = counted(check.left_out, "decision")
    if _of_run_as_claim(check):
        yield (
            f"Without the {decisions} that came after a run, the search did not beat chance. So the run's "
            "alphabet was judged as a claim."
        )
    elif check.left_out:
        yield f"Left out, for being made after a run: {decisions}."
    if check.claim and check.real:
        yield f"The values cover {check.coverage:.0%} of the text. The margin is above the best decoy."
    elif not check.claim:
        shuffled = ", with the meanings shuffled" if check.meanings else ""
        yield f"The same search ran on {counted(len(check.controls), 'decoy')}{shuffled}."
    if check.planted is not None:
        yield f"The relative that was planted to learn this had a margin of {check.planted:z.1f}."


def _meaning(check: Check) -> str:
    if check.claim:
        return _OF_CLAIM[check.verdict]
    if not check.complete:
        return _UNTESTED if check.quick else _OVERTAKEN
    if check.related:
        return _RELATED
    return f"{_CHANCE if check.verdict is Verdict.CHANCE else _UNDECIDED} {sentences(reach(check))}"


def plot(check: Check, width: int) -> list[str]:
    """Lines up to `width` wide: the decoys, the real lists, and an axis. None if nothing was searched."""
    if not check.controls:
        return []
    decoys, indent = check.controls, max(map(len, _ROWS)) + 2
    room = width - indent
    low, high = min(*decoys, check.margin, -1), max(*decoys, check.margin, check.bar + 1)

    def place(margin: float) -> int:
        return round((margin - low) / (high - low) * (room - 1))

    def line(name: str, marks: dict[int, str], blank: str = " ") -> str:
        return (name.ljust(indent) + "".join(marks.get(at, blank) for at in range(room))).rstrip()

    bar, heaps = {place(check.bar): "┊"}, Counter(map(place, decoys))
    figures: dict[int, str] = {}
    for value in (check.margin, check.bar, 0.0):
        text = f"{value:z.1f}"
        start = max(0, min(place(value) - len(text) // 2, room - len(text)))
        if figures.keys().isdisjoint(range(start - 1, start + len(text) + 1)):
            figures |= dict(enumerate(text, start))
    return [
        line(_ROWS[0], bar | {at: "○" if count == 1 else "◎" for at, count in heaps.items()}),
        line(_ROWS[1], bar | {place(check.margin): "●"}),
        line("margin", dict.fromkeys(map(place, (0, check.bar, check.margin)), "┬"), "─"),
        line("", figures),
    ]
