"""The app: a thin front over the workbench."""

import sys
from pathlib import Path


def run(path: Path | None = None, *, solve: bool = False) -> None:
    """Open the list of projects, or one project. `solve` starts its first run, if it has had none."""
    from decipher_tui.app.app import DecipherApp

    sys.setswitchinterval(0.0005)  # Keeps keys quick while another thread compiles or builds a result.
    app = DecipherApp(path, solve=solve)
    app.run()
    if app.return_code:
        sys.exit(app.return_code)
