import pytest

from decipher_tui.app.words import import_screen
from decipher_tui.workbench import projects
from decipher_tui.workbench.runs import solving
from tests.projects import QUICK, make_cipher


@pytest.fixture(autouse=True)
def quiet_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A warm-up would still be compiling when the next test begins.
    monkeypatch.setattr(solving, "warm_up", lambda *_: None)
    monkeypatch.setattr(import_screen, "_TYPING_PAUSE", 0.05)


@pytest.fixture
def cipher(tmp_path):
    """A project that has been solved once."""
    path = make_cipher(tmp_path / "cipher.decipher")
    with projects.open_project(path) as bench:
        solving.solve(bench, QUICK)
    return path
