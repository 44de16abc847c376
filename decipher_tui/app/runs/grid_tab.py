"""The alphabet as a heat map, or as a grid of syllables."""

from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from decipher_tui.app import cells, labels
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.runs.pairs import Pairs
from decipher_tui.app.widgets.cell_table import CellTable
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs import grids
from decipher_tui.workbench.runs.grids import Grid, Square

Row = tuple[str, int]


class GridTab(DecidingTab):
    TITLE = "Grid"
    ABOUT = (
        "The heat map counts the pairs in which each sign stands over each letter. For a syllabary, the "
        "syllable grid has consonants down the side and vowels along the top: ● is pinned, ■ locked and "
        "? doubtful. The words behind the square are beside it, and you can decide on both."
    )
    SCOPES = ("Deciding", "Grid")
    BINDINGS = bindings("Grid")

    def compose(self) -> ComposeResult:
        self.grid = Grid([], {})
        self.wants_syllables = True
        self.squares = CellTable[Row](text=self._text)
        self.pairs = Pairs(self.session, "square-pairs")
        self.squares.leads(self.show_pairs)
        yield self.squares
        yield self.pairs

    @property
    def syllabary(self) -> bool:
        return self.review.result.solution.script == "syllabary"

    @property
    def shows_syllables(self) -> bool:
        return self.syllabary and self.wants_syllables

    @property
    def square(self) -> Square:
        if (row := self.squares.current) is None:
            return Square("", "", [])
        letter = self.grid.columns[self.squares.column - 1]
        blank = Square("", "", []) if self.shows_syllables else Square(row[0], letter, [])
        return self.grid.rows[row].get(letter, blank)

    @property
    def selection(self) -> Selection:
        return self.pairs.selection if self.table is self.pairs else Selection(*self.square[:2])

    def _text(self, row: Row) -> str:
        return "\t".join([row[0], *(f"{each.sign} {each.value}" for each in self.grid.rows[row].values())])

    def _heat(self, letter: str, row: Row) -> Cell:
        squares = self.grid.rows[row]
        state = self.review.decisions.mapping_state(row[0], letter)
        if letter not in squares:
            return (
                Content.styled(" ✗ ", cells.BAD) if state == "banned" else Content.styled(" · ", cells.FAINT)
            )
        count = len(squares[letter].pairs)
        heat = count / max(len(square.pairs) for square in squares.values())
        text = f"{count // 1000}k" if count > 999 else str(count)
        ink = "bold $background" if heat > 0.7 else "$foreground"
        line = {"": "", "banned": "strike"}.get(state, "underline")
        return Content.styled(f"{text:^3}", f"{ink} {line} on $primary {12 + round(heat * 88)}%")

    def _syllable(self, vowel: str, row: Row) -> Cell:
        if (square := self.grid.rows[row].get(vowel)) is None:
            return Content.styled("·", cells.FAINT)
        mark, style = labels.STATES.get(self.review.sign_state(square.sign), ("", ""))
        return self.labels.sign(square.sign, f"bold {style}") + " " + Content.styled(mark, style)

    def present(self) -> None:
        sign_width = max((self.labels.sign(sign).cell_length for sign in self.review.signs), default=1)
        letter_width = max((cells.plain(letter).cell_length for letter in self.review.letters), default=1)
        if self.shows_syllables:
            self.grid, title, width = grids.syllables(self.review), "Consonants by vowels", sign_width + 3
            heading = Column[Row](
                "", lambda row: cells.plain("" if row[1] else row[0] or "–", cells.VALUE), 4
            )
            columns = [
                Column(v or "–", partial(self._syllable, v), max(width, letter_width))
                for v in self.grid.columns
            ]
        else:
            self.grid, title, width = grids.heat_map(self.review), "Signs by letters", max(3, letter_width)
            heading = Column[Row]("", lambda row: self.labels.sign(row[0]), sign_width + 1)
            columns = [
                Column(cells.plain(k).center(3), partial(self._heat, k), width) for k in self.grid.columns
            ]
        self.squares.set_columns([heading, *columns])
        rows = list(self.grid.rows) if self.review.result.uses or self.shows_syllables else []
        self.squares.show(rows, title=title, empty=self.waiting("The run found no pairs to count."))

    def show_pairs(self) -> None:
        self.pairs.show_behind(*self.square, "No pair has this." if self.squares.rows else "")

    def on_table_chosen(self, event: Table.Chosen) -> None:
        if event.table is self.pairs:
            self.open("Words", self.selection)
        elif self.pairs.rows:
            self.enter(self.pairs)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.syllabary if action == "switch" else super().check_action(action, parameters)

    def action_switch(self) -> None:
        self.wants_syllables = not self.wants_syllables
        self.present()
