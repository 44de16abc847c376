"""Where a list or a text is."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Source:
    """What is left as None is seen from the file."""

    path: Path
    column: str = ""  # A language, a column's name, or a column's number.
    sheet: str = ""
    encoding: str = ""
    where: tuple[tuple[str, str], ...] = ()  # (column, value). Values of one column are alternatives.
    running_text: bool | None = None
    header: bool | None = None
    gloss: str = ""  # The column of meanings, if it has no usual name.
    # Sources that share this open each file once, until it changes.
    opened: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
