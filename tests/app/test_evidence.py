import threading
from pathlib import Path

from decipher_tui.app.evidence.corpus_form import Imported
from decipher_tui.workbench import projects
from decipher_tui.workbench.evidence import corpora
from decipher_tui.workbench.evidence import ranking as rankings
from decipher_tui.workbench.runs import solving
from solver import Settings, Stopped
from solver.evidence.names import RESCORINGS
from solver.progress import current_monitor
from tests.app.driving import piloted, using
from tests.projects import make_project


async def ranked(user, *keys):
    """Press the keys, and wait for the ranking that follows."""
    await user.press(*keys)
    await user.until(lambda: not user.tab.working)
    await user.settle()
    return [pair[:2] for pair in user.tab.pairs.rows]


def endless(*_):
    current_monitor().stop.wait(60)
    raise Stopped


@piloted
async def test_each_rescoring_is_the_workbenchs_and_each_pair_has_its_reasons(noisy):
    with projects.open_project(noisy) as bench:
        ranking = rankings.of_run(bench)
    async with using(noisy) as user:
        await ranked(user, "7")
        assert "Left out: context" in user.sees and "K adds corpora" in user.sees
        for rescoring in RESCORINGS:
            assert f"Pairs by {rescoring}" in user.sees
            assert user.tab.pairs.rows == ranking.pairs(rescoring)
            await ranked(user, "t")
        await user.press("G")
        pair = user.tab.pairs.current
        reasons = ranking.explanation("combined")[pair[:2]]
        assert f"reverse rank {reasons.reverse_rank} " in user.sees
        assert f"{reasons.contributions['phonetic']:.2f}" in user.sees
        await user.press("enter")
        assert user.tab.TITLE == "Words" and user.tab.selection.lost == pair.lost


@piloted
async def test_decisions_hold_at_once_in_every_ranking_and_nothing_is_scored_again(noisy, monkeypatch):
    async with using(noisy) as user:
        before = await ranked(user, "7", "t")
        monkeypatch.setattr(rankings, "of_run", endless)
        await user.press("x")
        assert user.tab.pairs.current[:2] == before[1]
        await user.press("G", "k", "c")
        assert not user.tab.working and "2 decisions since these scores" in user.sees
        for _ in RESCORINGS:
            after = await ranked(user, "t")
            assert after[0] == before[-2] and before[0] not in after
        assert "✓" in user.lines[4]
        assert await ranked(user, "u", "u") == before
        await user.press("x", "space")
        assert "s stop" in user.lines[-1]


@piloted
async def test_space_and_taking_back_a_scored_decision_score_again(noisy):
    async with using(noisy) as user:
        before = await ranked(user, "7", "t", "t")
        await user.press("x", "c", "i")
        held = user.tab.pairs.rows
        await ranked(user, "space")
        assert held != user.tab.pairs.rows == rankings.of_run(user.project.session.bench).pairs("rr")
        assert "since these scores" not in user.sees
        assert await ranked(user, "u", "u", "u") == before


@piloted
async def test_curves_have_the_measures_of_each_condition(noisy):
    with projects.open_project(noisy) as bench:
        large = rankings.curves(bench, rankings.of_run(bench), "large")
    async with using(noisy) as user:
        await ranked(user, "7")
        assert not user.tab.ranker.curves
        await ranked(user, "v", "v")
        assert "large: all words" in user.sees
        for name, curve in large.items():
            row = [name, f"{100 * curve.max_f1:.1f}", f"{100 * curve.average_precision:.1f}"]
            assert any(line.split()[2:5] == row or line.split()[1:4] == row for line in user.lines)
        assert any("⠁" <= mark <= "⣿" for mark in user.sees)
        await ranked(user, "j", "j", "enter")
        assert "Pairs by rr" in user.sees


@piloted
async def test_nothing_is_ranked_until_the_tab_is_shown_and_it_can_be_stopped(noisy, monkeypatch):
    asked = threading.Event()
    async with using(noisy) as user:
        with monkeypatch.context() as patch:
            patch.setattr(rankings, "of_run", lambda bench, **job: asked.set() or endless(**job))
            await user.press("2")
            assert not asked.is_set()
            await user.press("7")
            await user.until("s stops")
            assert not await ranked(user, "s")
        assert "Press space to go on" in user.sees
        assert await ranked(user, "space")


@piloted
async def test_an_unsolved_project_says_what_to_do_and_only_a_warning_covers_it(tmp_path, monkeypatch):
    async with using(make_project(tmp_path / "new.decipher", ["ab"], ["cd"])) as user:
        await user.press("7", "t", "v", "W", "c")
        assert "Press r to run" in user.sees and "Press K to add corpora" in user.sees
        monkeypatch.setattr(solving, "solve", lambda *_, **__: endless())
        user.project.take_in(Imported(Path(), ["Lost corpus: 9 tokens"]))
        await user.until("K shows the project's corpora")
        assert "9 tokens" not in user.sees
        user.project.take_in(Imported(Path(), ["! No dates."]))
        await user.until("No dates.")


@piloted
async def test_corpora_come_in_are_weighed_and_go_again(noisy, corpus_folder, tmp_path):
    (tmp_path / "broken.jsonl").write_text('{"text": "a"}\n{\n')
    async with using(noisy, size=(160, 50)) as user:
        await user.press("K")
        form = user.app.screen
        await user.fill(form.files["lost"].input, str(corpus_folder / "lost.js"))  # Leaving completes it.
        await user.fill(form.files["known"].input, "broken.jsonl")
        await user.press("enter")
        await user.until("line 2: not valid JSON")
        assert not corpora.any_saved(user.project.session.bench)
        await user.fill(form.files["known"].input, corpus_folder / "known.jsonl")
        await user.press("enter")
        await user.finish(2)
        await ranked(user)
        assert "burstiness" in user.lines[3] and "Max F1" in user.sees and "Stale" not in user.lines[0]

        await user.press("W")
        await user.fill(user.app.screen.shares["temporal"], 2)
        await user.press("enter")
        await user.until("must be from 0 to 1")
        await user.type(0.75)
        await ranked(user, "enter")
        assert "0.75●" in user.sees and "changed weights" in user.lines[0]

        await user.press("K")
        assert "Lost corpus: 45,000 tokens" in user.sees
        await user.pilot.click("#remove")
        await user.settle()
        await user.press("y")
        await user.finish(3)
        await ranked(user)
        assert "Left out: context" in user.sees


@piloted
async def test_a_project_is_made_from_two_corpora_and_a_stop_makes_none(corpus_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(solving, "last_settings", lambda bench: Settings("matcher", restarts=1, threads=1))
    async with using() as user:
        await user.press("K", "enter")
        form = user.app.screen
        await user.until("Give both corpora")
        for side, field in form.files.items():
            await user.fill(field.input, corpus_folder / f"{side}.jsonl")
        await user.fill(form.top, 30)
        with monkeypatch.context() as patch:
            patch.setattr(corpora, "update", endless)
            await user.press("enter")
            await user.until("Reading")
            await user.press("escape")
        assert user.app.screen is form
        await user.until(lambda: not any(tmp_path.glob("*lost-known*")))
        await user.press("enter")
        await user.until(lambda: user.project)
        await user.finish()
        assert await ranked(user)
        assert user.lines[0].split()[0] == "lost-known" and "30 × 30 words" in user.lines[0]
