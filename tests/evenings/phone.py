"""The app as a scribe has it: taps by accessible name, and what the table screen shows."""

import re

from tests.browser.harness import starting
from tests.evenings.model import COSTS, NAMES
from tests.ui.headless import Headless

COUNTERS = (
    "Add Influence",
    "Draw Clout",
    "Spend Clout",
    "More",
    "Less",
    "Boost one more",
    "Planet worth",
    "Technology",
)


class Unsent(Headless):
    """Every screen is built and tapped as ever, but not encoded for a browser, which is most of a tap's cost."""

    _buttons = None

    def stop_sending(self):
        self.session.patch_control = lambda *_, **__: None

    def buttons(self):
        self._buttons = self._buttons or super().buttons()
        return self._buttons

    def has(self, name):
        pattern = starting(name)
        return any(pattern.search(label) for label, _ in self.buttons())

    async def press(self, control, after_ms=1000):
        self.clock += after_ms
        await self.shell.tapped(control, [self.clock, self.clock])
        await self.settle()
        self._buttons = None


class Phone:
    def __init__(self, app, twice=False):
        self.app, self.twice, self.taps = app, twice, 0

    @classmethod
    async def at_a_new_game(cls, players, empires, twice, expansions=()):
        app = await Unsent.open(route="/home")
        app.stop_sending()
        await app.tap("New game", f"{players} players", *expansions, "Everything" if empires else "The table", "Start")
        return cls(app, twice)

    def label(self, name):
        """The whole name of the button that begins so, or None."""
        return self.app.button(name).content.label if self.app.has(name) else None

    def can(self, name):
        return self.app.has(name)

    def says(self, words):
        return words in self.app.text

    async def tap(self, *names):
        for name in names:
            if not self.can(name) and self.can(more := re.compile(r"^\d+ more to know")):
                await self.tap(more)
            button = self.app.button(name)
            counts = button.content.label.startswith(COUNTERS)
            await self.app.press(button)
            self.taps += 1
            if self.twice and not counts and any(each is button for each in self.app.controls()) and button.on_click:
                await self.app.press(button, after_ms=120)

    async def find(self, name):
        """Whether a notice has this button, looking under "more" if need be. Looking is not counted."""
        if not self.can(name) and self.can(more := re.compile(r"^\d+ more to know")):
            await self.app.tap(more)
            if not self.can(name):
                await self.app.tap("Close")
            else:
                self.taps += 1
        return self.can(name)

    def numbers(self, name):
        return [int(each) for each in re.findall(r"\b\d+(?= (?:left|Influence|Clout))", self.label(name))]

    def holds(self, player):
        """Influence, then Clout."""
        return self.numbers(re.compile(rf"^{NAMES[player]}, "))

    def unnamed(self, row):
        return [slot for slot, cost in enumerate(COSTS) if self.can(f"{row}, cost {cost}: not named")]
