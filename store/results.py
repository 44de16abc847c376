"""A run's solution, whole or in the parts that a screen needs."""

import json
from collections.abc import Iterable, Iterator
from sys import intern
from typing import Any

from solver.problem import Problem
from solver.progress import tracked
from solver.solution import CANDIDATES, Candidate, Context, Mapping, Parts, Solution
from store.projects.connection import ProjectFile
from store.runs import State

_CANDIDATE = "lost, known, rank, score, confidence, accepted, steps, lost_variant, known_variant"
# Listing the ranks lets SQLite look each one up by the table's key.
_RANKS = ", ".join(str(rank + 1) for rank in range(CANDIDATES))


def save(file: ProjectFile, run: int, solution: Solution, problem: Problem) -> None:
    """Replace the run's solution."""
    memory = json.dumps(solution.memory, ensure_ascii=False) if solution.memory else None
    summary = {"objective": solution.objective, "script": solution.script, "pairs": len(solution.pairs)}
    with file.tables() as db:
        db.table("runs").update(run, summary | {"memory": memory})
        for table in ("mappings", "contexts", "candidates", "stems"):
            db.table(table).delete_where("run = ?", [run])
        db.table("mappings").insert_all({"run": run, **each._asdict()} for each in solution.mappings)
        db.table("contexts").insert_all({"run": run, **each._asdict()} for each in solution.contexts)
        db.table("stems").insert_all(_stems(run, solution, problem))
        # There may be millions, which `insert_all` would take four times as long to write.
        db.conn.executemany(
            f"insert into candidates (run, position, {_CANDIDATE}) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            _rows(run, tracked(solution.candidates, "saving the result")),
        )


def solution(file: ProjectFile, run: int, *, ranks: int = CANDIDATES) -> Solution:
    """The saved solution with each lost entry's best `ranks` candidates, but without its memory.

    Only the whole one has the contexts.
    """
    with file.reading() as db:
        objective, script, state = db.execute(
            "select objective, script, state from runs where id = ?", (run,)
        ).fetchone()
        mappings = file.rows(
            "select sign, value, support, confidence, chosen from mappings where run = ? order by rowid",
            (run,),
        )
        sql = f"select {_CANDIDATE} from candidates where run = ? and rank <= ? order by position, rank"
        with file.streaming(sql, (run, ranks), "loading the result", ranks * _size(file, run)) as rows:
            found = _candidates(rows)
        used = contexts(file, run) if ranks == CANDIDATES else ()
    offered = [Mapping._make((*row[:-1], bool(row[-1]))) for row in mappings]
    return Solution(objective, offered, found, script, finished=state == State.FINISHED, contexts=used)


def candidates(file: ProjectFile, run: int, lost: str) -> list[Candidate]:
    """One lost entry's candidates, best first."""
    sql = f"""
        select {_CANDIDATE} from candidates where run = ? and rank in ({_RANKS}) and position = (
            select position from candidates indexed by first_candidates
            where run = ? and rank = 1 and lost = ?
        ) order by rank
    """
    return _candidates(file.rows(sql, (run, run, lost)))


def contexts(file: ProjectFile, run: int) -> tuple[Context, ...]:
    sql = "select sign, value, before, after, support from contexts where run = ? order by rowid"
    return tuple(map(Context._make, file.rows(sql, (run,))))


def memory(file: ProjectFile, run: int) -> dict[str, Any] | None:
    saved = file.value("select memory from runs where id = ?", (run,))
    return json.loads(saved) if saved else None


def _size(file: ProjectFile, run: int) -> int:
    """The number of lost entries that have candidates."""
    return file.value("select max(position) from candidates where run = ? and rank = 1", (run,)) or 0


def _stems(run: int, solution: Solution, problem: Problem) -> Iterator[dict[str, object]]:
    """Only for the pairs that are more than their stems. The view `pairs` fills in the others."""
    for pair in solution.pairs:
        if pair.has_affixes:
            lost, known = problem.lost.by_text[pair.lost], problem.known.by_text[pair.known]
            parts = zip(Parts._fields, pair.parts(lost, known).written(lost, known), strict=True)
            yield {"run": run, "lost": pair.lost, **dict(parts)}


def _rows(run: int, candidates: Iterable[Candidate]) -> Iterator[tuple[object, ...]]:
    """`position` numbers the lost entries, so that each rank's rows go into the table in order."""
    position = 0
    for candidate in candidates:
        position += candidate.rank == 1
        # sqlite3 binds an int several times faster than a bool.
        yield run, position, *candidate[:5], int(candidate.accepted), *candidate[6:]


def _candidates(rows: Iterable[Any]) -> list[Candidate]:
    """Each text stands in many rows. Interned, it takes memory once."""
    return [
        Candidate(intern(lost), intern(known), rank, score, sureness, taken == 1, intern(steps), ours, theirs)
        for lost, known, rank, score, sureness, taken, steps, ours, theirs in rows
    ]
