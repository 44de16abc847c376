"""The channel's dynamic programs.

A known word is a row of contexts, one for each letter and one for its end. In each context the
channel writes the letter as a sign, writes it and the next letter as a sign, inserts a sign and
stays, or drops the letter (at the end: stops). With S sign codes, those outcomes are numbered
s, S + s, 2S + s and 3S.
"""

import numpy as np
from numba import float32, uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from solver.coding import Array
from solver.decoding import DROP, INSERT, ONE, TWO
from solver.jit import kernel

LANES = 32
PRIORITY, ODDS, ROW, COLUMN, ENTRY, FIELDS = range(6)

# The float32 pass stays between these, clear of slow denormals and of overflow.
_FLOOR, _CEILING = 1e-25, 1e30


@kernel
def _aligned_zeros(size: int) -> Array:
    """Vector loads that straddle cache lines take twice as long."""
    room = np.zeros(size + 16, np.float32)
    return room[-np.int64(room.ctypes.data) % 64 // 4 :]


@kernel
def _spread_emissions(emissions: Array, contexts: Array, width: int, two: bool, lanes: Array) -> None:
    """Lay a block's emissions out as [outcome, letter, lane], each at the position that it leads to."""
    signs = emissions.shape[0] // 3
    cells = uint64(width * LANES)
    for outcome in range(emissions.shape[0]):
        kind = outcome // signs
        if kind == 1 and not two:
            continue
        start = uint64(outcome) * cells
        # `contexts` begins with two rows of a context that emits nothing.
        source = uint64((0 if kind == 1 else 2 if kind == 2 else 1) * LANES)
        for x in range(cells):
            lanes[start + x] = emissions[outcome, uint64(contexts[source + x])]


@kernel
def forward_all(
    codes: Array,
    lengths: Array,
    rows: Array,
    shared: Array,
    slots: Array,
    backgrounds: Array,
    contexts: Array,
    starts: Array,
    columns: Array,
    entries: Array,
    emissions: Array,
    two: bool,
    beam: float,
    noise: Array,
    best: Array,
) -> None:
    """Score lost `rows` against every known word, one in each SIMD lane, and keep each lost entry's best.

    `shared` is each row's common prefix with the row before, which is not computed again. The known
    words come in blocks: block b has contexts[starts[b]:starts[b + 1]] as [position, lane], and its
    lanes' `columns` and `entries`. `emissions` is float32 [outcome, context]. A pair's
    priority is its odds times a draw from `noise`. Prefixes with odds under `beam` in a whole block
    are given up. best[slot, k, field] holds each lost entry's pairs, by falling priority.
    """
    signs = emissions.shape[0] // 3
    widest = 0
    for block in range(len(starts) - 1):
        widest = max(widest, (starts[block + 1] - starts[block]) // LANES)
    lanes = _aligned_zeros(emissions.shape[0] * widest * LANES)
    state = _aligned_zeros((codes.shape[1] + 1) * widest * LANES)
    worst = uint64(best.shape[1] - 1)
    ends = np.empty(LANES, np.float32)
    one_back, two_back = uint64(LANES), uint64(2 * LANES)
    floor, ceiling = float32(_FLOOR), float32(_CEILING)
    stride = uint64(widest * LANES)
    for block in range(len(starts) - 1):
        width = (starts[block + 1] - starts[block]) // LANES - 2
        cells = uint64(width * LANES)
        _spread_emissions(emissions, contexts[starts[block] :], width, two, lanes)
        drop = uint64(3 * signs) * cells
        for lane in range(LANES):
            state[2 * LANES + lane] = 1
            ends[lane] = emissions[3 * signs, contexts[starts[block + 1] - LANES + lane]]
        for x in range(one_back, cells):
            state[two_back + x] = state[one_back + x] * lanes[drop + x] + floor
        hopeless = codes.shape[1] + 1
        for r in range(len(rows)):
            if shared[r] >= hopeless:
                continue
            row, hopeless = rows[r], codes.shape[1] + 1
            for depth in range(shared[r], lengths[row]):
                old = uint64(depth) * stride
                new = old + stride
                single = uint64(codes[row, depth]) * cells
                double = single + uint64(signs) * cells
                insert = double + uint64(signs) * cells
                if two:
                    for x in range(cells):
                        total = state[old + x] * lanes[double + x] + floor
                        total += state[old + one_back + x] * lanes[single + x]
                        total += state[old + two_back + x] * lanes[insert + x]
                        total = total if total < ceiling else ceiling
                        state[new + two_back + x] = total + state[new + one_back + x] * lanes[drop + x]
                else:
                    for x in range(cells):
                        total = state[old + one_back + x] * lanes[single + x] + floor
                        total += state[old + two_back + x] * lanes[insert + x]
                        total = total if total < ceiling else ceiling
                        state[new + two_back + x] = total + state[new + one_back + x] * lanes[drop + x]
                if beam > 0 and depth < 6:
                    alive = float32(0)
                    for x in range(cells):
                        alive += state[new + two_back + x]
                    if alive < beam:
                        hopeless = depth + 1
                        break
            if hopeless <= lengths[row]:
                continue
            last = uint64(lengths[row]) * stride + one_back + cells
            draw = uint64((row * 7919 + block * LANES) & (len(noise) // 2 - 1))
            slot = uint64(slots[r])
            bar = float32(best[slot, worst, PRIORITY] * backgrounds[row])
            hits = uint64(0)
            for x in range(one_back):
                hit = state[last + x] * ends[x] * noise[draw + x] > bar
                hits = hits | uint64(hit) << x
            while hits:
                at = uint64(trailing_zeros(hits))
                hits = hits & hits - uint64(1)
                odds = state[last + at] * ends[at] / backgrounds[row]
                priority, spot = odds * noise[draw + at], uint64(block * LANES) + at
                # The pair displaces another variant of its known entry, or else the worst in the list.
                place = worst
                for other in range(worst):
                    place = other if best[slot, other, ENTRY] == entries[spot] else place
                if priority <= best[slot, place, PRIORITY]:
                    continue
                while place and best[slot, place - uint64(1), PRIORITY] < priority:
                    for field in range(FIELDS):
                        best[slot, place, field] = best[slot, place - uint64(1), field]
                    place -= uint64(1)
                best[slot, place, PRIORITY], best[slot, place, ODDS] = priority, odds
                best[slot, place, ROW], best[slot, place, COLUMN] = row, columns[spot]
                best[slot, place, ENTRY] = entries[spot]


@kernel
def forward_backward(
    codes: Array,
    lengths: Array,
    contexts: Array,
    known_lengths: Array,
    emissions: Array,
    fluency: Array,
    rows: Array,
    columns: Array,
    weights: Array,
    counts: Array,
) -> Array:
    """Each pair's exact odds. Adds its expected outcomes, times its weight, to counts[context, outcome].

    `fluency` [row, position] scales the insertion of a sign by how well it follows the signs before it.
    """
    signs = emissions.shape[1] // 3
    drop = 3 * signs
    odds = np.empty(len(rows))
    # Row i + 1 and column j + 2 stand for i signs and j letters, so that no step leaves the array.
    ahead = np.zeros((codes.shape[1] + 2, contexts.shape[1] + 3))
    behind = np.zeros((codes.shape[1] + 2, contexts.shape[1] + 3))
    for pair in range(len(rows)):
        row, column = rows[pair], columns[pair]
        n, m = lengths[row], known_lengths[column]
        for i in range(n + 1):
            s = uint64(codes[row, max(i - 1, 0)])
            gain = fluency[row, max(i - 1, 0)]
            arriving, skipping, dropping = 0.0 if i else 1.0, 0.0, 0.0
            for j in range(m + 1):
                c = uint64(contexts[column, j])
                before = ahead[i, j + 2]
                total = arriving + dropping + before * (gain * emissions[c, uint64(2 * signs) + s])
                ahead[i + 1, j + 2] = total
                arriving = skipping + before * emissions[c, s]
                skipping = before * emissions[c, uint64(signs) + s]
                dropping = total * emissions[c, drop]
        odds[pair] = dropping
        if weights[pair] <= 0 or odds[pair] <= 0:
            continue
        for i in range(n, -1, -1):
            s = uint64(codes[row, min(i, n - 1)])
            later = weights[pair] / odds[pair] if i == n else 0.0
            behind[i, m + 1] = behind[i, m + 2] = 0
            for j in range(m, -1, -1):
                c = uint64(contexts[column, j])
                here = ahead[i + 1, j + 2]
                later *= emissions[c, drop]
                counts[c, drop] += here * later
                if i < n:
                    single = emissions[c, s] * behind[i + 1, j + 1]
                    double = emissions[c, uint64(signs) + s] * behind[i + 1, j + 2]
                    insert = fluency[row, i] * emissions[c, uint64(2 * signs) + s] * behind[i + 1, j]
                    counts[c, s] += here * single
                    counts[c, uint64(signs) + s] += here * double
                    counts[c, uint64(2 * signs) + s] += here * insert
                    later += single + double + insert
                behind[i, j] = later
    return odds


@kernel
def held_out_odds(
    words: tuple[Array, Array, Array, Array],
    emissions: Array,
    fluency: Array,
    rows: Array,
    columns: Array,
    taught: tuple[Array, Array, Array],
    counts: Array,
    prior: Array,
) -> Array:
    """The odds of pairs [lost entry, k], under emissions that have forgotten what that entry taught.

    `taught` has the rows, columns and weights [lost entry, k] of its lessons. Each emission rests on its
    `counts` and its `prior` count, and only the former can be forgotten.
    """
    codes, lengths, contexts, known_lengths = words
    signs = emissions.shape[1] // 3
    odds, no_weights = np.empty(rows.shape), np.zeros(rows.shape[1])
    own, rest = np.zeros_like(emissions), emissions.copy()
    for entry in range(len(rows)):
        old_rows, old_columns, weights = taught[0][entry], taught[1][entry], taught[2][entry]
        forward_backward(*words, emissions, fluency, old_rows, old_columns, weights, own)
        # The first turn takes the entry's own counts out, and the second puts back the cells it touched.
        for forget in (True, False):
            for k in range(len(weights)):
                for c in contexts[old_columns[k], : known_lengths[old_columns[k]]]:
                    for sign in codes[old_rows[k], : lengths[old_rows[k]]]:
                        for o in range(sign, 2 * signs, signs):
                            own[c, o] *= forget
                            share = min(own[c, o], counts[c, o]) / (counts[c, o] + prior[c, o])
                            rest[c, o] = emissions[c, o] * (1 - share)
            if forget:
                pairs = rows[entry], columns[entry]
                odds[entry] = forward_backward(*words, rest, fluency, *pairs, no_weights, own)
    return odds


@kernel
def align(
    codes: Array,
    lengths: Array,
    contexts: Array,
    known_lengths: Array,
    emissions: Array,
    rows: Array,
    columns: Array,
    steps: Array,
) -> None:
    """Write each pair's likeliest alignment to steps[pair], which is uint8 and zeroed."""
    signs = emissions.shape[1] // 3
    best = np.zeros((codes.shape[1] + 2, contexts.shape[1] + 3))
    choice = np.zeros(best.shape, np.uint8)
    for pair in range(len(rows)):
        row, column = rows[pair], columns[pair]
        n, m = lengths[row], known_lengths[column]
        for i in range(n, -1, -1):
            s = codes[row, min(i, n - 1)]
            for j in range(m, -1, -1):
                c = contexts[column, j]
                top, step = 1.0 if i == n and j == m else -1.0, 0
                if i < n and j < m:
                    top, step = emissions[c, s] * best[i + 1, j + 1], ONE
                if i < n and j + 1 < m and emissions[c, signs + s] * best[i + 1, j + 2] > top:
                    top, step = emissions[c, signs + s] * best[i + 1, j + 2], TWO
                if i < n and emissions[c, 2 * signs + s] * best[i + 1, j] > top:
                    top, step = emissions[c, 2 * signs + s] * best[i + 1, j], INSERT
                if j < m and emissions[c, 3 * signs] * best[i, j + 1] > top:
                    top, step = emissions[c, 3 * signs] * best[i, j + 1], DROP
                best[i, j], choice[i, j] = top, step
        i = j = at = 0
        while choice[i, j]:
            steps[pair, at] = step = choice[i, j]
            i += step != DROP
            j += 2 if step == TWO else step != INSERT
            at += 1


@kernel
def rescale(
    counts: Array,
    possible: Array,
    rows: Array,
    means: Array,
    strengths: Array,
    frequencies: Array,
    sweeps: int,
    factors: Array,
) -> Array:
    """Fit `factors` to counts[context, outcome] by iterative scaling, and return the emissions.

    An outcome's probability is the normalised product, over tables t, of factors[rows[t, context]], and
    its emission is that over its entry in `frequencies`. possible[context] masks the outcomes. Each factor
    has a gamma prior of strengths[t], whose mean is means[r] in the first table and 1 in the others.
    """
    size, outcomes = counts.shape
    table = np.empty((size, outcomes), np.float32)
    totals = np.zeros(size, np.float32)
    observed = np.zeros(factors.shape, np.float32)
    expected = np.zeros(factors.shape, np.float32)
    seen = np.empty(outcomes, np.float32)
    for c in range(size):
        total = float32(0)
        for o in range(outcomes):
            table[c, o] = possible[c, o]
            seen[o] = max(counts[c, o], float32(0)) * possible[c, o]
            total += seen[o]
        totals[c] = total
        for t in range(len(rows)):
            r = rows[t, c]
            for o in range(outcomes):
                table[c, o] *= factors[r, o]
                observed[r, o] += seen[o]
    for turn in range(sweeps * len(rows)):
        t = turn % len(rows)
        first, last = len(factors), 0
        for c in range(size):
            r = rows[t, c]
            first, last = min(first, r), max(last, r)
            if totals[c] > 0:
                total = float32(0)
                for o in range(outcomes):
                    total += table[c, o]
                share = totals[c] / total
                for o in range(outcomes):
                    expected[r, o] += share * table[c, o]
        for r in range(first, last + 1):
            for o in range(outcomes):
                prior = strengths[t, o]
                mean = float32(1) if t else means[r, o]
                factor = (observed[r, o] + prior * mean) / (expected[r, o] / factors[r, o] + prior)
                expected[r, o] = factor / factors[r, o]
                factors[r, o] = factor
        for c in range(size):
            r = rows[t, c]
            for o in range(outcomes):
                table[c, o] *= expected[r, o]
        for r in range(first, last + 1):
            for o in range(outcomes):
                expected[r, o] = 0
    signs = outcomes // 3
    for c in range(size):
        # The last sign is the illegible one, which may be any of the others.
        single = double = insert = float32(0)
        for s in range(uint64(signs)):
            single += table[c, s]
            double += table[c, uint64(signs) + s]
            insert += table[c, uint64(2 * signs) + s]
        table[c, signs - 1], table[c, 2 * signs - 1], table[c, 3 * signs - 1] = single, double, insert
        total = single + double + insert + table[c, 3 * signs]
        for o in range(outcomes):
            table[c, o] /= total * frequencies[o]
    return table
