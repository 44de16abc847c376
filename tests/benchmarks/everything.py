"""Every feature through the library, the command line and the app, on planted lists, with peak memory.

python -m tests.benchmarks.everything [--brief] [SHAPE ...]

`--brief` keeps to the commands that every project needs.

The baseline is one pass of rapidfuzz's edit distance over all pairs, on one thread: the least that a
method needs for a single step, given the alphabet.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from tests.benchmarks import app
from tests.solver.planted import plant

SHAPES = {
    "200": {"lost": 200},
    "2000": {"lost": 2_000},
    "20000": {"lost": 20_000},
    "100000": {"lost": 100_000},
    "200000": {"lost": 200_000},
    "long-words": {"lost": 2_000, "length": (20, 40)},
    "1000-signs": {"lost": 2_000, "signs": 1_000},
    "2000-signs": {"lost": 2_000, "signs": 2_000},
    "variants": {"lost": 2_000, "variants": 1.0},
    "unequal": {"lost": 200, "known": 40_000},
}

# These go through all pairs many times over, and are left out for longer lists.
MOST_PAIRS_FOR_ALL_FEATURES = 20_000**2

# A child starts with its parent's peak memory, so a small process stands between.
METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""

LIBRARY = """
import sys, time
from solver import Lexicon, Problem, solve
problem = Problem(*(Lexicon.of(open(path, encoding="utf-8").read().split()) for path in sys.argv[1:]))
solve(Problem(Lexicon.of(["ab", "b"]), Lexicon.of(["xy", "y"])))
memory = None
for _ in range(2):
    began = time.perf_counter()
    memory = solve(problem, resume=memory).memory
    print(time.perf_counter() - began)
"""


def run(*arguments):
    """The process's seconds, its peak megabytes, and what it printed."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as printed:
        command = [sys.executable, "-S", "-c", METER, sys.executable, *map(str, arguments)]
        meter = subprocess.run(command, stdout=subprocess.PIPE, stderr=printed, text=True, check=False)
        printed.seek(0)
        if meter.returncode:
            raise SystemExit(printed.read())
        seconds, kilobytes = meter.stdout.split()
        return float(seconds), int(kilobytes) // 1024, printed.read(1000)


def baseline(lost, known):
    sample = lost[:500]
    began = time.perf_counter()
    cdist(sample, known, scorer=Levenshtein.distance, dtype=np.uint8, workers=1)
    return (time.perf_counter() - began) * len(lost) / len(sample)


def documents(words):
    draw = random.Random(0)
    for day in range(200):
        text = " ".join(draw.choices([word.split("|")[0] for word in words], k=len(words) // 4))
        yield json.dumps({"date": f"2000-{day // 28 + 1:02}-{day % 28 + 1:02}", "text": text})


def measure(shape, folder, brief):
    planted, project = plant(**SHAPES[shape], cognates=0.6), folder / f"{shape}.decipher"
    sides = [[*lexicon.by_text] for lexicon in (planted.problem.lost, planted.problem.known)]
    one_pass, modest = baseline(*sides), len(sides[0]) * len(sides[1]) <= MOST_PAIRS_FOR_ALL_FEATURES

    def write(name, lines):
        (folder / name).write_text("\n".join(lines), "utf-8")
        return folder / name

    def row(feature, seconds, megabytes):
        print(f"| {shape} | {feature} | {seconds:.2f} | {megabytes} | {seconds / one_pass:.3g} |", flush=True)

    def command(verb, *arguments, shown=""):
        row(f"`{verb}{shown}`", *run("-m", "decipher_tui", verb, project, *arguments)[:2])

    lost, known = write("lost.txt", sides[0]), write("known.txt", sides[1])
    command("new", "--lost", lost, "--known", known)
    command("solve")
    command("pin", *planted.alphabet[0])
    command("status")
    command("next")
    command("export", "pairs", shown=" pairs")
    if brief or not modest:
        return
    command("solve", "--resume", shown=" --resume")
    command("export", "workbook", "-o", folder / f"{shape}.xlsx", shown=" workbook")
    command("read", lost)
    command("check")
    stranger = plant(**SHAPES[shape], seed=1).problem.known.by_text
    command("survey", known, write("stranger.txt", stranger), shown=" of two")
    corpora = [write(f"{number}.jsonl", documents(words)) for number, words in enumerate(sides)]
    command("corpus", "--lost", corpora[0], "--known", corpora[1])
    command("rank")
    command("rank", "--rescore", "2step", shown=" --rescore 2step")
    command("solve", "--method", "matcher", "--tau", "0.6", shown=" --method matcher")
    _, megabytes, printed = run("-c", LIBRARY, lost, known)
    for feature, seconds in zip(("library: solve", "library: rerun"), printed.split(), strict=True):
        row(feature, float(seconds), megabytes)


def main(*arguments):
    shapes = [each for each in arguments if each != "--brief"]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DECIPHER_HOME"] = scratch
        print("| Lists | Feature | Seconds | MB | × baseline |\n|---|---|---|---|---|")
        for shape in shapes or SHAPES:
            if shape != "app":
                measure(shape, Path(scratch), "--brief" in arguments)
    if not shapes or "app" in shapes:
        app.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
