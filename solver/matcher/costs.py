"""The paper's e: what each lost word would cost with each known word, a strip of lost words at a time."""

from collections.abc import Iterator

import numpy as np

from solver.coding import Array
from solver.edit_distance import edit_distances
from solver.jit import Spread, in_turn, kernel
from solver.matcher.task import Alphabet, Pairs, Task
from solver.progress import Monitor
from solver.solution import CANDIDATES

# The most distances held at once, a byte each. Larger tasks compute a row again when it is needed again.
STRIP_CELLS = 2**25
REJECTED = 255  # In place of a distance.
BARRED = 0xFFFF  # In place of a cost.
BLOCK = 128  # Columns that one SIMD pass can rule out.


class Costs:
    def __init__(self, task: Task, alphabet: Alphabet, monitor: Monitor, spread: Spread = in_turn) -> None:
        self.task, self._relation, self.monitor, self._spread = (
            task,
            task.relation(alphabet),
            monitor,
            spread,
        )
        self._strip_rows = max(1, STRIP_CELLS // len(task.coded.known.entry))
        self._held = self.distances(task.rows) if task.cells <= STRIP_CELLS else None

    def distances(self, rows: Array) -> Array:
        """uint8 [row, known row]"""
        self.monitor.check()
        found = edit_distances(self.task.coded.lost, rows, self.task.coded.known, self._relation)
        for row, column in self.task.rejected:
            found[rows == row, column] = REJECTED
        return found

    def link(self) -> Pairs:
        """Competitive linking: take the cheapest pair of entries that are still free, again and again.

        Nothing is sorted. Each row waits at the cost of its best column, and looks again when its turn comes.
        """
        task, lost, known = self.task, self.task.coded.lost, self.task.coded.known
        partners = np.full(len(lost.entries), -1)
        barred = np.isin(known.entry, task.confirmed.known) * np.uint16(BARRED)
        waiting = np.zeros(len(task.rows), np.uint16)
        words = (lost.entry[task.rows], lost.lengths[task.rows], known.entry, *known.by_entry)
        wanted = task.wanted
        while wanted and (turn := int(waiting.min())) < BARRED:
            for due, distances, places in self._strips(np.flatnonzero(waiting == turn)):
                wanted = _claim(
                    distances, places, due, task.epsilon, words, turn, wanted, waiting, barred, partners
                )
        linked = np.flatnonzero(partners >= 0)
        return Pairs(linked, partners[linked])

    def _strips(self, due: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Some of `due` (places in the task's rows), with distances and their rows' places in those."""
        if self._held is not None:
            yield due, self._held, due
            return
        for first in range(0, len(due), self._strip_rows):
            strip = due[first : first + self._strip_rows]
            yield strip, self.distances(self.task.rows[strip]), np.arange(len(strip))

    def nearest(self, rows: Array) -> Pairs:
        """The cheapest known entries for each of these lost rows."""
        lost, known = self.task.coded.lost, self.task.coded.known

        def of_strip(first: int) -> Array:
            strip = rows[first : first + self._strip_rows]
            best = np.full((len(strip), CANDIDATES), -1)
            _nearest(self.distances(strip), lost.lengths[strip], self.task.epsilon, known.entry, best)
            return best

        best = np.concatenate(self._spread(of_strip, range(0, len(rows), self._strip_rows)))
        places, ranks = np.nonzero(best >= 0)
        return Pairs(lost.entry[rows[places]].astype(np.int64), best[places, ranks])


@kernel
def _cost(distance: np.uint8, epsilon: np.uint16) -> np.uint16:
    return np.uint16(BARRED) if distance == REJECTED else np.uint16(np.uint16(distance) * epsilon)


@kernel
def _claim(
    distances: Array,
    places: Array,
    due: Array,
    epsilon: Array,
    words: tuple[Array, ...],
    turn: int,
    wanted: int,
    waiting: Array,
    barred: Array,
    partners: Array,
) -> int:
    """Link each due row that has a free column at the cost `turn`. Returns the pairs still wanted."""
    lost_entries, lost_lengths, known_entries, known_rows, known_starts = words
    costs = np.empty(len(barred), np.uint16)
    for at in range(len(due)):
        row = due[at]
        waiting[row] = BARRED
        if not wanted or partners[lost_entries[row]] >= 0:
            continue
        edits, edit_costs, least = distances[places[at]], epsilon[lost_lengths[row]], np.uint16(BARRED)
        for column in range(len(costs)):
            costs[column] = cost = np.uint16(_cost(edits[column], edit_costs[column]) | barred[column])
            least = min(least, cost)
        if least > turn:
            waiting[row] = least
            continue
        column = 0
        while costs[column] != least:
            column += 1
        partners[lost_entries[row]] = entry = known_entries[column]
        for variant in range(known_starts[entry], known_starts[entry + 1]):
            barred[known_rows[variant]] = BARRED
        wanted -= 1
    return wanted


@kernel
def _nearest(distances: Array, lengths: Array, epsilon: Array, known_entries: Array, best: Array) -> None:
    """Fill `best` [row, rank] with distinct known entries, cheapest first.

    Rows begin at different blocks of columns, so that ties do not all go to the same few entries.
    """
    kept, last = np.empty(best.shape[1], np.uint16), best.shape[1] - 1
    blocks = (len(known_entries) + BLOCK - 1) // BLOCK
    for row in range(len(best)):
        entries = best[row]
        kept[:] = BARRED
        for block in range(blocks):
            first = (block + row) % blocks * BLOCK
            edits, edit_costs = distances[row, first : first + BLOCK], epsilon[lengths[row], first:]
            least = np.uint16(BARRED)
            for k in range(len(edits)):
                least = min(least, _cost(edits[k], edit_costs[k]))
            for k in range(len(edits) if least < kept[last] else 0):
                cost, entry = _cost(edits[k], edit_costs[k]), known_entries[first + k]
                if cost >= kept[last]:
                    continue
                rank = 0
                while rank < last and entries[rank] != entry:
                    rank += 1
                if cost < kept[rank]:
                    while rank and kept[rank - 1] > cost:
                        kept[rank], entries[rank] = kept[rank - 1], entries[rank - 1]
                        rank -= 1
                    kept[rank], entries[rank] = cost, entry
