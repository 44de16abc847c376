"""The dynamic programs that write a known stem as a lost one.

A known word is a row of contexts, one for each letter and one for its end. In each context the channel
writes a sign for the next k letters, or drops the letter (at the end: stops). With S sign codes, the
former outcome is numbered kS + s, and the latter is last.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from solver.coding import Array
from solver.decoding import DROP, DROPPED, ENDING, INSERT, PREFIX
from solver.jit import kernel
from solver.soft.lanes import LANES, above, least, load, repeat, store

PRIORITY, ODDS, ROW, COLUMN, ENTRY, FIELDS = range(6)

# The float32 pass stays between these, clear of slow denormals and of overflow.
_FLOOR, _CEILING = 1e-25, 1e30


class Side(NamedTuple):
    """Words, and where their stems may lie. All but `lengths` are [row, position]."""

    codes: Array  # int32: the signs of lost words, and the contexts of known ones.
    lengths: Array
    starts: Array  # float32: the weight of a stem that starts here.
    stops: Array
    prefixes: Array  # int16: the number of the prefix that a start here leaves.
    endings: Array


class Tables(NamedTuple):
    """The model's weights, or else the expected counts of the same events."""

    emissions: Array  # [context, outcome]
    endings: Array  # [lost ending, known ending]
    prefixes: Array  # Only counted: its weights are in `starts`.
    signs: int


@kernel
def _aligned_zeros(size: int) -> Array:
    """Vector loads that straddle cache lines take twice as long."""
    room = np.zeros(size + 16, np.float32)
    return room[-np.int64(room.ctypes.data) % 64 // 4 :]


@kernel
def _lay_out(known: Side, columns: Array, emissions: Array, table: Array, starts: Array, stops: Array) -> int:
    """Fill table[outcome, position, lane], and the cuts [position, lane], for a block. Returns its cells."""
    cells: int = (known.lengths[columns].max() + 1) * LANES
    contexts = np.full(cells, emissions.shape[1] - 1, np.uint32)
    starts[:cells], stops[:cells] = 0, 0
    for lane, column in enumerate(columns):
        end = known.lengths[column]
        for j in range(end + 1):
            contexts[j * LANES + lane] = known.codes[column, j]
            starts[j * LANES + lane], stops[j * LANES + lane] = (
                known.starts[column, j],
                known.stops[column, j],
            )
        stops[end * LANES + lane] *= emissions[-1, known.codes[column, end]]
    for outcome in range(len(emissions)):
        for x in range(uint64(cells)):
            table[uint64(outcome * cells) + x] = emissions[outcome, contexts[x]]
    return cells


@kernel
def _keep(best: Array, priority: float, odds: float, row: int, column: int, entry: int) -> None:
    """The pair displaces another variant of its known entry, or else the worst in best[k, field]."""
    place = len(best) - 1
    for other in range(place):
        place = other if best[other, ENTRY] == entry else place
    if priority > best[place, PRIORITY]:
        while place and best[place - 1, PRIORITY] < priority:
            for field in range(FIELDS):
                best[place, field] = best[place - 1, field]
            place -= 1
        best[place, PRIORITY], best[place, ODDS] = priority, odds
        best[place, ROW], best[place, COLUMN], best[place, ENTRY] = row, column, entry


@kernel
def forward_all(
    lost: Side,
    rows: Array,
    shared: Array,
    slots: Array,
    backgrounds: Array,
    known: Side,
    order: Array,
    entries: Array,
    emissions: Array,
    signs: int,
    beam: float,
    noise: Array,
    best: Array,
) -> None:
    """Score lost `rows` against the known rows in `order`, one in each lane, and keep each lost entry's best.

    `shared` is each row's common beginning with the row before, which is not computed again. `emissions` is
    [outcome, context], and its last context emits nothing. A pair's priority is its odds times a draw from
    `noise`. A stem is given up when its odds are under `beam` in every lane. best[slot, k, field] holds each
    lost entry's pairs, by falling priority.
    """
    longest, deepest = (len(emissions) - 1) // signs - 1, lost.codes.shape[1] + 1
    stride = known.codes.shape[1] * LANES
    table, stops = _aligned_zeros(len(emissions) * stride), _aligned_zeros(stride)
    # At each depth: the odds of each known beginning, and their sum over the stems that stop there.
    state, closed = _aligned_zeros((deepest + 1) * stride), _aligned_zeros(deepest * LANES)
    alive, totals = np.ones(deepest, np.bool_), np.empty(LANES, np.float32)
    zero, floor, ceiling, bar = repeat(0), repeat(_FLOOR), repeat(_CEILING), repeat(beam)
    for block in range(0, len(order), LANES):
        columns = order[block : block + LANES]
        cells = _lay_out(known, columns, emissions, table, state, stops)
        drop, total = (len(emissions) - 1) * cells, zero
        for x in range(0, cells, LANES):
            total = total + load(state, x)
            store(state, x, total)
            total = total * load(table, drop + x) + floor
        for r in range(len(rows)):
            row = rows[r]
            for depth in range(shared[r], lost.lengths[row]):
                start, stem, hits = lost.starts[row, depth + 1], zero, uint64(0)
                if alive[depth] or start > 0:
                    old, new = (depth if alive[depth] else deepest) * stride, (depth + 1) * stride
                    insert, step = lost.codes[row, depth] * cells, signs * cells
                    one, two, three, dropped = repeat(start), zero, zero, zero
                    for x in range(0, cells, LANES):
                        before = load(state, old + x)
                        total = dropped + least(one + floor + before * load(table, insert + x), ceiling)
                        store(state, new + x, total)
                        stem = stem + total * load(stops, x)
                        hits |= above(total, bar)
                        dropped = total * load(table, drop + x)
                        one = two + before * load(table, insert + step + x)
                        if longest > 1:
                            two = three + before * load(table, insert + 2 * step + x)
                            if longest > 2:
                                three = before * load(table, insert + 3 * step + x)
                store(closed, (depth + 1) * LANES, stem)
                alive[depth + 1] = hits != 0
            odds = zero
            for depth in range(1, lost.lengths[row] + 1):
                odds = odds + load(closed, depth * LANES) * repeat(lost.stops[row, depth])
            odds = least(odds, ceiling)
            draw = (row * 7919 + block) & (len(noise) // 2 - 1)
            hits = above(odds * load(noise, draw), repeat(best[slots[r], -1, PRIORITY] * backgrounds[row]))
            store(totals, 0, odds)
            while hits:
                lane = trailing_zeros(hits)
                hits &= hits - uint64(1)
                found, column = totals[lane] / backgrounds[row], columns[lane]
                _keep(
                    best[slots[r]], found * noise[draw + np.int64(lane)], found, row, column, entries[column]
                )


@kernel
def forward_backward(
    lost: Side,
    known: Side,
    fluency: Array,
    model: Tables,
    rows: Array,
    columns: Array,
    weights: Array,
    counts: Tables,
) -> Array:
    """Each pair's exact odds. Adds its expected events, times its weight, to `counts`.

    `fluency` [row, position] scales a silent sign by how well it follows the signs before it.
    """
    emissions, signs = model.emissions, model.signs
    drop, step = emissions.shape[1] - 1, uint64(signs)
    longest = drop // signs - 1
    odds = np.empty(len(rows))
    # Row i + 1 of `ahead` stands for i signs, so that no step leaves the array.
    ahead = np.zeros((lost.codes.shape[1] + 2, known.codes.shape[1]))
    behind = np.zeros((lost.codes.shape[1] + 2, known.codes.shape[1] + 3))
    stops = np.zeros(known.codes.shape[1])
    for pair in range(len(rows)):
        row, column = rows[pair], columns[pair]
        n, m = lost.lengths[row], known.lengths[column]
        for j in range(m + 1):
            stops[j] = known.stops[column, j]
        stops[m] *= emissions[known.codes[column, m], drop]
        whole = 0.0
        for i in range(n + 1):
            s, gain = uint64(lost.codes[row, max(i - 1, 0)]), fluency[row, max(i - 1, 0)]
            start, one, two, three, dropped = lost.starts[row, i], 0.0, 0.0, 0.0, 0.0
            for j in range(m + 1):
                c, before = uint64(known.codes[column, j]), ahead[i, j]
                total = one + start * known.starts[column, j] + before * (gain * emissions[c, s]) + dropped
                ahead[i + 1, j] = total
                dropped = total * emissions[c, drop]
                one = two + before * emissions[c, s + step]
                if longest > 1:
                    two = three + before * emissions[c, s + step + step]
                    if longest > 2:
                        three = before * emissions[c, s + step + step + step]
            if lost.stops[row, i] > 0:
                for j in range(m + 1):
                    together = model.endings[lost.endings[row, i], known.endings[column, j]]
                    whole += ahead[i + 1, j] * lost.stops[row, i] * stops[j] * together
        odds[pair] = whole
        if weights[pair] <= 0 or whole <= 0:
            continue
        for i in range(n, -1, -1):
            s, later, begun = uint64(lost.codes[row, min(i, n - 1)]), 0.0, 0.0
            stop = lost.stops[row, i] * weights[pair] / whole
            behind[i, m + 1] = behind[i, m + 2] = behind[i, m + 3] = 0
            for j in range(m, -1, -1):
                c, here = uint64(known.codes[column, j]), ahead[i + 1, j]
                later *= emissions[c, drop]
                counts.emissions[c, drop] += here * later
                if stop > 0 and stops[j] > 0:
                    both = lost.endings[row, i], known.endings[column, j]
                    stopped = stop * stops[j] * model.endings[both]
                    counts.endings[both] += here * stopped
                    counts.emissions[c, drop] += here * stopped * (j == m)
                    later += stopped
                if i < n:
                    for k in range(longest + 1):
                        outcome = s + uint64(k) * step
                        written = emissions[c, outcome] * behind[i + 1, j + k] * (1 if k else fluency[row, i])
                        counts.emissions[c, outcome] += here * written
                        later += written
                behind[i, j] = later
                begun += later * known.starts[column, j]
            counts.prefixes[lost.prefixes[row, i]] += begun * lost.starts[row, i]
    return odds


@kernel
def held_out_odds(
    lost: Side,
    known: Side,
    fluency: Array,
    model: Tables,
    rows: Array,
    columns: Array,
    taught: tuple[Array, Array, Array],
    families: tuple[Array, Array],
    evidence: tuple[Array, Array],
    own: Tables,
) -> Array:
    """The odds of pairs [lost entry, k], under emissions that have forgotten what its family taught.

    `taught` has the rows, columns and weights [lost entry, k] of the lessons. `families` has the entries in
    order of family, and where each family begins. The `evidence` for each emission is its count and its
    prior count, and only the former can be forgotten. `own` is zeroed room.
    """
    odds, no_weights, (counts, prior) = np.empty(rows.shape), np.zeros(rows.shape[1]), evidence
    rest = Tables(model.emissions.copy(), model.endings, model.prefixes, model.signs)
    for family in range(len(families[1]) - 1):
        members = families[0][families[1][family] : families[1][family + 1]]
        old_rows, old_columns = taught[0][members].ravel(), taught[1][members].ravel()
        weights = taught[2][members].ravel()
        forward_backward(lost, known, fluency, model, old_rows, old_columns, weights, own)
        # The first turn takes the family's own counts out, and the second puts back the cells it touched.
        for forget in (True, False):
            for k in range(len(weights)):
                for c in known.codes[old_columns[k], : known.lengths[old_columns[k]]]:
                    for sign in lost.codes[old_rows[k], : lost.lengths[old_rows[k]]]:
                        for o in range(sign + model.signs, counts.shape[1] - 1, model.signs):
                            own.emissions[c, o] *= forget
                            share = min(own.emissions[c, o], counts[c, o]) / (counts[c, o] + prior[c, o])
                            rest.emissions[c, o] = model.emissions[c, o] * (1 - share)
            for entry in members[: forget * len(members)]:
                pairs = rows[entry], columns[entry]
                found = forward_backward(lost, known, fluency, rest, *pairs, no_weights, own)
                # Assigning a whole row would take a second to compile, for its error message.
                for k in range(len(found)):
                    odds[entry, k] = found[k]
    return odds


@kernel
def align(lost: Side, known: Side, model: Tables, rows: Array, columns: Array, steps: Array) -> None:
    """Write each pair's likeliest alignment to steps[pair], which is uint8 and zeroed."""
    emissions, signs = model.emissions, model.signs
    best = np.zeros((lost.codes.shape[1] + 1, known.codes.shape[1]))
    choice = np.zeros(best.shape, np.uint8)
    for pair in range(len(rows)):
        row, column = rows[pair], columns[pair]
        n, m = lost.lengths[row], known.lengths[column]
        first, skipped, most = 0, 0, 0.0
        for i in range(n, -1, -1):
            for j in range(m, -1, -1):
                c, step = known.codes[column, j], 0
                top = (
                    np.float64(lost.stops[row, i])
                    * known.stops[column, j]
                    * (1.0 if j < m else emissions[c, -1])
                )
                top *= model.endings[lost.endings[row, i], known.endings[column, j]]
                for k in range(min(emissions.shape[1] // signs, m - j + 1) if i < n else 0):
                    odds = emissions[c, k * signs + lost.codes[row, i]] * best[i + 1, j + k]
                    if odds > top:
                        top, step = odds, INSERT + k
                if j < m and emissions[c, -1] * best[i, j + 1] > top:
                    top, step = emissions[c, -1] * best[i, j + 1], DROP
                best[i, j], choice[i, j] = top, step
                if top * lost.starts[row, i] * known.starts[column, j] > most:
                    first, skipped, most = i, j, top * lost.starts[row, i] * known.starts[column, j]
        i, j, at = first, skipped, first + skipped
        steps[pair, :first], steps[pair, first:at] = PREFIX, DROP
        while choice[i, j]:
            steps[pair, at] = step = choice[i, j]
            i, j, at = i + (step != DROP), j + (1 if step == DROP else step - INSERT), at + 1
        for place in range(n - i + m - j):
            steps[pair, at + place] = ENDING if place < n - i else DROPPED
