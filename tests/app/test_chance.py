import threading
from pathlib import Path

import pytest

from decipher_tui.workbench import projects
from solver.chance import comparing
from store import chance
from tests.app.driving import piloted, using
from tests.projects import GREEK, LATIN, make_cipher, make_rated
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


@piloted
async def test_a_solve_brings_its_verdict_and_a_share_changes_the_pairs_and_their_export(tmp_path):
    async with using(make_rated(tmp_path / "p.decipher")) as user:
        assert user.lines[0].rstrip().endswith("related")
        assert "About 1 of these 4 pairs is chance" in user.sees
        await user.press("2", "%")
        assert "about 3 of these 7 pairs are chance" in user.sees
        await user.press("down", "down", "enter")
        assert "2 pairs at 5%" in user.sees and list(user.project.session.review.pairs) == ["A", "B"]
        await user.press("E", "down", "down", "down", "enter")
        assert Path("p-pairs.tsv").read_text("utf-8").count("\n") == 1 + 2
        await user.press("%", "end", "enter")
        await user.type("most")
        await user.press("enter")
        assert "“most” is no share" in user.sees
        await user.press("escape", "%", "enter")
        assert "About 1 of these 4 pairs is chance" in user.sees and "at 5%" not in user.sees


@piloted
async def test_a_claim_is_tested_with_no_run_and_a_bad_file_keeps_the_form_open(tmp_path):
    rows = [*zip(GREEK, LATIN, strict=True), ("[/]", "a")]
    Path("claim.tsv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    async with using(make_cipher(tmp_path / "p.decipher")) as user:
        await user.press("X")
        await user.type("missing.tsv")
        await user.press("enter")
        assert "Cannot read missing.tsv" in user.sees
        await user.type("claim.tsv")
        await user.press("enter")
        await user.until("Does the claim hold?")
        await user.settle()
        assert "related · margin" in user.sees and "[/] → a: the lost list has no such sign" in user.sees
        assert not user.project.session.review.runs
