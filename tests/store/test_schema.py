import gzip
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.runs import history
from solver.verdict import Check, Finding
from store import chance, runs, texts
from store.gold import gold_mappings, gold_pairs
from store.projects import recent
from store.projects.connection import ProjectFile
from tests.projects import decisions, make_project, output, refusal
from tests.store import make_fixture as saved


@pytest.mark.parametrize("fixture", sorted(saved.FOLDER.glob("schema-*")), ids=lambda path: path.stem)
def test_a_project_of_each_version_opens_whole(fixture, tmp_path):
    path = tmp_path / "old.decipher"
    shutil.copyfile(fixture, path)
    with projects.open_project(path) as bench, ProjectFile(make_project(tmp_path / "new")) as new:
        file, run = bench.file, bench.current_run()
        schema = "select name, sql from sqlite_master order by name"
        assert file.rows(schema) == new.rows(schema), "The schema has changed without a migration."
        assert (bench.lexicon("lost"), bench.lexicon("known")) == (saved.LOST, saved.KNOWN)
        assert [line[:2] for line in texts.lines(file)] == saved.LINES
        assert (gold_pairs(file), gold_mappings(file)) == (saved.GOLD_PAIRS, saved.GOLD_MAPPINGS)
        assert (run.settings, runs.trace(file, run.id)) == (saved.SETTINGS, saved.TRACE)
        assert (bench.solution(), history.staleness(bench)) == (saved.SOLUTION, None)
        deciding.redo(bench)
        assert [(decision, decision.note, decision.after_run) for decision in bench.decisions().active] == [
            (saved.PIN, saved.PIN.note, False),
            (saved.NAME, "", True),
            (saved.UNDONE, "", True),
        ]


@pytest.fixture
def released(tmp_path):
    """Made by the commands of 0.1.0: a text, gold, three runs by both methods, decisions and a check."""
    path = tmp_path / "released.decipher"
    path.write_bytes(gzip.decompress((saved.FOLDER / "solved-by-0.1.0.decipher.gz").read_bytes()))
    return path


def test_a_solved_project_of_format_1_keeps_every_row_and_goes_on(released):
    with closing(sqlite3.connect(released)) as db:
        assert db.execute("pragma user_version").fetchone() == (1,)
        tables = db.execute(
            "select name from sqlite_master where type = 'table' and name not like '%sqlite%'"
        )
        columns = {name: [c[1] for c in db.execute(f"pragma table_info({name})")] for (name,) in list(tables)}
        columns["checks"].remove("figures")
        columns["survey_candidates"] = ["name", "size", "entries", "error"]
        figures = dict(db.execute("select run, figures from checks"))
        queries = [f"select {', '.join(names)} from {table}" for table, names in columns.items()]
        before = {sql: db.execute(sql).fetchall() for sql in queries}
    with ProjectFile(released) as file:
        assert {sql: file.rows(sql) for sql in queries} == before
        assert {run: chance.check_of(file, run) for run in figures} == {
            run: Check.of(json.loads(text)) for run, text in figures.items()
        }
        assert file.value("select sound from sounds where letter = 'β'") == "b"
        assert file.value("select count(*) from pairs where run = 3 and stem = lost") == 70
    status = output("status", released)
    assert "Verdict  related" in status and "Stale" not in status
    assert output("redo", released) == "Redone: ignore U\n"
    output("undo", released)
    for method in ("matcher", "soft"):
        output("solve", released, "--resume", "--method", method, "--threads", 1)
        assert "accuracy   100.0%" in output("evaluate", released)


def test_a_survey_of_format_1_keeps_its_results(released):
    quick = {"real": [0.5, 1], "controls": [-1, 1], "meanings": True, "both_ways": False, "planted": None}
    quick |= {"tried": 3, "left_out": 0, "quick": True}
    thorough = quick | {"real": [0.1, 0.3], "both_ways": True, "planted": 7.5, "quick": False}
    rows = [
        ("leader", 9, "[]", json.dumps(quick), json.dumps(thorough), ""),
        ("other", 8, "[]", json.dumps(quick), None, ""),
        ("failed", 7, "[]", None, None, "No words."),
    ]
    with closing(sqlite3.connect(released)) as db, db:
        db.executemany("insert into survey_candidates values (?, ?, ?, ?, ?, ?)", rows)
    with ProjectFile(released) as file:
        assert chance.findings(file) == [
            Finding("other", 8, Check.of(quick)),
            Finding("leader", 9, Check.of(quick), Check.of(thorough)),
            Finding("failed", 7, error="No words."),
        ]
        chance.forget_survey(file)
        assert file.rows("select distinct check_id from searches") == file.rows("select id from checks")


def test_the_text_of_a_format_1_project_gains_tokens_and_is_not_counted_twice(released):
    before = output("export", released, "words")
    with projects.open_project(released) as bench:
        counts = Counter(token.entry for line in texts.lines(bench.file) for token in line.tokens)
        assert counts == {entry.text: entry.frequency for entry in bench.lexicon("lost").entries}
    output("split", released, "--illegible", "?")
    assert output("export", released, "words") == before


def test_a_read_only_project_of_format_1_is_read_and_left_as_it_is(released):
    before = released.read_bytes()
    released.chmod(0o444)
    assert decisions(released) == ["pin A α in every name", "ban B δ", "name K hook"]
    assert output("export", released, "pairs").count("\n") == 71
    assert "read-only" in refusal("pin", released, "B", "β")
    output("duplicate", released, "copy")
    output("pin", released.with_name("copy.decipher"), "B", "β")
    assert released.read_bytes() == before and not list(released.parent.glob("*-wal"))


def test_listing_or_duplicating_a_project_of_format_1_leaves_it_for_the_old_program(released):
    before = released.read_bytes()
    recent.remember(released)
    (listed,) = projects.listing()
    assert (listed.status.current.pairs, listed.error) == (70, "")
    output("duplicate", released, "copy")
    output("pin", released.with_name("copy.decipher"), "B", "β")
    assert released.read_bytes() == before


def test_a_format_1_text_keeps_its_words_until_it_is_split_anew_and_then_leaves_none_behind(tmp_path):
    """0.1.0 made it with `--illegible •`, which did not stop `•` from dividing, and knew no runic divider."""
    path = tmp_path / "text.decipher"
    path.write_bytes(gzip.decompress((saved.FOLDER / "text-by-0.1.0.decipher.gz").read_bytes()))

    def counts():
        with projects.open_project(path) as bench:
            entries = {entry.text: entry.frequency for entry in bench.lexicon("lost").entries}
            assert entries == Counter(one.entry for line in texts.lines(bench.file) for one in line.tokens)
        return entries

    assert counts() == {"ᚦᚢᚱ᛬ᚢᛁᚴᛁ": 1, "ᚦᚢᚱ": 1, "ᚱᚢ": 1, "ᛅᛦ": 1}
    output("split", path, "--editor-marks")
    assert counts() == {"ᚦᚢᚱ": 2, "ᚢᛁᚴᛁ": 1, "ᚱᚢ•ᛅᛦ": 1}
