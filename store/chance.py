"""Chance tests, the survey of candidates, and the survey that a project came from."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import NamedTuple

from solver.errors import DecipherError
from solver.lexicon import Lexicon
from solver.settings import Settings
from solver.verdict import Check, Finding
from store.projects.connection import ProjectFile
from store.runs import settings_from, settings_text
from store.words.saved import entries_from, entries_text

_NO_RESULT = "quick = null, thorough = null, error = ''"


class Terms(NamedTuple):
    """What a survey's results hold for. `basis` stands for the lost list and the decisions on it."""

    settings: Settings
    basis: str


class Origin(NamedTuple):
    """The size and the settings of the survey from which the known list was chosen."""

    tried: int = 1
    settings: Settings = Settings()


def save_check(file: ProjectFile, run: int, check: Check) -> None:
    with file.writing() as db:
        row = run, check.verdict.value, check.margin, _text(check)
        db.execute("insert or replace into checks values (?, ?, ?, ?)", row)


def check_of(file: ProjectFile, run: int) -> Check | None:
    with file.reading():
        return _check(file.value("select figures from checks where run = ?", (run,)), origin(file).tried)


def stamp(file: ProjectFile) -> tuple[object, ...]:
    """It changes with any run's check."""
    return tuple(file.rows("select run, margin from checks order by run"))


def terms(file: ProjectFile) -> Terms | None:
    rows = file.rows("select settings, basis from survey")
    return next((Terms(settings_from(settings), basis) for settings, basis in rows), None)


def begin_survey(file: ProjectFile, new: Terms, candidates: Iterable[Lexicon]) -> None:
    """Add candidates, or replace those of the same name. Results stay only where they still hold."""
    rows = [(each.name, len(each.entries), entries_text(each.entries)) for each in candidates]
    with file.writing() as db:
        if terms(file) != new:
            db.execute(f"update survey_candidates set {_NO_RESULT}")
        db.execute("insert or replace into survey values (1, ?, ?)", (settings_text(new.settings), new.basis))
        db.executemany(
            "insert into survey_candidates (name, size, entries) values (?, ?, ?) on conflict (name)"
            f" do update set size = excluded.size, entries = excluded.entries, {_NO_RESULT}"
            " where entries != excluded.entries",
            rows,
        )


def save_finding(file: ProjectFile, under: Terms, finding: Finding) -> None:
    with file.writing() as db:
        if terms(file) != under:
            raise DecipherError("Another survey of this project has taken the place of this one.")
        db.execute(
            "update survey_candidates set quick = ?, thorough = ?, error = ? where name = ?",
            (_text(finding.quick), _text(finding.thorough), finding.error, finding.name),
        )


def tried(file: ProjectFile) -> int:
    """The candidates of this project's survey, and of any that led to it."""
    with file.reading():
        return int(file.value("select count(*) from survey_candidates")) + origin(file).tried - 1


def findings(file: ProjectFile) -> list[Finding]:
    """Best first. Verdicts allow for all the candidates that there are by now."""
    with file.reading():
        count, rows = (
            tried(file),
            file.rows("select name, size, quick, thorough, error from survey_candidates"),
        )
    found = (
        Finding(name, size, _check(quick, count), _check(thorough, count), error)
        for name, size, quick, thorough, error in rows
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


def _text(check: Check | None) -> str | None:
    return json.dumps(asdict(check)) if check else None


def _check(text: str | None, count: int) -> Check | None:
    """`count` is the number of candidates tried by now, which may have grown since it was saved."""
    if text is None:
        return None
    fields = json.loads(text) | {"tried": count}
    return Check(**fields | {name: tuple(fields[name]) for name in ("real", "controls")})
