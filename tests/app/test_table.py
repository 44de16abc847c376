import pytest
from rich.cells import cell_len
from textual.app import App

from decipher_tui.app import cells
from decipher_tui.app.widgets.table import Column, Table
from tests.app.driving import User, piloted, using
from tests.projects import make_project, random_words

AWKWARD = ["𐀞𐀂𐀵", "カタカナ", "r̥ḥt", "שלום", "[KUR]x", "[/]x", ":a:b", "$x[b]"]


class OneTable(App):
    def __init__(self):
        super().__init__()
        columns = [
            Column("word", str, 10, order=str),
            Column("length", lambda word: f"|{len(word)}", 7, order=len),
        ]
        self.table = Table(columns)

    def compose(self):
        self.table.styles.height = "1fr"
        yield self.table


@piloted
async def test_text_keeps_its_characters_and_its_columns():
    async with OneTable().run_test() as pilot:
        user = User(pilot)
        user.app.table.show([*AWKWARD, "\x1b[2J", "\u0301a", "カ" * 9])
        await user.settle()
        rows = user.lines[1:12]
        assert {cell_len(row.partition("|")[0]) for row in rows} == {12}
        for shown, row in zip([*AWKWARD, "␛[2J", "◌\u0301a", "…"], rows, strict=True):
            assert shown in row


@pytest.mark.parametrize("signs", ["𐀞𐀂", "カタ", ["r̥", "ḥ"], "של", ["[KUR]", "x"]])
def test_a_sign_stands_over_its_value(signs):
    over, under = cells.stacked([(signs[0], "pha"), (signs[1], "i")]).plain.split("\n")
    assert cell_len(over[: over.index(signs[1])]) == cell_len(under[: under.index("i")])


def test_right_to_left_cells_are_fenced_off_from_each_other():
    assert cells.joined(["של", "ום", "12"]).plain == "של\u200e ום\u200e 12"


@piloted
async def test_sorting_finding_copying_and_the_mouse():
    async with OneTable().run_test() as pilot:
        user, table = User(pilot), pilot.app.table
        table.show(["ccc", "a", "Bb", "ab"])
        await user.press("o")
        assert table.rows == ["Bb", "a", "ab", "ccc"]
        await user.press("o", "O")
        assert table.rows[0] == "ccc"
        await user.press("/", "b", "down", "enter", "y")
        assert table.rows == ["ab", "Bb"] and user.app.clipboard == "Bb"
        await user.press("escape")
        assert len(table.rows) == 4 and table.current == "Bb"
        await pilot.click(table, offset=(2, 0))
        await pilot.click(table, offset=(2, 3))
        assert table.current == "ab"


@piloted
async def test_the_cursor_keeps_its_row_and_its_place_on_screen():
    async with OneTable().run_test() as pilot:
        user, table = User(pilot), pilot.app.table
        rows = [f"w{number}" for number in range(100_000)]
        table.show(rows)
        await user.press("G", "pageup", "k")
        before = [line for line in enumerate(user.lines) if "▌" in line[1]]
        table.show(rows[500:])
        await user.settle()
        assert len(before) == 1 and before == [line for line in enumerate(user.lines) if "▌" in line[1]]


@piloted
async def test_lines_that_are_kept_look_as_they_would_if_drawn_anew(tmp_path):
    words = random_words(300)
    async with using(make_project(tmp_path / "p.decipher", words, words)) as user:

        async def unchanged_by_redrawing():
            await user.settle()
            kept = user.app.screen._compositor.render_strips()
            for table in user.tab.query(Table):
                table.redraw()
            return kept == user.app.screen._compositor.render_strips()

        for key in (
            "2",
            "j",
            "pagedown",
            "j",
            "k",
            "G",
            "pageup",
            "tab",
            "tab",
            "i",
            "z",
            "z",
            "o",
            "ctrl+t",
        ):
            await user.press(key)
            assert await unchanged_by_redrawing(), key
        for size in ((80, 40), (130, 40), (70, 20)):
            await user.pilot.resize_terminal(*size)
            assert await unchanged_by_redrawing(), size


@piloted
async def test_no_tab_takes_a_word_for_markup_and_none_needs_colour(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    path = make_project(tmp_path / "[b]p.decipher", lost=["[/]x", "[KUR]x"], known=["[/]y", "[a]bc"])
    async with using(path) as user:
        await user.press("2", "e", "enter")
        assert "confirm [/]x [/]y" in user.sees and "✓ confirmed" in user.sees and "[KUR]x" in user.sees
        await user.press("y", "a")
        assert "Note on [/]x" in user.sees
        await user.press("escape", "6")
        assert "▌confirm" in user.sees and "[b]p" in user.sees
