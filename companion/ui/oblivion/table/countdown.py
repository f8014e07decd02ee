"""The end of the game, from a first guess to the final score."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.play import ending, reminders
from companion.oblivion.play.forecast import forecast
from companion.oblivion.play.reminders import Reply
from companion.ui.kit import kit
from companion.ui.oblivion.looks import short_name
from companion.ui.oblivion.tabs import OblivionScreen


def news(game: Game, viewer: int | None) -> tuple[str, bool]:
    """What there is to say, and whether it is more than an estimate."""
    trigger, left = game.ending.trigger, ending.turns_left(game)
    if game.ending.over:
        return "The game is over.", True
    if trigger is None or left is None:
        if warning := ending.warning(game):
            return warning, True
        if (guess := forecast(game)) is None:
            return "", False
        going = "Influence" if guess.stack is None else title(guess.stack)
        pace = "is going fastest" if guess.stack is None or ending.stacks_needed(game) == 1 else "should decide it"
        return f"About {count(guess.rounds, 'round')} left: {going} {pace}", False
    cause, player = f"The end is triggered: {ending.cause(trigger)}.", game.turn.player
    if not game.tracking.turns:
        return f"{cause} Finish this round, then play one more.", True
    if left[player] > 1:
        return f"{cause} Round {ending.last_round(game)} is the last.", True
    yours = "This is your last turn." if viewer == player else f"{short_name(game, player)}, this is your last turn."
    return f"{yours} {'Tap End turn to finish the game.' if sum(left) == 1 else cause}", True


def final_score(screen: OblivionScreen) -> object:
    """Asks first whatever could still change the score."""
    from companion.ui.oblivion.score import sheet

    game = screen.game
    if not game.ending.over:  # The answer has moved the end.
        return None
    if not (owed := reminders.owed(game)):
        return sheet.final_score(screen)

    async def answer(reply: Reply) -> object:
        return await screen.shell.moves.play(reply.move) and final_score(screen)

    buttons = [(reply.label if reply.player is None else game.name(reply.player), reply) for reply in owed[0].replies]

    def body() -> list[ft.Control]:
        return [
            kit.panel(kit.text(owed[0].text)),
            *(kit.button(label, partial(answer, reply)) for label, reply in buttons),
        ]

    screen.shell.sheet("Before the score", body)
    return None
