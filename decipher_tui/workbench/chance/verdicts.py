"""A chance test in words and as a plot, for the app, the command line and exports."""

from collections import Counter
from collections.abc import Iterator

from decipher_tui.workbench.wording import counted
from solver.verdict import Check, Verdict

_LABELS = {
    Verdict.RELATED: "related",
    Verdict.CHANCE: "no better than chance",
    Verdict.UNDECIDED: "undecided",
}

_MEANINGS = {
    Verdict.RELATED: "The lists fit each other better than chance explains. The test cannot tell loans from "
    "inherited words, and does not vouch for any one sign or pair.",
    Verdict.CHANCE: "Words made up to resemble the known list fit about as well, so do not rely on the "
    "alphabet or the pairs. A close relative would have been found, but a distant one may not be.",
    Verdict.UNDECIDED: "The lists are too small, or the words too short, for the search to find even a "
    "planted relative. More words, glosses or hunches may settle it.",
}
_UNTESTED = "Not clearly above chance, and not among the leaders, which get the whole test."
_OVERTAKEN = "More candidates have been tried since this test, which raised the bar. Run it again."
_ROWS = "controls", "your lists"


def label(check: Check) -> str:
    return _LABELS[check.verdict] + " (quick look)" * check.quick


def figures(check: Check) -> str:
    among = f" among {check.tried:,} candidates" if check.tried > 1 else ""
    return f"margin {check.margin:z.1f}; related from {check.bar:.1f}{among}"


def summary(check: Check) -> str:
    return f"{label(check)} ({figures(check)})"


def explanation(check: Check) -> Iterator[str]:
    """What the verdict means, and then what went into it."""
    yield _MEANINGS[check.verdict] if check.complete else _UNTESTED if check.quick else _OVERTAKEN
    shuffled = ", with the meanings shuffled" if check.meanings else ""
    yield f"The same search ran on {counted(len(check.controls), 'control')}{shuffled}."
    if check.planted is not None:
        yield f"A planted relative of the same shape had a margin of {check.planted:z.1f}."
    if check.left_out:
        yield f"Left out, for being made after a run: {counted(check.left_out, 'decision')}."


def plot(check: Check, width: int) -> list[str]:
    """Lines of at most `width` cells: the controls, the real lists, and an axis from the controls' mean."""
    controls, indent = check.controls, max(map(len, _ROWS)) + 2
    room = width - indent
    low, high = min(*controls, check.margin, -1), max(*controls, check.margin, check.bar + 1)

    def place(margin: float) -> int:
        return round((margin - low) / (high - low) * (room - 1))

    def line(name: str, marks: dict[int, str], blank: str = " ") -> str:
        return (name.ljust(indent) + "".join(marks.get(at, blank) for at in range(room))).rstrip()

    bar, heaps = {place(check.bar): "┊"}, Counter(map(place, controls))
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
