"""What the latest move brought about, and what to do on the real table."""

import flet as ft

from companion.ui import kit
from companion.ui import theme as t
from companion.ui.twilight.base import TwilightScreen
from companion.ui.twilight.looks import face_card

_SHOWN_ELSEWHERE = ("activated", "named", "placed", "fleet", "turned", "removed")
MOST_ROUNDS = 4


def report(screen: TwilightScreen) -> ft.Control | None:
    table, game = screen.table, screen.game
    if not table.moves:
        return None
    lines = [line for line in table.logged(table.moves, screen.shell.viewer).lines if line.mark not in _SHOWN_ELSEWHERE]
    before = table.view(screen.shell.viewer, table.moves - 1).counters
    asked = game.encounter.counter if game.encounter and game.encounter.step != "outrage" else None
    # A razed or probed counter is shown without its text, which does not apply.
    set_aside = any(line.mark == "unresolved" for line in lines) or (
        game.encounter and game.encounter.step == "outrage"
    )
    cards = [
        face_card(now.shown, game.place_of(at), resolved=not set_aside)
        for at, (was, now) in enumerate(zip(before, game.counters, strict=False))
        if now.shown and not was.face_up and at != asked
    ]
    rounds = [line.text for line in lines if line.mark == "round"]
    if len(rounds) > MOST_ROUNDS:
        rounds = ["Earlier rounds are in the log.", *rounds[-MOST_ROUNDS:]]
    news = ". ".join(line.text for line in lines if line.mark != "round")
    todos = [line.todo for line in lines if line.todo]
    if not (cards or todos or rounds or (news and game.activation and not game.encounter)):
        return None
    return kit.panel(
        *cards,
        kit.spoken(
            f"{news}.", kit.text(f"{news}.", t.SMALL if cards else t.BODY, t.MUTED if cards else t.TEXT), live=True
        )
        if news
        else None,
        kit.note("\n".join(rounds)) if rounds else None,
        *(
            kit.row(kit.icon(ft.Icons.BACK_HAND, 18, t.GOLD), kit.text(todo, color=t.GOLD, bold=True, expand=True))
            for todo in todos
        ),
    )
