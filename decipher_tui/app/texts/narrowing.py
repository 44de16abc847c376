"""Choosing a part of the text: a site, a scribe, or a series of references."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from decipher_tui.app import cells
from decipher_tui.app.dialogs.questions import Choose, ask
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.texts import parts
from decipher_tui.workbench.texts.parts import REFERENCE, Part
from solver import DecipherError
from store.texts import Line

Condition = tuple[str, str]
_WHOLE = ("", "the whole text")


class _Conditions(Table[Condition]):
    def _matching(self, rows: Sequence[Condition]) -> Sequence[Condition]:
        return parts.parse([self.sought]) if "=" in self.sought else super()._matching(rows)


def _offered(lines: Sequence[Line]) -> dict[Condition, int]:
    series = Counter(found[0] + "*" for line in lines if (found := re.match(r"[^\W\d]+", line.reference)))
    columns = parts.columns(lines) | ({REFERENCE: series} if len(series) > 1 else {})
    counts = {(column, value): n for column, values in columns.items() for value, n in values.most_common()}
    return {_WHOLE: len(lines), **counts}


def narrow(session: Session, then: Callable[[], object]) -> None:
    """A choice in another column adds to the part, where some lines have both."""

    def offer(lines: Sequence[Line]) -> None:
        if not lines:
            session.say("Only a running text can be narrowed, and this project has none.")
            return
        counts = _offered(lines)
        table = _Conditions(
            [
                Column("", lambda each: cells.plain(each[0], cells.MUTED), 12),
                Column("", lambda each: each[1], share=1),
                Column("lines", lambda each: f"{counts[each]:,}" if each in counts else "", 7, right=True),
            ],
            text=" ".join,
        )
        question = Choose("Narrow the text to", table, list(counts), "Type to find, or write reference=HT1*")
        ask(session.app, question, lambda condition: choose(lines, condition))

    def choose(lines: Sequence[Line], condition: Condition) -> None:
        others = tuple(each for each in session.part if each[0] != condition[0])
        tried: list[Part] = [()] if condition == _WHOLE else [(*others, condition), (condition,)]
        for part in tried:
            try:
                parts.narrowed(lines, part)
            except DecipherError as error:
                session.say(cells.plain(str(error), cells.BAD))
            else:
                session.narrow(part)
                then()
                return

    session.jobs.start(lambda: session.cache.lines(session.review), offer)
