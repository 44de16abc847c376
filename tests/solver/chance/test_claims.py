from solver import Claim, Verdict
from tests.solver.planted import plant


def test_the_library_tests_a_claim_and_more_candidates_raise_its_bar():
    made = plant(70, cognates=0.9)
    claim = Claim.of(made.problem, made.alphabet)
    alone, among = claim.check(), claim.check(tried=50)
    assert not claim.unusable and alone.verdict is Verdict.RELATED
    assert among.margin == alone.margin and among.bar > alone.bar
