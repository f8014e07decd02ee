"""Each player's chance to win, for whoever asks."""

import flet as ft

from companion.core.text import count, listed
from companion.oblivion.fitted import standings
from companion.oblivion.fitted.forecast import forecast
from companion.oblivion.model.state import Game
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t

TITLE = "Chance to win"
SOURCE = "An estimate, from games between programs and not people. It cannot see hands, Resources or ships."
WORTH_SAYING = 0.05


def offer(screen: GameScreen[Game]) -> ft.Control | None:
    """Not where the table has chosen to hide the totals."""
    game = screen.game
    if game.ending.over or game.scored_only or not game.tracking.totals:
        return None
    return kit.item(
        TITLE,
        "And whom an early end would suit",
        lambda: screen.shell.sheet(TITLE, lambda: _body(screen.game)),
        lead=ft.Icons.INSIGHTS,
    )


def untold_note(game: Game) -> ft.Control | None:
    names = standings.untold(game)
    if not names:
        return None
    whose = "anyone" if len(names) == len(game.players) else listed(names)
    return kit.note(f"No planets have been entered for {whose}, so this is a rough guess. The Score tab takes them.")


def _body(game: Game) -> list[ft.Control | None]:
    now = standings.chances(game)
    sooner = now if game.ending.trigger else standings.if_ended_now(game)
    lines = []
    for seat in sorted(game.seats, key=lambda seat: -now[seat]):
        change, detail = sooner[seat] - now[seat], ""
        if abs(change) >= WORTH_SAYING:
            wish = "Should hurry" if change > 0 else "Needs time"
            detail = f"{wish}: {standings.in_percent(sooner[seat])} if the end is triggered this round"
        lines.append(
            kit.item(
                game.name(seat), detail, trail=kit.text(standings.in_percent(now[seat]), t.LARGE, t.GOLD, bold=True)
            )
        )
    left = forecast(game)
    rounds = kit.text(f"About {count(left.rounds, 'round')} left after this one.") if left else None
    return [*lines, rounds, untold_note(game), kit.note(SOURCE)]
