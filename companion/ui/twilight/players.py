"""The players: victory points, votes, and correcting them."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from companion.core.text import count, signed
from companion.twilight.corrections import SetPlayer
from companion.twilight.counters import LAZAX_VOTES
from companion.twilight.state import MOST_COUNT, MOST_MODIFIER, Game
from companion.twilight.victory import HoldVote, Score
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.shared import details
from companion.ui.twilight.lasting import on_the_board
from companion.ui.twilight.private import look_button
from companion.ui.twilight.tabs import TwilightScreen


def standings(screen: TwilightScreen) -> ft.Control:
    game = screen.game
    silenced = [
        kit.item(
            f"{player.name} may not vote on the next agenda",
            lead=ft.Icons.HOW_TO_VOTE,
            trail=kit.button("Agenda over", HoldVote()),
            color=t.GOLD_SOFT,
        )
        for player in game.players
        if player.vote_lost
    ]
    rows = kit.column(*(_row(screen, seat) for seat in game.seats), gap=t.TIGHT)
    return kit.column(kit.heading("Victory points"), rows, *silenced, on_the_board(screen))


def _holdings(game: Game, seat: int) -> str:
    player, artifacts = game.players[seat], game.holds(seat, "artifact")
    parts = (
        count(artifacts, "Artifact") if artifacts else "",
        "Station" if game.holds(seat, "station") else "",
        f"+{player.extra_votes} votes" if player.lazax else "",
        f"{signed(player.modifier)} in combat" if player.modifier else "",
    )
    return " · ".join(filter(None, parts))


def _row(screen: TwilightScreen, seat: int) -> ft.Control:
    game, player = screen.game, screen.game.players[seat]
    score, target = game.score(seat), game.target(seat)
    who = kit.item(
        player.name,
        _holdings(game, seat),
        partial(_open_player, screen, seat),
        lead=kit.ship(seat),
        color=None,
        name=f"Details of {player.name}. {_holdings(game, seat)}",
    )
    total = kit.column(
        kit.text(str(score), t.LARGE, bold=True), kit.text(f"of {target}", t.TINY, t.MUTED), gap=0, center=True
    )
    less = Score(player=seat, points=-1) if player.points else None
    row = kit.row(
        ft.Container(who, expand=True),
        kit.icon_button(f"Take a point from {player.name}", ft.Icons.REMOVE, less and Counting(less)),
        kit.spoken(f"{player.name}: {score} of {target} victory points", ft.Container(total, width=36)),
        kit.icon_button(f"Give a point to {player.name}", ft.Icons.ADD, Counting(Score(player=seat))),
        gap=0,
    )
    return ft.Container(row, bgcolor=t.GOLD_SOFT if seat == game.winner else t.PANEL, border_radius=t.RADIUS)


@sheet(stay=True)
def _open_player(screen: TwilightScreen, seat: int) -> Titled:
    def setter(field: Literal["points", "lazax", "vote_lost", "modifier"]) -> Callable[[int], kit.Action]:
        return lambda value: SetPlayer(player=seat, field=field, value=int(value))

    player = screen.game.players[seat]
    return player.name, [
        look_button(screen, seat),
        kit.stepper("Points", player.points, setter("points"), most=MOST_COUNT, detail="Without Artifacts"),
        kit.stepper(
            "Lazax Survivors", player.lazax, setter("lazax"), most=MOST_COUNT, detail=f"{LAZAX_VOTES} votes each"
        ),
        kit.switch("Sits out the next agenda", player.vote_lost, setter("vote_lost")),
        kit.stepper(
            "Combat modifier",
            player.modifier,
            setter("modifier"),
            least=-MOST_MODIFIER,
            most=MOST_MODIFIER,
            detail="Sardakk N'orr +1, Jol-Nar −1",
        ),
        kit.button("Rename", partial(details.ask_names, screen), symbol=ft.Icons.EDIT_OUTLINED),
    ]
