"""The one table of the app. It draws only the rows in view, so their number does not matter."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, Generic, TypeVar

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.widgets import Input

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.workbench.words.lookup import normal

Row = TypeVar("Row")

_KEPT_ROWS = 500
_BLANK = -1  # Stands for any line below the last row.
_THUMB_STEPS = 8  # In a cell of a scrollbar.


@dataclass(frozen=True)
class Column(Generic[Row]):
    title: Cell
    cell: Callable[[Row], Cell]
    width: int = 1  # The least that it gets.
    share: int = 0  # Its part of the width that is left over.
    order: Callable[[Row], Any] | None = None
    right: bool = False
    needs: int = 0  # A narrower table leaves it out.


class Table(ScrollView, Generic[Row], can_focus=True):
    """`key` says which row is which when the rows are replaced, and `text` is what finding looks in."""

    SCOPES = ("Tables",)
    BINDINGS = bindings(*SCOPES)
    COMPONENT_CLASSES: ClassVar[set[str]] = {"table--header", "table--cursor", "table--stripe"}
    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        """Enter, or a double click."""

        table: "Table[Any]"

    def __init__(
        self,
        columns: Sequence[Column[Row]] = (),
        *,
        key: Callable[[Row], Hashable] = lambda row: row,
        text: Callable[[Row], str] = str,
        row_height: int = 1,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.columns, self.key, self.text, self.row_height = columns, key, text, row_height
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self.sought = ""
        self.not_found = "Nothing holds that text. `esc` shows every row."
        self._given: Sequence[Row] = ()
        self._empty = Content()
        self._sorted_by: int | None = None
        self._reversed = False
        self._drawn: dict[int, list[Strip]] = {}  # By row.
        self._framed: dict[int, Strip] = {}  # By line of the rows, with the border on either side.
        self._drawn_width = 0
        self._follower: Callable[[], None] | None = None

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def moved(self) -> bool:
        """As `keep`, it lets a cursor on the first row stay first when a new row arrives above it."""
        return bool(self.cursor or self.sought)

    def show(self, rows: Sequence[Row], *, title: Cell = "", empty: str = "", keep: bool = True) -> None:
        """Replace the rows. `keep` holds the cursor on its row and in its place on the screen."""
        self._given, self._empty = rows, cells.hint(empty)
        self.border_title = cells.content(title)
        if not keep:
            self.sought = ""
        self._arrange(keep)

    def leads(self, follower: Callable[[], None]) -> None:
        """Call it whenever the current row may have changed, and at once, ahead of the next key."""
        self._follower = follower

    def find(self, text: str) -> None:
        self.sought = text
        self._arrange(keep=not text)

    def go_to(self, key: Hashable) -> bool:
        if self.sought and self._place(key) is None:
            self.find("")
        place = self._place(key)
        if place is not None:
            self._settle(place, self._rows_in_view // 2 * self.row_height)
        return place is not None

    def move_to(self, place: int) -> None:
        place = max(0, min(place, len(self.rows) - 1))
        if place != self.cursor:
            self._redraw_row(self.cursor)
            self.cursor = place
            self._redraw_row(place)
            self._reveal()
            self._count()
            self._announce()

    def sort_by(self, place: int | None) -> None:
        self._reversed = place == self._sorted_by and not self._reversed
        self._sorted_by = place
        self._arrange(keep=False)

    def unsort(self) -> None:
        self._sorted_by, self._reversed = None, False

    def _forget(self) -> None:
        self._drawn.clear()
        self._framed.clear()

    def redraw(self) -> None:
        self._forget()
        self._count()
        self.refresh()

    def _matching(self, rows: Sequence[Row]) -> Sequence[Row]:
        sought = normal(self.sought).casefold()
        return [row for row in rows if sought in self.text(row).casefold()] if sought else rows

    def _arrange(self, keep: bool) -> None:
        rows, was = self._matching(self._given), self.current
        if self._sorted_by is not None and (order := self.columns[self._sorted_by].order):
            rows = sorted(rows, key=order)
        self.rows = rows[::-1] if self._reversed else rows
        self._measure()
        if keep and was is not None:
            place = self._place(self.key(was))
            offset = self.cursor * self.row_height - self.scroll_offset.y
            self._settle(max(0, min(self.cursor, len(rows) - 1)) if place is None else place, offset)
        else:
            self._settle(0, 0)

    def _measure(self) -> None:
        height = len(self.rows) * self.row_height + self._header_height
        # Each new size lays out the whole screen again, so rows that fit all count alike.
        self.virtual_size = Size(0, max(height, self.size.height))

    def _place(self, key: Hashable) -> int | None:
        if self.cursor < len(self.rows) and self.key(self.rows[self.cursor]) == key:
            return self.cursor
        return next((place for place, row in enumerate(self.rows) if self.key(row) == key), None)

    def _settle(self, place: int, offset: int) -> None:
        self.cursor = place
        self._scroll(place * self.row_height - offset)
        self.redraw()
        self._announce()

    def _scroll(self, top: int) -> None:
        if max(0, top) != self.scroll_offset.y:
            self.scroll_to(y=max(0, top), animate=False, force=True, immediate=True)

    def _reveal(self) -> None:
        top = self.cursor * self.row_height
        least = top + self.row_height + self._header_height - self.size.height
        self._scroll(min(top, max(self.scroll_offset.y, least)))

    def _position(self) -> Cell:
        return f"{self.cursor + 1:,} of {len(self.rows):,}" if len(self.rows) > self._rows_in_view else ""

    def _count(self) -> None:
        self.border_subtitle = cells.dotted(
            cells.plain(self.sought and f"/{self.sought}", cells.KEY), self._position()
        )

    def _announce(self) -> None:
        if self._follower:
            self._follower()
        self.refresh_bindings()

    @property
    def _header_height(self) -> int:
        return int(any(column.title for column in self.columns))

    @property
    def _rows_in_view(self) -> int:
        return max(1, (self.size.height - self._header_height) // self.row_height)

    @property
    def room(self) -> int:
        """The width for cells, beside the cursor's mark."""
        return max(0, self.scrollable_content_region.width - 1)

    def _layout(self) -> list[tuple[int, int]]:
        """The place and width of each column in view."""
        room = self.room
        shown = [(place, column) for place, column in enumerate(self.columns) if column.needs <= room]
        spare = max(0, room - sum(column.width + 1 for _, column in shown))
        shares = sum(column.share for _, column in shown) or 1
        return [(place, column.width + spare * column.share // shares) for place, column in shown]

    def _cell(self, at: int, place: int, width: int) -> Content:
        return cells.content(self.columns[place].cell(self.rows[at]))

    def _fitted(self, cell: Content, place: int, width: int) -> Content:
        if self.columns[place].right:
            cell = cell.pad_left(max(0, width - cell.cell_length))
        return cell.truncate(width, ellipsis=True, pad=True)

    def _row_style(self, at: int) -> Style:
        if at == self.cursor:
            return self.get_visual_style("table--cursor")
        return self.get_visual_style("table--stripe") if self.row_height > 1 and at % 2 else self.visual_style

    def _strip(self, line: Content, style: Style) -> Strip:
        parts = line.render(style, end="", parse_style=self.app.stylesheet.parse_style)
        strip = Strip([Segment(text, each.rich_style) for text, each in parts], line.cell_length)
        return strip.adjust_cell_length(self.size.width, style.rich_style)

    def _draw(self, at: int) -> list[Strip]:
        mark = Content.styled(
            "▌" if at == self.cursor else " ", "$primary" if self.has_focus else cells.FAINT
        )
        lines: list[list[Content]] = [[] for _ in range(self.row_height)]
        for place, width in self._layout():
            cell = self._cell(at, place, width)
            parts = cell.split() if "\n" in cell.plain else [cell]
            for y, line in enumerate(lines):
                line.append(self._fitted(parts[y] if y < len(parts) else Content(), place, width))
        style = self._row_style(at)
        return [self._strip(mark + Content(" ").join(line), style) for line in lines]

    def _header(self) -> Strip:
        line = Content(" ")
        for place, width in self._layout():
            column = self.columns[place]
            arrow = ("▴" if self._reversed else "▾") if place == self._sorted_by else ""
            title = cells.content(column.title)
            if column.right:
                line += self._fitted(title, place, width) + (arrow or " ")
            else:
                line += self._fitted(title + arrow, place, width + 1)
        return self._strip(line, self.get_visual_style("table--header"))

    def _empty_line(self, y: int) -> Strip:
        advice = cells.hint(self.not_found) if self._given else self._empty
        lines = advice.wrap(max(1, min(self.room - 2, 60)))
        y -= max(0, self.size.height - len(lines)) // 2
        return self._strip(
            lines[y].center(self.room) if 0 <= y < len(lines) else Content(), self.visual_style
        )

    def render_line(self, y: int) -> Strip:
        if not self.rows:
            return self._empty_line(y)
        if y < self._header_height:
            return self._header()
        at, line = divmod(y - self._header_height + self.scroll_offset.y, self.row_height)
        if at >= len(self.rows):
            return Strip.blank(self.size.width, self.visual_style.rich_style)
        if at not in self._drawn:
            self._drawn[at] = self._draw(at)
        return self._drawn[at][line]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual would frame, filter and encode every line anew after a scroll, or a change of title."""
        if self._drawn_width != self.size.width or len(self._drawn) > _KEPT_ROWS:
            self._drawn_width = self.size.width
            self._forget()
        if not self.rows or crop.width != self.outer_size.width:
            return super().render_lines(crop)
        top, bottom = self.gutter.top + self._header_height, self.gutter.top + self.size.height
        shift, end = self.scroll_offset.y - top, len(self.rows) * self.row_height
        lines = {y: y + shift if y + shift < end else _BLANK for y in range(top, bottom)}
        strips: list[Strip] = []
        for known, group in groupby(crop.line_range, lambda y: lines.get(y) in self._framed):
            ys = list(group)
            if known:
                strips += (self._framed[lines[y]] for y in ys)
            else:
                strips += (new := super().render_lines(Region(0, ys[0], crop.width, len(ys))))
                self._framed |= {lines[y]: strip for y, strip in zip(ys, new, strict=True) if y in lines}
        return strips

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """Unlike Textual's, it leaves the scrollbar alone until its thumb would move."""
        step = self.virtual_size.height / max(1, self.size.height * _THUMB_STEPS)
        if self.show_vertical_scrollbar:
            at_end = new_value >= self.max_scroll_y
            self.vertical_scrollbar.position = new_value if at_end else new_value - new_value % max(1, step)
        if round(old_value) != round(new_value):
            self.refresh(self.size.region)

    def _redraw_row(self, at: int) -> None:
        self._drawn.pop(at, None)
        for line in range(at * self.row_height, (at + 1) * self.row_height):
            self._framed.pop(line, None)
        self.refresh_lines(at * self.row_height + self._header_height, self.row_height)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._forget()

    def on_resize(self) -> None:
        self._measure()
        self._reveal()
        self._count()

    def watch_show_vertical_scrollbar(self) -> None:
        self.redraw()

    def _column_at(self, x: int) -> int | None:
        for place, width in self._layout():
            if (x := x - width - 1) <= 0:
                return place
        return None

    def _point(self, at: int, x: int) -> None:
        self.move_to(at)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        at = (offset.y - self._header_height + self.scroll_offset.y) // self.row_height
        if offset.y < self._header_height:
            if (place := self._column_at(offset.x)) is not None and self.columns[place].order:
                self.sort_by(place)
        elif at < len(self.rows):
            self._point(at, offset.x)
            if event.chain == 2:
                self.action_choose()

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" and self.sought:
            event.stop()
            self.find("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._given) if action in ("find", "sort", "reverse", "copy") else True

    def action_move(self, step: int) -> None:
        self.move_to(self.cursor + step)

    def action_page(self, step: int) -> None:
        self.move_to(self.cursor + step * self._rows_in_view)

    def action_first(self) -> None:
        self.move_to(0)

    def action_last(self) -> None:
        self.move_to(len(self.rows))

    def action_across(self, step: int) -> None:
        (self.screen.focus_next if step > 0 else self.screen.focus_previous)(Table)

    def action_choose(self) -> None:
        if self.rows:
            self.post_message(self.Chosen(self))

    def action_sort(self) -> None:
        after = -1 if self._sorted_by is None else self._sorted_by
        later = (place for place, _ in self._layout() if place > after and self.columns[place].order)
        self.sort_by(next(later, None))

    def action_reverse(self) -> None:
        self.sort_by(self._sorted_by)

    async def action_find(self) -> None:
        await self.screen.mount(FindBar(self))

    async def on_paste(self, event: events.Paste) -> None:
        """Pasted text is something to find, and never keys."""
        event.stop()
        if self._given and not self.screen.is_modal:
            self.find(" ".join(event.text.split()))
            await self.action_find()

    def action_copy(self) -> None:
        if self.current is not None:
            text = self.text(self.current).strip()
            self.app.copy_to_clipboard(text)
            self.notify(f"Copied {cells.joined(text.split())}", markup=False, timeout=2)


STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class TableInput(Input):
    """Narrows a table with each letter, and leaves it the keys that move its cursor."""

    def __init__(self, table: Table[Any], placeholder: str) -> None:
        super().__init__(table.sought, placeholder, compact=True)
        self.table = table

    def watch_value(self, value: str) -> None:
        if self.is_mounted and value != self.table.sought:
            self.table.find(value)

    def on_key(self, event: events.Key) -> None:
        if event.key in STEPS:
            event.stop()
            self.table.action_move(STEPS[event.key])


class FindBar(TableInput):
    def __init__(self, table: Table[Any]) -> None:
        super().__init__(table, "Type to find. Enter keeps these rows, and Escape shows all.")

    def on_mount(self) -> None:
        self.screen.set_focus(self)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.value = ""
        if event.key in ("escape", "enter"):
            event.stop()
            self.screen.set_focus(self.table)

    def on_blur(self) -> None:
        if self.app.app_focus:
            self.remove()
