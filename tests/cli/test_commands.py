import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from decipher_tui.cli import cli
from tests.projects import make_project, refusal


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "p.decipher", gold=[("abc", "xyz"), ("cab", "zxy")])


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


def test_names_and_numbers_that_the_system_cannot_take_get_a_message(project):
    assert "too long" in refusal("add", project, "--lost", "x" * 300)
    assert "too long" in refusal("corpus", "x" * 300)
    assert "at most 1,024" in refusal("solve", project, "--threads", 10**6)
