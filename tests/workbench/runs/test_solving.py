import threading
from dataclasses import fields, replace

import pytest

from decipher_tui.cli import cli
from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.runs import evaluation, history, solving
from solver import DecipherError, Decision, Kind, Lexicon, Settings, Stopped
from solver.chance.checking import Trial
from solver.progress import monitoring
from store import results, runs, words
from store.runs import State
from tests.projects import QUICK, invoke, make_cipher, output, refusal

ENDLESS = replace(QUICK, restarts=10**6)


@pytest.fixture
def bench(tmp_path):
    with projects.open_project(make_cipher(tmp_path / "p.decipher")) as bench:
        yield bench


def test_solve_correct_and_resume(bench):
    first = solving.solve(bench, QUICK)
    assert evaluation.evaluate(bench).words.accuracy == 1
    assert runs.trace(bench.file, first.id)
    pin = Decision(Kind.PIN, "α", "k")
    deciding.decide(bench, pin)
    second = solving.solve(bench, QUICK, resume=True)
    assert (second.resumed_from, runs.decisions(bench.file, second.id)) == (first.id, [pin])
    assert "k" in history.compare(bench, first.id, second.id).signs["α"].after
    assert (bench.current_run(), history.staleness(bench)) == (second, None)


def test_the_best_so_far_is_saved_before_it_is_shown_and_a_decision_meanwhile_makes_it_stale(bench):
    stop = threading.Event()

    def listener(progress):
        if progress.best:
            assert bench.current_run().state is State.RUNNING
            assert bench.solution().pairs == progress.best.pairs
            deciding.decide(bench, Decision(Kind.PIN, "α", "a"))
            stop.set()

    with monitoring(listener, stop):
        assert solving.solve(bench, ENDLESS).state is State.STOPPED
    assert history.staleness(bench) == "1 decision since run 1"


def test_a_run_that_ends_with_no_result_leaves_the_last_one_current(bench):
    def fail(progress):
        if runs.running(bench.file):
            raise MemoryError

    first, stop = solving.solve(bench, QUICK), threading.Event()
    with pytest.raises(Stopped), monitoring(stop=stop):
        solving.solve(bench, QUICK, started=lambda _: stop.set())
    with pytest.raises(MemoryError), monitoring(fail):
        solving.solve(bench, QUICK)
    ends = [(run.state, run.error) for run in runs.history(bench.file)[1:]]
    assert (ends, bench.current_run()) == ([(State.STOPPED, ""), (State.FAILED, "MemoryError")], first)


def test_a_refusal_leaves_no_run(bench):
    assert "τ must be above 0" in refusal("solve", bench.path, "--tau", 1.5)
    assert "soft method only" in refusal("solve", bench.path, "--method", "matcher", "--values", "same")
    deciding.decide(bench, Decision(Kind.PIN, "α", "ka"))
    with pytest.raises(DecipherError, match="pin α ka"):
        solving.solve(bench, QUICK)
    words.save_lexicon(bench.file, "known", Lexicon([]))
    assert "needs a known language" in refusal("solve", bench.path)
    assert runs.history(bench.file) == []


def test_the_command_offers_every_setting(bench):
    options = {option.name for option in cli.commands["solve"].params}
    assert {field.name for field in fields(Settings)} - options == {"hunches", "same_values"}  # --values
    output("solve", bench.path, "--method", "matcher", "--tau", 0.5, "--restarts", 2, "--matching", "greedy")
    assert solving.last_settings(bench) == Settings("matcher", tau=0.5, restarts=2, matching="greedy")


def test_hunches_are_read_from_a_file_and_counted(bench, tmp_path):
    hunches = tmp_path / "values.tsv"
    hunches.write_text("sign\tvalue\nα\ta\nβ\tb a\nω\to\nδ\tq\n", encoding="utf-8")
    assert "2 of 4" in invoke("solve", bench.path, "--values", hunches, "--restarts", 1).stderr
    assert solving.last_settings(bench).hunches == (("α", "a"), ("β", "ba"))
    with pytest.raises(DecipherError, match="No hunch"):
        solving.usable_hunches(bench, [("ω", "o")])


def test_a_rerun_ends_below_its_parent_only_after_a_change(bench, monkeypatch):
    first, good = solving.solve(bench, QUICK), bench.solution()
    monkeypatch.setattr("solver.solve", lambda *_, **__: replace(good, objective=99.0, candidates=[]))
    assert solving.solve(bench, QUICK, resume=True).objective == first.objective
    assert bench.solution() == good and results.memory(bench.file, 2) == results.memory(bench.file, 1)
    deciding.decide(bench, Decision(Kind.PIN, "α", "k"))
    assert solving.solve(bench, QUICK, resume=True).objective == 99


def test_a_run_that_fails_after_showing_a_result_gives_way_to_the_finished_one(bench):
    def fail(progress):
        if progress.best:
            assert bench.current_run().id == 2
            with pytest.raises(DecipherError, match="is the current run"):
                history.delete_run(bench, 1)
            raise MemoryError

    first = solving.solve(bench, QUICK)
    with pytest.raises(MemoryError), monitoring(fail):
        solving.solve(bench, ENDLESS)
    assert bench.current_run() == first and runs.latest(bench.file).has_result


def test_a_fresh_search_after_a_decision_keeps_the_verdict_and_searches_no_decoy(tmp_path, monkeypatch):
    with projects.open_project(make_cipher(tmp_path / "p.decipher")) as bench:
        first = bench.solution(solving.solve(bench, Settings(threads=1)).id)
        deciding.decide(bench, Decision(Kind.PIN, "α", "a"))
        monkeypatch.setattr(Trial, "check", lambda *_: pytest.fail("It searched the decoys again."))
        second = solving.solve(bench, Settings(threads=1))
        assert second.resumed_from is None and first.check.related
        assert bench.solution().check == replace(first.check, left_out=1)
        assert bench.solution(1).check == first.check  # By now it is in the archive.
