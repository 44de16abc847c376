"""How many pairs are chance, and exports within a stricter or looser share."""

import pytest

from decipher_tui.workbench import projects
from solver import Solution
from tests.projects import CHANCE, invoke, make_rated, output, refusal, save_run


def paired(project, *options):
    return "".join(line[0] for line in output("export", project, "pairs", *options).splitlines()[1:])


@pytest.mark.parametrize(
    ("share", "by_soft", "by_matcher"),
    [("0", "", ""), ("5%", "AB", "AB"), ("0.3", "ABCDE", "ABCDE"), ("1", "ABCDEFG", "ABCDEF")],
)
def test_a_share_gives_the_most_pairs_within_it(tmp_path, share, by_soft, by_matcher):
    soft, matcher = (make_rated(tmp_path / method, method) for method in ("soft", "matcher"))
    assert (paired(soft), paired(matcher)) == ("ABCD", "ABCDEF")
    assert (paired(soft, "--share", share), paired(matcher, "--share", share)) == (by_soft, by_matcher)


def test_no_share_buys_pairs_from_a_soft_run_that_did_not_beat_chance(tmp_path):
    project = make_rated(tmp_path / "p.decipher", check=CHANCE)
    assert paired(project, "--share", 1) == ""
    output("confirm", project, "H", "h")
    assert paired(project, "--share", 1) == "H"
    assert "cognates for 20% of the stems would have been found" in output("status", project)


def test_the_verdict_and_the_number_by_chance_go_with_the_pairs(tmp_path):
    project = make_rated(tmp_path / "p.decipher", "matcher", CHANCE)
    assert "about 2 of these 6 pairs are chance" in output("status", project)
    result = invoke("export", project, "pairs")
    assert "no better than chance" in result.stderr and "about 2 of these 6 pairs" in result.stderr
    for kind in ("pairs", "candidates"):
        header, *rows = (line.split("\t") for line in output("export", project, kind).splitlines())
        assert {row[header.index("verdict")] for row in rows} == {"chance"}
    output("reject", project, "F", "f")
    assert "about 1 of these 5 pairs is chance" in output("export", project, "lingpy")
    output("export", project, "report", "--share", "5%", "-o", tmp_path / "report.html")
    assert "About 0 of these 2 pairs are chance" in (tmp_path / "report.html").read_text("utf-8")


def test_a_share_that_cannot_be_had_is_refused(tmp_path):
    project = make_rated(tmp_path / "p.decipher")
    for share in ("5", "-1%", "nan", "", "half"):
        assert "is no share" in refusal("export", project, "pairs", "--share", share)
    assert "Only these have pairs" in refusal("export", project, "signs", "--share", "5%")
    with projects.open_project(project) as bench:
        save_run(bench, Solution(1, [], bench.solution().candidates))
    assert "not been rated" in refusal("export", project, "pairs", "--share", "5%")
    assert "is chance" not in output("status", project)
