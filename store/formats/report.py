"""A report, as one self-contained HTML page or as LaTeX. Whatever a person wrote stays text in both."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

_LINE = 92  # The characters in a printed line.


class Confidence(NamedTuple):
    share: float
    sure: bool


class Aligned(NamedTuple):
    columns: Sequence[tuple[str, str]]  # Each sign over its letters.


class Stack(NamedTuple):
    squares: Sequence[tuple[str, str]]  # Signs that share a place in a grid, each with its value.


Cell = str | Confidence | Aligned | Stack


class Table(NamedTuple):
    """`layout` has a letter for each column: l for left, r for right, and w for text that wraps."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    layout: str
    is_grid: bool = False

    def filled(self) -> "Table":
        """Without the columns that are blank in every row."""
        kept = [at for at in range(len(self.header)) if any(row[at] for row in self.rows)]
        rows = [[row[at] for at in kept] for row in self.rows]
        return Table([self.header[at] for at in kept], rows, "".join(self.layout[at] for at in kept))

    @property
    def fixed_share(self) -> float:
        """About how much of a printed line the columns that do not wrap take."""
        columns = zip(self.layout, self.header, *self.rows, strict=True)
        return min(0.6, sum(max(map(_width, cells)) for side, *cells in columns if side != "w") / _LINE)


def _width(cell: Cell) -> int:
    if isinstance(cell, Aligned):
        return sum(1 + max(map(len, column)) for column in cell.columns)
    return len(cell) if isinstance(cell, str) else 4


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str]
    tables: Sequence[Table] = ()
    plot: Sequence[str] = ()  # Lines of text, in a font of one width.


@dataclass(frozen=True)
class Report:
    title: str
    facts: Sequence[tuple[str, str]]
    warnings: Sequence[str]
    sections: Sequence[Section]
    program: str


_CONTROL = dict.fromkeys([*range(32), *range(127, 160), *range(8234, 8239)], 65533) | {
    9: 32,
    10: 32,
}
# By number, none of them is a command, a ligature, or the optional argument of the `\\` before it.
_TEX = {ord(character): f"{{\\char{ord(character)}}}" for character in "\\{}$&#^_%~[]*`'\"<>|"}
_SCRIPT = re.compile(
    r"(.+?) (?:SMALL |CAPITAL )?(?:LETTER|SYLLABLE|SYLLABICS|SIGN|IDEOGRAM|HIEROGLYPH|NUMBER)\b"
)
_FONT_NAMES = {
    "Aegean": "Linear B",
    "Canadian": "Canadian Aboriginal",
    "Egyptian": "Egyptian Hieroglyphs",
    "Anatolian": "Anatolian Hieroglyphs",
}


def as_html(report: Report) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(report=report).translate(_CONTROL | {10: 10})


def as_latex(report: Report) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    characters = set[str]()

    def escaped(value: object) -> str:
        characters.update(text := str(value).translate(_CONTROL))
        return text.translate(_TEX)

    environment = Environment(
        "<%", "%>", "<<", ">>", "<#", "#>",
        loader=PackageLoader(__package__),
        finalize=escaped,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )  # fmt: skip
    body = environment.get_template("body.tex").render(report=report)
    return environment.get_template("preamble.tex").render(fonts=_fonts(characters)) + "\n" + body + "\n"


def _fonts(characters: set[str]) -> list[str]:
    """The Noto font for each script, by the characters' names."""
    scripts = {found[1].title() for one in characters if (found := _SCRIPT.match(unicodedata.name(one, "")))}
    return sorted({f"Noto Sans {_FONT_NAMES.get(script, script)}" for script in scripts - {"Latin", "Greek"}})
