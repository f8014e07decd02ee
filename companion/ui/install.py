"""The offline app on its way onto this phone, and the next."""

from functools import partial

import flet as ft

from companion.ui.app.device import Installation
from companion.ui.app.routes import HOME, App
from companion.ui.app.screen import Screen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.shared import sharing
from companion.ui.shared.qr import qr_code

BY_MENU = "In the browser's menu, choose Install or Add to Home screen."
ON_IPHONE = (
    "Tap Safari's Share button, then Add to Home Screen, and open it from there while still online. "
    "Safari and the home screen's app each have their own games: take any along in a backup."
)


class Install(Screen):
    async def load(self) -> Route | None:
        await self.shell.install("look")
        return None if self.shell.installation else HOME

    @property
    def state(self) -> Installation:
        assert self.shell.installation
        return self.shell.installation

    def build(self) -> ft.Control:
        return kit.frame(
            kit.top_bar("Put it on a phone", HOME),
            [
                kit.heading("This phone"),
                *self._installing(),
                *self._keeping(),
                kit.heading("The next player's"),
                self._passing_on(),
            ],
        )

    def _installing(self) -> list[ft.Control]:
        if self.state.installed:
            return [kit.item("It is on the home screen", lead=ft.Icons.CHECK_CIRCLE_OUTLINE)]
        if self.state.offered:
            return [
                kit.button(
                    "Install it", partial(self.shell.install, "install"), "primary", symbol=ft.Icons.INSTALL_MOBILE
                )
            ]
        how = ON_IPHONE if self.shell.page.platform == ft.PagePlatform.IOS else BY_MENU
        return [kit.item("Add it to the home screen", how, lead=ft.Icons.INSTALL_MOBILE)]

    def _keeping(self) -> list[ft.Control]:
        if self.state.kept:
            return [kit.item("The browser will keep your games", lead=ft.Icons.CHECK_CIRCLE_OUTLINE)]
        risk = "The browser may clear your games"
        why = "It does so when space runs low, unless it agrees to keep them. It may ask you first."
        return [kit.item(risk, why, lead=ft.Icons.WARNING_AMBER), kit.button("Keep my games", self._keep)]

    def _passing_on(self) -> ft.Control:
        address = self.state.address
        return kit.panel(
            kit.column(
                self.region("code", address, partial(qr_code, address, 220)),
                kit.text("Point its camera here. That phone gets the app, and keeps games of its own.", center=True),
                kit.note(address, center=True),
                center=True,
            ),
            kit.button("Send the address", lambda: sharing.share_text(self.shell, t.APP_NAME, address)),
        )

    async def _keep(self) -> None:
        await self.shell.install("keep")
        if not self.state.kept:
            advice = "Browsers agree more readily once the app is on the home screen. Meanwhile, make backups."
            backups = kit.button("Go to History", App.HISTORY())
            self.shell.sheet("The browser said no", lambda: [kit.panel(kit.text(advice)), backups])
