import json
import re

import pytest

from decipher_tui.workbench import projects
from solver import Candidate, Mapping, Settings, Solution
from store.gold import add_gold
from store.runs import State
from tests.projects import invoke, make_project, output, refusal, save_run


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


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "p.decipher", gold=[("abc", "xyz"), ("cab", "zxy")])


def add_run(project, value, known):
    solution = Solution(1, [Mapping("a", value, 1, 1, True)], [Candidate("abc", known, 1, 1, 1, True, "111")])
    with projects.open_project(project) as bench:
        save_run(bench, solution)


def test_runs_are_listed_compared_and_returned_to(project):
    add_run(project, "x", "xyz")
    output("ban", project, "a", "x")
    add_run(project, "y", "yx")
    assert ["current" in line for line in output("runs", project).splitlines()] == [False, False, True]
    compared = " ".join(output("runs", project, "--compare", 1, 2).split())
    assert compared.endswith("Decisions + ban a x Signs a x → y Pairs abc xyz → yx")
    assert "stale: 1 decision since run 1" in invoke("runs", project, "--back", 1).stderr
    assert "clear ban a x" in output("runs", project, "--back", 1, "--with-decisions")
    output("runs", project, "--delete", 2)
    assert "There is no run 2" in refusal("runs", project, "--back", 2)


def test_an_unfinished_or_stale_result_says_how_to_go_on_with_its_own_model(project):
    with projects.open_project(project) as bench:
        save_run(bench, Solution(1, [], []), Settings("matcher", tau=0.5), State.STOPPED)
    command = "`decipher solve --resume --method matcher --tau 0.5`"
    assert f"unfinished (stopped). {command}" in invoke("export", project, "pairs").stderr
    output("pin", project, "a", "x")
    assert f"since run 1. Run {command}" in invoke("export", project, "pairs").stderr
    assert command in output("status", project)


def test_a_result_is_measured_against_the_gold(project, tmp_path):
    assert "no result yet" in refusal("evaluate", project)
    assert "no gold" in refusal("evaluate", make_project(tmp_path / "plain"))
    add_run(project, "xy", "xyz")
    with projects.open_project(project) as bench:
        add_gold(bench.file, mappings=[("a", "x y"), ("b", "y"), ("c", "z"), ("d", "z")])
    measures = json.loads(output("evaluate", project, "--json"))
    expected = {"accuracy": 0.5, "precision": 1, "recall": 0.5, "alphabet_accuracy": 0.25, "stale": False}
    assert expected.items() <= measures.items()
    assert re.search(r"F1 +66\.7%", output("evaluate", project))
