from decipher_tui.workbench import projects
from solver import Candidate, Mapping, Solution
from store.runs import State
from tests.projects import make_project, output, refusal, save_run


def test_next_lists_a_doubt_until_it_is_answered(tmp_path):
    project = make_project(tmp_path / "p.decipher")
    assert "no result yet" in refusal("next", project)
    rivals = [
        Candidate("abc", "xyz", 1, 0, 0.5, False, "111"),
        Candidate("abc", "zxy", 2, 0, 0.4, False, "111"),
    ]
    with projects.open_project(project) as bench:
        save_run(bench, Solution(0, [], rivals))

    assert output("next", project).startswith("confirm abc xyz?  abc may be xyz (50%) or zxy (40%).")
    output("confirm", project, "abc", "zxy")
    assert output("next", project) == "Nothing is left in doubt.\n"


def test_unrated_guesses_are_not_called_free_of_doubt(tmp_path):
    project = make_project(tmp_path / "p.decipher")
    guesses = Solution(0, [Mapping("a", "x", 1, 0, True)], [Candidate("abc", "xyz", 1, 0, 0, False, "111")])
    with projects.open_project(project) as bench:
        save_run(bench, guesses, state=State.STOPPED)
    assert "unrated" in output("next", project)
