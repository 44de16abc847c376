import re

import pytest

from decipher_tui.demos import DEMOS
from decipher_tui.workbench import projects
from solver import Solution
from store import runs
from store.runs import State
from tests.projects import decisions, invoke, make_project, output, refusal, save_run


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "p.decipher", gold=[("abc", "xyz"), ("cab", "zxy")])


def test_projects_are_duplicated_renamed_and_deleted(project):
    copy, renamed = project.with_name("copy.decipher"), project.with_name("idea 2.1.decipher")
    output("duplicate", project, "copy")
    output("pin", copy, "a", "x")
    assert "already exists" in refusal("rename", copy, "p")
    assert "already exists" in refusal("duplicate", copy, "p")
    output("rename", copy, "idea 2.1")
    assert (decisions(project), decisions(renamed)) == ([], ["pin a x"])
    assert [listed.path for listed in projects.listing()] == [renamed, project]
    assert invoke("delete", renamed, typed="n\n").exit_code == 1
    assert renamed.exists()
    output("delete", renamed, "--yes")
    assert list(project.parent.iterdir()) == [project]
    assert re.search(r"p\.decipher +4 × 3 +not solved\n$", output("projects"))


def test_a_project_in_use_can_be_duplicated_but_not_moved(project):
    with projects.open_project(project) as bench:
        save_run(bench, Solution(1, [], []), state=State.RUNNING)
        assert "open elsewhere" in refusal("rename", project, "other")
        assert "open elsewhere" in refusal("delete", project, "--yes")
        with projects.open_project(projects.duplicate(project, "copy")) as copy:
            assert runs.latest(copy.file).state is State.INTERRUPTED


def test_a_spoilt_project_does_not_spoil_the_list(project, tmp_path):
    make_project(tmp_path / "gone").unlink()
    make_project(tmp_path / "spoilt").write_text("words")
    assert [(listed.path.name, bool(listed.error)) for listed in projects.listing()] == [
        ("spoilt", True),
        ("p.decipher", False),
    ]
    assert "There is no project" in refusal("open", tmp_path / "gone")


@pytest.mark.parametrize("name", DEMOS)
def test_a_demo_is_made_once_and_then_keeps_its_decisions(name, monkeypatch):
    launched = []
    monkeypatch.setattr(
        "decipher_tui.cli.projects.launch", lambda path, solve: launched.append((path, solve))
    )
    output("demo", name)
    [listed] = projects.listing()
    with projects.open_project(listed.path) as bench:
        output("confirm", listed.path, *(bench.lexicon(side).entries[0].text for side in ("lost", "known")))
    output("demo", name)
    assert launched == [(listed.path, name != "tablets")] * 2
    assert len(decisions(listed.path)) == 1
