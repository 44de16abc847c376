"""A run's own candidates. The combination leaves them in the memory, so that it can be taken back."""

from collections.abc import Sequence
from dataclasses import replace

from solver.solution import Candidate, Solution

KEY = "uncombined"


def replacing(own: Solution, candidates: Sequence[Candidate], places: Sequence[int]) -> Solution:
    """With other candidates, each of which has its place among the run's own, or -1."""
    kept = set(places)
    # Only what the new candidates do not tell, which is a fifth of the whole.
    record = {
        "places": places,
        "confidences": [one.confidence for one in own.candidates],
        "pairs": [place for place, one in enumerate(own.candidates) if one.accepted],
        "dropped": [(place, one) for place, one in enumerate(own.candidates) if place not in kept],
    }
    return replace(own, candidates=candidates, memory=own.memory | {KEY: record})


def uncombined(solution: Solution) -> Solution:
    """As its method left it, whether or not it has been combined since."""
    memory = dict(solution.memory)
    if not (record := memory.pop(KEY, None)):
        return solution
    found = dict(zip(record["places"], solution.candidates, strict=True)) | dict(record["dropped"])
    pairs, own = set(record["pairs"]), list[Candidate]()
    for place, confidence in enumerate(record["confidences"]):
        lost, known, _, score, _, _, *alignment = found[place]
        rank = own[-1].rank + 1 if own and own[-1].lost == lost else 1
        own.append(Candidate(lost, known, rank, score, confidence, place in pairs, *alignment))
    return replace(solution, candidates=own, memory=memory)
