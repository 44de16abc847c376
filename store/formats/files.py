"""Bytes into lines of text."""

import glob
import io
import os
import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from solver.errors import DecipherError
from solver.progress import stoppable, tracked
from store.options import option
from store.schema import is_project

MAX_MEGABYTES = 100

# UTF-8 in another script than Latin, with one bad byte, fits no code page even this well.
_LEAST_CONFIDENCE = 0.005
# A first line that names an encoding is also the mark of a Python program.
_TEXT = ("text/plain", "text/x-python", "application/octet-stream")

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
    if (mime := found["mime_type"] or "") not in _TEXT:
        raise DecipherError(f"{path} is {_instead_of_text(mime, data)}.")
    # Where nothing fits, decoding fails and names the line.
    return (found["confidence"] >= _LEAST_CONFIDENCE and found["encoding"]) or "utf-8"


def is_guess(encoding: str) -> bool:
    """Whether a detected encoding may be wrong. Any bytes are text in some code page."""
    return not encoding.lower().startswith(("ascii", "utf"))


def stamp(path: Path) -> Hashable:
    """It changes when the file does, or a file in the folder."""
    try:
        files = [*path.glob("*"), *path.glob("cldf/*")] if path.is_dir() else [path]
        return tuple((about.st_mtime_ns, about.st_size) for about in map(Path.stat, files))
    except OSError as error:
        raise unreadable(path, error) from error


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
    guessed: bool

    @classmethod
    def read(cls, path: Path, encoding: str = "") -> "TextFile":
        data = read_bytes(path)
        found = encoding or stoppable(f"opening {path.name}", lambda: encoding_of(path, data))
        return cls(path, data, found, not encoding and is_guess(found))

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
                f"{self.path}{self._bad_line()}: not {self.encoding} text. Mend it or save it as UTF-8, "
                f"or for a list give {option('encoding')}."
            ) from error

    def _bad_line(self) -> str:
        try:
            self.data.decode(self.encoding)
        except ValueError as error:
            return f", line {len((self.data[: getattr(error, 'start', 0)] + b'.').splitlines())}"
        return ""


def matching(path: Path) -> list[Path]:
    """A name is a pattern only if no file has it, since a name may hold brackets."""
    found = glob.glob(glob.escape(str(path))) or glob.glob(str(path), recursive=True)  # noqa: PTH207
    return [Path(name) for name in sorted(found)]
