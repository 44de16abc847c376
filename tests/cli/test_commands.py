import json
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from decipher_tui.cli import cli
from decipher_tui.demos import DEMOS
from decipher_tui.workbench import projects
from solver import Candidate, Lexicon, Mapping, Settings, Solution
from store import runs, words
from store.runs import State
from tests.projects import invoke, make_project, output, refusal, save_run


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "p.decipher", gold=[("abc", "xyz"), ("cab", "zxy")])


def decisions(project):
    _, _, listed = output("status", project).partition("Decisions\n")
    return [" ".join(line.split()) for line in listed.splitlines()]


def add_run(project, value, known):
    solution = Solution(1, [Mapping("a", value, 1, 1, True)], [Candidate("abc", known, 1, 1, 1, True, "111")])
    with projects.open_project(project) as bench:
        save_run(bench, solution)


def test_every_command_and_option_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name in cli.commands if not re.search(rf"`decipher {name}\b", manual)] == []
    everything = "".join(
        page.read_text(encoding="utf-8") for page in Path(__file__).parents[2].glob("docs/*.md")
    )
    options = {
        re.sub("^--(lost|known)-", "--", max(option.opts, key=len))  # One side's form of an option for both.
        for command in cli.commands.values()
        for option in command.params
        if isinstance(option, click.Option)
    }
    everything = re.sub("--(lost|known)-", "--", everything)
    assert {option for option in options if not re.search(rf"{option}(?![\w-])", everything)} == set()


def test_quick_commands_load_nothing_heavy(project):
    script = """if True:
        import sys
        from decipher_tui.cli import cli
        for arguments in (["--help"], ["pin", sys.argv[1], "a", "x"], ["status", sys.argv[1]]):
            cli(arguments, standalone_mode=False)
        print({"numpy", "scipy", "textual", "pulp", "chardet", "clevercsv", "simplemma"} & set(sys.modules))
    """
    shown = subprocess.run(
        [sys.executable, "-c", script, project], capture_output=True, text=True, check=True
    )
    assert shown.stdout.endswith("pin a x\nset()\n")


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


def test_names_and_numbers_that_the_system_cannot_take_get_a_message(project):
    assert "too long" in refusal("add", project, "--lost", "x" * 300)
    assert "too long" in refusal("corpus", "x" * 300)
    assert "at most 1,024" in refusal("solve", project, "--threads", 10**6)


def test_a_result_is_measured_against_the_gold(project, tmp_path):
    assert "no result yet" in refusal("evaluate", project)
    assert "no gold" in refusal("evaluate", make_project(tmp_path / "plain"))
    add_run(project, "xy", "xyz")
    with projects.open_project(project) as bench:
        words.add_gold(bench.file, mappings=[("a", "x y"), ("b", "y"), ("c", "z"), ("d", "z")])
    measures = json.loads(output("evaluate", project, "--json"))
    expected = {"accuracy": 0.5, "precision": 1, "recall": 0.5, "alphabet_accuracy": 0.25, "stale": False}
    assert expected.items() <= measures.items()
    assert re.search(r"F1 +66\.7%", output("evaluate", project))


def test_projects_are_duplicated_renamed_and_deleted(project):
    copy, renamed = project.with_name("copy.decipher"), project.with_name("idea 2.1.decipher")
    output("duplicate", project, "copy")
    output("pin", copy, "a", "x")
    assert "already exists" in refusal("rename", copy, "p")
    assert "already exists" in refusal("duplicate", copy, "p")
    output("rename", copy, "idea 2.1")
    assert (decisions(project), decisions(renamed)) == ([], ["pin a x"])
    assert [listed.path for listed in projects.listing()] == [renamed, project]
    assert invoke("delete", renamed, typed="n\n").exit_code == 1
    assert renamed.exists()
    output("delete", renamed, "--yes")
    assert list(project.parent.iterdir()) == [project]
    assert re.search(r"p\.decipher +4 × 3 +not solved\n$", output("projects"))


def test_a_project_in_use_can_be_duplicated_but_not_moved(project):
    with projects.open_project(project) as bench:
        save_run(bench, Solution(1, [], []), state=State.RUNNING)
        assert "open elsewhere" in refusal("rename", project, "other")
        assert "open elsewhere" in refusal("delete", project, "--yes")
        with projects.open_project(projects.duplicate(project, "copy")) as copy:
            assert runs.latest(copy.file).state is State.INTERRUPTED


def test_a_spoilt_project_does_not_spoil_the_list(project, tmp_path):
    make_project(tmp_path / "gone").unlink()
    make_project(tmp_path / "spoilt").write_text("words")
    assert [(listed.path.name, bool(listed.error)) for listed in projects.listing()] == [
        ("spoilt", True),
        ("p.decipher", False),
    ]
    assert "There is no project" in refusal("open", tmp_path / "gone")


@pytest.mark.parametrize("name", DEMOS)
def test_a_demo_is_made_once_and_then_keeps_its_decisions(name, monkeypatch):
    launched = []
    monkeypatch.setattr(
        "decipher_tui.cli.projects.launch", lambda path, solve: launched.append((path, solve))
    )
    output("demo", name)
    [listed] = projects.listing()
    with projects.open_project(listed.path) as bench:
        output("confirm", listed.path, *words.gold_pairs(bench.file)[0])
    output("demo", name)
    assert launched == [(listed.path, True)] * 2
    assert len(decisions(listed.path)) == 1
