"""Slow work shows its progress, and a stop or leaving changes nothing."""

from pathlib import Path

import pytest
from textual.widgets import Input

from decipher_tui.workbench import projects
from decipher_tui.workbench.runs import solving
from solver import progress
from store import runs
from tests.app.driving import piloted, using
from tests.projects import QUICK


@pytest.fixture
def slow(monkeypatch):
    """The phases put in this set last until they are stopped, and are noticeable at once."""
    phases, report = set(), progress.report

    def linger(phase, fraction):
        report(phase, fraction)
        while phase in phases:
            progress.current_monitor().stop.wait(0.01)
            report(phase, fraction)

    monkeypatch.setattr(progress, "report", linger)
    for module in ("projects.connection", "results"):
        monkeypatch.setattr(f"store.{module}.report", linger)
    for module in ("session", "job_bar", "projects.closing_dialog"):
        monkeypatch.setattr(f"decipher_tui.app.{module}.NOTICEABLE_SECONDS", 0.05)
    yield phases
    phases.clear()


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@piloted
async def test_an_export_is_stopped_by_its_key_and_by_leaving_and_says_so(tablets, slow, capsys):
    Path("tablets-workbook.xlsx").write_text("mine")
    before = files()
    slow.add("writing the known words")
    async with using(tablets) as user:
        await user.press("E", "down")
        await user.wait("enter", "writing the known words · s stops")
        await user.press("s")
        assert "Nothing was exported to tablets-workbook.xlsx" in user.sees and "s stop" not in user.sees
        await user.press("E", "down")
        await user.wait("enter", "writing the known words")
        await user.wait("q", "Nothing was exported")
        await user.until("finished")
        await user.press("enter", "E", "down")
        await user.wait("enter", "writing the known words")
        user.send("ctrl+q")
        await user.until(lambda: user.app.return_code == 0)
    assert files() == before and "Nothing was exported to tablets-workbook.xlsx" in capsys.readouterr().err


@piloted
async def test_ctrl_c_stops_the_work_under_way_and_never_the_app(tablets, slow):
    Path("more.txt").write_text("𐀵𐀞")
    slow.update(("writing the known words", "reading more.txt"))
    async with using(tablets) as user:
        await user.press("E", "down")
        await user.wait("enter", "writing the known words")
        await user.wait("ctrl+c", "Nothing was exported")
        await user.press("A")
        user.app.focused.value = "more.txt"
        await user.until("reading more.txt · esc stops")
        await user.wait("ctrl+c", "Nothing was saved")
        await user.wait("ctrl+c", "Nothing to stop")


@pytest.mark.parametrize(("key", "heading"), [("q", "Closing"), ("ctrl+q", "Quitting")])
@piloted
async def test_leaving_says_that_it_waits_for_a_run_to_be_saved(cipher, slow, monkeypatch, key, heading):
    with projects.open_project(cipher) as bench:
        finished = bench.solution()
    monkeypatch.setattr("solver.solve", lambda *_, **__: finished)
    slow.add("saving the result")
    async with using(cipher) as user:
        await user.wait("r", "saving the result")
        await user.wait(key, "Saving the run's result first")
        assert heading in user.sees
        user.send("p", key)
        await user.settle()
        slow.clear()
        await user.until(lambda: user.project is None or user.app.return_code == 0)
    with projects.open_project(cipher) as bench:
        assert (bench.current_run().id, bench.current_run().state) == (2, runs.State.FINISHED)
        assert not bench.decisions().active


@piloted
async def test_a_stopped_import_keeps_its_form_and_makes_no_project(slow):
    Path("both.cog").write_text("A\tB\nab\txy\n")
    before = files()
    async with using() as user:
        await user.press("n")
        await user.type("both.cog")
        await user.until("Gold: 1 pair")
        slow.add("saving the known words")
        await user.wait("ctrl+s", "saving the known words · esc stops")
        await user.press("escape")
        assert "Nothing was saved" in user.sees and "both.cog" in user.sees and files() == before
        await user.wait("ctrl+s", "saving the known words")
    assert files() == before


@piloted
async def test_a_duplicate_can_be_stopped(tablets, slow):
    before = files()
    slow.add("copying")
    async with using() as user:
        await user.press("c")
        await user.wait("enter", "copying · s stops")
        await user.press("s")
        assert files() == before


@piloted
async def test_closing_does_not_wait_for_the_words_and_saves_what_was_decided_meanwhile(tablets, slow):
    slow.add("loading the known words")
    async with using() as user:
        await user.wait("enter", "loading the known words")
        assert "s stops" not in user.sees and "𐀵" in user.sees and "0 pairs" not in user.sees
        user.send("p")
        await user.wait("q", "stale")


@piloted
async def test_a_slow_text_arrives_though_its_progress_and_a_decision_come_between(tablets, slow):
    Path("more.txt").write_text("𐀵𐀞")
    async with using(tablets) as user:
        await user.press("4", "t")
        await user.fill(user.app.screen.query_one(Input), "more.txt")
        slow.add("reading more.txt")
        await user.wait("enter", "reading more.txt · s stops")
        await user.wait("c", "Saved: confirm")
        slow.clear()
        await user.until("to-pa")


@piloted
async def test_the_run_before_is_packed_after_the_new_one_is_shown_and_gives_way_to_a_decision(cipher, slow):
    async with using(cipher) as user:
        session = user.project.session

        def plain_runs():
            return [run for (run,) in session.bench.file.rows("select distinct run from candidates")]

        before = session.bench.solution(1)
        slow.add("packing the result")
        await user.wait("r", "Run 2 finished")
        await user.until(lambda: session.busy)
        await user.wait("p", "Saved: pin")
        assert (plain_runs(), session.bench.solution(1)) == ([1, 2], before)
        slow.clear()
        await user.until(lambda: plain_runs() == [2])
        assert [pair[:2] for pair in session.bench.solution(1).pairs] == [pair[:2] for pair in before.pairs]


@piloted
async def test_quitting_does_not_wait_for_packing_and_the_next_run_makes_up_for_it(cipher, slow):
    slow.add("packing the result")
    async with using(cipher) as user:
        await user.wait("r", "Run 2 finished")
        await user.until(lambda: user.project.session.busy)
        user.send("ctrl+q")
        await user.until(lambda: user.app.return_code == 0)
    slow.clear()
    with projects.open_project(cipher) as bench:
        assert [len(bench.solution(run).pairs) for run in (1, 2)] == [80, 80]
        solving.solve(bench, QUICK, resume=True)
        assert bench.file.rows("select run from archive") == [(1,), (2,)]
