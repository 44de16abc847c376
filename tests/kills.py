"""`kill -9` at a seeded moment of real work, and the checks on the project that is left.

Run as a module, this is the victim: it repeats commands for ever, and each prints when it has saved.
"""

import gzip
import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path

from decipher_tui.cli import cli
from decipher_tui.workbench import projects
from decipher_tui.workbench.runs import solving
from store import decision_log, runs, texts
from store.gold import gold_pairs
from store.runs import State
from tests.projects import QUICK, make_cipher, random_words

BATCH = 1500
RELEASED = Path(__file__).parent / "store" / "fixtures" / "solved-by-0.1.0.decipher.gz"
MATCHER = ["--method", "matcher", "--threads", "1"]


def commands(work, folder):
    project = folder / "p.decipher"
    if work == "long solve":
        yield ["solve", project, *MATCHER, "--restarts", 10**6]
    for number in count():
        if work == "edit":
            yield ["name", project, "α", f"name {number}"]
            yield ["undo", project]
            yield ["redo", project]
        elif work == "migration":
            old = folder / f"{number}.decipher"
            (folder / "draft").write_bytes(gzip.decompress(RELEASED.read_bytes()))
            (folder / "draft").rename(old)
            yield ["status", old]
        elif work == "text":
            lines = (f"{number}.{place}\t{word} [{word}]a" for place, word in enumerate(random_words(BATCH)))
            (folder / "text.tsv").write_text("\n".join(["reference\ttext", *lines]))
            yield ["add", project, "--lost", folder / "text.tsv"]
        elif work == "short solves":
            yield ["solve", project, *MATCHER, "--restarts", 1, "--seed", number]
        else:
            batch = folder / "batch.txt"
            batch.write_text("\n".join(f"{word}{number}" for word in random_words(BATCH)))
            target = ["new", folder / f"{number}.decipher"] if work == "new" else ["add", project]
            yield [*target, "--lost", batch, "--known", batch]


def victim(work, folder):
    for arguments in commands(work, folder):
        cli([str(argument) for argument in arguments], standalone_mode=False)
        print("acknowledged", flush=True)


def kill(work, seed, folder):
    """Kill a process at this work and check what is left. Returns a few words on where the kill fell."""
    project = make_cipher(folder / "p.decipher")
    command = [sys.executable, "-m", __name__, work, folder]
    root, chance = Path(__file__).parents[1], random.Random(f"{work} {seed}").random()
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            if work == "long solve":
                wait_until(project, process, runs.current if seed % 2 else runs.latest)
                acknowledged = 0
            else:
                # Start-up is slow and saves nothing, so the clock starts after the first command.
                acknowledged = int(b"acknowledged\n" in iter(process.stdout.readline, b""))
            time.sleep(chance * 0.4)
            assert process.poll() is None, "The victim ended by itself."
        finally:
            process.kill()
        acknowledged += process.stdout.readlines().count(b"acknowledged\n")
    with projects.open_project(project) as bench:
        assert bench.file.rows("pragma integrity_check") == [("ok",)]
        outcome = CHECKS[work](bench, acknowledged)
    assert not list(folder.glob("*-wal"))
    return outcome


def wait_until(project, process, condition):
    with projects.open_project(project) as bench:
        while not condition(bench.file):
            assert process.poll() is None, "The process ended too soon."
            time.sleep(0.02)


def saved_or_not(saved, acknowledged):
    assert saved in (acknowledged, acknowledged + 1)
    return "before the save" if saved == acknowledged else "after the save"


def check_edit(bench, acknowledged):
    steps = decision_log.length(bench.file)
    number, place = divmod(steps - 1, 3)
    standing = number - (place == 1)
    assert [name.target for name in bench.decisions().active] == [f"name {standing}"] * (standing >= 0)
    return saved_or_not(steps, acknowledged)


def check_add(bench, acknowledged):
    lost, known = bench.lexicon("lost"), bench.lexicon("known")
    batches, rest = divmod(len(lost.entries) - 80, BATCH)
    assert (rest, len(known.entries), bench.signs("lost")) == (0, len(lost.entries), lost.signs)
    return saved_or_not(batches, acknowledged)


def check_text(bench, acknowledged):
    lines = texts.lines(bench.file)
    batches, rest = divmod(len(lines), BATCH)
    assert rest == 0 and {len(line.tokens) for line in lines} == {2}
    counts = Counter(token.entry for line in lines for token in line.tokens)
    assert counts == {one.text: one.frequency for one in bench.lexicon("lost").entries if one.frequency}
    return saved_or_not(batches, acknowledged)


def check_new(bench, acknowledged):
    made = list(bench.path.parent.glob("[0-9]*.decipher"))
    for path in made:
        with projects.open_project(path) as other:
            assert len(other.lexicon("lost").entries) == len(other.lexicon("known").entries) == BATCH
    return saved_or_not(len(made), acknowledged)


def check_migration(bench, acknowledged):
    copies = sorted(bench.path.parent.glob("[0-9]*.decipher"), key=lambda path: int(path.stem))
    with closing(sqlite3.connect(copies[-1])) as db:
        (version,) = db.execute("pragma user_version").fetchone()
    with projects.open_project(copies[-1]) as last:
        assert last.file.rows("pragma integrity_check") == [("ok",)]
        assert [len(last.solution(run).pairs) for run in (1, 2, 3)] == [70] * 3
        assert (len(last.decisions().active), len(last.lexicon("known").sounds)) == (3, 15)
    saved_or_not(len(copies), acknowledged)
    return f"in format {version}"


def check_solve(bench, acknowledged):
    history = runs.history(bench.file)
    finished = [run for run in history if run.state is State.FINISHED]
    saved_or_not(len(finished), acknowledged)
    assert [run.state for run in history[len(finished) :]] in ([], [State.INTERRUPTED])
    saved = [run for run in history if run.has_result]
    assert all(len(bench.solution(run.id).pairs) == run.pairs > 0 for run in saved)
    resumed = solving.solve(bench, QUICK, resume=True)
    assert (resumed.state, bool(resumed.resumed_from)) == (State.FINISHED, bool(saved))
    assert {(pair.lost, pair.known) for pair in bench.solution().pairs} == set(gold_pairs(bench.file))
    return f"{history[-1].state}, with {'a' if history[-1].has_result else 'no'} result"


CHECKS = {
    "edit": check_edit,
    "new": check_new,
    "add": check_add,
    "text": check_text,
    "migration": check_migration,
    "short solves": check_solve,
    "long solve": check_solve,
}

if __name__ == "__main__":
    victim(sys.argv[1], Path(sys.argv[2]))
