"""From a fitted model to what the user sees: the alphabet, the candidates and their confidences."""

from collections import defaultdict

import numpy as np

from solver import decoding
from solver.alphabet import choose_alphabet
from solver.coding import Array, Coded, CodedMapping
from solver.settings import Script
from solver.soft.channel import UNWRITTEN, Channel, Tally
from solver.soft.matching import Matching
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.solution import Candidate, Mapping

# Real scripts have several signs for one sound, and one sign for several syllables.
_VALUES_A_SIGN, _SIGNS_A_VALUE = 4, 6

# A sign's lesser values join the alphabet only with this much support, and this share of its main value's.
_LEAST_SUPPORT, _LEAST_SHARE = 1.5, 0.1
_RUNNERS_UP = 8

_ALIGNMENTS_A_CALL = 20_000


def script_of(tally: Tally) -> Script:
    written = [(len(value), count) for (sign, value), count in tally.items() if sign != UNWRITTEN]
    doubles = sum(count for length, count in written if length == 2)
    return "syllabary" if doubles > 0.3 * sum(count for _, count in written) else "alphabet"


def mappings(coded: Coded, tally: Tally, trust: float, agreement: dict[int, float]) -> list[Mapping]:
    """`trust` is that the fit is better than chance, and `agreement` that of the good starts on each sign."""
    constraints = coded.constraints
    values: dict[int, list[tuple[float, CodedMapping]]] = defaultdict(list)
    for mapping, count in tally.items():
        sign = mapping[0]
        if sign != UNWRITTEN and sign not in constraints.locks and mapping not in constraints.bans:
            values[sign].append((count, mapping))
    weights, confidences = {}, {}
    for sign, counts in values.items():
        counts.sort(reverse=True)
        most, total = counts[0][0], sum(count for count, _ in counts)
        for count, mapping in counts[:_RUNNERS_UP]:
            rival = total - count
            # One or two words prove little, and the commoner a sign, the more strays it collects.
            strength = count / (count + 1 + 0.1 * rival)
            confidences[mapping] = strength * trust * agreement.get(sign, 1)
            if count >= (0.3 if count == most else max(_LEAST_SUPPORT, _LEAST_SHARE * most)):
                weights[mapping] = strength
    confidences |= dict.fromkeys(constraints.pins, 1.0)
    alphabet = choose_alphabet(weights, constraints, per_sign=_VALUES_A_SIGN, per_value=_SIGNS_A_VALUE)
    found = [
        (each, tally.get(each, 0.0), sureness, each in alphabet) for each, sureness in confidences.items()
    ]
    return decoding.mappings(coded, found)


def candidates(
    task: Task,
    channel: Channel,
    emissions: Array,
    matching: Matching,
    trust: float,
    most: int,
    effort: Effort,
) -> list[Candidate]:
    found, confirms = matching.found, task.links.confirms(matching.found)
    order = np.lexsort((-matching.odds, -matching.confidence), axis=1)[:, :most]
    lost, place = np.nonzero(np.take_along_axis(found.odds, order, axis=1) > 0)
    cells = lost, order[lost, place]
    rows, columns = found.rows[cells], found.columns[cells]
    confidence = matching.confidence[cells] * trust
    confidence[confirms[cells]] = 1

    def align(start: int) -> Array:
        part = slice(start, start + _ALIGNMENTS_A_CALL)
        return channel.alignments(emissions, rows[part], columns[part])

    steps = np.concatenate(effort.spread(align, range(0, len(rows) + 1, _ALIGNMENTS_A_CALL)))
    score = np.log(np.maximum(matching.odds[cells], 1e-300))
    return decoding.candidates(task.coded, rows, columns, score, confidence, confidence > 0.5, steps)
