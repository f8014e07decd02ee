"""Changing a game's options while it is played."""

import flet as ft

from companion.twilight.corrections import SetOptions
from companion.ui.kit import kit
from companion.ui.shared import chrome
from companion.ui.twilight.options import option_controls
from companion.ui.twilight.tabs import TwilightScreen


class GameSettings(TwilightScreen):
    def build(self) -> ft.Control:
        controls = option_controls(
            self.shell, lambda: self.game.options, lambda to: SetOptions(options=to), started=True
        )
        later = kit.note("Changes apply to places named from now on. To change a counter that is out, use the Galaxy.")
        return kit.frame(kit.top_bar("Settings", self.at(), *chrome.undo_redo(self)), [controls, later])
