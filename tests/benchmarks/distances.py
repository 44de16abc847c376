"""All-pairs edit distances on one thread, against rapidfuzz."""

import timeit

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from solver.coding import encode
from solver.edit_distance import edit_distances
from tests.benchmarks import datasets
from tests.solver.planted import plant


def compare(name, problem):
    coded = encode(problem)
    lost, known = coded.lost, coded.known
    # rapidfuzz knows only equality, so both sides get the relation in which each number matches itself.
    relation = np.eye(len(lost.signs) + 1, len(known.signs) + 1, dtype=bool)
    texts = [["".join(chr(65 + c) for c in word if c >= 0) for word in side.codes] for side in (lost, known)]
    rows = np.arange(len(lost.codes))

    def ours():
        return edit_distances(lost, rows, known, relation)

    def theirs():
        return cdist(*texts, scorer=Levenshtein.distance, dtype=np.uint8, workers=1)

    assert np.array_equal(ours(), theirs())
    our_time, their_time = (min(timeit.repeat(run, number=1, repeat=15)) * 1000 for run in (ours, theirs))
    print(f"{name:26}{our_time:6.2f} ms, rapidfuzz {their_time:5.1f} ms: {their_time / our_time:4.1f}×")


if __name__ == "__main__":
    if datasets.DATA.is_dir():
        compare("Ugaritic", datasets.cog("ancient/ugaritic").problem)
    for least, most in (2, 7), (4, 12), (17, 30):
        compare(
            f"planted, {least} to {most} signs", plant(2_182, 2_767, signs=25, length=(least, most)).problem
        )
