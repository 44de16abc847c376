"""A run's solution, whole or in the parts that a screen needs."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from sqlite3 import Connection
from sys import intern
from typing import Any

from solver.evidence import uncombined
from solver.problem import Problem
from solver.progress import report
from solver.solution import (
    CANDIDATES,
    SHORTLISTS,
    Candidate,
    Context,
    Mapping,
    Parts,
    Solution,
    as_candidates,
    expected_wrong,
)
from store import archive, chance, runs
from store.archive import Archived
from store.projects.connection import ProjectFile
from store.runs import State

_CANDIDATE = "lost, known, rank, score, confidence, accepted, steps, lost_variant, known_variant"
_STEM = ("lost", *Parts._fields)
# Listing the ranks lets SQLite look each one up by the table's key.
_RANKS = ", ".join(str(rank + 1) for rank in range(CANDIDATES))
_ROWS_A_STATEMENT = 200
# Parts of a memory that are as large as the candidates, and that the archive does without.
_BULKY = uncombined.KEY, SHORTLISTS


def save(file: ProjectFile, run: int, solution: Solution, problem: Problem) -> None:
    """Replace the run's solution, and its verdict."""
    pairs = solution.pairs
    summary = {
        "objective": solution.objective,
        "script": solution.script,
        "pairs": len(pairs),
        "chance_pairs": expected_wrong(pairs) if solution.check else None,
    }
    with file.tables() as db:
        db.table("runs").update(run, summary)
        chance.save_check(file, run, solution.check)
        db.table("mappings").delete_where("run = ?", [run])
        db.table("mappings").insert_all({"run": run, **each._asdict()} for each in solution.mappings)
        _write(
            file,
            run,
            Archived(solution.candidates, solution.contexts, _stems(pairs, problem), solution.memory),
        )


def make_current(file: ProjectFile, run: int) -> None:
    """Its result goes into the plain tables. `pack` takes the others out of them."""
    with file.writing():
        if archived := archive.load(file, run):
            _write(file, run, archived)
        runs.make_current(file, run)


def pack(file: ProjectFile) -> None:
    """Move the results of the runs that have ended into the archive, but for the current one's.

    It only saves space, so it can wait. Each run is saved on its own, and a stop keeps those that are done.
    """
    while True:
        with file.writing():
            left = {run for (run,) in file.rows("select run from archive union select run from current_run")}
            ended = (
                run.id for run in runs.history(file) if run.has_result and run.state is not State.RUNNING
            )
            if not (due := set(ended) - left):
                return
            _archive(file, min(due))


def solution(file: ProjectFile, run: int, *, ranks: int = CANDIDATES) -> Solution:
    """The saved solution with each lost entry's best `ranks` candidates, but without its memory.

    Only the whole one has the contexts.
    """
    with file.reading():
        objective, script, state = file.rows(
            "select objective, script, state from runs where id = ?", (run,)
        )[0]
        mappings = file.rows(
            "select sign, value, support, confidence, chosen from mappings where run = ? order by rowid",
            (run,),
        )
        if ranks and (archived := archive.load(file, run, ranks)):
            found = archived.candidates
        else:
            found = _plain(file, run, ranks)
        used = contexts(file, run) if ranks == CANDIDATES else ()
        check = chance.check_of(file, run)
    offered = [Mapping._make((*row[:-1], bool(row[-1]))) for row in mappings]
    return Solution(objective, offered, found, script, state == State.FINISHED, contexts=used, check=check)


def candidates(file: ProjectFile, run: int, lost: str) -> list[Candidate]:
    """One lost entry's candidates in the current run, best first."""
    sql = f"""
        select {_CANDIDATE} from candidates where run = ? and rank in ({_RANKS}) and position = (
            select position from candidates indexed by first_candidates
            where run = ? and rank = 1 and lost = ?
        ) order by rank
    """
    return _candidates(file.rows(sql, (run, run, lost)))


def partners(file: ProjectFile, run: int) -> dict[str, str]:
    """The known entry of each lost entry that has a pair."""
    with file.reading():
        if archived := archive.load(file, run, ranks=1):
            return {each.lost: each.known for each in archived.candidates if each.accepted}
        sql = "select lost, known from candidates where run = ? and rank = 1 and accepted order by position"
        with file.streaming(sql, (run,), "loading the result", _size(file, run)) as rows:
            return dict(rows)


def contexts(file: ProjectFile, run: int) -> Sequence[Context]:
    if archived := archive.load(file, run, ranks=0):
        return archived.contexts
    sql = "select sign, value, before, after, support from contexts where run = ? order by rowid"
    return tuple(map(Context._make, file.rows(sql, (run,))))


def memory(file: ProjectFile, run: int) -> dict[str, Any] | None:
    if archived := archive.load(file, run, ranks=0):
        return archived.memory
    saved = file.value("select memory from runs where id = ?", (run,))
    return json.loads(saved) if saved else None


def _write(file: ProjectFile, run: int, result: Archived) -> None:
    """Into the plain tables, in place of what the run has there or in the archive."""
    with file.tables() as db:
        db.table("runs").update(run, {"memory": result.memory or None})
        for table in ("archive", "contexts", "candidates", "stems"):
            db.table(table).delete_where("run = ?", [run])
        _insert(db.conn, "contexts", run, Context._fields, [*chain.from_iterable(result.contexts)])
        _insert(db.conn, "stems", run, _STEM, [*chain.from_iterable(result.stems)])
        ranks = _by_rank(result.candidates)
        for done, cells in enumerate(ranks):
            report("saving the result", done / len(ranks))
            _insert(db.conn, "candidates", run, ("position", *_CANDIDATE.split(", ")), cells)


def _insert(db: Connection, table: str, run: int, columns: Sequence[str], cells: Sequence[object]) -> None:
    """`cells` has row after row. `insert_all` would take many times as long over millions of them."""
    head, marks = f"insert into {table} (run, {', '.join(columns)}) values ", ", ?" * len(columns)
    stride = _ROWS_A_STATEMENT * len(columns)
    for start in range(0, len(cells), stride):
        batch = cells[start : start + stride]
        db.execute(head + ", ".join([f"({run:d}{marks})"] * (len(batch) // len(columns))), batch)


def _archive(file: ProjectFile, run: int) -> None:
    ranks = min(max(1, archive.MOST_CANDIDATES // (_size(file, run) or 1)), CANDIDATES)
    stems = file.rows(f"select {', '.join(_STEM)} from stems where run = ?", (run,))
    kept = {name: part for name, part in (memory(file, run) or {}).items() if name not in _BULKY}
    result = Archived(_plain(file, run, ranks), contexts(file, run), stems, kept or None)
    with file.writing() as db:
        for rank in range(CANDIDATES):  # In parts, so that a stop is soon heard.
            report("packing the result", rank / CANDIDATES)
            db.execute("delete from candidates where run = ? and rank = ?", (run, rank + 1))
    _write(file, run, Archived((), (), (), None))
    archive.save(file, run, result)


def _plain(file: ProjectFile, run: int, ranks: int) -> Sequence[Candidate]:
    sql = f"select {_CANDIDATE} from candidates where run = ? and rank <= ? order by position, rank"
    with file.streaming(sql, (run, ranks), "loading the result", ranks * _size(file, run)) as rows:
        return _candidates(rows)


def _size(file: ProjectFile, run: int) -> int:
    """The number of lost entries that have candidates."""
    return file.value("select max(position) from candidates where run = ? and rank = 1", (run,)) or 0


def _stems(pairs: Iterable[Candidate], problem: Problem) -> list[list[str]]:
    """Only for the pairs that are more than their stems. The view `pairs` fills in the others."""
    lost, known = problem.lost.by_text, problem.known.by_text
    affixed = ((pair, lost[pair.lost], known[pair.known]) for pair in pairs if pair.has_affixes)
    return [[pair.lost, *pair.parts(*entries).written(*entries)] for pair, *entries in affixed]


def _by_rank(candidates: Iterable[Candidate]) -> list[list[object]]:
    """The cells of each rank's rows. `position` numbers the lost entries.

    That is the order of the table's key, in which SQLite only has to append.
    """
    cells: dict[int, list[object]] = defaultdict(list)
    position = 0
    for lost, known, rank, score, sureness, taken, steps, ours, theirs in candidates:
        position += rank == 1
        # sqlite3 binds an int several times faster than a bool.
        cells[rank] += position, lost, known, rank, score, sureness, 1 if taken else 0, steps, ours, theirs
    return list(cells.values())


def _candidates(rows: Iterable[Any]) -> list[Candidate]:
    """Each text stands in many rows. Interned, it takes memory once."""
    return as_candidates(
        (intern(lost), intern(known), rank, score, sureness, taken == 1, intern(steps), ours, theirs)
        for lost, known, rank, score, sureness, taken, steps, ours, theirs in rows
    )
