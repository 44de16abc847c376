import pytest

from decipher_tui.workbench import projects
from tests.projects import decisions, make_project, output, refusal


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "p.decipher", known=["ηβά$", "aη"])


def listed(project):
    return {line.split()[0]: line.split()[1] for line in output("sounds", project).splitlines()[1:]}


def test_a_sound_is_corrected_replaced_undone_and_cleared(project):
    proposed = {"η": "e", "β": "b", "ά": "a", "a": "a", "$": "?"}
    assert listed(project) == proposed
    for letter, sound in (("$", "s"), ("$", "ʃ"), ("η", "?")):
        output("sound", project, letter, sound)
    assert decisions(project) == ["sound $ sh", "sound η"]
    with projects.open_project(project) as bench:
        assert bench.problem().sounds == proposed | {"$": "sh", "η": ""}
    output("clear", project, "η")
    assert listed(project) == proposed | {"$": "sh"}
    output("undo", project), output("undo", project), output("undo", project)
    assert listed(project) == proposed | {"$": "s"}


def test_what_is_no_letter_or_no_sound_is_refused(project):
    assert "not a letter of the known list" in refusal("sound", project, "b", "b")
    assert "not a sound" in refusal("sound", project, "η", "e3")


def test_clearing_a_sign_leaves_the_sound_of_a_letter_that_looks_like_it(project):
    output("sound", project, "a", "o")
    output("pin", project, "a", "silent")
    assert decisions(project) == ["sound a o", "pin a ∅"]
    output("clear", project, "a")
    assert decisions(project) == ["sound a o"]


def test_the_project_keeps_its_proposals_and_new_letters_get_theirs(project, tmp_path):
    with projects.open_project(project) as bench, bench.file.writing() as db:
        db.execute("update sounds set sound = 'v' where letter = 'β'")
    (tmp_path / "more.tsv").write_text("word\tcount\nжβ\t7\n", "utf-8")
    output("add", project, "--known", tmp_path / "more.tsv")
    with projects.open_project(project) as bench:
        problem = bench.problem()
    assert (problem.sounds["β"], problem.sounds["ж"]) == ("v", "zh")
    assert problem.known.by_text["жβ"].frequency == 7
