import pytest

from solver import Candidate, DecipherError, Mapping, Solution
from solver.measures import Gold, Measures, alphabet_accuracy, measure


def candidate(lost, known, rank=1, accepted=True):
    return Candidate(lost, known, rank, 0.0, 0.0, accepted, "")


def test_accuracy_counts_first_candidates_and_the_rest_count_pairs():
    found = [
        candidate("a", "A"),
        candidate("b", "B", accepted=False),
        candidate("c", "A"),
        candidate("c", "C", rank=2, accepted=False),
        candidate("no cognate", "D"),
    ]
    gold = [("a", "A"), ("a", "other A"), ("b", "B"), ("c", "C"), ("d", "D")]

    assert measure(Solution(0, [], found), gold) == Measures(
        accuracy=2 / 4, precision=1 / 3, recall=1 / 4, f1=2 / 7, gold=4, pairs=3, right=1
    )


def test_no_pairs_score_zero():
    assert measure(Solution(0, [], []), [("a", "A")]) == Measures(0, 0, 0, 0, gold=1, pairs=0, right=0)


def test_one_shared_variant_makes_an_answer_right():
    gold = Gold([("a", "x|y")])
    assert gold.right("a", "y|z")
    assert not gold.right("a", "xy")


def test_runners_up_are_not_in_the_alphabet():
    solution = Solution(0, [Mapping("a", "x", 3, 1, True), Mapping("a", "y", 1, 0, False)], [])
    assert alphabet_accuracy(solution, [("a", "x"), ("a", "y")]) == 0.5


@pytest.mark.parametrize("function", [measure, alphabet_accuracy])
def test_measuring_needs_gold(function):
    with pytest.raises(DecipherError, match="no gold"):
        function(Solution(0, [], []), [])
