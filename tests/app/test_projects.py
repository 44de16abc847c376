"""Projects as wholes, and files coming in and going out."""

import sys
from pathlib import Path

import pytest

from decipher_tui.workbench.formats.exporting import KINDS
from store.formats import files
from tests.app.driving import piloted, using
from tests.projects import make_project, output


@piloted
async def test_duplicate_rename_and_delete(tablets):
    def names():
        return sorted(path.stem for path in Path().glob("*.decipher"))

    async with using() as user:
        await user.press("c", "enter")
        await user.until(lambda: user.app.screen.table.current.path.stem == "tablets-2")
        await user.press("r")
        await user.type("tablets")
        await user.press("enter")
        await user.until("already exists")
        await user.press("escape", "r")
        await user.type("[b]idea")
        await user.press("enter")
        await user.until("[b]idea")
        await user.press("x", "enter")
        assert names() == ["[b]idea", "tablets"]
        await user.press("x", "y")
        await user.until(lambda: "[b]idea" not in user.sees)
        assert names() == ["tablets"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
@piloted
async def test_an_escape_in_a_files_name_is_shown_as_text():
    Path("a\x1b[2Jb.decipher").touch()
    async with using() as user:
        await user.press("b")
        await user.until("a␛[2Jb")
        assert "\x1b" not in user.sees


@piloted
async def test_a_file_that_is_no_project_is_a_dialog():
    Path("notes.decipher").write_text("not a database, but long enough to be taken for one" * 9)
    async with using() as user:
        await user.press("b")
        await user.press(*"notes.decipher", "enter")  # The focus starts on the folder's list.
        assert "is not a decipher project" in user.sees


@piloted
async def test_the_form_previews_one_table_and_names_its_own_fields(monkeypatch):
    rows = ["Linear\tGreek", "ko-no-so\tknosos", "pa-i-to\tphaistos", "a-mi-ni-so\tamnisos"]
    Path("names.cog").write_text("\n".join(rows))
    async with using(size=(160, 50)) as user:
        await user.press("n")
        await user.type("missing.txt")
        await user.press("ctrl+s")
        assert "Nothing was saved" in user.sees
        await user.type("names.cog")
        assert "ko·no·so" in user.sees and "k·n·o·s·o·s" in user.sees and "Gold: 3 pairs" in user.sees
        assert "“Signs: letters” overrides" in user.sees
        monkeypatch.setattr(files, "read_bytes", None)  # An option reads nothing again.
        user.app.screen.sides[0].signs.value = "letters"
        await user.settle()
        assert "k·o·-·n·o" in user.sees
        await user.press("escape")
    assert [path.name for path in Path().iterdir()] == ["names.cog"]


@piloted
async def test_enter_leads_from_the_lost_file_to_the_known():
    Path("a.txt").write_text("obi\nban\n")
    Path("b.txt").write_text("upe\npan\n")
    async with using() as user:
        await user.press("n", *"a.txt", "enter", *"b.txt")
        await user.until("u·p·e")
        assert "o·b·i" in user.sees


@piloted
async def test_a_column_of_references_is_not_taken_for_a_language():
    Path("a.csv").write_text("REF NO,cleaned\nA.1,obi ban\nA.2,---tako\nB.1,ban\n")
    async with using() as user:
        await user.press("n")
        await user.type("a.csv")
        await user.until("o·b·i")
        assert user.app.screen.sides[1].file.path is None


@piloted
async def test_adding_words_and_splitting_anew_keep_decisions(tmp_path):
    path = make_project(tmp_path / "p.decipher", lost=["cha", "bach"], known=["xa", "bax"])
    output("pin", path, "a", "a")
    output("pin", path, "c", "x")
    Path("more.txt").write_text("chab\n")
    async with using(path) as user:
        await user.press("A")
        await user.type("mo")  # Saving completes it.
        await user.press("ctrl+s")
        assert "3 entries (before: 2)" in user.sees
        await user.press("enter")
        await user.command("Change how words split")
        assert "No change so far" in user.sees and "Digraphs" not in user.sees
        user.app.screen.sides[0].digraphs.value = "ch"
        await user.settle()
        await user.press("ctrl+s", "enter")
        assert sorted(user.tab.signs.rows) == ["a", "b", "ch"] and user.decisions == ["pin a a"]
        await user.press("6")
        assert "Dormant" in user.sees
        await user.command("Change how words split")
        assert user.sees.count("Digraphs") == 1 and "Digraphs     ch " in user.sees


@piloted
async def test_an_export_asks_before_it_replaces(tablets):
    taken = Path("tablets-workbook.xlsx")
    taken.write_text("mine")
    async with using(tablets) as user:
        await user.press("E")
        assert sorted(user.app.screen.kinds.rows) == sorted(KINDS)
        await user.press("down", "enter", "n")
        assert taken.read_text() == "mine"
        await user.press("E", "down", "enter", "y")
        assert taken.read_bytes().startswith(b"PK") and "Exported to" in user.sees


@piloted
async def test_importing_decisions_asks_before_it_overrules(tablets):
    output("ban", tablets, "𐀒", "po")
    output("export", tablets, "decisions", "-o", "theirs.tsv")
    async with using(tablets) as user:
        await user.press("l", "G", "p")
        await user.command("Import a colleague")
        await user.pick("theirs.tsv")
        assert user.decisions == ["pin 𐀒 po"] and "Let the file win" in user.sees
        await user.press("y")
        assert user.decisions == ["ban 𐀒 po"]
