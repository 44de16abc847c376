from dataclasses import replace

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.runs import history, solving
from solver import Candidate, DecipherError, Decision, Kind, Lexicon, Mapping, Settings, Solution
from store import results, runs, versions, words
from store.gold import add_gold
from store.runs import State
from tests.projects import QUICK, make_project, save_run

PIN, BAN = Decision(Kind.PIN, "a", "x"), Decision(Kind.BAN, "b", "y")
FIRST = Solution(
    2.5,
    [Mapping("a", "x", 2, 0.9, True), Mapping("a", "z", 1, 0.1, False), Mapping("b", "y", 2, 0.8, True)],
    [
        Candidate("cab", "zxy", 1, 3.5, 0.9, True, "111"),
        Candidate("cab", "xyz", 2, 1.5, 0.1, False, "111"),
        Candidate("ba|bb", "yx", 1, 0.5, 0.4, False, "11", lost_variant=1),
    ],
    "syllabary",
    memory={"table": [[0.1, 1e-300]]},
)
SECOND = Solution(
    1.5,
    [Mapping("a", "x", 2, 0.9, True), Mapping("b", "z", 2, 0.8, True), Mapping("c", "y", 2, 0.8, True)],
    [Candidate("cab", "yx", 1, 3.5, 0.9, True, "110"), Candidate("ba|bb", "xyz", 1, 1, 0.6, True, "11-")],
)


@pytest.fixture
def bench(tmp_path):
    with projects.open_project(make_project(tmp_path / "p.decipher")) as bench:
        yield bench


def test_a_run_comes_back_whole_or_in_parts(bench):
    settings = Settings(seed=2**63 - 1, tau=0.5, hunches=(("a", "x"),))
    run = save_run(bench, FIRST, settings)
    assert replace(bench.solution(), memory=results.memory(bench.file, run)) == FIRST
    assert bench.solution(ranks=1).candidates == FIRST.candidates[::2]
    assert bench.candidates("cab") == FIRST.candidates[:2]
    assert (solving.last_settings(bench), bench.current_run().pairs) == (settings, 1)


def test_a_result_is_stale_while_its_inputs_differ(bench):
    save_run(bench, FIRST)
    deciding.decide(bench, Decision(Kind.NAME, "a", "star"))
    add_gold(bench.file, [("abc", "xyz")])
    assert history.staleness(bench) is None
    deciding.decide(bench, PIN, BAN)
    assert history.staleness(bench) == "2 decisions since run 1"
    deciding.undo(bench)
    assert projects.status(bench).state == "finished"
    words.save_lexicon(bench.file, "known", Lexicon.of(["xy"]))
    versions.mark(bench.file, "corpora", "1")
    assert history.staleness(bench) == "changed corpora and changed words since run 1"
    assert projects.status(bench).state == "stale"


def test_comparing_shows_only_what_changed(bench):
    first = save_run(bench, FIRST)
    deciding.decide(bench, BAN)
    second = save_run(bench, SECOND, replace(QUICK, seed=4))
    changes = history.compare(bench, first, second)
    assert changes.settings == {"seed": (0, 4)}
    assert changes.decisions == ((BAN,), ())
    assert changes.signs == {"b": (("y",), ("z",)), "c": ((), ("y",))}
    assert changes.pairs == {"cab": ("zxy", "yx"), "ba|bb": ("", "xyz")}
    assert history.predecessor(bench, bench.current_run()).id == first


def test_going_back_loses_nothing(bench):
    name = Decision(Kind.NAME, "a", "star")
    deciding.decide(bench, PIN)
    first = save_run(bench, FIRST)
    deciding.decide(bench, BAN, name, clearing=[PIN])
    second = save_run(bench, SECOND)
    history.go_back(bench, first)
    assert bench.solution().pairs == FIRST.pairs
    assert history.staleness(bench) == "2 decisions since run 1"
    history.go_back(bench, first, with_decisions=True)
    assert (bench.decisions().active, history.staleness(bench)) == ([PIN, name], None)
    deciding.undo(bench)
    history.go_back(bench, second)
    assert (bench.solution().pairs, history.staleness(bench)) == (SECOND.pairs, None)


def test_only_a_run_that_is_not_in_use_can_be_deleted(bench):
    first, running = save_run(bench, FIRST), save_run(bench, FIRST, state=State.RUNNING)
    current = save_run(bench, SECOND)
    for run, message in ((running, "still running"), (current, "current run"), (2**70, "no run")):
        with pytest.raises(DecipherError, match=message):
            history.delete_run(bench, run)
    history.delete_run(bench, first)
    assert bench.file.rows("select distinct run from candidates") == [(running,), (current,)]


def test_the_best_run_on_the_latest_problem_is_the_one_to_resume(bench):
    def resumed(method="matcher"):
        return solving.resumable(bench, method).id

    assert solving.resumable(bench, "matcher") is None
    poor, good = save_run(bench, FIRST), save_run(bench, SECOND, replace(QUICK, seed=1), State.STOPPED)
    save_run(bench, FIRST, state=State.STOPPED)
    soft = save_run(bench, FIRST, Settings())
    save_run(bench, SECOND, Settings())
    assert (resumed(), resumed("soft")) == (good, soft)
    deciding.decide(bench, PIN)
    corrected = save_run(bench, FIRST)
    assert resumed() == corrected
    history.go_back(bench, poor)
    assert resumed() == poor


def test_a_run_whose_process_number_was_reused_is_interrupted(bench):
    run = save_run(bench, FIRST, state=State.RUNNING)
    assert runs.get(bench.file, run).state is State.RUNNING
    with bench.file.writing() as db:
        db.execute("update runs set process_started = process_started - 3600")
    assert runs.get(bench.file, run).state is State.INTERRUPTED


def test_the_revision_says_what_changed_here_or_elsewhere(bench):
    def changed(action):
        before = bench.revision()
        action()
        return [part for part, now in bench.revision()._asdict().items() if now != getattr(before, part)]

    with projects.open_project(bench.path) as other:
        assert changed(other.problem) == []
        assert changed(lambda: deciding.decide(other, PIN)) == ["decisions"]
        assert changed(lambda: deciding.undo(bench)) == ["decisions"]
        assert changed(lambda: save_run(other, FIRST) + save_run(other, SECOND)) == ["runs"]
        assert changed(lambda: history.go_back(other, 1)) == ["runs"]
        assert changed(lambda: add_gold(other.file, [("abc", "xyz")])) == ["words"]
        assert bench.lexicon("lost") is bench.lexicon("lost")
        assert changed(lambda: words.save_lexicon(other.file, "lost", Lexicon.of("a"))) == ["words"]
        assert bench.lexicon("lost") == Lexicon.of("a")
