"""What lies under the thumb: the roles and the rest of a turn."""

from functools import partial

import flet as ft

from companion.oblivion.model.words import ROLES, Role, stack_of, title
from companion.oblivion.play import abilities, turns
from companion.oblivion.play.turns import EndTurn, LeadRole
from companion.ui.app.routes import AnyGame
from companion.ui.kit import art, kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.cards.tiles import stack_card
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import short_name
from companion.ui.oblivion.table.actions import open_actions
from companion.ui.oblivion.table.layout import ONE_LINE, Layout
from companion.ui.oblivion.tabs import OblivionScreen

LETTER = 6.3
"""The width of one in a small button."""


def role_cards(screen: OblivionScreen, layout: Layout) -> ft.Control | None:
    """In one line, as on the real board, if each can be wide enough for a finger and for its name."""
    game = screen.game
    if game.ending.over or not game.tracking.turns or screen.mending:
        return None
    in_one = layout.room >= (7 * 90 if layout.far else ONE_LINE)
    tight = in_one and layout.room < ONE_LINE + 12

    def button(role: Role) -> ft.Control:
        left = game.left(stack_of(role))
        build = partial(_role, role, left, layout.role if in_one else t.TARGET, in_one and not layout.far, tight)
        # A card that has come to lie under the thumb is a new button.
        return screen.region(f"{role} {layout.pinned}", left, build, expand=True)

    buttons = [button(role) for role in ROLES]
    lines = [buttons] if in_one else [buttons[:3], buttons[3:]]
    gap = 1 if tight else 3
    return screen.region(
        "roles", layout.pinned, lambda: kit.column(*(kit.row(*line, gap=gap) for line in lines), gap=t.TIGHT)
    )


def _role(role: Role, left: int | None, height: float, upright: bool = False, tight: bool = False) -> ft.Control:
    name = title(role) + ("" if left is None else f", {left} left")
    return kit.tappable(
        name, stack_card(role, title(role), left, height, upright, tight), LeadRole(role=role), padding=None
    )


def small(label: str, symbol: ft.IconData | ft.Control, action: kit.Action, name: str = "") -> ft.Control:
    mark = symbol if isinstance(symbol, ft.Control) else kit.icon(symbol, 18, t.ACCENT)
    return kit.tile(label, mark, action, name=name, size=t.TINY + 1, lines=1, expand=2)


def _actor(screen: OblivionScreen) -> int:
    return screen.game.turn.player if screen.mending else turns.likely_actor(screen.game)


def action_buttons(screen: OblivionScreen) -> list[ft.Control]:
    game, actor = screen.game, _actor(screen)
    if not game.tracking.turns:
        return []
    mark = kit.row(kit.ship(actor, 20), art.piece("clout-token", 18), gap=2, center=True)
    label, name = f"{short_name(game, actor)} draws", f"Tile: {game.name(actor)} draws Clout as their Action"
    fits = len(label) * LETTER * screen.shell.text_scale < min(screen.shell.size[0], 330) * 2 / 9 - t.GAP
    return [
        small("Action", ft.Icons.BOLT, partial(open_actions, screen, actor)),
        small(label if fits else "Tile", mark, lambda: abilities.tile_draw(screen.game, actor), name),
    ]


def turn_buttons(screen: OblivionScreen) -> ft.Control:
    game, actor = screen.game, _actor(screen)
    last = turns.leads_next(game) is None

    def build() -> ft.Control:
        log = small("Log", ft.Icons.HISTORY, screen.at(AnyGame.LOG), "Log of the turns")
        if game.ending.over:
            words = kit.text("Final score", t.LARGE, t.ON_ACCENT, bold=True)
            score = kit.tappable("Final score", words, screen.at(InGame.SCORE), color=t.ACCENT, height=64, expand=7)
            return kit.even([log, score], t.TIGHT)
        if not game.tracking.turns:
            return kit.even([_role("trade", None, 72), _role("politics", None, 72)])
        end = (
            kit.button("End turn", EndTurn(), "primary", expand=3)
            if last
            else small("End turn", ft.Icons.SKIP_NEXT, EndTurn())
        )
        return kit.even([*action_buttons(screen), log, None if screen.mending else end], t.TIGHT)

    return screen.region("turn", (game.ending.over, game.tracking, last, screen.mending, actor, game.names), build)
