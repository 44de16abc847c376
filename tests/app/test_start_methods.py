"""macOS, Windows and Python 3.14 do not fork, and there a helper process cannot start inside the app."""

import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

from tests.projects import make_cipher

SOLVE_IN_THE_APP = """
import asyncio, multiprocessing, pathlib, sys
from solver import jit
from tests.app.driving import using

async def main():
    async with using(pathlib.Path(sys.argv[2])) as user:
        await user.until(lambda: user.project)
        await user.run()
        return user.sees

multiprocessing.set_start_method(sys.argv[1])
jit.cores = lambda: 2
print(ascii(asyncio.run(main())))
"""


@pytest.mark.parametrize("method", sorted(set(multiprocessing.get_all_start_methods()) - {"fork"}))
def test_the_app_solves_without_fork(method, tmp_path):
    command = [sys.executable, "-c", SOLVE_IN_THE_APP, method, make_cipher(tmp_path / "cipher.decipher")]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300)
    assert "Run 1 finished" in done.stdout, done.stdout + done.stderr
