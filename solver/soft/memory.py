"""What a solution keeps for a rerun. It goes by names, so that it outlives changes to the lists."""

from collections.abc import Sequence
from typing import Any

from solver.coding import Coded
from solver.soft.channel import UNWRITTEN, Tally
from solver.soft.search import Recipe
from solver.soft.task import Task


def remember(coded: Coded, recipe: Recipe, tallies: Sequence[Tally]) -> dict[str, Any]:
    signs, letters = coded.lost.signs, coded.known.signs
    return {
        "script": recipe.script,
        "whole": recipe.whole,
        "tallies": [
            [
                [None if sign == UNWRITTEN else signs[sign], [letters[j] for j in value], round(count, 2)]
                for (sign, value), count in tally.items()
            ]
            for tally in tallies
        ],
    }


def recall(task: Task, saved: dict[str, Any]) -> tuple[Recipe, list[Tally]] | None:
    """None if the memory is of no use: the person has named another script, or the signs are other signs."""
    tallies = [_tally(task.coded, tally) for tally in saved.get("tallies", ())]
    if not tallies or all(sign == UNWRITTEN for sign, _ in tallies[0]):
        return None
    recipe = Recipe(saved["script"], resumed=True, whole=saved.get("whole", True))
    return (recipe, tallies) if task.settings.script in (None, saved["script"]) else None


def _tally(coded: Coded, saved: list[tuple[str | None, list[str], float]]) -> Tally:
    signs, letters = coded.lost.numbers, coded.known.numbers
    tally: Tally = {}
    for sign, value, count in saved:
        if (sign is None or sign in signs) and all(letter in letters for letter in value):
            mapping = UNWRITTEN if sign is None else signs[sign], tuple(letters[letter] for letter in value)
            tally[mapping] = tally.get(mapping, 0) + count
    return tally
