"""Ctrl-C at every report of every wait: the project and the user's files stay as they were."""

import signal
import sqlite3
import threading
from contextlib import closing, nullcontext, suppress
from itertools import count
from pathlib import Path

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.runs import solving
from solver import Candidate, Decision, Kind, Mapping, Solution, Stopped, progress
from store import runs
from tests.projects import QUICK, invoke, make_cipher, make_project, output, save_run

COMMANDS = [
    "new new.decipher --lost words.txt --known words.txt",
    "add p.decipher --lost words.txt --gold gold.txt",
    "split p.decipher --min-length 3 --fold-case",
    "export p.decipher pairs -o mine.tsv --force",
    "export p.decipher candidates",
    "export p.decipher lingpy -o new.tsv",
    "export p.decipher workbook -o mine.xlsx --force",
    "read p.decipher words.txt",
    "next p.decipher",
    "grid p.decipher",
    "evaluate p.decipher",
    "duplicate p.decipher copy",
    "runs p.decipher --compare 1 2",
    "runs p.decipher --delete 1",
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "words.txt": "ab\nbca",
        "gold.txt": "ab yx",
        "mine.tsv": "!",
        "mine.xlsx": "!",
    }.items():
        Path(name).write_text(text)
    path = make_project(tmp_path / "p.decipher", gold=[("abc", "xyz")])
    candidates = [
        Candidate(lost, known, 1, 2, 0.6, True, "111") for lost, known in [("abc", "xyz"), ("cab", "zxy")]
    ]
    with projects.open_project(path) as bench:
        for _ in range(2):
            save_run(bench, Solution(1, [Mapping("a", "x", 2, 0.6, True)], candidates))
    return path


@pytest.mark.parametrize("command", COMMANDS)
def test_ctrl_c_at_any_report_changes_nothing(command, project, monkeypatch):
    def files():
        return {path.name: path.read_bytes() for path in Path().iterdir()}

    def lines(_title):
        heard = []

        def listen(event):
            # A wait repeats its report for as long as it lasts, which on a busy machine has no bound.
            heard.append((event.phase, event.fraction))
            if heard[-1:] != heard[-2:-1] and next(reports) == moment:
                signal.raise_signal(signal.SIGINT)

        return nullcontext(listen)

    monkeypatch.setattr(progress, "REPORT_SECONDS", 0)
    monkeypatch.setattr("decipher_tui.cli.terminal._lines", lines)
    before = files()
    for moment in count():
        reports = count()
        result = invoke(*command.split())
        if next(reports) <= moment:
            break
        assert (result.exit_code, result.stdout, result.stderr) == (130, "", "Stopped.\n")
        assert files() == before
    assert moment > 0 and result.exit_code == 0


@pytest.mark.parametrize("stopped", [True, False])
def test_a_wait_for_another_program_reports_and_can_be_stopped(stopped, project, monkeypatch):
    def listen(progress):
        assert "another program" in progress.phase
        signal.raise_signal(signal.SIGINT) if stopped else other.rollback()

    monkeypatch.setattr("decipher_tui.cli.terminal._lines", lambda _: nullcontext(listen))
    with closing(sqlite3.connect(project)) as other:
        other.execute("begin immediate")
        assert invoke("pin", project, "a", "x").exit_code == (130 if stopped else 0)
    assert ("pin a x" in output("status", project)) is not stopped


def test_a_stop_after_the_last_report_still_saves_nothing(project):
    with projects.open_project(project) as bench:
        with pytest.raises(Stopped), progress.monitoring(), bench.file.writing():
            deciding.decide(bench, Decision(Kind.PIN, "a", "x"))
            progress.current_monitor().stop.set()
        assert bench.decisions().active == []


@pytest.mark.parametrize("load", [lambda bench: bench.lexicon("lost"), lambda bench: bench.solution()])
def test_a_project_sees_and_saves_changes_after_a_stopped_load(load, project):
    with projects.open_project(project) as bench:
        with pytest.raises(Stopped) as kept, progress.monitoring():
            progress.current_monitor().stop.set()
            load(bench)
        invoke("pin", project, "a", "x")
        deciding.decide(bench, Decision(Kind.PIN, "b", "y"))
        assert len(bench.decisions().active) == 2
    assert kept.value and not list(Path().glob("*-wal"))


@pytest.mark.parametrize(("phase", "saved"), [("loading the lost words", []), ("saving the result", [80])])
def test_a_stop_before_a_run_leaves_none_and_one_after_it_keeps_it_whole(phase, saved, tmp_path):
    def listen(progress):
        if progress.phase == phase:
            stop.set()

    stop = threading.Event()
    with projects.open_project(make_cipher(tmp_path / "p.decipher")) as bench:
        with suppress(Stopped), progress.monitoring(listen, stop):
            solving.solve(bench, QUICK)
        assert stop.is_set()
        assert [run.pairs for run in runs.history(bench.file) if run.state is runs.State.FINISHED] == saved
        assert len(runs.history(bench.file)) == len(saved)
