"""What an import costs as lists grow, and how soon input past the limits is refused.

Each figure is a whole `decipher new` process, under a 1 GB cap on memory. The baseline is a process
that only puts the same lines into an indexed SQLite table.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from solver.lexicon import MAX_ENTRIES, MAX_SIGNS, MAX_WORD_LENGTH
from tests.projects import CIPHER, random_words
from tests.workbooks import write_xlsx

BASELINE = """
import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as db:
    db.execute("create table words (word text unique)")
    db.executemany("insert into words values (?)", zip(open(sys.argv[2], encoding="utf-8")))
"""


def run(*arguments):
    """The exit status, and the seconds on the clock and of CPU time."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return (process.returncode, time.perf_counter() - began, usage.ru_utime + usage.ru_stime)


def main(folder):
    def file(name, lines):
        (folder / name).write_text("\n".join(lines), "utf-8")
        return folder / name

    def measure(title, lost, known=None, refused=False):
        project = folder / "p.decipher"
        command = "-m", "decipher_tui", "new", project, "--lost", lost, "--known", known or small
        status, seconds, cpu = run(*command)
        assert (status, project.exists()) == (refused, not refused), title
        project.unlink(missing_ok=True)
        print(f"{title:34}{seconds:8.2f}{cpu:8.2f}{cpu / baseline:12.1f}", flush=True)
        return cpu

    words = [word.translate(CIPHER) for word in random_words(MAX_ENTRIES)]
    rows = [(word, f"gloss {number}", random.randrange(999)) for number, word in enumerate(words)]
    header, small, full = ("word", "gloss", "count"), file("small.txt", ["ab"]), file("full.txt", words)
    baseline = run("-c", BASELINE, folder / "baseline.db", full)[2]
    print(f"{'':34}{'seconds':>8}{'CPU':>8}{'× baseline':>12}")
    start = measure("1 entry", small)
    tenth = measure("20,000 entries, text", file("tenth.txt", words[: MAX_ENTRIES // 10]))
    whole = measure("200,000 entries, text", full)
    measure("200,000 entries, CSV", file("full.csv", (",".join(map(str, row)) for row in [header, *rows])))
    measure("200,000 entries, xlsx", write_xlsx(folder / "full.xlsx", Words=[header, *rows]))
    measure("200,000 entries a side, text", full, full)
    for title, lines in {
        "2,000,000 entries": map(str, range(10 * MAX_ENTRIES)),
        "a long last word": [*words[1:], "a" * (MAX_WORD_LENGTH + 1)],
        "one line of 50 MB": ["a" * 50 * 2**20],
        "too many signs": [*(chr(0x4E00 + number) for number in range(MAX_SIGNS + 1)), *words[:-3000]],
    }.items():
        measure(f"refused: {title}", file("past.txt", lines), refused=True)
    print(f"Start-up aside, ten times the words cost {(whole - start) / (tenth - start):.1f} times as much.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DECIPHER_HOME"] = scratch
        main(Path(scratch))
