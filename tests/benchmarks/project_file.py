"""Saving and reopening words and results, beside plain SQLite on the same rows. Times are CPU seconds."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from decipher_tui.workbench import Workbench, projects
from decipher_tui.workbench.decisions import deciding
from solver import Candidate, Decision, Entry, Kind, Lexicon, Solution
from store import words
from store.projects import files
from store.projects.connection import ProjectFile
from tests.projects import random_words, save_run

SIZES = (2_000, 20_000, 200_000)


def timed(action, *arguments):
    began = time.process_time()
    action(*arguments)
    return time.process_time() - began


def plain_save(path, texts):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("create table entries (text text unique, signs text, gloss text)")
        connection.executemany("insert into entries values (?, ?, ?)", ((t, " ".join(t), t) for t in texts))


def save(path, lexicon):
    with files.creating(path) as file:
        words.save_lexicon(file, "lost", lexicon)
        words.save_lexicon(file, "known", Lexicon(lexicon.entries[:100]))


def opened(path, action):
    with Workbench(ProjectFile(path)) as bench:
        action(bench)


def measure(folder, size):
    texts, path = random_words(size), folder / f"{size}.decipher"
    lexicon = Lexicon([Entry(text, (tuple(text),), (text,)) for text in texts])
    times = {
        "plain SQLite insert": timed(plain_save, folder / f"{size}.db", texts),
        "save the words": timed(save, path, lexicon),
        "open, show the status": timed(opened, path, projects.status),
        "open, pin": timed(opened, path, lambda bench: deciding.decide(bench, Decision(Kind.PIN, "a", "a"))),
        "open, load the words": timed(opened, path, lambda bench: bench.lexicon("lost")),
    }
    found = [Candidate(t, t, rank, 1.5, 0.5, rank == 1, "1" * len(t)) for t in texts for rank in range(1, 11)]
    return times | {
        "save ten candidates each": timed(
            opened, path, lambda bench: save_run(bench, Solution(1, [], found))
        ),
        "open, load the pairs": timed(opened, path, lambda bench: bench.solution(ranks=1)),
        "open, one word's ten": timed(opened, path, lambda bench: bench.candidates(texts[-1])),
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        columns = [measure(Path(folder), size) for size in SIZES]
    print(f"{'entries':26}", *(f"{size:9,}" for size in SIZES), " last step  to plain")
    for name, largest in columns[-1].items():
        growth, to_plain = largest / columns[-2][name], largest / columns[-1]["plain SQLite insert"]
        print(f"{name:26}", *(f"{times[name]:9.3f}" for times in columns), f"{growth:9.1f}× {to_plain:8.2f}×")


if __name__ == "__main__":
    main()
