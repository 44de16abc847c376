"""The text of a format-1 project, as format 2 keeps it: with tokens, and apart from the words of lists."""

import json
from collections import Counter
from dataclasses import replace
from sqlite3 import Connection

from solver.lexicon import Lexicon
from store.texts.dividers import word_pattern
from store.texts.edition import Edition
from store.texts.saved import INSERT_TOKEN, token_rows
from store.texts.tokens import Line
from store.words.entries import as_entry, as_record
from store.words.saved import ENTRY_COLUMNS, INSERT_ENTRY, entry_of, row_of, splitting_of
from store.words.splitter import Splitter

_SEPARATORS_OF_FORMAT_1 = "[𐎟𐏐𐄀𐄁𐤟𐤿𒑰᛫፡·⸱∙]"


def divide_text(db: Connection) -> None:
    for side, saved in db.execute("select side, splitting from lexicons").fetchall():
        rows = db.execute(
            "select id, reference, text from lines where side = ? order by id", (side,)
        ).fetchall()
        entries, originals = (
            [
                entry_of(*row)
                for row in db.execute(f"select {ENTRY_COLUMNS} from entries where side = ?", (name,))
            ]
            for name in (side, f"original {side}")
        )
        if not (rows or originals):
            continue
        splitting, segmented = splitting_of(json.loads(saved))
        splitter = Splitter(splitting)
        # The words must be those that its entries came from, when a divider outranked a declared sign.
        undeclared = Splitter(replace(splitting, digraphs=(), illegible=(), breaks=()))
        pattern = word_pattern(undeclared, separators=_SEPARATORS_OF_FORMAT_1)
        lines = Edition([Line(*row[1:]) for row in rows], splitter, pattern).lines(Lexicon(entries))
        for (number, *_), line in zip(rows, lines, strict=True):
            db.executemany(INSERT_TOKEN, token_rows(number, line))
        # Format 1 counted the text's share in with the rest, and left a corpus's words out of the originals.
        kept, step = {splitter.fold(entry.text) for entry in originals}, -1 if splitting.reverse else 1
        words = [
            *map(as_record, originals),
            *(as_record(e, segmented, step) for e in entries if e.text not in kept),
        ]
        counts = Counter(word for line in lines for word in pattern.findall(line.text))
        references = {line.reference for line in lines}
        db.execute("delete from entries where side = ?", (f"original {side}",))
        for word in words:
            if word.text in counts:
                rest = max(word.frequency - counts[word.text], 0)
                word = word._replace(
                    frequency=rest, sources=tuple(s for s in word.sources if s not in references)
                )
            if word.text not in counts or word.frequency or word.glosses or word.segments:
                db.execute(INSERT_ENTRY, (f"original {side}", *row_of(as_entry(word.text, word))))
