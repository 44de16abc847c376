"""The maximum assignment among a few cells of each row.

scipy's takes ten times as long (`tests.benchmarks.assignment`) and holds the GIL, which at 20,000 words
would freeze the screen for over a second.
"""

import heapq

import numpy as np

from solver.coding import Array
from solver.jit import kernel


def sparse_assignment(known: Array, score: Array) -> Array:
    """Marks on the one-to-one cells [lost, k] with the greatest total score. Negative ones are left out."""
    columns, places = known.max(initial=0) + 1, np.full(len(known), -1)
    _assign(
        np.ascontiguousarray(known, np.int64),
        # Lifted, so that a cell that scores 0 is still better than no pair.
        np.ascontiguousarray(np.where(score >= 0, score.astype(np.float64) + 1e-9, -1)),
        np.zeros(columns),
        np.full(columns, np.inf),
        np.full((3, columns), -1),
        places,
    )
    return np.asarray(np.arange(known.shape[1]) == places[:, None])


@kernel
def _assign(known: Array, score: Array, price: Array, distance: Array, links: Array, places: Array) -> None:
    """Each row enters by the shortest path, which ends in a free column or leaves some row without one."""
    owner, from_row, from_place = links[0], links[1], links[2]
    for entering in range(len(known)):
        queue, reached = [(0.0, -1)], [-1]
        shortest, last = np.inf, -1
        while queue:
            length, column = heapq.heappop(queue)
            if length >= shortest:
                break
            if column >= 0 and length > distance[column]:
                continue
            row = owner[column] if column >= 0 else entering
            # What it costs to get here and take this row's column away.
            released = length + score[row, places[row]] - price[column] if column >= 0 else 0.0
            if released < shortest:
                shortest, last = released, column
            for place in range(known.shape[1]):
                if score[row, place] < 0:
                    continue
                other = known[row, place]
                onward = released - score[row, place] + price[other]
                if column >= 0:
                    onward = max(onward, length)  # Or rounding could lead round in a circle.
                if onward < min(shortest, distance[other]):
                    distance[other], from_row[other], from_place[other] = onward, row, place
                    reached.append(other)
                    if owner[other] < 0:
                        shortest, last = onward, other
                    else:
                        heapq.heappush(queue, (onward, other))
        for column in reached[1:]:
            price[column] += max(shortest - distance[column], 0.0)
            distance[column] = np.inf
        if last >= 0 and owner[last] >= 0:
            places[owner[last]] = -1
        while last >= 0:
            row, before = from_row[last], places[from_row[last]]
            owner[last], places[row] = row, from_place[last]
            last = known[row, before] if before >= 0 else -1
