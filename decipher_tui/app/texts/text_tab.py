"""A running text with its reading under the current alphabet."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.dialogs.fields import pick_file
from decipher_tui.app.dialogs.questions import tell_failure
from decipher_tui.app.job_bar import Latest
from decipher_tui.app.texts.blocks import Blocks
from decipher_tui.app.texts.lines import Lines, Tier, wrap
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.texts import parts
from decipher_tui.workbench.texts.concordance import Hit
from decipher_tui.workbench.wording import counted
from store.formats.source import Source

_WIDEST_REFERENCE = 16


class TextTab(DecidingTab):
    TITLE = "Text"
    ABOUT = (
        "A text in the lost script. Under a word stands the known word that it is paired with, in bold, and "
        "its gloss. A word with no pair has its signs' values, and · for a sign with none. What is doubtful, "
        "or only your hunch, is in italics. The last line tells all about the word under the cursor. Enter "
        "opens it, and w lists the lines in which it stands."
    )
    SCOPES = ("Deciding", "Text")
    BINDINGS = bindings("Text")

    def compose(self) -> ComposeResult:
        self._shown: Source | None = None  # It is the session's source once that is laid out.
        self._width = 0
        self.loader = Latest(self.session.jobs)
        self._sought: Hit | None = None
        self.lines, self.word = Lines(), Static(id="word")
        self.lines.leads(self._describe)
        yield from (self.lines, self.word)

    def _describe(self) -> None:
        token = self.lines.token
        self.word.update(self.lines.blocks.described(token) if token else "", layout=False)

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
        source, part, labels, room = self.session.source, self.session.part, self.labels, self._width - 4
        if not labels.review.whole or room < 0:
            return

        def lay_out() -> tuple[int, int, Blocks, int, list[Tier]]:
            lines = self.session.cache.lines(labels.review, source)
            kept, blocks = parts.narrowed(lines, part), Blocks(labels)
            widths = sorted(len(line.reference) for line in kept.values()) or [0]
            margin = min(widths[len(widths) * 199 // 200] + 1, _WIDEST_REFERENCE)  # A rare long one is cut.
            return len(lines), len(kept), blocks, margin, list(wrap(kept, blocks, room - margin))

        def show(laid_out: tuple[int, int, Blocks, int, list[Tier]]) -> None:
            self.lines.line_count, count, self.lines.blocks, margin, tiers = laid_out
            keep, self._shown = source is self._shown, source
            self.lines.set_margin(margin)
            unread = not (labels.review.status.current or any(tier.level for tier in tiers))
            title = cells.dotted(
                source.path.name if source else "Text",
                counted(count, "line") if count else "",
                cells.plain(parts.describe(part), cells.KEY),
                cells.hint("`H` reads it by hunches" if count and unread else ""),
            )
            empty = "The project has no running text. Press `t` to read a text file by its alphabet."
            self.lines.show(tiers, title=title, empty=empty, keep=keep)
            self._arrive()

        def failed(error: Exception) -> None:
            self.session.source = self._shown
            tell_failure(self, error)

        self.loader.start(lay_out, show, failed)

    def go_to(self, hit: Hit) -> None:
        """Once the text is laid out."""
        self._sought = hit
        if not self.size.width or self._shown is not self.session.source:
            self.present()
        elif not self.loader.busy:
            self._arrive()

    def _arrive(self) -> None:
        if hit := self._sought:
            self._sought = None
            self.lines.go_to_token(*hit)

    def on_table_chosen(self) -> None:
        if self.selection.lost:
            self.open("Words", self.selection)
        else:
            self.session.say("That word is not in the lost list.", cells.hint("`A` adds words"))

    def action_load(self) -> None:
        def read(path: Path) -> None:
            self.session.cache.forget_file()
            self.session.source, self.session.part = Source(path), ()
            self.present()

        pick_file(self.app, "Read a text", read)
