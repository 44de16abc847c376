"""The alphabet as a grid of syllables or as a heat map, and the grid that the script alone suggests."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from decipher_tui.app import cells, labels
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.dialogs.questions import ask
from decipher_tui.app.job_bar import Latest
from decipher_tui.app.runs.pairs import Pairs
from decipher_tui.app.script.grid_forms import RowAndColumn
from decipher_tui.app.widgets.cell_table import CellTable
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs import grids
from decipher_tui.workbench.runs.grids import Grid, Square
from decipher_tui.workbench.script import arranging
from decipher_tui.workbench.script.arranging import Move
from decipher_tui.workbench.texts import parts
from solver import Kind
from solver.script.grid import SignGrid

Row = tuple[str, int]


class GridView(StrEnum):
    SYLLABLES = "Consonants by vowels"
    HEAT = "Signs by values"
    PROPOSED = "Proposed grid: a guess from the script alone"


class GridTab(DecidingTab):
    TITLE = "Grid"
    ABOUT = (
        "The syllable grid has consonants down the side and vowels along the top: ● is pinned, ■ locked and "
        "? doubtful. The heat map counts the pairs in which each sign has each value. The words behind a "
        "square are beside it, and you can decide on both.\n"
        "The proposed grid needs no language. It is a guess: a row may share a consonant, and a column a "
        "vowel. Move signs with M, name rows and columns with =, and turn the names into hunches with H."
    )
    SCOPES = ("Deciding", "Grid")
    BINDINGS = bindings("Grid")

    def compose(self) -> ComposeResult:
        self.grid, self.proposal = Grid([], {}), SignGrid({}, {})
        self.wanted: GridView | None = None
        self.loader = Latest(self.session.jobs)
        self._followed = ""  # A sign that is being moved.
        self.squares = CellTable[Row](text=self._text)
        self.pairs = Pairs(self.session, "square-pairs")
        self.squares.leads(self.show_pairs)
        yield self.squares
        yield self.pairs

    @property
    def views(self) -> list[GridView]:
        if not self.review.status.current:
            return [GridView.PROPOSED]
        return list(GridView)[self.review.result.solution.script != "syllabary" :]

    @property
    def view(self) -> GridView:
        return self.wanted if self.wanted and self.wanted in self.views else self.views[0]

    @property
    def place(self) -> tuple[str, str]:
        row = self.squares.current
        return (row[0], self.grid.columns[self.squares.column - 1]) if row else ("", "")

    @property
    def square(self) -> Square:
        if (row := self.squares.current) is None:
            return Square("", "", [])
        blank = Square(*self.place, []) if self.view is GridView.HEAT else Square("", "", [])
        return self.grid.rows[row].get(self.place[1], blank)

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
        if self.view is GridView.PROPOSED:
            return cells.joined(
                [self.labels.sign(square.sign), *self.labels.values(square.sign).split(" ")[:1]]
            )
        mark, style = labels.STATES.get(self.review.sign_state(square.sign), ("", ""))
        value = cells.plain(square.value, cells.MUTED)
        return cells.joined(
            [self.labels.sign(square.sign, f"bold {style}"), value + Content.styled(mark, style)]
        )

    def _syllables(self, vowel: str, title: Content) -> Column[Row]:
        widths = (cells.content(self._syllable(vowel, row)).cell_length for row in self.grid.rows)
        return Column(title, partial(self._syllable, vowel), max(4, title.cell_length, *widths) + 2)

    def present(self) -> None:
        review, part, view = self.review, self.session.part, self.view
        self.set_class(view is GridView.PROPOSED, "-proposed")

        def propose() -> tuple[SignGrid, Grid]:
            study = self.session.cache.study(review, part)
            return (proposal := study.grid(review.decisions)), arranging.layout(study, proposal)

        def show(proposed: tuple[SignGrid, Grid]) -> None:
            self.proposal, grid = proposed
            self._show(grid, cells.dotted(view, cells.plain(parts.describe(part), cells.KEY)))

        self.loader.abandon()
        if not review.whole:
            self._show(Grid([], {}), view)
        elif view is GridView.PROPOSED:
            self.loader.start(propose, show)
        else:
            self._show(
                grids.syllables(review) if view is GridView.SYLLABLES else grids.heat_map(review), view
            )

    def _show(self, grid: Grid, title: Cell) -> None:
        self.grid = grid
        if self.view is GridView.HEAT:
            width = max((cells.plain(column).cell_length for column in grid.columns), default=1)
            side, rows = self.labels.sign, list(grid.rows) if self.review.result.uses else []
            columns = [
                Column(cells.plain(k).center(3), partial(self._heat, k), max(3, width)) for k in grid.columns
            ]
        else:
            side, rows = partial(cells.plain, style=cells.VALUE), list(grid.rows)
            columns = [self._syllables(vowel, side(vowel or "–")) for vowel in grid.columns]
        margin = max((side(name).cell_length for name, _ in rows), default=1) + 1
        heading = Column[Row]("", lambda row: "" if row[1] else side(row[0] or "–"), margin)
        self.squares.set_columns([heading, *columns])
        self.squares.show(rows, title=title, empty=self.waiting("The run found no pairs to count."))
        sign, self._followed = self._followed, ""
        for row, squares_there in grid.rows.items() if sign else ():
            for column in (column for column, square in squares_there.items() if square.sign == sign):
                self.squares.go_to(row)
                self.squares.go_to_column(grid.columns.index(column) + 1)

    def show_pairs(self) -> None:
        self.pairs.show_behind(*self.square, "No pair has this." if self.squares.rows else "")

    def on_table_chosen(self, event: Table.Chosen) -> None:
        if event.table is self.pairs:
            self.open("Words", self.selection)
        elif self.view is GridView.PROPOSED and self.square.sign:
            self.open("Script", self.selection)
        elif self.pairs.rows:
            self.enter(self.pairs)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("move", "rename"):
            return self.view is GridView.PROPOSED and bool(
                self.square.sign if action == "move" else self.place[0]
            )
        return len(self.views) > 1 if action == "switch" else super().check_action(action, parameters)

    def action_switch(self) -> None:
        self.wanted = self.views[(self.views.index(self.view) + 1) % len(self.views)]
        self.squares.show(())
        self.enter(self.squares)
        self.present()

    async def action_move(self) -> None:
        sign = self.square.sign
        advice = "Give a row or a column that the grid has, a new one, or ? for none."
        await self._rearrange("Move " + self.labels.sign(sign) + " to", advice, lambda *_: [sign])

    async def action_rename(self) -> None:
        advice = "Name the row by its consonant, or - for none, and the column by its vowel."
        await self._rearrange("Name this row and column", advice, partial(arranging.members, self.proposal))

    async def _rearrange(self, heading: Cell, advice: str, signs: Callable[[Kind, str], list[str]]) -> None:
        proposal, before, sign = self.proposal, self.place, self.square.sign

        def move(after: tuple[str, str]) -> None:
            changes = [
                each
                for each in zip((Kind.ROW, Kind.COLUMN), before, after, strict=True)
                if each[1] != each[2]
            ]
            self._followed = sign
            self.session.change(
                lambda bench: arranging.place(
                    bench, proposal, *(Move(kind, new, signs(kind, old)) for kind, old, new in changes)
                )
            )

        await ask(self, RowAndColumn(heading, advice, *before), move)
