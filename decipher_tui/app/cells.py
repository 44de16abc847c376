"""Small pieces of styled text. Whatever a user wrote reaches the screen through `plain`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import bidirectional

from rich.cells import cell_len
from textual.content import Content

from decipher_tui.workbench.wording import printable
from solver import Progress
from store.options import spell_options

MUTED = "$text-muted"
FAINT = "$foreground 22%"
SIGN = "bold"
VALUE = "$text-primary"
GOOD = "$text-success"
DOUBT = "$text-warning"
BAD = "$text-error"
CHANGED = "$text-accent"
KEY = "bold $text-accent"

Cell = Content | str

_LEFT_TO_RIGHT_MARK = "\u200e"
_LEVELS = "▁▂▃▄▅▆▇█"


def _field(_side: str, name: str, value: str) -> str:
    """The forms' fields have the options' names."""
    if name.startswith("no-"):
        name, value = name.removeprefix("no-"), "no"
    return f"“{name.replace('-', ' ').capitalize()}{f': {value}' if value.islower() else ''}”"


@lru_cache(4096)  # The same signs and values fill every row.
def plain(text: str, style: str = "") -> Content:
    """One line of text that is never markup or a terminal command, and stays in its own column."""
    text = printable(spell_options(text, _field))
    if not text.isascii():
        if not cell_len(text[0]):
            text = "◌" + text  # A mark with no letter would land on its neighbour.
        if any(bidirectional(character) in ("R", "AL") for character in text):
            # Terminals that reorder would otherwise join this to the next cell and swap the two.
            text += _LEFT_TO_RIGHT_MARK
    return Content.styled(text, style)


def run_on(parts: Sequence[tuple[str, str]]) -> Content:
    """One word from (text, style) parts, which a terminal is free to reorder among themselves."""
    whole = plain("".join(text for text, _ in parts))
    at = int(whole.plain.startswith("◌"))
    for text, style in parts:
        whole = whole.stylize(style, at, at := at + len(text))
    return whole


def content(cell: Cell) -> Content:
    return plain(cell) if isinstance(cell, str) else cell


def joined(cells: Iterable[Cell], between: Cell = " ") -> Content:
    return content(between).join(content(cell) for cell in cells if cell)


def dotted(*cells: Cell) -> Content:
    return joined(cells, plain(" · ", MUTED))


def lines(*cells: Cell) -> Content:
    return Content("\n").join(map(content, cells))


def paragraphs(text: str, style: str = "") -> Content:
    return lines(*(plain(line, style) for line in text.split("\n")))


def hint(text: str) -> Content:
    """Our own advice, with keys between backticks."""
    parts = text.split("`")
    return Content.assemble(*((part, KEY if place % 2 else MUTED) for place, part in enumerate(parts)))


def bar(share: float, width: int, style: str = VALUE) -> Content:
    """Its two parts differ in weight as well as in colour."""
    filled = round(min(max(share, 0), 1) * width)
    return Content.assemble(("━" * filled, style), ("─" * (width - filled), FAINT))


def sparkline(values: Sequence[float], width: int) -> Content:
    count = min(width, len(values))
    shown = [values[(place + 1) * len(values) // count - 1] for place in range(count)]
    low, high = min(shown, default=0), max(shown, default=0)
    steps = (len(_LEVELS) - 1) / ((high - low) or 1)
    return Content.styled("".join(_LEVELS[round((value - low) * steps)] for value in shown), VALUE)


def stacked(columns: Sequence[Sequence[Cell]], gap: int = 1) -> Content:
    """Columns side by side, each as wide as its widest cell: a sign over its value, for instance."""
    padded = []
    for column in columns:
        cells = [content(cell) for cell in column]
        width = max(cell.cell_length for cell in cells)
        padded.append([cell.truncate(width, pad=True) for cell in cells])
    return lines(*(Content(" " * gap).join(line) for line in zip(*padded, strict=True)))


def figure(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.1f}"


def duration(seconds: float) -> str:
    if seconds >= 90:
        return f"{seconds / 60:.0f} min"
    return f"{seconds:.0f} s" if seconds >= 10 else f"{seconds:.1f} s"


def phase(progress: Progress) -> Content:
    left = progress.seconds_left
    return dotted(progress.phase, "" if left is None else f"{duration(left)} left")
