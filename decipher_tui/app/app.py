"""The app: its themes, its help, and its first screen."""

import re
from collections.abc import Sequence
from pathlib import Path

from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import ModalScreen

from decipher_tui.app.actions import bindings, offers
from decipher_tui.app.dialogs.help import Help
from decipher_tui.app.job_bar import JobBar
from decipher_tui.app.palette import Commands
from decipher_tui.app.projects.closing_dialog import ClosingDialog
from decipher_tui.app.projects.list_screen import ProjectsScreen
from decipher_tui.app.projects.project_screen import ProjectScreen
from decipher_tui.app.themes import DARK, LIGHT, remember_theme, remembered_theme
from decipher_tui.workbench.wording import printable

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class _Harmless(LineFilter):
    """File names reach the screen through other people's widgets, which would pass an escape on."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if not any(_CONTROL.search(segment.text) for segment in segments):
            return segments
        shown = [segment._replace(text=printable(segment.text)) for segment in segments]
        return Segment.adjust_line_length(shown, Segment.get_line_length(segments))


_HARMLESS = _Harmless()


class DecipherApp(App[None]):
    TITLE = "decipher"
    CSS_PATH = "app.tcss"
    SCOPES = ("Anywhere",)
    BINDINGS = bindings(*SCOPES)
    COMMANDS = {Commands}  # noqa: RUF012
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012

    def __init__(self, path: Path | None = None, *, solve: bool = False) -> None:
        super().__init__()
        self.path, self.solve = path, solve
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = remembered_theme()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), _HARMLESS]

    def on_mount(self) -> None:
        self.push_screen(ProjectsScreen((self.path, self.solve) if self.path else None))

    async def action_quit(self) -> None:
        working = [each for each in self.screen_stack if isinstance(each, ProjectScreen) and each.working]
        if working and not isinstance(self.screen, ClosingDialog):
            working[-1].leave("Quitting", lambda: self.call_later(self.action_quit))
        elif not working:
            self.exit()

    def action_help_quit(self) -> None:
        """Textual's action for Ctrl-C. It stops the work under way, as it does in a command."""
        if stop := next((o for o in offers(self.screen) if o.action.name == "stop" and o.applies), None):
            self.call_later(stop.run)
        elif jobs := next((each for each in self.screen.query(JobBar) if each.stoppable), None):
            jobs.stop()
        else:
            self.notify("Nothing to stop. Ctrl-Q quits.")

    def action_help(self) -> None:
        if not isinstance(self.screen, ModalScreen):
            self.push_screen(Help(self.screen))

    def action_toggle_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        remember_theme(self.theme)
