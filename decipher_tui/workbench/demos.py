"""Demo projects, which live in the user's own folder."""

from contextlib import suppress
from pathlib import Path

from decipher_tui.demos import Demo
from decipher_tui.workbench.words import importing
from store.formats.source import Source
from store.projects import files, recent


def demo_project(demo: Demo) -> Path:
    """Made the first time. After that it holds the user's decisions, and is never made anew."""
    path = recent.home() / f"{demo.name}{files.SUFFIX}"
    if not path.exists():
        with suppress(OSError):  # Making the project then fails, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
        sources = Source(demo.lost), Source(demo.known)
        importing.create(path, importing.Import(*sources, gold=demo.gold, gold_alphabet=demo.gold_alphabet))
    return path
