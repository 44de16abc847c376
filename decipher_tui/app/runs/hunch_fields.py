"""The fields that ask for hunches."""

from collections.abc import Callable

from decipher_tui.app.dialogs.fields import PathField, choice
from solver import DecipherError, Settings
from store.formats.mappings import read_mappings

Hunches = tuple[tuple[str, str], ...]


class HunchFields:
    def __init__(self, last: Settings, classes: str = "") -> None:
        self._last = last.hunches
        kinds = {
            "none": "none",
            "same": "both lists use one transcription",
            "file": "likely values in a file",
        }
        if last.hunches:
            kinds["last"] = f"the {len(last.hunches):,} used last"
        before = "last" if last.hunches else "same" if last.same_values else "none"
        self.kind = choice([(label, name) for name, label in kinds.items()], before)
        self.file = PathField("", "columns: sign, value", classes)

    def mappings(self, usable: Callable[[list[tuple[str, str]]], Hunches]) -> Hunches:
        """`usable` picks those of a file that apply."""
        if self.kind.value != "file":
            return self._last if self.kind.value == "last" else ()
        if self.file.path is None:
            raise DecipherError("Choose the file of likely values.")
        return usable(read_mappings(self.file.path))
