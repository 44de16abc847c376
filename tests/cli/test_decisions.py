import pytest

from decipher_tui.workbench import projects
from solver import Lexicon
from store import words
from tests.projects import decisions, invoke, make_project, output, refusal


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "p.decipher", gold=[("abc", "xyz"), ("cab", "zxy")])


def test_each_kind_of_decision_is_saved(project):
    for command, *rest in (
        ["pin", "a", "x", "--note", "as in the names"],
        ["ban", "a", "y"],
        ["lock", "b", "y", "zx"],
        ["confirm", "bb", "yx"],
        ["reject", "abc", "zxy"],
        ["ignore", "d", "--as", "lost"],
        ["merge", "c", "d"],
        ["name", "a", "star"],
        ["note", "star", "only at the start"],
    ):
        output(command, project, *rest)
    assert decisions(project) == [
        "pin a x as in the names",
        "ban a y",
        "pin b y",
        "pin b zx",
        "lock b",
        "confirm ba|bb yx",
        "reject abc zxy",
        "ignore d (lost)",
        "merge c d",
        "name a star",
        "note a (sign) only at the start",
    ]


def test_clearing_takes_only_what_was_named(project):
    output("lock", project, "a", "x", "y")
    output("note", project, "a", "keep me")
    output("ban", project, "b", "x")
    assert output("clear", project, "a", "y") == "Saved: clear pin a y\n"
    assert output("clear", project, "a") == "Saved: clear pin a x, clear lock a\n"
    assert "no such decision" in refusal("clear", project, "a")
    assert invoke("clear", project).exit_code == 2
    assert output("clear", project, "--all") == "Saved: clear ban b x\n"
    assert output("clear", project, "a", "--kind", "note") == "Saved: clear note a\n"


def test_a_contradiction_is_refused_unless_it_replaces(project):
    output("ban", project, "a", "x")
    assert "“pin a x” and “ban a x”" in refusal("pin", project, "a", "x")
    assert output("pin", project, "a", "x", "--replace") == "Saved: clear ban a x, pin a x\n"
    output("undo", project)
    assert decisions(project) == ["ban a x"]
    output("redo", project)
    assert decisions(project) == ["pin a x"]
    assert "nothing to redo" in refusal("redo", project)


def test_dormant_decisions_are_listed_and_can_be_cleared(project):
    output("pin", project, "a", "x")
    output("pin", project, "d", "y")
    with projects.open_project(project) as bench:
        words.save_lexicon(bench.file, "lost", Lexicon.of(["abc"]))
    assert decisions(project)[-1] == "pin d y “d” is not a sign of the lost list."
    assert output("clear", project, "--dormant") == "Saved: clear pin d y\n"


def test_words_are_never_markup_options_or_terminal_commands(tmp_path):
    project = make_project(tmp_path / "p", lost=["[/]x", "-ha"], known=["\x1b[2J", ":smile:"])
    assert output("confirm", project, "[/]x", "\x1b[2J") == "Saved: confirm [/]x ␛[2J\n"
    output("confirm", project, "--note", "two\nlines\x9b", "--", "-ha", ":smile:")
    assert decisions(project) == ["confirm [/]x ␛[2J", "confirm -ha :smile: two␊lines\ufffd"]
    assert "“␛]0;” is not a sign" in refusal("pin", project, "\x1b]0;", "m")
