"""The widgets that every screen is made of, under one name."""

from companion.ui.kit.actions import Action
from companion.ui.kit.buttons import (
    WITH_KEYBOARD,
    Style,
    backdrop,
    button,
    chip,
    chips,
    icon_button,
    key,
    seats,
    tappable,
    tile,
)
from companion.ui.kit.frames import banner, empty, frame, top_bar, two_sided
from companion.ui.kit.layout import UNCLIPPED, Parts, column, even, grid, panel, row, scroller, wrap
from companion.ui.kit.lists import field, item, stepper, switch
from companion.ui.kit.words import disc, gauge, heading, icon, meter, note, section, ship, short, spoken, text

__all__ = [
    "UNCLIPPED",
    "WITH_KEYBOARD",
    "Action",
    "Parts",
    "Style",
    "backdrop",
    "banner",
    "button",
    "chip",
    "chips",
    "column",
    "disc",
    "empty",
    "even",
    "field",
    "frame",
    "gauge",
    "grid",
    "heading",
    "icon",
    "icon_button",
    "item",
    "key",
    "meter",
    "note",
    "panel",
    "row",
    "scroller",
    "seats",
    "section",
    "ship",
    "short",
    "spoken",
    "stepper",
    "switch",
    "tappable",
    "text",
    "tile",
    "top_bar",
    "two_sided",
    "wrap",
]
