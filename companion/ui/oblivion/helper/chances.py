"""Each player's chance to win, for whoever asks."""

from functools import partial

import flet as ft

from companion.core.text import count, listed
from companion.oblivion.fitted import standings
from companion.oblivion.fitted.forecast import forecast
from companion.oblivion.model.state import Game
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.tabs import OblivionScreen

TITLE = "Chance to win"
SOURCE = "An estimate, from games between programs and not people. It cannot see hands, Resources or ships."
WORTH_SAYING = 0.05


def offer(screen: OblivionScreen) -> ft.Control | None:
    """Not where the table has chosen to hide the totals."""
    game = screen.game
    if game.ending.over or game.scored_only or not game.tracking.totals:
        return None
    return kit.item(TITLE, "And whom an early end would suit", partial(_open, screen), lead=ft.Icons.INSIGHTS)


def untold_note(game: Game) -> ft.Control | None:
    names = standings.untold(game)
    if not names:
        return None
    whose = "anyone" if len(names) == len(game.players) else listed(names)
    return kit.note(f"No planets have been entered for {whose}, so this is a rough guess. The Score tab takes them.")


@sheet()
def _open(screen: OblivionScreen) -> Titled:
    game = screen.game
    now, left = standings.chances(game), forecast(game)
    sooner = now if game.ending.trigger else standings.chances(game, rounds=1)

    def line(seat: int) -> ft.Control:
        wish = "Should hurry" if sooner[seat] > now[seat] else "Needs time"
        detail = f"{wish}: {standings.in_percent(sooner[seat])} if the end is triggered this round"
        chance = kit.text(standings.in_percent(now[seat]), t.LARGE, t.GOLD, bold=True)
        return kit.item(game.name(seat), detail if abs(sooner[seat] - now[seat]) >= WORTH_SAYING else "", trail=chance)

    return TITLE, [
        *map(line, sorted(game.seats, key=lambda seat: -now[seat])),
        kit.text(f"About {count(left.rounds, 'round')} left after this one.") if left else None,
        untold_note(game),
        kit.note(SOURCE),
    ]
