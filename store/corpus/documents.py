"""The documents of a corpus, one at a time: from JSON Lines, CSV, a text file or a folder of text files."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.errors import DecipherError
from store.reading.files import encoding_of, unreadable

MAX_LINE = 50_000_000
SAMPLE_BYTES = 1 << 20

_DATE = re.compile(r"(-?\d{3,4}(?:-\d\d){0,2})(?:[T ]\d\d:\d\d.*)?", re.ASCII)
_DATE_IN_NAME = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)", re.ASCII)


class Document(NamedTuple):
    day: int | None  # Counted from 1970.
    text: Iterable[str]  # In pieces that end between words. Use them up before taking the next document.


def read_documents(path: Path, advance: Callable[[float], None]) -> Iterator[Document]:
    """`advance` is told the share of the corpus that has been read."""
    try:
        files = _text_files(path) if path.is_dir() else [path]
        sizes = [file.stat().st_size for file in files]
    except OSError as error:
        raise unreadable(path, error) from error
    done, total = 0, max(sum(sizes), 1)
    for file, size in zip(files, sizes, strict=True):

        def reach(position: int, done: int = done) -> None:
            advance((done + position) / total)

        match _format(file):
            case ".jsonl" | ".ndjson" | ".json":
                yield from _json_documents(file, _lines(file, reach, "utf-8-sig"))
            case ".csv" | ".tsv":
                yield from _table_documents(file, _lines(file, reach))
            case ".txt":
                named = _DATE_IN_NAME.search(file.name)
                yield Document(_day(named and named[0], str(file)), _lines(file, reach))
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


def _lines(path: Path, reach: Callable[[int], None], encoding: str = "") -> Iterator[str]:
    number = 1
    try:
        with path.open("rb") as raw:
            data = gzip.GzipFile(fileobj=raw) if path.suffix.lower() == ".gz" else raw
            if not encoding:
                # Plain ASCII says nothing of the rest, which UTF-8 will either read rightly or refuse.
                sample = data.read(SAMPLE_BYTES)
                encoding = "utf-8" if sample.isascii() else encoding_of(path, sample)
                data.seek(0)
            # A bad byte is let through, and caught in its own line, so that the message can name the line.
            text = io.TextIOWrapper(data, encoding, "surrogateescape")
            while line := text.readline(MAX_LINE):
                if len(line) == MAX_LINE:
                    raise DecipherError(f"{path}, line {number}: past the limit of {MAX_LINE:,} characters.")
                if b"\0" in line.encode():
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


def _json_documents(path: Path, lines: Iterator[str]) -> Iterator[Document]:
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
        yield Document(_day(fields.get("date"), place), [fields["text"]])


def _table_documents(path: Path, lines: Iterator[str]) -> Iterator[Document]:
    header, tabbed = next(lines, "").casefold(), _format(path) == ".tsv"
    delimiter = "\t" if tabbed else max(",;\t", key=header.count)
    names = [name.strip().strip('"') for name in header.split(delimiter)]
    if "text" not in names:
        raise DecipherError(f"{path}, line 1: a header with a “text” column is expected.")
    quote = None if tabbed else '"'
    reader = csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True)
    place, usual_limit = f"{path}, line 2", csv.field_size_limit(MAX_LINE)
    try:
        for cells in reader:
            if any(cells):
                if len(cells) != len(names):
                    raise DecipherError(f"{place}: {len(names)} cells are expected, not {len(cells)}.")
                fields = dict(zip(names, cells, strict=True))
                yield Document(_day(fields.get("date"), place), [fields["text"]])
            place = f"{path}, line {reader.line_num + 2}"
    except csv.Error as error:
        raise DecipherError(
            f"{place}: not valid CSV ({error}). Look for an unpaired quotation mark."
        ) from error
    finally:
        csv.field_size_limit(usual_limit)


def _day(date: object, place: str) -> int | None:
    """None for no date. A year or a month counts as its first day."""
    if date is None or not (text := str(date).strip()):
        return None
    if found := _DATE.fullmatch(text):
        with suppress(ValueError):
            return int(np.datetime64(found[1], "D").astype(np.int64))
    raise DecipherError(f"{place}: “{text[:40]}” is not a date. Write it as 2008-01-14, 2008-01 or 2008.")
