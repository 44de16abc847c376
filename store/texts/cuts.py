"""An undivided text in a project: its passages, the cut in force, and each run's cut."""

import hashlib
import json
import zlib
from sys import intern

from solver.errors import DecipherError
from solver.lexicon import Lexicon
from solver.text import Cut, Passage, Text
from store.projects.connection import ProjectFile
from store.texts import saved
from store.texts.undivided import Published, Undivided
from store.words import saved as lexicons

_LISTED = "listed lost"


def save(file: ProjectFile, undivided: Undivided | None) -> None:
    """Beside the lost list and the lines that its cut in force gives."""
    with file.writing() as db:
        db.execute("delete from passages")
        db.execute("delete from undivided")
        lexicons.replace_entries(file, _LISTED, undivided.text.listed.entries if undivided else ())
        if undivided is None:
            return
        text = undivided.text
        db.executemany(
            "insert into passages values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (
                    *(written.line, one.start, one.line, one.source, " ".join(one.signs), " ".join(one.seen)),
                    *one.broken,
                    written.text if written.offsets else "",
                    json.dumps(written.offsets),
                    written.marks,
                )
                for one, written in zip(text.passages, undivided.published, strict=True)
            ),
        )
        db.execute(
            "insert into undivided values (1, ?, ?, ?, ?)",
            (text.joint, zlib.compress(text.first), zlib.compress(text.cut), _digest(text.cut)),
        )


def version(file: ProjectFile) -> str | None:
    """Of the cut in force, or None for a text that is divided. Runs make cuts, so it leaves none stale."""
    rows = file.rows("select version from undivided")
    return rows[0][0] if rows else None


def load(file: ProjectFile) -> Undivided | None:
    with file.reading():
        if not (found := file.rows("select joint, first, cut from undivided")):
            return None
        about, rows = lexicons.heading(file, "lost"), file.rows("select * from passages order by line, start")
        listed = Lexicon(lexicons.entries(file, _LISTED), about.name, about.illegible)
    passages, published = [], []
    for line, start, name, source, signs, seen, before, after, text, offsets, marks in rows:
        words = (tuple(map(intern, each.split())) for each in (signs, seen))
        passages.append(Passage(name, start, next(words), next(words), (bool(before), bool(after)), source))
        published.append(Published(line, text, tuple(json.loads(offsets)) if text else (), marks))
    (joint, first, cut), splitting = found[0], about.splitting
    whole = Text(
        passages, _unpacked(first), _unpacked(cut), joint, splitting.reverse, splitting.min_length, listed
    )
    return Undivided(whole, published)


def put_in_force(file: ProjectFile, old: Undivided, new: Undivided) -> None:
    """Only the lines that are cut otherwise get new tokens."""
    before, text = old.text, new.text
    changed = {
        written.line
        for number, (written, start, stop) in enumerate(
            zip(new.published, text.offsets, text.offsets[1:], strict=False)
        )
        if before.cut[start:stop] != text.cut[start:stop] and [*before.spans(number)] != [*text.spans(number)]
    }
    with file.writing() as db:
        db.execute(
            "update undivided set cut = ?, version = ?", (zlib.compress(text.cut, 1), _digest(text.cut))
        )
        if changed:
            passages = new.by_line()
            lexicons.save_found(file, text.words)
            saved.amend_tokens(file, changed, lambda line, tokens: new.tokens(tokens, passages[line]))


def save_for(file: ProjectFile, run: int, text: Text, cut: Cut) -> None:
    with file.writing() as db:
        db.execute(
            "insert or replace into cuts values (?, ?, ?)", (run, _basis(text, cut), zlib.compress(cut))
        )


def current(file: ProjectFile, text: Text) -> Cut:
    """The current run's cut. A run under way has none yet, and does not count.

    The first cut stands in for the lines that were added since, and for all if the signs have changed.
    """
    for basis, packed in file.rows("select basis, cut from cuts join current_run using (run)"):
        if basis == _basis(text, cut := _unpacked(packed)):
            return cut + text.first[len(cut) :]
    return text.first


def _basis(text: Text, cut: Cut) -> str:
    """Of the passages that the cut covers."""
    covered = (one.signs for one, start in zip(text.passages, text.offsets, strict=False) if start < len(cut))
    return _digest("\n".join(map(" ".join, covered)).encode("utf-8", "surrogatepass"))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _unpacked(packed: bytes) -> Cut:
    try:
        return zlib.decompress(packed)
    except zlib.error as error:
        raise DecipherError("The project's word boundaries are damaged.") from error
