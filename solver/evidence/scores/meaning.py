"""What the meaning score compares: the entries' glosses."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from solver.lexicon import Entry


def meanings(lost: Sequence[Entry], known: Sequence[Entry]) -> tuple[csr_array, csr_array]:
    """Vectors [entry, sense]. A sense counts for less the more entries have it, as “a name” does."""
    places: dict[str, int] = {}
    cells = [
        (row, places.setdefault(sense, len(places)))
        for row, entry in enumerate([*lost, *known])
        for sense in entry.senses
    ]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    rarity = np.log1p((len(lost) + len(known)) / np.bincount(columns)[columns])
    vectors = csr_array((rarity, (rows, columns)), (len(lost) + len(known), len(places)))
    return vectors[: len(lost)], vectors[len(lost) :]
