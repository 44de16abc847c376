"""What the meaning score compares: the entries' glosses."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from solver.lexicon import Entry

_WORDS = re.compile(r"\w+").findall


def meanings(lost: Sequence[Entry], known: Sequence[Entry]) -> tuple[csr_array, csr_array]:
    """Vectors [entry, word of a gloss]. A word counts for less the more entries use it, as “to” does."""
    places: dict[str, int] = {}
    cells = [
        (row, places.setdefault(word, len(places)))
        for row, entry in enumerate([*lost, *known])
        for word in dict.fromkeys(_WORDS(" ".join(entry.glosses).casefold()))
    ]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    rarity = np.log1p((len(lost) + len(known)) / np.bincount(columns)[columns])
    vectors = csr_array((rarity, (rows, columns)), (len(lost) + len(known), len(places)))
    return vectors[: len(lost)], vectors[len(lost) :]
