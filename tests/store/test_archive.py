"""Earlier runs are packed, and come back."""

import random
from dataclasses import replace

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.runs import history
from solver import Candidate, Mapping, Solution
from store import archive, results
from tests.projects import CONTEXTS, make_inflected, make_project, output, random_words, save_run

WORDS = random_words(500)


def result(seed):
    draw = random.Random(seed)
    candidates = [
        Candidate(
            lost, known, rank, round(draw.gauss(0, 9), 4), round(draw.random() ** 9, 4), rank == 1, "111"
        )
        for lost in WORDS
        for rank, known in enumerate(draw.sample(WORDS, 10), 1)
    ]
    return Solution(seed, [Mapping("a", "b", 2, 0.5, True)], candidates, memory={"seed": seed})


@pytest.fixture
def bench(tmp_path):
    with projects.open_project(make_project(tmp_path / "p.decipher", WORDS, WORDS)) as bench:
        yield bench


def test_earlier_runs_are_small_and_whole_and_deleting_them_gives_the_space_back(bench):
    def size():
        bench.file.checkpoint()
        return bench.path.stat().st_size

    empty = size()
    save_run(bench, result(1))
    one = size()
    for seed in range(2, 12):
        save_run(bench, result(seed))
    assert size() - one < 2 * (one - empty)
    for run in (1, 10):
        assert replace(bench.solution(run), memory=results.memory(bench.file, run)) == result(run)
    for run in range(1, 11):
        history.delete_run(bench, run)
    assert size() <= one * 1.05


def test_a_long_list_keeps_its_best_candidates_and_every_pair(bench, monkeypatch):
    monkeypatch.setattr(archive, "MOST_CANDIDATES", 1200)
    save_run(bench, result(1)), save_run(bench, result(2))
    assert bench.solution(1).candidates == [each for each in result(1).candidates if each.rank <= 2]


def test_going_back_restores_the_plain_tables(tmp_path):
    project = make_inflected(tmp_path / "p.decipher")
    exports = [output("export", project, kind) for kind in ("pairs", "candidates")]
    with projects.open_project(project) as bench:
        pairs = bench.file.rows("select * from pairs")
        save_run(bench, Solution(0, [], []))
        assert (bench.file.rows("select * from pairs"), bench.solution(1).contexts) == ([], CONTEXTS)
        history.go_back(bench, 1)
        assert (bench.file.rows("select * from pairs"), bench.solution(2).candidates) == (pairs, [])
    assert [output("export", project, kind) for kind in ("pairs", "candidates")] == exports
