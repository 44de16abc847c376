import csv
import shutil
from pathlib import Path

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.runs.history import staleness
from decipher_tui.workbench.texts import cutting
from tests.projects import decisions, output, refusal
from tests.undivided import KNOWN, boundaries, f1, make_undivided, sentences, write


@pytest.fixture(scope="module")
def solved_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undivided")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECIPHER_HOME", str(folder))
        output("solve", path := make_undivided(folder), "--threads", 1)
    return path


@pytest.fixture
def solved(solved_once, tmp_path):
    return Path(shutil.copy(solved_once, tmp_path))


@pytest.fixture
def unread(tmp_path):
    return make_undivided(tmp_path, known=())


def table(*arguments):
    return list(csv.DictReader(output(*arguments).splitlines(), delimiter="\t"))


def tokens(project):
    return table("export", project, "tokens")


def cut(project):
    return {(int(row["line"]) - 1, int(row["start"])) for row in tokens(project) if row["start"] != "0"}


def state(project):
    with projects.open_project(project) as bench:
        return staleness(bench), bench.lexicon("lost").by_text, bench.decisions()


def test_with_no_known_language_boundaries_are_proposed_with_their_confidence(unread):
    assert f1(cut(unread), boundaries(sentences())) > 0.85
    rows = tokens(unread)
    assert all((row["boundary"] == "") == (row["start"] == "0") for row in rows)
    assert all(0.5 <= float(row["boundary"]) < 1 for row in rows if row["boundary"])
    assert len(table("find", unread, rows[0]["lost"])) == sum(row["lost"] == rows[0]["lost"] for row in rows)


def test_a_cut_or_a_join_changes_the_words_at_once_and_can_be_undone(unread):
    before, first = tokens(unread), min(cut(unread))
    output("join", unread, "L1", first[1])
    joined = before[0]["lost"] + before[1]["lost"]
    assert tokens(unread)[0]["lost"] == joined and state(unread)[1][joined].sources == ("L1",)
    output("cut", unread, "L1", first[1])
    assert [each.split()[:3] for each in decisions(unread)] == [["cut", "L1", str(first[1])]]
    assert float(tokens(unread)[1]["boundary"]) == 1
    output("undo", unread), output("undo", unread)
    assert tokens(unread) == before and joined not in state(unread)[1]


@pytest.mark.parametrize("place", [("L1", "0"), ("L1", "999"), ("L1", "x"), ("L1", "²"), ("nowhere", "1")])
def test_a_place_that_is_no_gap_is_refused(unread, place):
    assert "two undivided signs" in refusal("cut", unread, *place)


def test_a_divided_text_and_a_known_list_cannot_be_cut(alone, tmp_path):
    assert "two undivided signs" in refusal("cut", alone, "KN 1", 1)
    text = write(tmp_path / "known.tsv", sentences(5))
    assert "Only the lost" in refusal("add", alone, "--known", text, "--known-undivided")


def test_a_runs_words_are_entries_like_any_other(solved):
    stale, entries, _ = state(solved)
    assert stale is None and f1(cut(solved), boundaries(sentences())) > 0.95
    assert {row["lost"] for row in tokens(solved)} == entries.keys()
    pairs = table("export", solved, "pairs")
    assert len(pairs) > 150 and {row["lost"] for row in pairs} <= entries.keys()
    output("export", solved, "report", "-o", report := solved.with_suffix(".html"))
    assert pairs[0]["lost"] in report.read_text("utf-8")


def test_the_next_run_obeys_a_cut_and_keeps_a_confirmed_word_and_each_run_has_its_cut(solved):
    before, rows = cut(solved), tokens(solved)
    output("join", solved, "L1", rows[1]["start"])
    output("confirm", solved, rows[0]["lost"] + rows[1]["lost"], KNOWN[7])
    output("clear", solved, "L1")
    assert state(solved)[2].dormant
    output("undo", solved)
    output("cut", solved, "L2", 1)
    output("solve", solved, "--resume", "--threads", 1)
    stale, _, decided = state(solved)
    assert (stale, decided.dormant) == (None, {})
    assert (1, 1) in cut(solved) and (0, int(rows[1]["start"])) not in cut(solved)
    assert (rows[0]["lost"] + rows[1]["lost"], KNOWN[7]) in [
        (row["lost"], row["known"]) for row in table("export", solved, "pairs")
    ]
    output("clear", solved, "--all")
    assert (1, 1) not in cut(solved)
    output("runs", solved, "--back", 1)
    assert cut(solved) == before


def test_added_lines_leave_the_runs_cut_of_the_others(solved, tmp_path):
    before = cut(solved)
    output("add", solved, "--lost", write(tmp_path / "more.tsv", sentences(20, seed=1), 501))
    assert {place for place in cut(solved) if place[0] < 500} == before < cut(solved)


def test_a_new_splitting_leaves_a_cut_dormant_and_can_take_the_text_as_divided(unread):
    output("cut", unread, "L1", 3)
    output("split", unread, "--lost-digraphs", "".join(sentences()[0])[:2])
    assert len(state(unread)[2].dormant) == 1
    output("split", unread, "--no-undivided")
    assert cut(unread) == set()


def test_a_survey_has_the_words_that_no_known_list_has_shaped(solved, tmp_path):
    (tmp_path / "fresh").mkdir()
    first = state(make_undivided(tmp_path / "fresh", known=()))[1]
    with projects.open_project(solved) as bench:
        assert cutting.unbiased(bench)[0].by_text == first != bench.lexicon("lost").by_text


def test_another_file_is_cut_when_it_is_read(solved, tmp_path):
    line = sentences()[3]
    shown = output("read", solved, write(tmp_path / "other.tsv", [line], 900))
    assert line[0] in shown.split()
