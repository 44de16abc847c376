from pathlib import Path

from textual.events import Paste
from textual.widgets import Input

from decipher_tui.demos import DEMOS
from decipher_tui.workbench.demos import demo_project
from tests.app.driving import piloted, using
from tests.projects import EDITION


@piloted
async def test_a_project_is_made_with_no_language_and_gets_one_later():
    Path("edition.tsv").write_text(EDITION, "utf-8")
    Path("known.txt").write_text("konos\namnisos\n")
    async with using() as user:
        await user.press("n")
        await user.type("edition.tsv")
        await user.press("ctrl+s")
        await user.until("no known language")
        await user.settle()
        assert user.tab.TITLE == "Script"
        await user.press("r")
        assert "needs a known language" in user.sees
        await user.press("A")
        await user.type("known.txt")
        await user.press("ctrl+s", "escape")
        await user.until("× 2 words")


@piloted
async def test_a_count_leads_to_its_tokens_and_a_token_to_its_line(alone):
    async with using(alone) as user:
        await user.press(*"vvvv")
        assert set(user.tab.rows.current[:2]) == {"jo", "ja"} and "7 tokens" in user.sees
        await user.press("enter", "enter")
        assert (user.tab.TITLE, user.tab.selection.lost) == ("Text", "ko-no-si-jo")
        await user.press("escape")
        assert user.tab.TITLE == "Script"


@piloted
async def test_narrowing_holds_for_the_script_and_the_text(alone):
    async with using(alone) as user:
        await user.press("f")
        await user.type("pylos")
        await user.press("enter")
        assert "site Pylos" in user.sees and "ko" not in [row.sign for row in user.tab.rows.rows]
        await user.press("4")
        assert "PY 5" in user.sees and "KN 1" not in user.sees


@piloted
async def test_the_concordance_answers_as_one_types(alone):
    async with using(alone) as user:
        await user.press("F", *"ko-n")
        assert "5 tokens" in user.sees
        await user.press(*"o-so")
        assert "2 tokens" in user.sees
        await user.press("z")
        assert "is not a sign" in user.sees
        await user.press("backspace", "down", "enter")
        assert (user.tab.lines.current.reference, user.tab.selection.lost) == ("KN 4", "ko-no-so")


@piloted
async def test_a_line_takes_one_row_until_hunches_read_it(alone):
    Path("values.tsv").write_text("sign\tvalue\nko\tκο\nno\tνο\n", "utf-8")
    async with using(alone) as user:
        await user.press("4")
        assert len(user.tab.lines.rows) == 5
        await user.press("H", "enter")
        await user.pick("values.tsv")
        assert "κο-νο-·" in user.sees and "by your hunches" in user.sees


@piloted
async def test_the_proposed_grid_is_rearranged_and_turned_into_hunches(alone):
    async with using(alone) as user:
        await user.press("3")
        while not (sign := user.tab.square.sign):
            await user.press("l")
        await user.press("M")
        for field, name in zip(user.app.screen.query(Input), "to", strict=True):
            await user.fill(field, name)
        await user.press("enter")
        assert (user.tab.place, user.tab.square.sign) == (("t", "o"), sign)
        await user.press("H", "G", "enter")
        assert f"hunch {sign} to" in user.decisions


@piloted
async def test_one_key_merges_variants():
    async with using(demo_project(DEMOS["tablets"])) as user:
        await user.press("ctrl+b")
        signs = user.tab.rows.current[:2]
        await user.press("m")
        [merged] = user.decisions
        assert sorted(merged.split()) == sorted(["merge", *signs])


@piloted
async def test_mistyped_text_cannot_decide_unnoticed_and_a_paste_never_decides(tablets):
    async with using(tablets) as user:
        user.app.post_message(Paste("pa"))
        await user.settle()
        assert user.decisions == [] and user.tab.signs.rows == ["𐀞"]
        await user.press("escape")
        await user.hammer(*"pv2")
        assert len(user.decisions) == 1 and f"Saved: {user.decisions[0]} · u undoes it" in user.sees


@piloted
async def test_a_guess_is_not_called_found_and_the_kind_of_script_shows(tablets):
    async with using(tablets) as user:
        assert "syllabary" in user.lines[0] and "guess" in user.sees and "found" not in user.sees


@piloted
async def test_a_pane_takes_the_whole_screen(tablets):
    async with using(tablets) as user:
        before = user.tab.signs.outer_size
        await user.press("z")
        assert user.tab.signs.outer_size.width == 80 and user.tab.signs.outer_size.height > before.height
        await user.press("z")
        assert user.tab.signs.outer_size == before


@piloted
async def test_readings_of_ones_own(tablets):
    async with using(tablets) as user:
        await user.press("e")
        await user.type("ϝo")
        await user.press("enter", "y")
        assert user.decisions == ["letter ϝ", "pin 𐀒 ϝo"]
        await user.press("2", "e")
        await user.type("pakoto")
        await user.press("enter")
        await user.type("a town")
        await user.press("enter", "4")
        assert user.decisions[-1] == "confirm 𐀞𐀵 pakoto" and "a town" in user.sees
