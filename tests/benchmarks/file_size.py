"""A project's size as reruns pile up, and once they are deleted. Arguments: words a side, and reruns."""

import os
import sys
import tempfile
from pathlib import Path

from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.runs import history, solving
from solver import Decision, Kind, Settings
from store import runs
from tests.projects import make_cipher

SETTINGS = Settings(restarts=1, threads=1)


def measure(bench, reruns):
    def show(moment):
        bench.file.checkpoint()
        print(f"{moment:24}{bench.path.stat().st_size / 1e6:6.1f} MB", flush=True)

    solving.solve(bench, SETTINGS)
    show("one run")
    for number, pair in enumerate(bench.solution().pairs[:reruns], 1):
        deciding.decide(bench, Decision(Kind.CONFIRM, pair.lost, pair.known))
        solving.solve(bench, SETTINGS, resume=True)
        if number in (1, 10, reruns):
            show(f"rerun {number}")
    for run in runs.history(bench.file)[:-1]:
        assert len(bench.solution(run.id).pairs) == run.pairs
        history.delete_run(bench, run.id)
    show("all but the last deleted")


def main(words=2000, reruns=100):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DECIPHER_HOME"] = folder
        with projects.open_project(make_cipher(Path(folder, "p.decipher"), words)) as bench:
            measure(bench, reruns)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
