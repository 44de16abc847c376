"""Driving the app as a person would."""

import asyncio
import functools
from contextlib import asynccontextmanager

from decipher_tui.app.app import DecipherApp
from decipher_tui.app.jobs import Latest
from decipher_tui.app.screens.project import ProjectScreen

PATIENCE_SECONDS = 120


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
        holders = [screen, project.tabs.active] if project else [screen]
        loading = any(
            each.busy for holder in holders for each in vars(holder).values() if isinstance(each, Latest)
        )
        waiting = project and (project.session.busy or not project.session.review.whole)
        return loading or waiting or getattr(screen, "pause", None)

    async def until(self, condition):
        """Wait for a condition, or for some text to be on the screen."""
        holds = (lambda: condition in self.sees) if isinstance(condition, str) else condition
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not holds():
                    await self.pilot.pause(0.01)
        except TimeoutError:
            raise AssertionError(f"Waited in vain for {condition} at\n{self.sees}") from None

    async def settle(self):
        await self.pilot.pause(0)
        await self.until(lambda: not self._busy())
        await self.pilot.pause(0)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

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
