import threading

import pytest

from decipher_tui.workbench import projects
from solver.chance import comparing
from store import chance
from tests.app.driving import piloted, using
from tests.surveys import make_survey


@pytest.fixture
def untested(cipher):
    """As a run of format 1 may be."""
    with projects.open_project(cipher) as bench:
        chance.save_check(bench.file, 1, None)
    return cipher


@piloted
async def test_one_key_checks_and_the_verdict_goes_stale_in_the_header(untested):
    async with using(untested) as user:
        assert "not tested against chance" in user.lines[0]
        await user.press("C")
        await user.until("Is it real?")
        await user.until("your lists")
        assert "●" in user.sees and "○" in user.sees.replace("◎", "○")
        await user.press("escape")
        assert user.lines[0].rstrip().endswith("related")
        await user.press("p")
        assert "was related · Stale" in user.lines[0]
        await user.press("C")
        assert "It is stale with its run" in user.sees


@piloted
async def test_a_check_shows_its_progress_and_can_be_stopped(untested, monkeypatch):
    stopped, search = threading.Event(), comparing._search
    monkeypatch.setattr(comparing, "_search", lambda *task: stopped.wait(60) and search(*task))
    async with using(untested) as user:
        await user.press("C")
        await user.until("searching decoys")
        await user.press("s")
        stopped.set()
        await user.finish()
        assert "not tested against chance" in user.lines[0]


@piloted
async def test_a_survey_ranks_the_candidates_and_one_key_opens_one(tmp_path):
    project, _ = make_survey(tmp_path, strangers=1)
    (tmp_path / "empty.txt").touch()
    async with using(project) as user:
        await user.press("V")
        survey = user.app.screen
        assert "Press a to add candidates" in user.sees
        await user.press("a")
        await user.fill(user.app.screen.leaders, 1)
        await user.fill(user.app.screen.files.input, "*.txt")
        await user.press("enter")
        await user.until("Skipped 1")
        await user.press("escape")
        assert [each.name for each in survey.table.rows] == ["kin", "stranger0"]
        assert "among 2 candidates" in user.sees
        await user.press("enter")
        await user.until("lost-kin")
        await user.until("finished")
        await user.press("q")
        assert user.app.screen is survey
