"""`check --values`: someone's table, tested as it stands."""

import json

import pytest

from tests.projects import GREEK, LATIN, invoke, make_cipher, output, refusal

TRUE = list(zip(GREEK, LATIN, strict=True))
SHIFTED = list(zip(GREEK, LATIN[1:] + LATIN[0], strict=True))


@pytest.fixture
def project(tmp_path):
    return make_cipher(tmp_path / "p.decipher")


def claiming(project, rows):
    table = project.with_name("claim.tsv")
    table.write_text("\n".join(map("\t".join, [("sign", "value"), *rows])), encoding="utf-8")
    return "check", project, "--values", table


def judged(project, rows):
    return json.loads(output(*claiming(project, rows), "--json"))


def test_true_values_pass_and_false_ones_fail_with_no_run_and_no_change(project):
    project.chmod(0o444)
    true = judged(project, TRUE)
    assert (true["verdict"], true["coverage"], true["run"]) == ("related", 1, None)
    assert judged(project, SHIFTED)["verdict"] == "chance"
    assert output(*claiming(project, TRUE)).startswith("The claim: related (margin")


def test_pins_do_not_change_the_test_of_a_claim(project):
    unaided = judged(project, TRUE)
    for mapping in SHIFTED[:5]:
        output("pin", project, *mapping)
    assert judged(project, TRUE) == unaided


def test_signs_go_by_name_and_values_by_sound_and_a_sign_may_have_many(project):
    spelt = judged(project, [*TRUE, ("α", "e"), ("α", "∅")])
    assert judged(project, [("alpha", "A|e|silent"), ("β", "б"), *TRUE[2:]]) == spelt


def test_a_table_for_under_half_of_the_text_is_undecided(project):
    shown = output(*claiming(project, TRUE[-5:]))
    assert shown.startswith("The claim: undecided (it covers") and "under half" in shown
    assert judged(project, TRUE[-5:])["verdict"] == "undecided"


def test_rows_that_cannot_be_used_are_named(project):
    output("ignore", project, "υ")
    bad = [("ж", "a"), ("α", "abde"), ("υ", "u")]
    result = invoke(*claiming(project, [TRUE[0], *bad]), "--json")
    assert [(row["sign"], row["value"]) for row in json.loads(result.stdout)["unusable"]] == bad
    for reason in ("ж → a: the lost list has no such sign", "abde: it cannot be spelt", "sign is ignored"):
        assert reason in result.stderr
    assert "No row of the claim can be used. ж → a" in refusal(*claiming(project, bad))
    assert invoke(*claiming(project, TRUE), "--run", 1).exit_code == 2
