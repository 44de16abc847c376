"""What a solution keeps for a rerun. It goes by names, so that it outlives changes to the lists."""

from dataclasses import dataclass
from typing import Any

from solver.coding import Coded
from solver.settings import Script
from solver.soft.channel import UNWRITTEN, Tally
from solver.soft.task import Task

# A control holds until this share of either list has come or gone.
_DRIFT = 0.05


@dataclass(frozen=True)
class Memory:
    script: Script
    tallies: list[Tally]  # Of the best starts.
    trust: float
    chance: float | None  # The fit that controls reached, if they were run.


def remember(task: Task, memory: Memory) -> dict[str, Any]:
    signs, letters = task.coded.lost.signs, task.coded.known.signs
    return {
        "script": memory.script,
        "tallies": [
            [
                [None if sign == UNWRITTEN else signs[sign], [letters[j] for j in value], round(count, 2)]
                for (sign, value), count in tally.items()
            ]
            for tally in memory.tallies
        ],
        "trust": memory.trust,
        "chance": memory.chance,
        "shape": _shape(task),
    }


def recall(task: Task, saved: dict[str, Any]) -> Memory | None:
    """None if the memory is of no use: the script is not among those to try, or the signs are other signs."""
    tallies = [_tally(task.coded, tally) for tally in saved["tallies"]]
    if saved["script"] not in task.channels or all(sign == UNWRITTEN for sign, _ in tallies[0]):
        return None
    alike = all(
        abs(now - then) <= _DRIFT * then for now, then in zip(_shape(task), saved["shape"], strict=True)
    )
    return Memory(saved["script"], tallies, saved["trust"], saved["chance"] if alike else None)


def _shape(task: Task) -> list[float]:
    """What the fit of a control depends on."""
    sides = task.coded.lost, task.coded.known
    sizes = task.lost_count, task.known_count, len(task.hunches), int(task.links.synonym_counts.sum())
    return [*sizes, *(int(side.lengths.sum()) for side in sides), task.settings.tau or 0]


def _tally(coded: Coded, saved: list[tuple[str | None, list[str], float]]) -> Tally:
    signs, letters = coded.lost.numbers, coded.known.numbers
    tally: Tally = {}
    for sign, value, count in saved:
        if (sign is None or sign in signs) and all(letter in letters for letter in value):
            mapping = UNWRITTEN if sign is None else signs[sign], tuple(letters[letter] for letter in value)
            tally[mapping] = tally.get(mapping, 0) + count
    return tally
