"""What a tally says of the signs' values."""

from collections import defaultdict

from solver.coding import CodedMapping
from solver.settings import Script
from solver.soft import constants as const
from solver.soft.channel import ONE, TWO, UNWRITTEN, Tally
from solver.soft.task import Task


def script_of(tally: Tally) -> Script:
    """The kind that these values amount to."""
    written = [(len(value), count) for (sign, value), count in tally.items() if sign != UNWRITTEN]
    syllables = sum(count for length, count in written if length >= TWO)
    return (
        "syllabary" if syllables > const.LEAST_SYLLABLES * sum(count for _, count in written) else "alphabet"
    )


def by_sign(tally: Tally) -> dict[int, list[CodedMapping]]:
    """The best supported first."""
    values = defaultdict(list)
    for mapping in sorted(tally, key=lambda mapping: (-tally[mapping], mapping)):
        if mapping[0] != UNWRITTEN:
            values[mapping[0]].append(mapping)
    return values


def main_values(tally: Tally) -> list[CodedMapping]:
    """Each sign's best value, and the lesser ones that have enough support beside it."""
    return [
        mapping
        for best, *others in by_sign(tally).values()
        for mapping in (best, *others[: const.RUNNERS_UP - 1])
        if tally[mapping]
        >= (
            const.LEAST_MAIN if mapping == best else max(const.LEAST_SUPPORT, const.LEAST_SHARE * tally[best])
        )
    ]


def with_dead_vowels(task: Task, tally: Tally) -> Tally:
    """A syllabary writes a bare consonant with a syllable's sign, whose vowel is not spoken."""
    tally, classes, ruled = dict(tally), task.letters.sound_class, task.coded.constraints
    for values in by_sign(tally).values():
        syllables = [each for each in values if len(each[1]) == TWO and task.letters.vowel[each[1][1]]]
        for sign, bare in (each for each in values if len(each[1]) == ONE and each not in ruled.pins):
            alike = (each for each in syllables if classes[each[1][0]] == classes[bare[0]])
            best = next(alike, None)
            if (
                best
                and not task.letters.vowel[bare[0]]
                and tally[best] >= const.DEAD_VOWELS * tally[sign, bare]
            ):
                full = sign, (*bare, best[1][1])
                tally[full] = tally.get(full, 0) + tally.pop((sign, bare))
    return tally
