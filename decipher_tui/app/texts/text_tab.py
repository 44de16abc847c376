"""A running text with its reading under the current alphabet."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.decisions import choices
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.dialogs.fields import pick_file
from decipher_tui.app.dialogs.questions import ask, tell_failure
from decipher_tui.app.job_bar import Latest
from decipher_tui.app.labels import Labels
from decipher_tui.app.texts.lines import Lines, Stretch, wrap
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.texts import reading
from decipher_tui.workbench.texts.reading import Reader
from decipher_tui.workbench.wording import counted
from solver.lexicon import Word
from store.formats.source import Source
from store.texts import Line, Token

_WIDEST_GLOSS = 18
_WIDEST_REFERENCE = 16


class _Blocks:
    """Each word's signs, reading, match and gloss. Styling is slow, so only the words in view get it."""

    def __init__(self, labels: Labels) -> None:
        review = labels.review
        self.labels = labels
        self.reader = Reader(review.result.solution, review.decisions, review.lost, review.known)
        self._texts: dict[tuple[str, str], tuple[str, str, str, str]] = {}

    def __call__(self, token: Token) -> list[Content]:
        word = self.reader.read(token)
        signs = [(str(sign), cells.DOUBT if sign.doubtful else cells.VALUE) for sign in word.signs]
        return [
            self.labels.token(token),
            cells.run_on(signs),
            cells.plain(self.texts(token)[2], cells.DOUBT * word.doubtful),
            cells.plain(word.gloss, f"italic {cells.MUTED}").truncate(_WIDEST_GLOSS, ellipsis=True),
        ]

    def texts(self, token: Token) -> tuple[str, str, str, str]:
        if (key := (token.text, token.entry)) not in self._texts:
            word = self.reader.read(token)
            self._texts[key] = (
                self.labels.token(token).plain,
                "".join(map(str, word.signs)),
                word.analysis(partial(self._affix, token)),
                word.gloss,
            )
        return self._texts[key]

    def _affix(self, token: Token, signs: Word) -> str:
        return self.labels.spelled(self.reader.joined(token, signs), [signs], "").plain

    def width(self, token: Token) -> int:
        *whole, gloss = map(cell_len, self.texts(token))
        return max(*whole, min(gloss, _WIDEST_GLOSS))


class TextTab(DecidingTab):
    TITLE = "Text"
    ABOUT = (
        "A text in the lost script. Under each word are its reading by the current alphabet, the known word "
        "that it is paired with, and the gloss. A doubtful value is in (brackets), and · is a sign with "
        "none. Enter opens the word under the cursor, and w lists the lines in which it stands."
    )
    SCOPES = ("Deciding", "Text")
    BINDINGS = bindings("Text")

    def compose(self) -> ComposeResult:
        self.source: Source | None = None
        self._shown: Source | None = None  # It is `source` once that is laid out.
        self._width = 0
        self.loader = Latest(self.session.jobs)
        self.blocks: _Blocks
        self._read: tuple[object, Sequence[Line]] = (None, ())
        self._sought = ""
        self.lines = Lines(lambda token: self.blocks(token), self._text)
        yield self.lines

    def _text(self, stretch: Stretch) -> str:
        rows = zip(*map(self.blocks.texts, stretch.tokens), strict=True)
        return "\n".join([stretch.reference, *map("\t".join, rows)])

    @property
    def selection(self) -> Selection:
        token = self.lines.token
        if not (token and token.entry):
            return Selection()
        pair = self.review.pairs.get(token.entry)
        return Selection(lost=token.entry, known=pair.known if pair else "")

    def on_resize(self) -> None:
        # Not for the height, which changes when the layout's own progress appears.
        if self.size.width != self._width:
            self.present()

    def present(self) -> None:
        self._width = self.size.width  # It is 0 until the tab is shown, which resizes it.
        source, labels, read, room = self.source, self.labels, self._read, self._width - 6
        if not labels.review.whole or room < 0:
            return
        version = source, labels.review.revision.words

        def lay_out() -> tuple[Sequence[Line], _Blocks, int, list[Stretch]]:
            lines = read[1] if read[0] == version else reading.lines(self.session.bench, source)
            margin = min(max((len(line.reference) for line in lines), default=0) + 1, _WIDEST_REFERENCE)
            blocks = _Blocks(labels)
            return lines, blocks, margin, list(wrap(lines, blocks.width, room - margin))

        def show(laid_out: tuple[Sequence[Line], _Blocks, int, list[Stretch]]) -> None:
            lines, self.blocks, margin, stretches = laid_out
            keep, self._shown, self._read = source is self._shown, source, (version, lines)
            self.lines.set_margin(margin)
            title = cells.dotted(
                source.path.name if source else "Text", counted(len(lines), "line") if lines else ""
            )
            empty = "The project has no running text. Press `t` to read a text file by its alphabet."
            self.lines.show(stretches, title=title, empty=empty, keep=keep)
            self._offer_attestations()

        def failed(error: Exception) -> None:
            self.source = self._shown
            tell_failure(self, error)

        self.loader.start(lay_out, show, failed)

    def locate(self, selection: Selection) -> None:
        """Offer the lines that attest the word, once the text is laid out."""
        self._sought = selection.lost
        if not self.size.width:
            self.present()
        elif not self.loader.busy:
            self._offer_attestations()

    def _offer_attestations(self) -> None:
        lost, self._sought, lines = self._sought, "", self._read[1]
        if not lost:
            return
        places = [
            (number, place)
            for number, line in enumerate(lines)
            for place, token in enumerate(line.tokens)
            if token.entry == lost
        ]
        if not places:
            self.session.say(self.labels.word(lost) + " stands in no line of the text.")
            return

        ask(self, choices.attestation(self.labels, lost, lines, places), self._go_to)

    def _go_to(self, at: tuple[int, int]) -> None:
        self.lines.find("")
        stretch = next(each for each in reversed(self.lines.rows) if each[:2] <= at)
        self.lines.go_to(stretch[:2])
        self.lines.go_to_word(at[1] - stretch.start)

    def on_table_chosen(self) -> None:
        if self.selection.lost:
            self.open("Words", self.selection)
        else:
            self.session.say("That word is not in the lost list.", cells.hint("`A` adds words"))

    def action_load(self) -> None:
        def read(path: Path) -> None:
            self.source, self._read = Source(path), (None, self._read[1])
            self.present()

        pick_file(self.app, "Read a text", read)
