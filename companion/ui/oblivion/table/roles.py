"""What lies under the thumb: who leads next, the roles, and the rest of a turn."""

from functools import partial

import flet as ft

from companion.oblivion.model.state import Game
from companion.oblivion.model.words import ROLES, Role, stack_of, title
from companion.oblivion.play import abilities, ending, turns
from companion.oblivion.play.turns import EndTurn, LeadRole
from companion.ui.app.routes import AnyGame
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion.actions import ActionSheet
from companion.ui.oblivion.looks import CLOUT, ROLE_COLORS, role_disc, short_name
from companion.ui.oblivion.table import countdown
from companion.ui.oblivion.tabs import OblivionScreen

LETTER = 6.3
"""The width of one in a small button."""


def caption(screen: OblivionScreen) -> ft.Control | None:
    """Who leads next, and the end of the game, which has this place to itself so that no prompt can hide it."""
    game = screen.game
    leader = turns.leads_next(game) if game.tracking.turns and not screen.mending else None
    who = "" if leader is None else f"{short_name(game, leader)} leads next"
    news, urgent = countdown.news(game, screen.shell.viewer)

    def build() -> ft.Control:
        end = kit.text(news, t.TINY, t.GOLD if urgent else t.MUTED, bold=urgent, expand=True)
        end.text_align = ft.TextAlign.END if who else ft.TextAlign.CENTER
        named = (
            None if leader is None else kit.row(kit.seat_disc(leader, 20), kit.text(who, bold=True), gap=t.TIGHT + 2)
        )
        line = kit.row(
            ft.Container(height=26), named and kit.spoken(who, named), kit.spoken(news, end, expand=True), gap=t.TIGHT
        )
        return ft.Container(line, padding=ft.Padding.only(right=t.TIGHT))

    return screen.region("caption", (who, leader, news, urgent), build) if who or news else None


def role_buttons(screen: OblivionScreen, height: float) -> ft.Control | None:
    game = screen.game
    if game.ending.over or not game.tracking.turns or screen.mending:
        return None

    def button(role: Role) -> ft.Control:
        left = game.left(stack_of(role))
        return screen.region(role, (left, height), partial(_role, role, left, height), expand=True)

    buttons = [button(role) for role in ROLES]
    return screen.region(
        "roles",
        None,
        lambda: kit.column(*(kit.even(line, t.TIGHT) for line in (buttons[:3], buttons[3:])), gap=t.TIGHT),
    )


def _role(role: Role, left: int, height: float) -> ft.Control:
    count = kit.text(str(left), t.LARGE, t.GOLD if left <= ending.NEAR_CARDS else t.TEXT, bold=True)
    top = kit.row(role_disc(role, 24), count, gap=t.TIGHT + 2, center=True)
    face = kit.column(top, kit.text(title(role), t.SMALL, lines=1), gap=1, center=True)
    color = t.tint(ROLE_COLORS[role], 0.2)
    return kit.tappable(f"{title(role)}, {left} left", face, LeadRole(role=role), color=color, padding=2, height=height)


def small(label: str, symbol: ft.IconData | ft.Control, action: kit.Action, name: str = "") -> ft.Control:
    mark = symbol if isinstance(symbol, ft.Control) else kit.icon(symbol, 18, t.ACCENT)
    face = kit.column(mark, kit.text(label, t.TINY + 1, lines=1), gap=1, center=True)
    return kit.tappable(name or label, face, action, color=t.PANEL, padding=2, expand=2)


def _actor(screen: OblivionScreen) -> int:
    return screen.game.turn.player if screen.mending else turns.likely_actor(screen.game)


def action_buttons(screen: OblivionScreen) -> list[ft.Control]:
    game, actor = screen.game, _actor(screen)
    if not game.tracking.turns:
        return []
    buttons = [small("Action", ft.Icons.BOLT, lambda: ActionSheet(screen, _actor(screen)))]
    if game.tracking.clout:
        mark = kit.row(kit.seat_disc(actor, 18), kit.icon(CLOUT, 18, t.ACCENT), gap=2, center=True)
        name = f"Tile: {game.name(actor)} draws Clout as their Action"
        label = f"{short_name(game, actor)} draws"
        fits = len(label) * LETTER * text_scale(screen.shell.page) < screen.shell.size[0] * 2 / 9 - t.GAP
        buttons.append(
            small(label if fits else "Tile", mark, lambda: abilities.tile_draw(screen.game, _actor(screen)), name)
        )
    return buttons


def turn_buttons(screen: OblivionScreen) -> ft.Control:
    game = screen.game
    last = turns.leads_next(game) is None
    shown = (game.ending.over, game.tracking, last, screen.mending, _actor(screen), game.name(_actor(screen)))
    room = (screen.shell.size[0], text_scale(screen.shell.page))
    return screen.region("turn", (shown, room), partial(_turn_buttons, screen, game, last))


def _turn_buttons(screen: OblivionScreen, game: Game, last: bool) -> ft.Control:
    log = small("Log", ft.Icons.HISTORY, screen.at(AnyGame.LOG), "Log of the turns")
    if game.ending.over:
        words = kit.text("Final score", t.LARGE, t.ON_ACCENT, bold=True)
        score = kit.tappable(
            "Final score", words, partial(countdown.final_score, screen), color=t.ACCENT, height=64, expand=7
        )
        return kit.even([log, score], t.TIGHT)
    if game.tracking.turns:
        end = (
            kit.button("End turn", EndTurn(), "primary", expand=3)
            if last
            else small("End turn", ft.Icons.SKIP_NEXT, EndTurn())
        )
        return kit.even([*action_buttons(screen), log, None if screen.mending else end], t.TIGHT)
    roles: tuple[Role, ...] = ("trade", "politics") if game.tracking.influence else ("politics",)
    return kit.even(
        kit.tappable(
            title(role),
            kit.row(role_disc(role), kit.text(title(role), t.LARGE), center=True),
            LeadRole(role=role),
            color=t.tint(ROLE_COLORS[role]),
            height=64,
        )
        for role in roles
    )
