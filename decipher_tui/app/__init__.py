"""The app: a thin front over the workbench."""

import gc
import os
import sys
from pathlib import Path


def run(path: Path | None = None, *, solve: bool = False) -> None:
    """Open the list of projects, or one project. `solve` starts its first run, if it has had none."""
    # A key that comes just after a progress bar was painted waits for the next frame. Read at import.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from decipher_tui.app.app import DecipherApp

    sys.setswitchinterval(0.0005)  # Keeps keys quick while another thread compiles or builds a result.
    gc.set_threshold(2_000, 3, 2_000)  # Many short collections, since a key has to wait for each.
    app = DecipherApp(path, solve=solve)
    app.run()
    if app.return_code:
        sys.exit(app.return_code)
