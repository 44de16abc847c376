"""The results of earlier runs, packed so that a project with hundreds of them can still be mailed."""

import json
import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from solver.errors import DecipherError
from solver.solution import CANDIDATES, Candidate, Context, as_candidates
from store.projects.connection import ProjectFile

# A longer list keeps fewer of each word's candidates, but always the first, and so every pair.
MOST_CANDIDATES = 30_000
DIGITS = 4  # As many as an export shows.
LEAST_SUPPORT = 0.5  # Of a context.


class Archived(NamedTuple):
    candidates: Sequence[Candidate]
    contexts: Sequence[Context]
    stems: Sequence[Sequence[str]]
    memory: dict[str, Any] | None


def save(file: ProjectFile, run: int, result: Archived) -> None:
    """In columns, and with words by number, since both compress far better than rows of text."""
    with file.writing() as db:
        numbers = dict(file.rows("select text, id from archived_words"))
        count = len(numbers)
        lost, known = (
            [numbers.setdefault(each[side], len(numbers)) for each in result.candidates] for side in (0, 1)
        )
        db.executemany("insert into archived_words (text, id) values (?, ?)", list(numbers.items())[count:])
        columns: list[Sequence[Any]] = [[b - a for a, b in pairwise([0, *lost])], known]
        for column in list(zip(*result.candidates, strict=True))[2:]:
            columns.append(_rounded(column) if isinstance(column[0], float) else column)
        contexts = [
            (*each[:-1], round(each.support, 2)) for each in result.contexts if each.support >= LEAST_SUPPORT
        ]
        text = json.dumps([columns, contexts, result.stems, result.memory], separators=(",", ":"))
        db.execute("insert into archive values (?, ?)", (run, zlib.compress(text.encode(), 4)))


def _rounded(numbers: Iterable[float]) -> list[float]:
    """Several times as fast as `round` with digits."""
    scale = 10**DIGITS
    return [(x * scale + 0.5) // 1 / scale if -scale < x < scale else round(x, DIGITS) for x in numbers]


def load(file: ProjectFile, run: int, ranks: int = CANDIDATES) -> Archived | None:
    """With each lost entry's best `ranks` candidates. None if the run's result is in the plain tables."""
    with file.reading():
        if (packed := file.value("select result from archive where run = ?", (run,))) is None:
            return None
        words = [text for (text,) in file.rows("select text from archived_words order by id")]
    try:
        (lost, known, *rest), contexts, stems, memory = json.loads(zlib.decompress(packed))
    except zlib.error as error:
        raise DecipherError(f"The result of run {run} is damaged. Delete that run.") from error
    texts = [words[number] for number in accumulate(lost)], [words[number] for number in known]
    candidates = as_candidates(row for row in zip(*texts, *rest, strict=True) if row[2] <= ranks)
    return Archived(candidates, tuple(map(Context._make, contexts)), stems, memory)
