"""The app as a scribe has it: buttons by their accessible names, and the words on the screen."""

import re
from contextlib import contextmanager
from itertools import chain, repeat
from types import SimpleNamespace
from unittest.mock import patch

import flet as ft
from flet.messaging.session import Session

from tests.browser.harness import starting
from tests.ui.headless import Headless

COUNTERS = ("Add", "Draw Clout", "Spend Clout", "More", "Less", "Boost one more")
"""Buttons that count every tap, and look it."""
AT_LEISURE, IN_A_RUN = 5000, 600
"""The milliseconds before a tap."""
MORE = re.compile(r"^\d+ more to know")


class MissingError(AssertionError):
    """The screen does not offer what the scribe wants to tap."""


def _drop(*_, **__):
    pass


class Unsent(Headless):
    """Every screen is built and tapped as ever, but not encoded for a browser, which is most of a tap's cost."""

    @classmethod
    async def open(cls, *args):
        with patch.object(Session, "patch_control", _drop):
            self = await super().open(*args)
        self.session.patch_control = _drop
        return self

    async def type(self, label, words):
        box = next(each for each in self.controls() if isinstance(each, ft.TextField) and each.label == label)
        box.value = words
        await box.on_change(SimpleNamespace(control=box, page=self.session.page, data=words))

    async def press(self, control, after_ms=AT_LEISURE):
        Headless.table_clock += after_ms / 1000
        await self.shell.taps.run(control, [1000 * Headless.table_clock] * 2)
        await self.settle()


class Phone:
    def __init__(self, app, twice=False):
        self.app, self.twice, self.taps = app, twice, 0
        self.pauses = repeat(AT_LEISURE)
        self._read, self._labels = None, []

    @classmethod
    async def open(cls, at=None, route="/home", twice=False):
        return cls(await Unsent.open(at, route), twice)

    @contextmanager
    def one_entry(self, after_ms):
        """Its taps follow one another quickly."""
        self.pauses = chain([after_ms], repeat(IN_A_RUN))
        yield
        self.pauses = repeat(AT_LEISURE)

    def look_again(self):
        self._read = None

    def _screen(self):
        if self._read is None:
            buttons, words, todo, self._labels = {}, [], self.app.session.page.controls[::-1], []
            while todo:
                control = todo.pop()
                content = getattr(control, "content", None)
                if control.visible is False:
                    continue
                if isinstance(control, ft.Text):
                    words.append(control.value)
                elif isinstance(control, ft.Semantics):
                    words.append(control.label)
                    if control.exclude_semantics:
                        continue
                elif isinstance(content, ft.Semantics) and getattr(control, "on_click", None):
                    buttons.setdefault(content.label, control)
                    self._labels.append(content.label)
                if isinstance(content, ft.BaseControl):
                    todo.append(content)
                else:
                    todo += getattr(control, "controls", ())[::-1]
            self._read = buttons, "\n".join(filter(None, words))
        return self._read

    @property
    def text(self):
        return self._screen()[1]

    @property
    def labels(self):
        """Of every button."""
        self._screen()
        return self._labels

    def label(self, name):
        """The whole name of the first button that begins so, or None."""
        labels = self._screen()[0]
        if isinstance(name, str):
            labels = [label for label in labels if label.startswith(name)]
        pattern = labels and starting(name)
        return next((label for label in labels if pattern.search(label)), None)

    def can(self, name):
        return self.label(name) is not None

    def is_chosen(self, name):
        return self._screen()[0][self.label(name)].content.selected

    async def tap(self, *names):
        for name in names:
            if (label := self.label(name)) is None:
                raise MissingError(f"no button {name!r} among {[each[:40] for each in self._screen()[0]]}")
            button = self._screen()[0][label]
            await self.app.press(button, next(self.pauses))
            self.taps += 1
            self.look_again()
            if self.twice and not label.startswith(COUNTERS) and any(button is it for it in self._screen()[0].values()):
                await self.app.press(button, after_ms=120)
                self.look_again()

    async def type(self, label, words):
        await self.app.type(label, words)
        self.taps += 1
        self.look_again()

    async def find(self, name):
        """Whether a notice has this button, looking under "more" if need be. A look in vain is not counted."""
        if not self.can(name) and self.can(MORE):
            await self.tap(MORE)
            if not self.can(name):
                await self.tap("Close")
                self.taps -= 2
        return self.can(name)
