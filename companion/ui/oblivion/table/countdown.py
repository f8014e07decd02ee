"""The end of the game, from a first guess to the final score."""

from collections.abc import Sequence
from itertools import chain

import flet as ft

from companion.core.text import capital, count
from companion.oblivion.fitted.forecast import forecast
from companion.oblivion.looking import looks
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.play import ending, turns
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.card import framed, thumbnail
from companion.ui.kit.kit import Parts
from companion.ui.kit.layout import present
from companion.ui.kit.overlay import Herald
from companion.ui.oblivion.pieces import short_name
from companion.ui.oblivion.table.layout import Layout
from companion.ui.oblivion.tabs import OblivionScreen


def _final_round(game: Game) -> bool:
    return game.tracking.turns and turns.awaited(game).round == ending.last_round(game)


def _news(game: Game) -> tuple[str, bool]:
    """What there is to say of the end, and whether it is more than an estimate."""
    if game.ending.trigger:
        rounds = "Final round" if _final_round(game) else "One more round"
        doubt = "" if looks.end_is_sure(game) else ", probably"
        return "The game is over" if game.ending.over else rounds + doubt, True
    if warning := ending.warning(game):
        return warning, True
    if (guess := forecast(game)) is None:
        return "", False
    cause = f": {'Influence' if guess.cause == 'supply' else title(guess.cause)} should end it" if guess.cause else ""
    return f"About {count(guess.rounds, 'round')} left{cause}", False


def herald(game: Game) -> Herald | None:
    trigger = game.ending.trigger
    if trigger is None or game.ending.over or game.has_result:
        return None
    plan = "This is the final round" if _final_round(game) else "Finish this round, then play one more"
    plan += "." if looks.end_is_sure(game) else ", if the app's count is right."
    return Herald("the-end", "The end is triggered", f"{capital(ending.cause(trigger))}. {plan}")


def band(screen: OblivionScreen, layout: Layout) -> ft.Control:
    """How near the end is. It has this place to itself, so that no notice can hide it."""
    game = screen.game
    left = ending.turns_left(game, turns.awaited(game))
    # During Politics the heading names the Leader, and a tap on a role is still the next player's.
    coming = turns.leads_next(game) if game.politics and game.tracking.turns and not screen.mending else None
    who = "" if coming is None else f"{short_name(game, coming)} leads next"
    words, urgent = _news(game)

    def build() -> ft.Control:
        said = kit.text(words, t.TINY + (not who), t.GOLD if urgent else t.MUTED, bold=urgent, center=not urgent)
        line: Parts = [
            lean.Strut(height=20),
            kit.spoken(who, kit.text(who, t.SMALL, t.ON_CARD if left else t.TEXT, bold=True)) if who else None,
        ]
        if left is None or game.ending.trigger is None:
            # The herald's picture, which is thus at hand when its moment comes.
            omen = thumbnail("the-end", 20) if urgent else None
            return kit.row(*line, omen, kit.spoken(words, said, expand=True), gap=t.TIGHT)
        said = kit.text(words, t.TITLE if layout.far else t.SMALL if who else t.BODY, t.CARD_GOLD, bold=True)
        cause = f"{words}. The end is triggered: {ending.cause(game.ending.trigger)}"
        counts = _turns_left(game, left, layout, not who) if game.tracking.turns and not game.ending.over else None
        spread = lean.Row(
            present([kit.spoken(cause, said), counts]), alignment=ft.MainAxisAlignment.SPACE_AROUND, wrap=True
        )
        return framed(kit.row(*line, lean.Box(spread, expand=True)), t.CARD_GOLD, t.CARD_FOOT)

    return screen.region("band", (who, words, urgent, left, game.names, game.ending), build)


def _turns_left(game: Game, left: Sequence[int], layout: Layout, roomy: bool) -> ft.Control:
    size = 24 if layout.far else 20
    each = ((kit.ship(seat, size), kit.text(f"{left[seat]} ", color=t.ON_CARD, bold=True)) for seat in game.seats)
    line = lean.Row(
        [kit.text("Turns left " * (roomy or layout.far), t.TINY, t.ON_CARD), *chain(*each)], spacing=1, tight=True
    )
    said = (f"{game.name(seat)} {count(left[seat], 'turn')}" for seat in game.seats)
    return kit.spoken(f"Turns left: {', '.join(said)}", line)
