"""The lexicons, the running text and the gold."""

import gc
import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sys import intern
from typing import Any, NamedTuple

from solver.lexicon import Entry, Lexicon, Side
from store import versions
from store.project import ProjectFile
from store.waiting import tracked

_ENTRY = "text, variants, glosses, frequency, sources, fragment"
_json = json.JSONEncoder(ensure_ascii=False).encode
_parse = json.JSONDecoder().raw_decode  # On short texts, four times as fast as `json.loads`.

# A line of running text, as its reference and its text.
Line = tuple[str, str]


class Heading(NamedTuple):
    """What is known of a lexicon without loading it. `splitting` says how its words became signs."""

    name: str
    size: int
    illegible: frozenset[str]
    splitting: dict[str, Any]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Entries hold no cycles, yet searching them for some would take a third of the time to load them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@collector_paused()
def save_lexicon(file: ProjectFile, side: Side, lexicon: Lexicon, splitting: dict[str, Any]) -> None:
    """Replace one side. Everything else refers to entries by their text, and so stays."""
    rows = [_row(entry) for entry in tracked(lexicon.entries, f"packing the {side} words")]
    illegible = " ".join(sorted(lexicon.illegible))
    version = hashlib.sha256(_json([illegible, rows]).encode()).hexdigest()[:16]
    signs = lexicon.signs.most_common()
    with file.writing() as db:
        db.execute("delete from entries where side = ?", (side,))
        db.execute("delete from signs where side = ?", (side,))
        db.execute(
            "insert or replace into lexicons values (?, ?, ?, ?, ?)",
            (side, lexicon.name, len(rows), illegible, _json(splitting)),
        )
        db.conn.executemany(
            f"insert into entries (side, {_ENTRY}) values (?, ?, ?, ?, ?, ?, ?)",
            ((side, *row) for row in tracked(rows, f"saving the {side} words")),
        )
        db.conn.executemany("insert into signs values (?, ?, ?)", ((side, *sign) for sign in signs))
        versions.mark(file, side, version)


def heading(file: ProjectFile, side: Side) -> Heading:
    rows = file.rows("select name, size, illegible, splitting from lexicons where side = ?", (side,))
    name, size, illegible, splitting = rows[0] if rows else ("", 0, "", "{}")
    return Heading(name, size, frozenset(illegible.split()), json.loads(splitting))


def lexicon(file: ProjectFile, side: Side) -> Lexicon:
    with file.reading() as db, collector_paused():
        # The plus sign keeps SQLite off the index, which would cost a sort.
        rows = db.execute(f"select {_ENTRY} from entries where +side = ? order by id", (side,))
        about = heading(file, side)
        entries = [_entry(*row) for row in tracked(rows, f"loading the {side} words", about.size)]
        return Lexicon(entries, about.name, about.illegible)


def entries_with_variant(file: ProjectFile, side: Side, variant: str) -> list[str]:
    rows = file.rows("select text from entries where side = ? and instr(text, ?)", (side, variant))
    return [text for (text,) in rows if variant in map(str.strip, text.split("|"))]


@dataclass(frozen=True)
class EntryTexts:
    """One side's entries as a container, for checks that should not load them all."""

    file: ProjectFile
    side: Side

    def __contains__(self, text: object) -> bool:
        return bool(self.file.rows("select 1 from entries where side = ? and text = ?", (self.side, text)))


def signs(file: ProjectFile, side: Side) -> Counter[str]:
    """The same as the lexicon's `signs`, commonest first."""
    rows = file.rows("select sign, entries from signs where side = ? order by entries desc, sign", (side,))
    return Counter(dict(rows))


def save_lines(file: ProjectFile, lines: Iterable[Line]) -> None:
    """Replace the running text."""
    with file.writing() as db:
        db.execute("delete from lines")
        db.conn.executemany(
            "insert into lines (reference, text) values (?, ?)", tracked(lines, "saving the text")
        )


def lines(file: ProjectFile) -> list[Line]:
    return file.rows("select reference, text from lines order by id")


def add_gold(
    file: ProjectFile, pairs: Iterable[tuple[str, str]] = (), mappings: Iterable[tuple[str, str]] = ()
) -> None:
    with file.writing() as db:
        db.conn.executemany(
            "insert or ignore into gold_pairs values (?, ?)", tracked(pairs, "saving the gold")
        )
        db.conn.executemany("insert or ignore into gold_mappings values (?, ?)", mappings)


def replace_gold(
    file: ProjectFile, pairs: Iterable[tuple[str, str]], mappings: Iterable[tuple[str, str]]
) -> None:
    with file.writing() as db:
        db.execute("delete from gold_pairs")
        db.execute("delete from gold_mappings")
        add_gold(file, pairs, mappings)


def gold_pairs(file: ProjectFile) -> list[tuple[str, str]]:
    return file.rows("select lost, known from gold_pairs order by rowid")


def gold_mappings(file: ProjectFile) -> list[tuple[str, str]]:
    return file.rows("select sign, value from gold_mappings order by rowid")


def gold_size(file: ProjectFile) -> tuple[int, int]:
    """The numbers of gold pairs and of gold mappings."""
    return file.value("select count(*) from gold_pairs"), file.value("select count(*) from gold_mappings")


def stamp(file: ProjectFile) -> tuple[int, ...]:
    """It changes with the gold and the running text, which make no result stale and so have no version."""
    return *gold_size(file), file.value("select count(*) from lines")


def entries_text(entries: Iterable[Entry]) -> str:
    """Entries as JSON, for a list that is kept whole and never searched."""
    return _json([_row(entry) for entry in entries])


def entries_from(text: str) -> list[Entry]:
    return [_entry(*row) for row in json.loads(text)]


def _row(entry: Entry) -> tuple[object, ...]:
    return (
        entry.text,
        "|".join(map(" ".join, entry.variants)),
        _json(entry.glosses) if entry.glosses else None,
        entry.frequency,
        _json(entry.sources) if entry.sources else None,
        int(entry.fragment),
    )


def _entry(
    text: str, variants: str, glosses: str | None, frequency: int, sources: str | None, fragment: int
) -> Entry:
    return Entry(
        text,
        # Interned, a sign costs one string however many words use it.
        tuple([tuple(map(intern, variant.split(" "))) for variant in variants.split("|")]),
        tuple(_parse(glosses)[0]) if glosses else (),
        frequency,
        tuple(_parse(sources)[0]) if sources else (),
        bool(fragment),
    )
