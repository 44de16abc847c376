"""From two files to a corrected, exported alphabet, and back the next day."""

from pathlib import Path

import pytest

from decipher_tui.workbench import projects
from solver import Progress, Stopped
from solver.progress import current_monitor
from store import runs
from tests.app.driving import piloted, using
from tests.projects import CIPHER, QUICK, output, random_words


@piloted
async def test_import_solve_correct_rerun_export_and_reopen():
    known = random_words(80)
    Path("latin.txt").write_text("\n".join(known))
    Path("greek.txt").write_text("\n".join(sorted(word.translate(CIPHER) for word in known)))
    async with using() as user:
        assert "Press d to try a demo" in user.sees
        await user.press("n")
        await user.type("greek.txt")
        assert "80 entries, 15 signs" in user.sees
        await user.fill(user.app.screen.sides[1].file.input, "latin.txt")
        assert not list(Path().glob("*.decipher"))
        await user.press("ctrl+s")
        await user.until(lambda: user.project)
        await user.finish()
        assert "Run 1 finished" in user.sees and "objective" in user.sees

        await user.press("/")
        await user.type("β")
        await user.press("enter")
        assert user.tab.selection[:2] == ("β", "b")
        await user.press("b", "e")
        await user.type("u")
        await user.press("enter")
        assert user.decisions == ["ban β b", "pin β u"]
        assert "Stale: 2 decisions since run 1" in user.sees

        await user.run()
        assert "Stale" not in user.sees and "Δ β" in user.sees
        assert user.tab.signs.current == "β"
        assert user.project.session.review.status.current.resumed_from == 1
        await user.press("E", "enter")
        signs = [line.split("\t") for line in Path("greek-latin-signs.tsv").read_text().splitlines()]
        assert [row[3] for row in signs if row[:2] == ["β", "u"]] == ["pinned"]
        assert ["α", "a"] in [row[:2] for row in signs]
        await user.press("ctrl+q")
    assert [path.name for path in Path().glob("*.decipher*")] == ["greek-latin.decipher"]

    async with using() as user:
        assert "greek-latin" in user.sees and "80 × 80" in user.sees and "finished" in user.sees
        await user.press("enter")
        assert "Run 2" in user.sees and "● pinned" in user.sees
        await user.press("u")
        assert user.decisions == ["ban β b"]
        await user.press("U")
        assert user.decisions == ["ban β b", "pin β u"]


@piloted
async def test_the_tutorial():
    async with using() as user:
        await user.press("d", "enter")
        await user.until(lambda: user.project)
        await user.finish()
        user.tab.signs.go_to("х")
        await user.hammer("e", *"ch", "enter")
        await user.press("L")
        user.tab.signs.go_to("ь")
        await user.press("i", "2")
        await user.hammer("/", *"ложка", "enter")
        await user.hammer("e", *"spoon", "enter")
        assert user.decisions == ["pin х ch", "lock х", "ignore ь", "confirm ложка lžíce"]
        await user.run()
        review = user.project.session.review
        assert review.changes.signs["х"].after == ("ch",)
        assert ("2", "х", "ch") in review.columns(review.pairs["орех"])
        await user.press("E", "down", "enter")
        assert Path("slavic-workbook.xlsx").exists()


async def start_endless_run(user):
    await user.press("S")
    await user.fill(user.app.screen.restarts, 1_000_000)
    await user.press("enter")
    await user.until(lambda: user.project.session.review.status.current.id == 2)


@piloted
async def test_deciding_during_a_run_then_stopping_it(cipher):
    async with using(cipher) as user:
        await user.press("2", "j", "j")
        word = user.tab.words.current
        await start_endless_run(user)
        assert user.tab.words.current == word and user.app.focused is user.tab.words
        await user.press("c")
        assert user.project.working and user.decisions[0].startswith(f"confirm {word}")
        await user.press("s")
        await user.finish(2)
        assert "Run 2  stopped" in user.sees and "r goes on" in user.sees
        assert "Stale: 1 decision since run 2" in user.sees


@piloted
async def test_quitting_during_a_run_keeps_its_best(cipher):
    async with using(cipher) as user:
        await start_endless_run(user)
        await user.press("?")
        await user.pilot.press("ctrl+q")
    with projects.open_project(cipher) as bench:
        assert (bench.current_run().id, bench.current_run().state) == (2, runs.State.STOPPED)
        assert bench.solution().pairs


@piloted
async def test_a_solver_fault_is_a_dialog(cipher, monkeypatch):
    monkeypatch.setattr("solver.matcher.search.search", lambda *_: [][0])
    async with using(cipher) as user:
        await user.run()
        assert "A fault in decipher" in user.sees and "IndexError" in user.sees
        await user.press("enter")
        assert "run 2 failed" in user.sees and user.tab.signs.rows


@piloted
async def test_bad_settings_keep_the_form_open(cipher):
    async with using(cipher) as user:
        await user.press("S")
        for tau, objection in [("half", "“half” is not a number"), ("2", "τ must be above 0")]:
            await user.fill(user.app.screen.tau, tau)
            await user.press("enter")
            assert objection in user.sees
        await user.type("0.5")
        await user.run("enter")
        assert "40 pairs" in user.sees


@piloted
async def test_runs_compare_and_go_back(cipher):
    async with using(cipher, size=(160, 50)) as user:
        await user.press("b")
        await user.run()
        await user.press("5")
        await user.run("R")
        last = user.project.session.review.status.current
        assert (last.settings.seed, last.resumed_from) == (QUICK.seed + 1, None)
        assert "Changes from run 2 to run 3" in user.sees and "accuracy" in user.sees
        await user.press("G", "v", "g")
        assert "Changes from run 1 to run 3" in user.sees
        assert {"setting", "ban", "sign"} <= {row.kind for row in user.tab.differences.rows}
        await user.press("G", "B", "down", "enter")
        assert user.project.session.review.status.current.id == 1 and user.decisions == []
        await user.press("g", "x", "y")
        assert [run.id for run in user.tab.runs.rows] == [2, 1]


@piloted
async def test_closing_saves_what_was_typed_ahead(cipher):
    async with using(cipher) as user:
        await user.hammer("p", "enter", "enter", "q")
        await user.until("stale")
    assert "pin" in output("export", cipher, "decisions")


@piloted
async def test_outside_changes_are_noticed(cipher):
    async with using(cipher) as user:
        output("pin", cipher, "α", "e")
        await user.until("● pinned")
        assert "Stale: 1 decision" in user.sees


@piloted
async def test_any_long_job_shows_progress_and_stops(cipher):
    def work():
        current_monitor().listener(Progress("shuffling", 0.25, 10, seconds_left=30))
        current_monitor().stop.wait()
        raise Stopped

    async with using(cipher) as user:
        user.project.start("Check", work, pytest.fail)
        await user.until("shuffling · 30 s left")
        assert "objective" not in user.sees
        await user.press("s")
        await user.until("Stopped.")
        assert "Run 1" in user.sees
