"""Bytes into lines of text."""

import io
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from solver.errors import DecipherError
from solver.progress import stoppable, tracked
from store.schema import is_project

MAX_MEGABYTES = 100

# By a part of the MIME type.
_KINDS = {
    "sqlite": "a database",
    "pdf": "a PDF",
    "image": "a picture",
    "document": "an office document",
    "zip": "an archive",
}
LINE_BREAKS = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]+")


def tidy(cell: str) -> str:
    """The text in NFC, on one line and without tabs, so that it fits a cell of any export."""
    if not (cell := cell.strip()).isprintable():
        # A byte-order mark is left inside a file when two files are joined.
        cell = LINE_BREAKS.sub(" ", cell).lstrip("\ufeff").strip()
    return unicodedata.normalize("NFC", cell)


def some(items: Sequence[str], most: int = 3) -> str:
    """The first few items, for a message."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def stem(path: Path) -> str:
    """A name that the system could not decode holds surrogates, which cannot be saved."""
    return os.fsencode(path.stem).decode(errors="replace")


def unreadable(path: Path, error: OSError) -> DecipherError:
    return DecipherError(f"Cannot read {path}: {(error.strerror or 'it failed').lower()}.")


def encoding_of(path: Path, data: bytes) -> str:
    import chardet

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data))
    if (mime := found["mime_type"] or "") not in ("text/plain", "application/octet-stream"):
        raise DecipherError(f"{path} is {_instead_of_text(mime, data)}.")
    # Where nothing fits, decoding fails and names the line.
    return found["encoding"] or "utf-8"


def _instead_of_text(mime: str, data: bytes) -> str:
    if is_project(data):
        return "a project, not a list. `decipher export` saves its words, pairs or decisions as one"
    kind = next((kind for part, kind in _KINDS.items() if part in mime), f"a file of type {mime}")
    return f"{kind}, not plain text. Save its words as text or CSV"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > MAX_MEGABYTES * 2**20:
        raise DecipherError(f"{path} is past the limit of {MAX_MEGABYTES} MB a file.")
    if not data:
        raise DecipherError(f"{path} is empty.")
    return data


@dataclass(frozen=True)
class TextFile:
    """Its lines are decoded as they are used, so that a list past the limits is refused early."""

    path: Path
    data: bytes
    encoding: str

    @classmethod
    def read(cls, path: Path, encoding: str = "") -> "TextFile":
        data = read_bytes(path)
        return cls(path, data, encoding or stoppable(f"opening {path.name}", lambda: encoding_of(path, data)))

    @cached_property
    def _lines(self) -> int:
        return self.data.count(b"\n")

    def __iter__(self) -> Iterator[str]:
        try:
            lines = io.TextIOWrapper(io.BytesIO(self.data), self.encoding)
            for number, line in enumerate(tracked(lines, f"reading {self.path.name}", self._lines), 1):
                if "\0" in line:
                    raise DecipherError(f"{self.path}, line {number}: a NUL byte, which no text holds.")
                # A table copied from a README or a chat keeps its code fence.
                yield "\n" if line.startswith("```") else line
        except LookupError as error:
            raise DecipherError(f"“{self.encoding}” is not an encoding.") from error
        except ValueError as error:
            raise DecipherError(
                f"{self.path} is not {self.encoding} text. Save it as UTF-8, or for a list give --encoding."
            ) from error
