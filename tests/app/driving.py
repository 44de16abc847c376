"""Driving the app as a person would."""

import asyncio
import functools
from contextlib import asynccontextmanager

from textual.command import CommandList
from textual.events import Key
from textual.keys import _character_to_key
from textual.widgets import Input

from decipher_tui.app.app import DecipherApp
from decipher_tui.app.job_bar import JobBar
from decipher_tui.app.projects.project_screen import ProjectScreen

PATIENCE_SECONDS = 180  # A first solve compiles the kernels.


def piloted(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def project(self):
        return next((screen for screen in self.app.screen_stack if isinstance(screen, ProjectScreen)), None)

    @property
    def tab(self):
        return self.project.tabs.active

    @property
    def lines(self):
        """What is on the screen."""
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def sees(self):
        return "\n".join(self.lines)

    def _busy(self):
        screen, project = self.app.screen, self.project
        return (
            any(jobs.busy for each in self.app.screen_stack for jobs in each.query_children(JobBar))
            or (project and (project.session.busy or not project.session.review.whole))
            or getattr(screen, "pause", None)
            or screen._layout_required
            or screen._callbacks
            or asyncio.get_running_loop()._ready
        )

    async def until(self, condition):
        """Wait for a condition, or for some text to be on the screen."""
        holds = (lambda: condition in self.sees) if isinstance(condition, str) else condition
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not holds():
                    await asyncio.sleep(0.002)
        except TimeoutError:
            raise AssertionError(f"Waited in vain for {condition} at\n{self.sees}") from None

    async def settle(self):
        """Until no message, layout or background load is under way. A run may be."""
        await self.until(lambda: not self.app.is_running or not self._busy())

    async def press(self, *keys):
        # `Pilot.press` waits for the whole process to idle, which a running solve never lets it.
        for key in keys:
            await self.hammer(key)

    def send(self, *keys):
        for key in keys:
            character = key if len(key) == 1 else None
            self.app.post_message(Key(_character_to_key(key) if character else key, character))

    async def hammer(self, *keys):
        """All at once, with no time for the screen to answer."""
        self.send(*keys)
        await self.settle()

    async def wait(self, key, text):
        """For a key whose work goes on after the text has appeared."""
        self.send(key)
        await self.until(text)

    async def pick(self, name):
        """In the file picker that is open."""
        await self.fill(self.app.screen.query_one(Input), name)
        await self.press("enter")

    async def fill(self, field, text):
        self.app.screen.set_focus(field)
        await self.type(text)

    async def command(self, words):
        await self.press("ctrl+p")
        await self.type(words)
        options = self.app.screen.query_one(CommandList)
        await self.until(lambda: options.highlighted_option and words in options.highlighted_option.hit.text)
        await self.press("enter")

    @property
    def decisions(self):
        return [str(decision) for decision in self.project.session.bench.decisions().active]

    async def type(self, text):
        """Into the field that has the focus, in place of what is there."""
        self.app.focused.value = str(text)
        await self.settle()

    async def run(self, key="r"):
        before = len(self.project.session.review.runs)
        await self.press(key)
        await self.finish(before + 1)

    async def finish(self, runs=1):
        await self.until(lambda: len(self.project.session.review.runs) >= runs and not self.project.working)
        await self.settle()


@asynccontextmanager
async def using(path=None, size=(80, 24), solve=False):
    async with DecipherApp(path, solve=solve).run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        await user.settle()
        yield user
