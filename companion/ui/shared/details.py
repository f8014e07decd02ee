"""Correcting what is kept of any game beside its play: names, seat order, date, place and note."""

from functools import partial
from typing import Any

import flet as ft

from companion.core.details import SetDetails, SetNames
from companion.core.errors import BadInput
from companion.core.people import is_guest, with_guests
from companion.core.summary import MAX_NOTE, MAX_PLACE
from companion.core.text import player_names, tidy
from companion.days import day
from companion.ui.app.screen import GameScreen
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared import dates, form


def about(screen: GameScreen[Any]) -> str:
    """When and where."""
    return " · ".join(filter(None, (day(screen.table.played), screen.table.summary.details.place)))


def rows(screen: GameScreen[Any]) -> list[ft.Control]:
    """A line for each detail, which shows it and opens a sheet to change it."""
    table, names = screen.table, _names(screen)
    details = table.summary.details
    order = ", ".join(names[player] for player in details.order)
    date = partial(dates.ask_day, screen.shell, table.played, lambda at: _set(screen, played=at))
    return [
        kit.item("Names", ", ".join(names), partial(ask_names, screen), lead=ft.Icons.BADGE_OUTLINED),
        kit.item("Seat order", order or "Not known", partial(_ask_order, screen), lead=ft.Icons.FORMAT_LIST_NUMBERED),
        kit.item("Date", day(table.played), date, lead=ft.Icons.EVENT),
        kit.item(
            "Place",
            details.place or "None",
            partial(_ask_text, screen, "Where was it played?", "place", MAX_PLACE),
            lead=ft.Icons.PLACE_OUTLINED,
        ),
        kit.item(
            "Note",
            details.note or "None",
            partial(_ask_text, screen, "A note", "note", MAX_NOTE, long=True),
            lead=ft.Icons.NOTES,
        ),
        kit.switch("Counts in the statistics", not details.ignored, lambda on: _set(screen, ignored=not on)),
    ]


def _names(screen: GameScreen[Any]) -> list[str]:
    return [player.name for player in screen.table.summary.players]


def _set(screen: GameScreen[Any], **changes: object) -> SetDetails:
    return SetDetails(details=screen.game.details.but(**changes))


def ask_names(screen: GameScreen[Any]) -> None:
    advice = "For this game only. A blank is a guest, who stays out of the statistics."
    form.ask(
        screen.shell,
        "Who played?",
        {f"Name {seat}": "" if is_guest(name) else name for seat, name in enumerate(_names(screen), 1)},
        lambda *typed: SetNames(names=player_names(with_guests(typed))),
        more=[partial(kit.note, advice)],
    )


@sheet()
def _ask_order(screen: GameScreen[Any], order: tuple[int, ...] = ()) -> Titled:
    names = _names(screen)

    def line(player: int, name: str) -> ft.Control:
        picked = tuple(each for each in order if each != player) if player in order else (*order, player)
        rest = [each for each in range(len(names)) if each not in picked]
        pick: kit.Action = partial(_ask_order, screen, picked) if rest[1:] else _set(screen, order=(*picked, *rest))
        place = kit.text(str(order.index(player) + 1), t.LARGE, t.ACCENT, bold=True) if player in order else None
        return kit.item(name, "", pick, lead=kit.ship(player), trail=place, selected=player in order)

    return "Seat order", [
        kit.note("Tap the players in turn order, start player first."),
        *(line(player, name) for player, name in enumerate(names)),
        kit.button("Take the order off", _set(screen, order=()), "quiet") if screen.game.details.order else None,
    ]


def _ask_text(screen: GameScreen[Any], title: str, field: str, most: int, *, long: bool = False) -> None:
    def save(typed: str) -> SetDetails:
        words = "\n".join(map(tidy, typed.strip().splitlines())) if long else tidy(typed)
        if len(words) > most:
            raise BadInput(f"That is {len(words):,} characters, and there is room for {most:,}.")
        return _set(screen, **{field: words})

    keyboard = ft.KeyboardType.MULTILINE if long else ft.KeyboardType.TEXT
    form.ask(screen.shell, title, {field.title(): getattr(screen.game.details, field)}, save, keyboard=keyboard)
