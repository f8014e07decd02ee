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

RISK = "It does so when space runs low, unless it agrees to keep them. It may ask you first."
BY_MENU = "In the browser's menu, choose Install or Add to Home screen."
ON_IPHONE = (
    "Tap Safari's Share button, then Add to Home Screen, and open it from there while still online. "
    "Safari and the home screen's app each have their own games: take any along in a backup."
)


class Install(Screen):
    async def load(self) -> Route | None:
        await self.shell.install("look")
        return None if self.shell.installation else HOME

    def build(self) -> ft.Control:
        state = self.shell.installation
        assert state
        kept = [kit.item("The browser will keep your games", lead=ft.Icons.CHECK_CIRCLE_OUTLINE)]
        at_risk = [
            kit.item("The browser may clear your games", RISK, lead=ft.Icons.WARNING_AMBER),
            kit.button("Keep my games", self._keep),
        ]
        return kit.frame(
            kit.top_bar("Put it on a phone", HOME),
            [
                kit.heading("This phone"),
                self._installing(state),
                *(kept if state.kept else at_risk),
                kit.heading("The next player's"),
                self.region("address", state.address, partial(self._passing_on, state.address)),
            ],
        )

    def _installing(self, state: Installation) -> ft.Control:
        if state.installed:
            return kit.item("It is on the home screen", lead=ft.Icons.CHECK_CIRCLE_OUTLINE)
        if state.offered:
            install = partial(self.shell.install, "install")
            return kit.button("Install it", install, "primary", symbol=ft.Icons.INSTALL_MOBILE)
        how = ON_IPHONE if self.shell.page.platform == ft.PagePlatform.IOS else BY_MENU
        return kit.item("Add it to the home screen", how, lead=ft.Icons.INSTALL_MOBILE)

    def _passing_on(self, address: str) -> ft.Control:
        return kit.panel(
            kit.column(
                qr_code(address, 220),
                kit.text("Point its camera here. That phone gets the app, and keeps games of its own.", center=True),
                kit.note(address, center=True),
                center=True,
            ),
            kit.button("Send the address", lambda: sharing.share_text(self.shell, t.APP_NAME, address)),
        )

    async def _keep(self) -> None:
        await self.shell.install("keep")
        if self.shell.installation and not self.shell.installation.kept:
            advice = "Browsers agree more readily once the app is on the home screen. Meanwhile, make backups."
            backups = kit.button("Go to History", App.HISTORY())
            self.shell.sheet("The browser said no", lambda: [kit.panel(kit.text(advice)), backups])
