"""The app: a thin front over the workbench."""

import gc
import sys
from pathlib import Path


def run(path: Path | None = None, *, solve: bool = False) -> None:
    """Open the list of projects, or one project. `solve` starts its first run, if it has had none."""
    from decipher_tui.app.app import DecipherApp

    share_the_interpreter()
    app = DecipherApp(path, solve=solve)
    app.run()
    if app.return_code:
        sys.exit(app.return_code)


def share_the_interpreter() -> None:
    """Keep keys quick while another thread compiles, or builds a result of a million objects."""
    sys.setswitchinterval(0.0005)
    # A full collection stops every thread for as long as it takes to visit all the words.
    gc.set_threshold(20_000, 20, 1_000)
