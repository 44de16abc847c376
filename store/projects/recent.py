"""The user's own folder, and the list of recent projects in it."""

import json
import os
from contextlib import suppress
from pathlib import Path

REMEMBERED = 50


def home() -> Path:
    if chosen := os.environ.get("DECIPHER_HOME"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("decipher", appauthor=False)


def paths() -> list[Path]:
    """The last used first."""
    try:
        return [Path(path) for path in json.loads((home() / "recent.json").read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def remember(path: Path) -> None:
    _save([path.resolve(), *paths()])


def forget(path: Path) -> None:
    _save([other for other in paths() if other != path.resolve()])


def _save(recent: list[Path]) -> None:
    recent = list(dict.fromkeys(recent))[:REMEMBERED]
    if recent == paths():
        return
    # The list is a convenience: no command fails for want of it.
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        draft = home() / f"recent.{os.getpid()}.json"
        draft.write_text(json.dumps([str(path) for path in recent]))
        draft.replace(home() / "recent.json")
