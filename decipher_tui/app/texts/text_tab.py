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
from decipher_tui.app.texts.dividers import Dividers
from decipher_tui.app.texts.lines import Lines, Tier, wrap
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.texts import parts
from decipher_tui.workbench.texts.concordance import Hit
from decipher_tui.workbench.texts.cutting import Boundaries, Gap
from decipher_tui.workbench.wording import counted
from store.formats.source import Source

_WIDEST_REFERENCE = 16


class TextTab(DecidingTab):
    TITLE = "Text"
    ABOUT = (
        "A text in the lost script. Under a word stands the known word that it is paired with, in bold, and "
        "its gloss. A word with no pair has its signs' values, and · for a sign with none. What is doubtful, "
        "or only your hunch, is in italics. The last line tells all about the word under the cursor. Enter "
        "opens it, and w lists the lines in which it stands. In an undivided text, ¦ is a proposed "
        "boundary, : a doubtful one, and | your own. The last line begins with the caret, which < and > "
        "move, and where space cuts or joins."
    )
    SCOPES = ("Deciding", "Text")
    BINDINGS = bindings("Text")

    def compose(self) -> ComposeResult:
        self._shown: Source | None = None  # It is the session's source once that is laid out.
        self._width = 0
        self.loader = Latest(self.session.jobs)
        self._sought: Hit | None = None
        self._edited: tuple[int, int] | None = None  # The caret, until the text shows its cut or join.
        self.lines, self.word = Lines(), Static(id="word")
        self._caret = 0, 0  # A line, and the number of signs before the caret.
        self.lines.leads(self._describe)
        yield from (self.lines, self.word)

    def _describe(self) -> None:
        token, gap = self.lines.token, self.gap
        caret = self.lines.blocks.dividers.described(gap, self.labels) if gap else ""
        self.word.update(
            cells.dotted(caret, self.lines.blocks.described(token)) if token else "", layout=False
        )

    def _gaps(self) -> list[Gap]:
        tier, token = self.lines.current, self.lines.token
        return self.lines.blocks.dividers.gaps(tier.line, token) if tier and token else []

    @property
    def gap(self) -> Gap | None:
        """At the caret: where it was put in this word, or else the word's last."""
        if not (self.lines.current and (gaps := self._gaps())):
            return None
        return next((gap for gap in gaps if (self.lines.current.line, gap.position) == self._caret), gaps[-1])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.gap) if action in ("cut", "caret") else super().check_action(action, parameters)

    def action_caret(self, step: int) -> None:
        """Past the word's edge, it goes on into the next word."""
        if not (gap := self.gap):
            return
        place = (gaps := self._gaps()).index(gap) + step
        if not 0 <= place < len(gaps):
            before = self.lines.cursor, self.lines.token
            self.lines.action_across(step)
            if before == (self.lines.cursor, self.lines.token):
                return
            gaps, place = self._gaps(), min(step, 0)
        if gaps and self.lines.current:
            self._caret = self.lines.current.line, gaps[place].position
        self._describe()

    def action_cut(self) -> None:
        if (gap := self.gap) and self.lines.current:
            self._caret = self._edited = self.lines.current.line, gap.position
            self.session.change(lambda bench: deciding.reverse_gap(bench, gap.line, gap.position))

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
            undivided = None if source else self.session.bench.undivided()
            dividers = Dividers(Boundaries(undivided, labels.review.decisions.active))
            kept, blocks = parts.narrowed(lines, part), Blocks(labels, dividers)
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
        elif self._edited:
            self.lines.go_to_sign(*self._edited)
            self._edited = None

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
