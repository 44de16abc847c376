"""Real processes that are killed, interrupted, starved of disk, or at work on one project together."""

import signal
import sys
import time

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from solver import Decision, Kind
from store import decision_log, runs
from store.runs import State
from tests.kills import CHECKS, MATCHER, kill, wait_until
from tests.projects import GREEK, make_cipher, output, random_words, spawn


@pytest.fixture
def project(tmp_path):
    return make_cipher(tmp_path / "p.decipher")


@pytest.mark.parametrize("work", CHECKS)
def test_a_kill_loses_nothing_that_was_acknowledged(work, tmp_path):
    kill(work, 1, tmp_path)


def interrupt(project, condition):
    if sys.platform == "win32":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    with spawn("solve", project, *MATCHER, "--restarts", 10**6) as process:
        try:
            wait_until(project, process, condition)
            process.send_signal(signal.SIGINT)
            _, remarks = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in remarks) == (130, False)
    assert list(project.parent.iterdir()) == [project]
    with projects.open_project(project) as bench:
        return runs.latest(bench.file)


def test_ctrl_c_keeps_the_best_so_far(project):
    run = interrupt(project, runs.current)
    assert (run.state, run.pairs) == (State.STOPPED, 80)


def test_ctrl_c_while_the_solver_loads_ends_cleanly(project):
    assert interrupt(project, runs.latest).state is State.STOPPED


def test_two_solves_and_two_editors_share_a_project(project):
    solves = [spawn("solve", project, *MATCHER, "--restarts", 4, "--seed", seed) for seed in (1, 2)]
    commands = [spawn("name", project, sign, f"my {sign}") for sign in GREEK[:2]]
    with projects.open_project(project) as bench:
        notes = 0
        while any(process.poll() is None for process in solves + commands):
            notes += 1
            deciding.decide(bench, Decision(Kind.NOTE, "α", "sign", f"note {notes}"))
            time.sleep(0.01)
        for process in solves + commands:
            _, remarks = process.communicate()
            assert process.returncode == 0, remarks
        assert decision_log.length(bench.file) == notes + len(commands)
        assert [(run.state, run.pairs) for run in runs.history(bench.file)] == [(State.FINISHED, 80)] * 2
    assert list(project.parent.iterdir()) == [project]


def test_an_import_that_fills_the_disk_changes_nothing(project, tmp_path_factory):
    resource = pytest.importorskip("resource")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    many = tmp_path_factory.mktemp("words") / "many.txt"
    many.write_text("\n".join(random_words(10_000)))
    before = project.read_bytes()
    for target in (["add", project], ["new", project.with_name("new.decipher")]):
        process = spawn(*target, "--lost", many, "--known", many, preexec_fn=limit_file_size)
        _, remarks = process.communicate()
        assert process.returncode == 1
        assert "full" in remarks.splitlines()[-1]
    assert list(project.parent.iterdir()) == [project]
    assert project.read_bytes() == before
    assert "80 words" in output("status", project)


def test_a_killed_solve_leaves_the_finished_run_current(project):
    output("solve", project, *MATCHER, "--restarts", 2)
    with spawn("solve", project, *MATCHER, "--restarts", 10**6) as process:
        try:
            wait_until(project, process, lambda file: runs.current(file).id == 2)
        finally:
            process.kill()
    status = output("status", project)
    assert "Result   run 1" in status and "interrupted" in status
