"""How words are used in a corpus: all that is kept of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from solver.coding import Array
from solver.lexicon import Entry


@dataclass(frozen=True)
class Usage:
    words: Sequence[str]  # Commonest first.
    counts: Array  # [word]
    nearby: csr_array  # [word, word]: how often the second comes within four words after the first.
    adjacent: csr_array  # [word, word]: how often it comes right after.
    days: Array  # [date], counted from 1970, in order.
    dated: csr_array  # [word, date]

    @cached_property
    def places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def of(self, words: Sequence[Sequence[str]]) -> csr_array:
        """[group, word]: multiply a table by it to add up the rows of each group of words."""
        places = self.places
        cells = [(row, places[word]) for row, group in enumerate(words) for word in group if word in places]
        rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
        return csr_array((np.ones(len(cells), np.float32), (rows, columns)), (len(words), len(self.words)))


def spellings(entry: Entry) -> list[str]:
    """How an entry may stand in a corpus: as each variant, with no spaces between its signs."""
    return list(dict.fromkeys("".join(variant.split()) for variant in entry.written.split("|")))
