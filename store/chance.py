"""Chance tests, the survey of candidates, and the survey that a project came from."""

from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from solver.errors import DecipherError
from solver.lexicon import Lexicon
from solver.settings import Settings
from solver.verdict import Check, Finding
from store.projects.connection import ProjectFile
from store.runs import settings_from, settings_text
from store.words.saved import entries_from, entries_text

_FLAGS = "meanings", "both_ways", "quick"
_COLUMNS = (*_FLAGS, "planted", "planted_share", "tried", "left_out", "coverage")
_STAGES = "quick", "thorough"

_Owner = tuple[str | None, str | None]  # A survey's candidate and stage. A run's check has neither.


class Terms(NamedTuple):
    """What a survey's results hold for. `basis` stands for the lost list and the decisions on it."""

    settings: Settings
    basis: str


class Origin(NamedTuple):
    """The size and the settings of the survey from which the known list was chosen."""

    tried: int = 1
    settings: Settings = Settings()


def save_check(file: ProjectFile, run: int, check: Check | None) -> None:
    """In place of any that the run has."""
    with file.writing() as db:
        db.execute("delete from checks where run = ?", (run,))
        if check:
            put_check(db, check, run)


def put_check(
    db: Connection, check: Check, run: int | None, candidate: str | None = None, stage: str | None = None
) -> None:
    """Of a run, or else of one stage of a survey's candidate."""
    row = {"run": run, "candidate": candidate, "stage": stage, "verdict": check.verdict.value}
    row |= {name: getattr(check, name) for name in ("margin", "bar", *_COLUMNS)}
    sql = f"insert into checks ({', '.join(row)}) values ({', '.join('?' * len(row))})"
    number = db.execute(sql, [*row.values()]).lastrowid
    for decoy, figures in enumerate((check.real, check.controls)):
        db.executemany("insert into searches values (?, ?, ?)", ((number, decoy, each) for each in figures))


def check_of(file: ProjectFile, run: int) -> Check | None:
    with file.reading():
        return _checks(file, "run = ?", origin(file).tried, run).get((None, None))


def stamp(file: ProjectFile) -> tuple[object, ...]:
    """It changes with any run's check."""
    return tuple(file.rows("select run, margin, bar from checks where run not null order by run"))


def terms(file: ProjectFile) -> Terms | None:
    rows = file.rows("select settings, basis from survey")
    return next((Terms(settings_from(settings), basis) for settings, basis in rows), None)


def begin_survey(file: ProjectFile, new: Terms, candidates: Iterable[Lexicon]) -> None:
    """Add candidates, or replace those of the same name. Results stay only where they still hold."""
    rows = [(each.name, len(each.entries), entries_text(each.entries)) for each in candidates]
    with file.writing() as db:
        if terms(file) != new:
            db.execute("delete from checks where candidate not null")
            db.execute("update survey_candidates set error = ''")
        db.execute("insert or replace into survey values (1, ?, ?)", (settings_text(new.settings), new.basis))
        db.executemany("delete from survey_candidates where name = ? and (size != ? or entries != ?)", rows)
        db.executemany("insert or ignore into survey_candidates (name, size, entries) values (?, ?, ?)", rows)


def save_finding(file: ProjectFile, under: Terms, finding: Finding) -> None:
    with file.writing() as db:
        sql = "update survey_candidates set error = ? where name = ?"
        if terms(file) != under or not db.execute(sql, (finding.error, finding.name)).rowcount:
            raise DecipherError("Another survey of this project has taken the place of this one.")
        db.execute("delete from checks where candidate = ?", (finding.name,))
        for stage in _STAGES:
            if check := getattr(finding, stage):
                put_check(db, check, None, finding.name, stage)


def tried(file: ProjectFile) -> int:
    """The candidates of this project's survey, and of any that led to it."""
    with file.reading():
        return int(file.value("select count(*) from survey_candidates")) + origin(file).tried - 1


def findings(file: ProjectFile) -> list[Finding]:
    """Best first. Verdicts allow for all the candidates that there are by now."""
    with file.reading():
        checks = _checks(file, "candidate not null", tried(file))
        rows = file.rows("select name, size, error from survey_candidates")
    found = (
        Finding(name, size, checks.get((name, "quick")), checks.get((name, "thorough")), error)
        for name, size, error in rows
    )
    return sorted(found, key=lambda finding: finding.order)


def candidate(file: ProjectFile, name: str) -> Lexicon:
    entries = file.value("select entries from survey_candidates where name = ?", (name,))
    if entries is None:
        raise DecipherError(f"“{name}” is not a candidate in this project's survey.")
    return Lexicon(entries_from(entries), name)


def forget_survey(file: ProjectFile) -> None:
    with file.writing() as db:
        db.execute("delete from survey_candidates")
        db.execute("delete from survey")


def origin(file: ProjectFile) -> Origin:
    rows = file.rows("select tried, settings from origin")
    return next((Origin(count, settings_from(settings)) for count, settings in rows), Origin())


def save_origin(file: ProjectFile, source: Origin) -> None:
    with file.writing() as db:
        row = source.tried, settings_text(source.settings)
        db.execute("insert or replace into origin values (1, ?, ?)", row)


def _checks(file: ProjectFile, where: str, count: int, *parameters: object) -> dict[_Owner, Check]:
    """`count` is the number of candidates tried by now, which may have grown since they were saved."""
    figures: dict[tuple[int, int], list[float]] = defaultdict(list)
    searches = f"select id, decoy, figure from checks join searches on check_id = id where {where}"
    for number, decoy, figure in file.rows(f"{searches} order by searches.rowid", parameters):
        figures[number, decoy].append(figure)
    found = {}
    sql = f"select id, candidate, stage, {', '.join(_COLUMNS)} from checks where {where}"
    for number, candidate, stage, *values in file.rows(sql, parameters):
        saved = dict(zip(_COLUMNS, values, strict=True))
        saved |= {name: bool(saved[name]) for name in _FLAGS}
        searched = {"real": figures[number, False], "controls": figures[number, True]}
        found[candidate, stage] = Check.of(saved | searched | {"tried": count})
    return found
