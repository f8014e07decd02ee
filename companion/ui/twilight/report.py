"""What the latest step of exploring brought about, and what to do on the real table."""

import flet as ft

from companion.live.table import Logged
from companion.twilight.narration import ACTIVATED, ASIDE, DICE, ROUND, SHOWN
from companion.twilight.state import Game
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.twilight.pieces import face_card
from companion.ui.twilight.tabs import TwilightScreen

LOOK_BACK = 30
MOST_ROUNDS = 4


def latest_step(screen: TwilightScreen) -> Logged | None:
    """Adjusting points or the fleet leaves the report in place, so nothing shifts under a finger."""
    place = screen.shell.moves.place
    entries = (screen.table.logged(number, None) for number in range(place, max(0, place - LOOK_BACK), -1))
    return next((entry for entry in entries if any(line.mark != ASIDE for line in entry.lines)), None)


def _turned_over(before: Game, game: Game, marks: set[str]) -> list[ft.Control]:
    razing = game.encounter is not None and game.encounter.step == "outrage"
    on_its_own_card = game.encounter.counter if game.encounter and not razing else None
    # A razed or probed counter is shown without its text, which does not apply.
    resolved = not razing and marks.isdisjoint(("lazax-probed", "lazax-razed"))
    return [
        face_card(now.shown, game.place_of(at), resolved=resolved)
        for at, (was, now) in enumerate(zip(before.counters, game.counters, strict=False))
        if now.shown and not was.face_up and at != on_its_own_card
    ]


def report(screen: TwilightScreen) -> ft.Control | None:
    game, entry = screen.game, latest_step(screen)
    if entry is None:
        return None
    before, marks = screen.table.view(None, entry.number - 1), {line.mark for line in entry.lines}
    cards = _turned_over(before, game, marks)
    rounds = [line.text for line in entry.lines if line.mark == ROUND]
    if len(rounds) > MOST_ROUNDS:
        rounds = ["Earlier rounds are in the log.", *rounds[-MOST_ROUNDS:]]
    # Dice from the table are entered one at a time, and read together.
    earlier = before.encounter.dice if before.encounter and DICE in marks else ()
    told = [f"Die {number} was {die}." for number, die in enumerate(earlier, 1)]
    news = " ".join(told + [f"{line.text}." for line in entry.lines if line.mark not in (ROUND, ACTIVATED, SHOWN)])
    todos = [line.todo for line in entry.lines if line.todo]
    if not (cards or todos or rounds or DICE in marks or (news and game.activation and not game.encounter)):
        return None
    size, color = (t.SMALL, t.MUTED) if cards else (t.BODY, t.TEXT)
    story = kit.panel(
        *cards,
        kit.spoken(news, kit.text(news, size, color), live=True) if news else None,
        kit.note("\n".join(rounds)) if rounds else None,
    )
    chores = (kit.item(todo, lead=kit.icon(ft.Icons.BACK_HAND, 18, t.TEXT), color=t.GOOD_SOFT) for todo in todos)
    return kit.column(story, *chores, gap=t.TIGHT)
