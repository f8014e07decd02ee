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

TOAST_SECONDS, OFFER_SECONDS = 4, 8


class Scene:
    """Built again after every tap and every change to the game. Its attributes hold only what may be lost."""

    is_tab = False
    """People go to and fro between tabs, so their controls are kept. A tab opens with no text field."""
    peeked = False
    """It was last drawn with secrets that a tap had uncovered."""
    shape: object = None
    """Set by `build`. When it changes, the buttons of the part that scrolls may have moved."""

    def __init__(self) -> None:
        self.region = Regions()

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


class Stage:
    _banner: Pane
    _body: Panes
    _sheet: Pane
    _message: ft.Container
    _herald: ft.Container

    def __init__(self, page: ft.Page) -> None:
        self.page = page
        self.screen: Scene | None = None
        self.open_sheet: Sheet | None = None
        self._drawn: Scene | None = None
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

    def sheet(self, title: str, body: Body, *, stay: bool = False, form: bool = False) -> None:
        """Open a sheet in place of any other. `body` is called at every draw, so it follows the game."""
        self.show(object(), lambda: (title, body()), stay=stay, form=form)

    def show(self, kind: object, build: Callable[[], Titled], *, stay: bool, form: bool) -> None:
        """A sheet of the kind that is open keeps its place."""
        last = self.open_sheet
        if last is not None and last.kind is kind:
            last.build = build
        else:
            self.open_sheet = Sheet(kind, build, stay, form, last if last is None or last.form else last.under)

    def close_sheet(self) -> None:
        self.open_sheet = self.open_sheet.under if self.open_sheet else None

    def tell(self, title: str, words: str) -> None:
        self.sheet(title, lambda: [kit.panel(kit.text(words)), kit.button("OK", self.close_sheet, "primary")])

    def toast(self, words: str, offer: tuple[str, Action] | None = None, *, stay: bool = False) -> None:
        self.announce(Toast(words, offer), None if stay else OFFER_SECONDS if offer else TOAST_SECONDS)

    def announce(self, toast: Toast | Herald, seconds: float | None = TOAST_SECONDS) -> None:
        """It goes with the next tap, or after so many seconds."""
        self._toast = toast

        async def fade(after: float) -> None:
            await asyncio.sleep(after)
            if self._toast is toast:
                self.drop_toast()
                self.draw()

        if seconds is not None:
            self.spawn(fade(seconds))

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

    def banner(self) -> ft.Control | None:
        return None

    def draw(self) -> None:
        if not self.mounted or self.screen is None:
            return
        screen = self.screen
        key = type(screen) if screen.is_tab else None
        if screen is not self._drawn:
            screen.region, self._drawn = self._body.regions_for(key), screen
        screen.react()
        kit.WITH_KEYBOARD.set(self.wide or self._tabbing)
        TABBING.set(self._tabbing)
        screen.peeked = False
        content, sheet = screen.build(), self._sheet_layer()
        covered = sheet is not None
        changed = [
            *self._body.show(key, content, covered=covered),
            *self._banner.fill(self.banner()),
            *self._banner.place(covered=covered),
            *self._sheet.fill(sheet),
            *self._sheet.place(hidden=not covered),
            *fill(self._message, toast_layer(self._toast) if isinstance(self._toast, Toast) else None),
            *fill(self._herald, herald_layer(self._toast) if isinstance(self._toast, Herald) else None),
        ]
        if changed:
            self.page.update(*changed)

    async def prepare(self, tab: Scene) -> None:
        """Draw a tab unseen, so that its first opening is as quick as any other."""
        key = type(tab)
        if key not in self._body and await tab.load() is None and self.mounted and key not in self._body:
            tab.region = self._body.regions_for(key)
            self.page.update(*self._body.keep_ready(key, tab.build()))
        tab.leave()

    async def _key_pressed(self, event: ft.KeyboardEvent) -> None:
        ft.context.disable_auto_update()
        if event.key == "Escape":
            self.close_sheet()
            self.draw()
        elif event.key == "Tab" and self.screen is not None and not self._tabbing:
            self._tabbing = True
            self.screen.region.outdate()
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

    def _start_afresh(self) -> None:
        self._drawn = None
        if self.screen is not None:
            self.screen.region = Regions()
        self._banner, self._body, self._sheet = Pane(), Panes(), Pane()
        self._sheet.place(hidden=True)  # Even an empty container takes the touches meant for what lies under it.
        self._herald = ft.Container(ignore_interactions=True)
        self._message = ft.Container(left=t.GAP, right=t.GAP, top=t.TARGET + t.GAP)

    def _mount(self) -> None:
        self.mounted = True
        self._start_afresh()
        across = ft.CrossAxisAlignment.STRETCH
        behind = ft.Column([self._banner.control, self._body.control], spacing=0, horizontal_alignment=across)
        layers = ft.Stack([behind, self._sheet.control, self._herald, self._message], fit=ft.StackFit.EXPAND)
        self.page.controls.clear()
        self.page.add(ft.SafeArea(layers, expand=True))

    def _unmount(self) -> None:
        ft.context.disable_auto_update()
        self.mounted = False
        # On its return the browser compares the page it has with the one kept here, and hangs on a deep one.
        self.page.controls.clear()
        self.page.update()
        self._start_afresh()  # Most never return, and their controls need not wait for the session's end.
