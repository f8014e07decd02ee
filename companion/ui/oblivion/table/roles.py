"""What lies under the thumb: the roles, and the end of the turn."""

from functools import partial

import flet as ft

from companion.core.timeline import Change
from companion.oblivion.model.words import ROLES, Role, stack_of, title
from companion.oblivion.narration import PASSED, ROLE
from companion.oblivion.play import ending
from companion.oblivion.play.politics import FinishPolitics
from companion.oblivion.play.turns import EndTurn, LeadRole
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.actions import ActionSheet
from companion.ui.oblivion.looks import ROLE_LOOKS, role_disc
from companion.ui.oblivion.table.annex import open_annex
from companion.ui.oblivion.tabs import OblivionScreen


def role_buttons(screen: OblivionScreen, height: float) -> ft.Control | None:
    game = screen.game
    if game.ending.over or not game.tracking.turns:
        return None

    def button(role: Role) -> ft.Control:
        left, led = game.left(stack_of(role)), role in game.turn.roles
        return screen.region(role, (left, led, height), partial(_role, role, left, led, height), expand=True)

    buttons = [button(role) for role in ROLES]
    return screen.region(
        "roles",
        None,
        lambda: kit.column(*(kit.even(line, t.TIGHT) for line in (buttons[:3], buttons[3:])), gap=t.TIGHT),
    )


def _role(role: Role, left: int, led: bool, height: float) -> ft.Control:
    color = ROLE_LOOKS[role][0]
    count = kit.text(str(left), t.LARGE, t.GOLD if left <= ending.NEAR_CARDS else t.TEXT, bold=True)
    top = kit.row(role_disc(role, 24), count, gap=t.TIGHT + 2, center=True)
    face = kit.column(top, kit.text(title(role), t.SMALL, lines=1), gap=2, center=True)
    name = f"{title(role)}, {left} left"
    return kit.tappable(
        name,
        face,
        LeadRole(role=role),
        color=t.tint(color, 0.16),
        outline=t.ACCENT if led else None,
        padding=2,
        height=height,
    )


def end_turn(screen: OblivionScreen, look: kit.Look = "primary") -> ft.Control | None:
    if not screen.game.tracking.turns:
        return None
    return kit.button("End turn", EndTurn(), look, expand=4)


def turn_buttons(screen: OblivionScreen) -> ft.Control:
    game = screen.game
    latest = screen.table.recent(None, 1)
    passed = bool(latest) and {PASSED, ROLE} <= {line.mark for line in latest[0].lines}
    second = passed and bool(game.turn.roles)
    shown = (game.ending.over, game.tracking, game.politics is not None, second)
    return screen.region("turn", shown, partial(_turn_buttons, screen, second))


def _small(label: str, action: kit.Action) -> ft.Control:
    return kit.tappable(label, kit.text(label, t.SMALL, center=True), action, color=t.RAISED, padding=t.TIGHT, expand=3)


def _second_instead(screen: OblivionScreen) -> object:
    roles = screen.game.turn.roles  # Another screen may just have ended the turn.
    change = Change(replace={screen.table.moves - 1: LeadRole(role=roles[-1], second=True)}) if roles else None
    return change and screen.shell.moves.apply(change, screen.table.revision)


def _final_score(screen: OblivionScreen) -> object:
    from companion.ui.oblivion.score.sheet import final_score

    return final_score(screen)


def _turn_buttons(screen: OblivionScreen, second: bool) -> ft.Control:
    game = screen.game
    if game.ending.over:
        score = partial(_final_score, screen)
        return kit.tappable(
            "Final score", kit.text("Final score", t.LARGE, t.ON_ACCENT, bold=True), score, color=t.ACCENT, height=64
        )
    instead = _small("Second role instead", partial(_second_instead, screen))
    # Hidden, not removed: it comes and goes with the turns, and a new control is slow to send.
    instead.visible = second
    if game.politics:
        done = kit.button("Done", FinishPolitics(), "primary", expand=4)
        return kit.even(
            [_small("Annex", partial(open_annex, screen)), instead, done, end_turn(screen, "plain")], t.TIGHT
        )
    if game.tracking.turns:
        take = _small("Take a card", partial(ActionSheet, screen))
        take.expand = 3 if second else 6
        return kit.even([take, instead, end_turn(screen)], t.TIGHT)
    roles: tuple[Role, ...] = ("trade", "politics") if game.tracking.influence else ("politics",)
    return kit.even(
        kit.tappable(
            title(role),
            kit.row(role_disc(role), kit.text(title(role), t.LARGE), center=True),
            LeadRole(role=role),
            color=t.tint(ROLE_LOOKS[role][0]),
            height=64,
        )
        for role in roles
    )
