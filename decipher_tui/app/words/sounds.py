"""The sounds of the known letters, to look through and correct."""

from decipher_tui.app import cells
from decipher_tui.app.dialogs.questions import Ask, Choose, ask
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.words import sounds
from decipher_tui.workbench.words.sounds import UNKNOWN, LetterSound
from solver import Decision, Kind
from store.decision_log import Change

_COLUMNS: list[Column[LetterSound]] = [
    Column("letter", lambda row: cells.plain(row.letter, cells.SIGN), 7),
    Column("words", lambda row: f"{row.entries:,}", 7, right=True),
    Column(" sound", lambda row: " " + cells.plain(row.sound, cells.VALUE), 8),
    Column(
        "",
        lambda row: cells.plain(f"● yours (proposed: {row.proposed})" * bool(row.corrected), cells.GOOD),
        share=1,
    ),
]


class _ChooseLetter(Choose[LetterSound]):
    KEYS = "`↑↓` move  `enter` correct  `esc` close"


def show_sounds(session: Session, at: str = "") -> None:
    """The list comes back after each correction, with the cursor on the letter `at`."""

    def show(rows: list[LetterSound]) -> None:
        table = Table(_COLUMNS, key=lambda row: row.letter, text=lambda row: f"{row.letter}\t{row.sound}")
        dialog = _ChooseLetter("Sounds of the known letters", table, rows)
        ask(session.app, dialog, lambda row: _correct(session, row))
        dialog.call_after_refresh(table.go_to, at)

    session.do(sounds.listing, show)


def _correct(session: Session, row: LetterSound) -> None:
    def save(bench: Workbench, typed: str) -> Change:
        if typed and typed != row.proposed:
            return deciding.decide(bench, Decision(Kind.SOUND, row.letter, typed))
        return deciding.clear(bench, *bench.decisions().targets(Kind.SOUND, row.letter).values())

    def saved(change: Change) -> None:
        if change:
            session.announce(f"Saved: {change}")
        show_sounds(session, row.letter)

    hint = f"in Latin letters, {UNKNOWN} for none, or blank for {row.proposed}"
    question = Ask("The sound of " + cells.plain(row.letter, cells.SIGN), row.corrected or "", hint)
    ask(session.app, question, lambda typed: session.do(lambda bench: save(bench, typed), saved))
