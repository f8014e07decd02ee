"""What one browser shows: a screen, perhaps a sheet over it, and a passing message."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import flet as ft

from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.overlay import Body, Sheet, sheet_layer, toast_layer
from companion.ui.kit.regions import Regions, fill, tagged

log = logging.getLogger(__name__)

TOAST_SECONDS = 4


class Scene:
    """Built again after every tap and every change to the game. Its attributes hold only what may be lost."""

    def __init__(self) -> None:
        self.region = Regions()

    async def load(self) -> Route | None:
        """Fetch what `build` needs. Return a route to go there instead."""
        return None

    def build(self) -> ft.Control:
        raise NotImplementedError

    def leave(self) -> None:
        """Stop any work that the screen started."""


class Stage:
    def __init__(self, page: ft.Page) -> None:
        self.page = page
        self.screen: Scene | None = None
        self.open_sheet: Sheet | None = None
        self._toast: str | None = None
        self.mounted = False
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def size(self) -> tuple[float, float]:
        return self.page.width or 390, self.page.height or 844

    @property
    def wide(self) -> bool:
        return self.size[0] >= t.TWO_COLUMNS

    def sheet(self, title: str, body: Body, *, stay: bool = False, form: bool = False) -> None:
        """Open a sheet in place of any other. `body` is called at every draw, so it follows the game."""
        last = self.open_sheet
        self.open_sheet = Sheet(title, body, stay, form, last if last is None or last.form else last.under)

    def close_sheet(self) -> None:
        self.open_sheet = self.open_sheet.under if self.open_sheet else None

    def tell(self, title: str, words: str) -> None:
        self.sheet(title, lambda: [kit.panel(kit.text(words)), kit.button("OK", self.close_sheet, "primary")])

    def toast(self, words: str, *, stay: bool = False) -> None:
        """It goes with the next tap or, unless it is to stay, after a few seconds."""

        async def fade() -> None:
            await asyncio.sleep(TOAST_SECONDS)
            if self._toast is words:
                self.drop_toast()
                self.draw()

        self._toast = words
        if not stay:
            self.spawn(fade())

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
        changed = fill(self._body, tagged(screen.build(), screen.region)) + screen.region.changed()
        changed += fill(self._banner, self.banner()) + self._draw_overlays()
        if changed:
            self.page.update(*changed)

    def _draw_overlays(self) -> list[ft.Control]:
        layer = None
        try:
            layer = sheet_layer(self.open_sheet, self.close_sheet) if self.open_sheet else None
        except Exception:
            # Most likely another screen has just removed what the sheet was about.
            log.exception("A sheet could not be drawn")
            self.close_sheet()
        changed: list[ft.Control] = []
        if self._behind.exclude_semantics != (layer is not None):
            self._behind.exclude_semantics = self._sheet.visible = layer is not None
            changed += [self._behind, self._sheet]
        toast = toast_layer(self._toast) if self._toast else None
        return changed + fill(self._sheet, layer) + fill(self._message, toast)

    def _set_screen(self, screen: Scene | None) -> None:
        if self.screen is not None:
            self.screen.leave()
        self.screen, self.open_sheet = screen, None

    def _start_afresh(self) -> None:
        if self.screen is not None:
            self.screen.region = Regions()
        # Even an empty container takes the touches meant for what lies under it.
        self._sheet = ft.Container(visible=False)
        self._banner, self._body = ft.Container(), ft.Container(expand=True)
        self._message = ft.Container(ignore_interactions=True)
        both = ft.Column([self._banner, self._body], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)
        self._behind = ft.Semantics(content=both)

    def _mount(self) -> None:
        self.mounted = True
        self._start_afresh()
        layers = ft.Stack([self._behind, self._sheet, self._message], fit=ft.StackFit.EXPAND)
        self.page.controls.clear()
        self.page.add(ft.SafeArea(layers, expand=True))

    def _unmount(self) -> None:
        ft.context.disable_auto_update()
        self.mounted = False
        # On its return the browser compares the page it has with the one kept here, and hangs on a deep one.
        self.page.controls.clear()
        self.page.update()
        self._start_afresh()  # Most never return, and their controls need not wait for the session's end.
