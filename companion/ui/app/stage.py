"""What one browser shows: a screen, perhaps a sheet over it, and a passing message."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import flet as ft

from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Action, Route
from companion.ui.kit.overlay import Body, Herald, Sheet, Titled, Toast, herald_layer, sheet_layer, toast_layer
from companion.ui.kit.panes import TABBING, Pane, Panes
from companion.ui.kit.regions import Regions, fill

log = logging.getLogger(__name__)
ft.context.disable_auto_update()  # Or Flet would go through the whole page after every event.

TOAST_SECONDS, OFFER_SECONDS = 4, 8


class Scene:
    """Built again after every tap and every change to the game. Its attributes hold only what may be lost."""

    is_tab = False
    """People go to and fro between tabs, so their controls are kept. A tab opens with no text field."""
    peeked = False
    """It was last drawn with secrets that a tap had uncovered."""
    shape: object = None
    """Set by `build`. When it changes, the buttons of the part that scrolls may have moved."""
    region: Regions
    """Given by the stage, before the first `build`."""

    async def load(self) -> Route | None:
        """Fetch what `build` needs. Return a route to go there instead."""
        return None

    def react(self) -> None:
        """Called before each draw, to open a sheet or announce what the game has just brought."""

    def way_back(self) -> Action | None:
        """From a page of this screen that has no address of its own."""
        return None

    def build(self) -> ft.Control:
        raise NotImplementedError

    def leave(self) -> None:
        """Stop any work that the screen started."""


class _Layers:
    """The controls on the page, from the back to the front."""

    def __init__(self) -> None:
        self.drawn: Scene | None = None
        self.banner, self.body, self.sheet = Pane(), Panes(), Pane()
        self.sheet.place(hidden=True)  # Even an empty container takes the touches meant for what lies under it.
        self.herald = ft.Container(ignore_interactions=True)
        self.message = ft.Container(left=t.GAP, right=t.GAP, top=t.TARGET + t.GAP)
        across = ft.CrossAxisAlignment.STRETCH
        behind = ft.Column([self.banner.control, self.body.control], spacing=0, horizontal_alignment=across)
        self.stack = ft.Stack([behind, self.sheet.control, self.herald, self.message], fit=ft.StackFit.EXPAND)


class Stage:
    text_scale: float = 1
    """How much the browser enlarges text, once `kit.gauge` has measured it."""

    def __init__(self, page: ft.Page) -> None:
        self.page = page
        self.screen: Scene | None = None
        self.open_sheet: Sheet | None = None
        self._layers = _Layers()
        self._toast: Toast | Herald | None = None
        self.mounted = False
        self._tabbing = False
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def size(self) -> tuple[float, float]:
        return self.page.width or 390, self.page.height or 844

    @property
    def wide(self) -> bool:
        return self.size[0] >= t.TWO_COLUMNS

    def sheet(self, title: str, body: Body, *, stay: bool = False) -> None:
        """Open a sheet in place of any other. `body` is called at every draw, so it follows the game."""
        self.show(object(), lambda: (title, body()), stay=stay, form=False)

    def show(self, kind: object, build: Callable[[], Titled], *, stay: bool, form: bool) -> None:
        """A sheet of the kind that is open keeps its place."""
        last = self.open_sheet
        if last is not None and last.kind is kind:
            last.build = build
        else:
            self.open_sheet = Sheet(kind, build, stay, form, last if last is None or last.form else last.under)

    def close_sheet(self, then: Action | None = None) -> Action | None:
        """As an action, it goes on to `then`."""
        self.open_sheet = self.open_sheet.under if self.open_sheet else None
        return then

    def tell(self, title: str, words: str) -> None:
        self.sheet(title, lambda: [kit.panel(kit.text(words)), kit.button("OK", self.close_sheet, "primary")])

    def toast(self, words: str, offer: tuple[str, Action] | None = None, *, stay: bool = False) -> None:
        self.announce(Toast(words, offer), None if stay else OFFER_SECONDS if offer else TOAST_SECONDS)

    def announce(self, toast: Toast | Herald, seconds: float | None = TOAST_SECONDS) -> None:
        """It goes with the next tap, or after so many seconds."""
        self._toast = toast
        if seconds is not None:
            asyncio.get_running_loop().call_later(seconds, self._fade, toast)

    def say(self, words: str, *, stay: bool = False) -> None:
        """A toast at a moment when nothing else would draw the screen."""
        self.toast(words, stay=stay)
        self.draw()

    def _fade(self, toast: Toast | Herald) -> None:
        if self._toast is toast:
            self.drop_toast()
            self.draw()

    def drop_toast(self) -> None:
        self._toast = None

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something in the background for as long as this browser is here."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        self.mounted = False
        self._set_screen(None)
        for task in list(self._tasks):
            task.cancel()

    def draw(self) -> None:
        raise NotImplementedError

    def _paint(self, screen: Scene, banner: ft.Control | None) -> None:
        layers = self._layers
        key = type(screen) if screen.is_tab else None
        if screen is not layers.drawn:
            screen.region, layers.drawn = layers.body.regions_for(key), screen
        screen.react()
        kit.WITH_KEYBOARD.set(self.wide or self._tabbing)
        TABBING.set(self._tabbing)
        screen.peeked = False
        content, sheet = screen.build(), self._sheet_layer()
        covered = sheet is not None
        changed = [
            *layers.body.show(key, content, covered=covered),
            *layers.banner.fill(banner),
            *layers.banner.place(covered=covered),
            *layers.sheet.fill(sheet),
            *layers.sheet.place(hidden=not covered),
            *fill(layers.message, toast_layer(self._toast) if isinstance(self._toast, Toast) else None),
            *fill(layers.herald, herald_layer(self._toast) if isinstance(self._toast, Herald) else None),
        ]
        if changed:
            self.page.update(*changed)

    async def prepare(self, tab: Scene) -> None:
        """Draw a tab unseen, so that its first opening is as quick as any other."""
        key = type(tab)
        wanted = key not in self._layers.body and await tab.load() is None
        if wanted and self.mounted and key not in self._layers.body:
            tab.region = self._layers.body.regions_for(key)
            self.page.update(*self._layers.body.keep_ready(key, tab.build()))
        tab.leave()

    async def _key_pressed(self, event: ft.KeyboardEvent) -> None:
        if event.key == "Escape":
            self.close_sheet()
            self.draw()
        elif event.key == "Tab" and self._layers.drawn and not self._tabbing:
            self._tabbing = True
            self._layers.drawn.region.outdate()
            self.draw()

    def _sheet_layer(self) -> ft.Control | None:
        try:
            return sheet_layer(self.open_sheet, self.close_sheet) if self.open_sheet else None
        except Exception:
            # Most likely another screen has just removed what the sheet was about.
            log.exception("A sheet could not be drawn")
            self.close_sheet()
            return None

    def _set_screen(self, screen: Scene | None) -> None:
        if self.screen is not None:
            self.screen.leave()
        self.screen, self.open_sheet = screen, None

    def _mount(self) -> None:
        self.mounted, self._layers = True, _Layers()
        self.page.controls.clear()
        self.page.add(ft.SafeArea(self._layers.stack, expand=True))

    def _unmount(self) -> None:
        self.mounted = False
        # On its return the browser compares the page it has with the one kept here, and hangs on a deep one.
        self.page.controls.clear()
        self.page.update()
        # Most never return, and their controls need not wait for the session's end.
        self._layers = _Layers()
        if self.screen is not None:
            self.screen.region = Regions()
