"""The real screens and Flet's real session, without a browser: quick enough for thousands of taps."""

import asyncio
import logging
from dataclasses import fields
from functools import partial

import flet as ft
import msgpack
from flet.controls.base_control import BaseControl
from flet.controls.services.semantics_service import AccessibilityFeatures
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from companion.games import GAMES, rules_for
from companion.live import echoes
from companion.live.lobby import Lobby
from companion.live.seats import Visitor
from companion.ui.app.shell import Shell, Venue
from companion.ui.kit.actions import Route
from tests.browser.harness import starting
from tests.store.memory import MemoryBackend


def venue(backend=None, games=GAMES, **lan):
    return Venue(Lobby(backend or MemoryBackend(), partial(rules_for, games=games)), games, **lan)


def features(still):
    return {field.name: False for field in fields(AccessibilityFeatures)} | {"disable_animations": still}


class Link(Connection):
    """Encodes what a browser would be sent, and answers calls as an idle browser would."""

    def __init__(self):
        super().__init__()
        self.loop = asyncio.get_running_loop()
        self.pubsubhub = PubSubHub()
        self.sent = []
        self.held = None
        """A list here holds the answers back, as a slow link would."""
        self.answers = {
            "share_text": {"status": "success", "raw": ""},
            "get_accessibility_features": features(still=True),
        }

    def encode(self, body):
        return msgpack.packb(body, default=configure_encode_object_for_msgpack(BaseControl))

    def send_message(self, message):
        self.sent.append(self.encode([message.action, message.body]))
        assert message.action != MessageAction.SESSION_CRASHED, message.body
        if message.action == MessageAction.INVOKE_METHOD:
            if self.held is None:
                self.loop.call_soon(self.answer, message.body)
            else:
                self.held.append(message.body)

    def answer(self, call):
        self.session.handle_invoke_method_results(call.control_id, call.call_id, self.answers.get(call.name), None)

    def release(self):
        held, self.held = self.held, None
        for call in held:
            self.answer(call)


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


ERRORS = _Errors()
logging.getLogger().addHandler(ERRORS)


def walk(control):
    if getattr(control, "visible", True) is False:
        return
    yield control
    if isinstance(control, ft.Semantics) and control.exclude_semantics:
        return
    for child in (getattr(control, "content", None), *(getattr(control, "controls", None) or ())):
        if isinstance(child, BaseControl):
            yield from walk(child)


class Headless:
    """Taps by accessible name, like the browser harness. An error that the shell catches fails the tap."""

    clock = table_clock = 0

    @classmethod
    async def open(cls, at=None, route="/", visitor=None, size=(390, 844)):
        self = cls()
        ERRORS.seen.clear()
        echoes.clock = lambda: Headless.table_clock
        self.venue, self.link, self.taps = at or venue(), Link(), 0
        self.session = self.link.session = Session(self.link)
        self.session.apply_page_patch({"route": route, "platform": "linux", "width": size[0], "height": size[1]})
        self.link.encode(self.session.get_page_patch())
        self.session.attach_connection(self.link)
        self.shell = Shell(self.session.page, self.venue, lambda: visitor or Visitor())
        self.shell.browser = self  # Flet holds a session weakly, and the game still draws on it.
        await self.shell.start()
        await self.settle()
        return self

    async def settle(self):
        for _ in range(6):
            await asyncio.sleep(0)
        errors, ERRORS.seen = ERRORS.seen, []
        assert not errors, errors[0]

    def controls(self):
        return [each for top in self.session.page.controls for each in walk(top)]

    def buttons(self):
        """Every enabled button, as (name, control)."""
        return [
            (each.content.label, each)
            for each in self.controls()
            if isinstance(each, ft.Container) and each.on_click and isinstance(each.content, ft.Semantics)
        ]

    def button(self, name):
        found = [control for label, control in self.buttons() if starting(name).search(label)]
        assert found, f"no button {name!r} among {[label for label, _ in self.buttons()]}"
        return found[0]

    def has(self, name):
        return any(starting(name).search(label) for label, _ in self.buttons())

    async def press(self, control, after_ms=5000):
        """The clocks are the test's own, so none waits to tap twice. By default people have had time to look."""
        self.clock += after_ms
        Headless.table_clock += after_ms / 1000
        await self.session.dispatch_event(control._i, "click", [self.clock, self.clock])
        self.taps += 1
        await self.settle()

    async def tap(self, *names, **when):
        for name in names:
            await self.press(self.button(name), **when)

    async def type(self, label, words):
        box = next(each for each in self.controls() if isinstance(each, ft.TextField) and each.label == label)
        self.session.apply_patch(box._i, {"value": words})
        await self.session.dispatch_event(box._i, "change", words)
        await self.settle()

    async def go(self, route):
        await self.shell.perform(Route(route) if isinstance(route, str) else route)
        await self.settle()

    @property
    def text(self):
        """All that a screen reader would say."""
        said = (
            each.value if isinstance(each, ft.Text) else each.label
            for each in self.controls()
            if isinstance(each, ft.Text | ft.Semantics)
        )
        return "\n".join(filter(None, said))

    @property
    def game(self):
        return self.shell.table.view(self.shell.viewer)
