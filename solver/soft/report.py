"""From a fitted model to what the person sees: the alphabet, the candidates and the values' contexts."""

from functools import cache

import numpy as np

from solver import decoding
from solver.alphabet import choose_alphabet
from solver.coding import Array
from solver.lexicon import spell
from solver.settings import Script
from solver.soft import constants as const
from solver.soft.channel import Tally
from solver.soft.matching import Matching
from solver.soft.model import Model
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.soft.uses import find_uses, summed
from solver.soft.values import by_sign, main_values, script_of, with_dead_vowels
from solver.solution import EDGE, Candidate, Context, Mapping

_ALIGNMENTS_A_CALL = 5_000


def _tally(task: Task, model: Model, matching: Matching, weights: Array) -> Tally:
    chosen, ruled = weights > const.LEAST_LESSON, task.coded.constraints
    counts = model.counts(matching.found.rows[chosen], matching.found.columns[chosen], weights[chosen])
    tally = model.channel.as_tally(counts.emissions)
    if model.channel.script == "syllabary":
        tally = with_dead_vowels(task, tally)
    return {
        m: count
        for m, count in tally.items()
        if m in ruled.pins or not (m in ruled.bans or m[0] in ruled.locks)
    }


def mappings(
    task: Task, model: Model, matching: Matching, confidence: Array, belief: float
) -> tuple[list[Mapping], Script]:
    """A value's confidence comes from the pairs that use it, each as far as it can be believed."""
    sure, constraints = _tally(task, model, matching, confidence), task.coded.constraints
    # Where few pairs are sure, a person still wants a guess to correct.
    tally = _tally(
        task, model, matching, confidence + const.GUESSES * (matching.posterior - confidence).clip(0)
    )
    confidences, groups = {}, task.groups(model.channel.script).tolist()
    doubt = float(1 - np.sum(confidence**2) / max(confidence.sum(), 1e-9))
    for values in by_sign(tally).values():
        sounds = [[groups[letter] for letter in value] for _, value in values]
        for each, sound in zip(values[: const.RUNNERS_UP], sounds, strict=False):
            count = sure.get(each, 0)
            rivals = sum(
                sure.get(other, 0) for other, its in zip(values, sounds, strict=True) if its != sound
            )
            confidences[each] = belief * count / (count + 1 + max(const.STRAYS, doubt) * rivals)
    confidences |= dict.fromkeys(constraints.pins, 1.0)
    weights = {each: tally[each] / (tally[each] + 1) for each in main_values(tally)}
    alphabet = choose_alphabet(
        weights, constraints, per_sign=const.VALUES_A_SIGN, per_value=const.SIGNS_A_VALUE
    )
    found = [
        (each, tally.get(each, 0.0), sureness, each in alphabet) for each, sureness in confidences.items()
    ]
    return decoding.mappings(task.coded, found), script_of(tally)


def candidates(
    task: Task, model: Model, matching: Matching, confidence: Array, likely: Array, most: int, effort: Effort
) -> list[Candidate]:
    """First candidates are accepted where they are `likely` or confirmed."""
    found, confirms = matching.found, task.links.confirms(matching.found)
    order = np.lexsort((-matching.odds, -matching.posterior, -confidence), axis=1)[:, :most]
    lost, place = np.nonzero(np.take_along_axis(found.odds, order, axis=1) > 0)
    cells = lost, order[lost, place]
    rows, columns, confidence = found.rows[cells], found.columns[cells], confidence[cells]

    def align(start: int) -> Array:
        part = slice(start, start + _ALIGNMENTS_A_CALL)
        return model.alignments(rows[part], columns[part])

    steps = np.concatenate(effort.spread(align, range(0, len(rows) + 1, _ALIGNMENTS_A_CALL)))
    score, accepted = (
        np.log(np.maximum(matching.odds[cells], 1e-300)),
        confirms[cells] | likely[cells] & (place == 0),
    )
    return decoding.candidates(
        task.coded, rows, columns, score, np.maximum(confidence, confirms[cells]), accepted, steps
    )


def contexts(task: Task, model: Model, matching: Matching, confidence: Array) -> list[Context]:
    chosen, coded = confidence > const.LEAST_LESSON, task.coded
    uses = find_uses(model, matching.found.rows[chosen], matching.found.columns[chosen], confidence[chosen])
    heeded = np.where(np.arange(uses.letters.shape[1]) <= uses.widths[:, None] + 1, uses.letters, -1)
    signs, letters = [*coded.lost.signs, None, ""], [*coded.known.signs, EDGE]
    keys = np.column_stack([uses.signs, uses.widths, heeded])

    @cache
    def value(*codes: int) -> str:
        return spell(tuple(letters[j] for j in codes), coded.known.numbers)

    return [
        Context(name, value(*rest[:width]), letters[before], letters[rest[width]], round(support, 2))
        for (sign, width, before, *rest), support in summed(keys, uses.weights, const.LEAST_CONTEXT)
        if (name := signs[sign]) is not None
    ]
