"""Carrying out what a card says: the one place where its steps become facts."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from companion.core.chance import Chance
from companion.oblivion.model import cards
from companion.oblivion.model.effects import Ability, Step
from companion.oblivion.model.facts import Activated, BattlecruiserSet, RoleGranted, TileSet, VictoryMoved
from companion.oblivion.model.state import Agenda, Board, Chore, Game, Player
from companion.oblivion.play import clout, in_force, influence
from companion.oblivion.play.agendas import bump
from companion.oblivion.play.moves import Play, add_chore


def perform(
    play: Play, player: int, source: str, steps: Sequence[Step], times: int = 1, gold: int | None = None
) -> None:
    """What is tracked and needs no choice is applied. The rest is left as a chore."""
    for step in steps:
        match step.do:
            case "draw":
                symbols = in_force.gold(play.state, player) if gold is None else gold
                for _ in range(times):
                    clout.draw(play, player, step.count * (symbols if step.per_gold else 1), source)
            case "discard":
                _discard(play, player, source, step, times)
            case "influence":
                influence.pay(play, player, step.count * times, source)
            case "improve":
                play.change(TileSet(player=player, improved=True, source=source))
            case "downgrade":
                for opponent in play.state.opponents(player):
                    play.change(TileSet(player=opponent, improved=False, source=source))
            case "role" if play.state.tracking.turns:
                play.record(RoleGranted(source=source))
            case "levy":
                for opponent in play.state.opponents(player):
                    if owed := min(step.count, play.state.players[opponent].influence):
                        influence.pay(play, opponent, -owed, source)
            case "battlecruiser":
                if play.state.players[player].battlecruiser:
                    name = play.state.name(player)
                    play.refuse("battlecruiser", f"{name} has a Battlecruiser, and may hold only one.")
                play.record(BattlecruiserSet(player=player, held=True))
            case "flip" | "action" | "take" | "return":  # Each time is entered, or struck off, by itself.
                for _ in range(step.count):
                    _leave(play, player, source, step, 1)
            case _ if step.text:
                _leave(play, player, source, step, step.count)


def activate(play: Play, player: int, slot: int | None, source: str = "") -> None:
    """Move an Upcoming Agenda, or with None Traditional Victory, to the Active row and give its bonus."""
    number: int | None = cards.TRADITIONAL_VICTORY
    if slot is None:
        play.record(VictoryMoved(player=player, to="active"))
    else:
        card = play.state.board.upcoming[slot] or Agenda()
        active, bumped = bump(play.state.board.active, card)
        play.record(Activated(player=player, slot=slot, active=active, bumped=bumped, source=source))
        number = card.number
    if number:
        perform(play, player, cards.agendas()[number].key, cards.agendas()[number].bonus)


class Bonus(NamedTuple):
    draws: int
    improves: bool
    downgrades: bool
    grants_a_role: bool


@cache
def bonus_tried(number: int | None) -> Bonus:
    """What activating this Agenda does at once, found by activating it at an empty table."""
    players = (Player(name="Leader"), Player(name="Opponent", improved=True))
    board = Board(upcoming=(Agenda(number=number),), active=(None,))
    play = Play(Game(players=players, stacks=(1, 1, 1, 1, 1, 1), supply=1, board=board), Chance(""))
    activate(play, 0, 0)
    leader, opponent = play.state.players
    return Bonus(len(play.state.clout.held(0)), leader.improved, not opponent.improved, play.state.turn.roles_owed > 0)


def step_behind(chore: Chore) -> Step | None:
    """The step of its card that left this chore."""
    card = cards.by_key()[chore.source]
    steps = [*getattr(card, "bonus", ()), *(step for ability in card.having(Ability) for step in ability.steps)]
    return next((step for step in steps if step.do == chore.task), None)


def _leave(play: Play, player: int, source: str, step: Step, count: int) -> None:
    add_chore(play, Chore(player=player, source=source, task=step.do, count=count, round=play.state.turn.round))


def _discard(play: Play, player: int, source: str, step: Step, times: int) -> None:
    held = play.state.clout.held(player)
    count = min(step.count * times, len(held))
    if clout.has_choice(held, count):
        _leave(play, player, source, step, count)
    else:
        clout.move_tokens(play, player, held[:count], "discards", source)
    if count and step.influence:
        influence.pay(play, player, step.influence * count, source)
