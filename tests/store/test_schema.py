import shutil

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.runs import history
from store import runs, texts
from store.gold import gold_mappings, gold_pairs
from store.projects.connection import ProjectFile
from store.schema import SCHEMA_VERSION
from tests.projects import make_project
from tests.store import make_fixture as saved


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION + 1))
def test_a_project_of_each_version_opens_whole(version, tmp_path):
    path = tmp_path / "old.decipher"
    shutil.copyfile(saved.FOLDER / f"schema-{version}.decipher", path)
    with projects.open_project(path) as bench, ProjectFile(make_project(tmp_path / "new")) as new:
        file, run = bench.file, bench.current_run()
        schema = "select name, sql from sqlite_master order by name"
        assert file.rows(schema) == new.rows(schema), "The schema has changed without a migration."
        assert (bench.lexicon("lost"), bench.lexicon("known")) == (saved.LOST, saved.KNOWN)
        assert texts.lines(file) == saved.LINES
        assert (gold_pairs(file), gold_mappings(file)) == (saved.GOLD_PAIRS, saved.GOLD_MAPPINGS)
        assert (run.settings, runs.trace(file, run.id)) == (saved.SETTINGS, saved.TRACE)
        assert (bench.solution(), history.staleness(bench)) == (saved.SOLUTION, None)
        deciding.redo(bench)
        assert [(decision, decision.note, decision.after_run) for decision in bench.decisions().active] == [
            (saved.PIN, saved.PIN.note, False),
            (saved.NAME, "", True),
            (saved.UNDONE, "", True),
        ]
