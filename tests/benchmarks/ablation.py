"""What each mechanism of `soft` is worth: the change in accuracy, in points, when it is switched off.

python -m tests.benchmarks.ablation [MECHANISM ...]
"""

import sys
from math import inf
from statistics import mean
from unittest.mock import patch

from solver import Settings
from solver.calibration import Calibration
from solver.coding import encode
from solver.jit import cores, threads
from solver.progress import Monitor
from solver.soft import constants
from solver.soft.run import Run
from solver.soft.search import search
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.verdict import Check
from tests.benchmarks import datasets
from tests.benchmarks.soft import small_scripts

# The constants' values that switch each mechanism off.
MECHANISMS = {
    "keys": {"CRACKED": -inf},
    "pooling views": {"VIEW_LAG": 0},
    "mending keys": {"CLEAR_VALUE": inf},
    "open vowels in keys": {"OTHER_VOWELS": 0},
    "glides in keys": {"GLIDES": 0},
    "affixes": {"LONGEST_PREFIX": 0, "LONGEST_ENDING": 0, "LONGEST_DROPPED": 0},
    "paired endings": {"PAIRING_COUNT": 1e9},
    "few affixes after whole words": {"WHOLE_WORDS": 1},
    "counts as a prior": {"COUNT_POWER": 0},
    "lengths as a prior": {"LENGTH_SMOOTHING": 1e9},
    "learned sharing": {"SHARING_DISCOUNT": 0},
    "families": {"FAMILY_DEPTH": 99, "SHORT_FAMILY_DEPTH": 99},
    "ties by sound": {"TIE_STRENGTHS": dict.fromkeys(constants.TIE_STRENGTHS, (0.01,) * 5)},
    "balanced counts": {"BALANCE": 0},
    "reverse channel": {"REVERSE": 0},
    "lenient background": {"LENIENCY": 1},
    "sharpened lessons": {"SHARPNESS": 1},
    "doubt of drops": {"DROP_DOUBT": 1},
    "learning against decoys": {"MOST_NONE": 0},
    "mending flat starts": {"BOND": 0},
    "votes of forms": {"VOTE": 0},
    "tempered odds": {"TEMPER": 1},
    "momentum": {"MOMENTUM": 0},
    "held-out starts": {"ECHO": 0},
    "leanings": {"LEANING_WIDTH": inf, "VOWEL_BIAS": 0},
    "committee": {"COMMITTEE": 1},
}


def accuracy(task, effort):
    """The verdict and the calibration do not change a word's first candidate, so they are left out."""
    coded, check = Task(encode(task.problem), Settings()), Check(real=(10,))
    run = Run(coded, effort)
    refined = run.refine(search(coded, (0,), effort), check, fresh=True)
    return 100 * task.measure(run.solution(refined, Calibration(0, 1, [0, 0, 0, 0]), check)).accuracy


def main():
    data = {
        "Five short lists": [*small_scripts(), datasets.cog("ancient/luvian", by_row=True)],
        "Ugaritic list": [datasets.cog("ancient/ugaritic")],
        "Europarl": [datasets.frequent("europarl")],
        "Gothic text": [datasets.text("gothic", "old-english")],
        "Ugaritic text": [datasets.text("ugaritic", "hebrew")],
        "Linear B text": [datasets.text("linear-b", "greek")],
    }
    print(f"| Without | {' | '.join(data)} |\n{'|---' * (len(data) + 1)}|")
    with threads(None) as spread:

        def accuracies():
            effort = Effort(Monitor(), spread, cores())
            return [mean(accuracy(task, effort) for task in tasks) for tasks in data.values()]

        whole = accuracies()
        print(f"| (with everything) | {' | '.join(f'{each:.1f}' for each in whole)} |", flush=True)
        for name in sys.argv[1:] or MECHANISMS:
            with patch.multiple(constants, **MECHANISMS[name]):
                changes = (f"{ours - theirs:+z.1f}" for ours, theirs in zip(accuracies(), whole, strict=True))
            print(f"| {name} | {' | '.join(changes)} |", flush=True)


if __name__ == "__main__":
    main()
