"""200 seeded kills, or as many as asked for. It fails at the first project that has lost anything."""

import os
import sys
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

from tests.kills import CHECKS, kill


def main(kills=200):
    outcomes = Counter()
    for seed, work in zip(range(kills), cycle(CHECKS)):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["DECIPHER_HOME"] = folder
            outcomes[work, kill(work, seed, Path(folder))] += 1
    for (work, outcome), times in sorted(outcomes.items()):
        print(f"{work:14}{outcome:30}{times:4}")
    print(f"Nothing was lost in {kills} kills.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
