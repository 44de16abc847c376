"""How soon the real app answers in a real pseudo-terminal, beside a Textual app that does nothing.

python -m tests.benchmarks.app [WORDS [METHOD]]

Each time runs from the launch or the key to the bytes that show its effect. The large project starts
with a made-up result of full size, and a real solve runs throughout the keys.
"""

import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

from decipher_tui.workbench import projects
from decipher_tui.workbench.runs import solving
from solver import Candidate, Mapping, Settings, Solution
from solver.lexicon import SIDES
from store import words
from tests.projects import save_run
from tests.solver.planted import inflected_text, plant

ROWS, COLUMNS = 50, 160
KEYS = 200
PATIENCE_SECONDS = 30
ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$]*[a-zA-Z]")
BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    count = 1
    def compose(self):
        yield Static("1 of all")
    def key_j(self):
        self.count += 1
        self.query_one(Static).update(f"{self.count} of all")
Bare().run()
"""


class Terminal:
    def __init__(self, *arguments):
        self.screen, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        self.began = time.perf_counter()
        self.process = subprocess.Popen([sys.executable, *arguments], stdin=child, stdout=child, stderr=child)
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def _read(self, seconds):
        try:
            return os.read(self.screen, 1 << 16) if select.select([self.screen], [], [], seconds)[0] else b""
        except OSError:  # The process has ended.
            return b""

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

    def seconds_until(self, text):
        seen = b""
        while text.encode() not in ESCAPES.sub(b"", seen):
            if time.perf_counter() - self.began > PATIENCE_SECONDS or self.process.poll() is not None:
                raise SystemExit(
                    f"“{text}” never appeared:\n{ESCAPES.sub(b'', seen)[-2000:].decode(errors='replace')}"
                )
            seen = seen[-(1 << 16) :] + self._read(0.1)
        return time.perf_counter() - self.began

    def press(self, keys, text):
        self.rest(0.05)
        self.began = time.perf_counter()
        os.write(self.screen, keys.encode())
        return self.seconds_until(text)

    def keys(self):
        times = [self.press("j", f"{row} of") for row in range(2, KEYS + 2)]
        return statistics.median(times), statistics.quantiles(times, n=20)[-1]

    def quit(self):
        began = time.perf_counter()
        os.write(self.screen, b"\x11")
        while self.process.poll() is None:
            self._read(0.01)
        return time.perf_counter() - began


def save_project(path, planted):
    with projects.creating(path) as bench:
        for side in SIDES:
            words.save_lexicon(bench.file, side, getattr(planted.problem, side))
    return projects.open_project(path)


def made_up_result(planted):
    def candidate(place, rank):
        lost, known = planted.gold[place][0], planted.gold[place - rank + 1][1]
        steps = (
            "1" * min(len(lost), len(known)) + "0" * (len(lost) - len(known)) + "-" * (len(known) - len(lost))
        )
        return Candidate(
            lost, known, rank, -rank, place * 37 % 100 / 100 / rank, rank == 1 and place % 5 > 0, steps
        )

    candidates = [candidate(place, rank) for place in range(len(planted.gold)) for rank in range(1, 11)]
    return Solution(0, [Mapping(sign, value, 1, 1, True) for sign, value in planted.alphabet], candidates)


def row(name, seconds, goal=None, bare=None):
    aim = f"goal {goal * 1000:5.0f} ms" if goal else ""
    ratio = f"{seconds / bare:.1f}× the bare app" if bare else ""
    print(f"{name:<34}{seconds * 1000:7.0f} ms   {aim:<16}{ratio}", flush=True)


def browse(path, size, method):
    planted = plant(size)
    with save_project(path, planted) as bench:
        save_run(bench, made_up_result(planted), Settings(method, restarts=10_000))
    with Terminal("-c", BARE_APP) as bare:
        launch, (median, slow) = bare.seconds_until("1 of"), bare.keys()
    with Terminal("-m", "decipher_tui", "open", path) as app:
        row(f"first screen, {size:,} words", app.seconds_until(" signs "), 1, launch)
        row("then all the words", app.press("2", f"1 of {size:,}"))
        app.press("R", "Run 2")
        ours = app.keys()
        row("key during a solve, median", ours[0], bare=median)
        row("key during a solve, 95th pct.", ours[1], 0.03, slow)
        row(
            "sort, slowest of four",
            max(app.press("o", f"{by}▾") for by in ("lost", "known", "gloss", "confidence")),
            0.2,
        )
        row("filter, slower of two", max(app.press("f", name) for name in ("paired", "unmatched")), 0.2)
        app.press("ffff", f"{size:,} words")
        app.press("/", "Type to find")
        row("find", app.press("t", "/t"), 0.2)
        app.press("\r", "edit")
        row("decision saved and shown", app.press("i", "Saved"))
        row("quit during the solve", app.quit(), 1)


def rerun(path, name, planted, method, goal):
    with save_project(path, planted) as bench:
        solving.solve(bench, Settings(method))
    with Terminal("-m", "decipher_tui", "open", path) as app:
        app.seconds_until(" signs ")
        app.rest(4)  # A person looks before they decide.
        for run, turn in enumerate(("first", "second", "third"), 2):
            app.press("jp", "Saved")
            row(f"{turn} rerun, {name}", app.press("r", f"Run {run} finished"), goal)


def main(size="40000", method="soft"):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DECIPHER_HOME"] = folder
        # First, so that the kernels are compiled.
        rerun(Path(folder, "small.decipher"), "2,000 words", plant(2_000), method, 0.4)
        rerun(Path(folder, "long.decipher"), "20,000 words", plant(20_000), method, 1.5)
        rerun(Path(folder, "text.decipher"), "a text", inflected_text(1_800, 39_000)[0], method, 1.5)
        browse(Path(folder, "large.decipher"), int(size), method)


if __name__ == "__main__":
    main(*sys.argv[1:])
