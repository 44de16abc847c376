"""The documents of a corpus, one at a time: from JSON Lines, CSV, a text file or a folder of text files."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from solver.errors import DecipherError
from store.formats.dates import Calendar, dates_in_names
from store.formats.delimited import delimiter_of, split_rows
from store.formats.files import encoding_of, is_guess, unreadable

MAX_LINE = 50_000_000
SAMPLE_BYTES = 1 << 20

# Counting takes many times a piece's size in memory.
_PIECE = 100_000
_UP_TO_SPACE = re.compile(rf".{{1,{_PIECE}}}\S{{0,1000}}", re.DOTALL)
_NOT_TEXT = re.compile(r"[\udc80-\udcff]")

# A document's place, for messages, with its date as written and its text.
_Written = tuple[str, str, Iterable[str]]


class Document(NamedTuple):
    day: int | None  # Counted from 1970.
    text: Iterable[str]  # In pieces that end between words. Use them up before taking the next document.


def read_documents(
    path: Path, advance: Callable[[float], None], guessed: Callable[[Path, str], object] = lambda *_: None
) -> Iterator[Document]:
    """`advance` is told the share that has been read, and `guessed` each encoding that is only a guess."""
    calendar = Calendar(lambda: (date for _, date, _ in _documents(path, lambda _: advance(0), guessed)))
    for place, date, text in _documents(path, advance, guessed):
        yield Document(calendar.day(date.strip(), place), chain.from_iterable(map(_pieces, text)))


def _pieces(text: str) -> Iterable[str]:
    return (text,) if len(text) <= _PIECE else (found[0] for found in _UP_TO_SPACE.finditer(text))


def _documents(
    path: Path, advance: Callable[[float], None], guessed: Callable[[Path, str], object]
) -> Iterator[_Written]:
    try:
        files = _text_files(path) if path.is_dir() else [path]
        sizes = [file.stat().st_size for file in files]
    except OSError as error:
        raise unreadable(path, error) from error
    dates = dates_in_names(
        [file.relative_to(path).as_posix() if file != path else path.name for file in files]
    )
    done, total = 0, max(sum(sizes), 1)
    for file, size, date in zip(files, sizes, dates, strict=True):

        def reach(position: int, done: int = done) -> None:
            advance((done + position) / total)

        lines = partial(_lines, file, reach, guessed)
        match _format(file):
            case ".jsonl" | ".ndjson" | ".json":
                yield from _json_documents(file, lines("utf-8-sig"))
            case ".csv" | ".tsv":
                yield from _table_documents(file, lines())
            case ".txt":
                yield str(file), date, lines()
            case _:
                raise DecipherError(
                    f"{file} is not a corpus. Give a .jsonl, .csv, .tsv or .txt file, which may be gzipped, "
                    "or a folder of .txt files."
                )
        done += size


def _format(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _text_files(folder: Path) -> list[Path]:
    files = sorted(
        path
        for path in folder.rglob("*")
        if _format(path) == ".txt" and path.is_file() and not path.name.startswith(".")
    )
    if not files:
        raise DecipherError(f"The folder {folder} has no .txt files.")
    return files


def _lines(
    path: Path, reach: Callable[[int], None], guessed: Callable[[Path, str], object], encoding: str = ""
) -> Iterator[str]:
    number = 1
    try:
        with path.open("rb") as raw:
            data = gzip.GzipFile(fileobj=raw) if path.suffix.lower() == ".gz" else raw
            if not encoding:
                # Plain ASCII says nothing of the rest, which UTF-8 will either read rightly or refuse.
                sample = data.read(SAMPLE_BYTES)
                encoding = "utf-8" if sample.isascii() else encoding_of(path, sample)
                data.seek(0)
                if is_guess(encoding):
                    guessed(path, encoding)
            # A bad byte is let through, and caught in its own line, so that the message can name the line.
            text = io.TextIOWrapper(data, encoding, "surrogateescape")
            while line := text.readline(MAX_LINE):
                if len(line) == MAX_LINE:
                    raise DecipherError(f"{path}, line {number}: past the limit of {MAX_LINE:,} characters.")
                if "\0" in line or (not line.isascii() and _NOT_TEXT.search(line)):
                    raise UnicodeError
                reach(raw.tell())
                yield line
                number += 1
    except UnicodeError as error:
        raise DecipherError(f"{path}, line {number}: not readable as text. Save it as UTF-8.") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DecipherError(f"{path}, line {number}: the gzip data is damaged or cut short.") from error
    except OSError as error:
        raise unreadable(path, error) from error


def _json_documents(path: Path, lines: Iterator[str]) -> Iterator[_Written]:
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        place = f"{path}, line {number}"
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise DecipherError(f"{place}: not valid JSON. Each line must hold one whole object.") from error
        if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
            raise DecipherError(f"{place}: an object with a “text” string is expected.")
        yield place, "" if (date := fields.get("date")) is None else str(date), [fields["text"]]


def _table_documents(path: Path, lines: Iterator[str]) -> Iterator[_Written]:
    header, tabbed = next(lines, ""), _format(path) == ".tsv"
    # The header is the surer sample: documents are full of commas.
    delimiter = "\t" if tabbed else delimiter_of([header])
    rows = (row for row in split_rows(path, chain([header], lines), delimiter, not tabbed) if any(row[1]))
    names = [name.strip().strip('"').casefold() for name in next(rows, (1, [""]))[1]]
    if "text" not in names:
        raise DecipherError(f"{path}, line 1: a header with a “text” column is expected.")
    usual_limit = csv.field_size_limit(MAX_LINE)
    try:
        for number, cells in rows:
            place = f"{path}, line {number}"
            if len(cells) != len(names):
                raise DecipherError(f"{place}: {len(names)} cells are expected, not {len(cells)}.")
            fields = dict(zip(names, cells, strict=True))
            yield place, fields.get("date", ""), [fields["text"]]
    finally:
        csv.field_size_limit(usual_limit)
