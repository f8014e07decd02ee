"""Whose turn it is, the role they lead, and the stacks."""

from typing import Literal

from companion.core.moves import Move
from companion.oblivion.model.effects import ExtraRole, Most
from companion.oblivion.model.facts import ChoresSet, OverSet, RoleGranted, RoleLed, StackChanged, TradedSet, TurnBegan
from companion.oblivion.model.state import Chore, Game, Turn
from companion.oblivion.model.words import Role, Stack, stack_of, title
from companion.oblivion.play import clout, ending, in_force, influence, politics, position
from companion.oblivion.play.moves import Play, check_count

_RECORDED_LATER = ("flip", "annex", "planet", "tech")
"""Chores that only bring a tracked Empire up to date. They wait through the next turn."""
_UNTIL_DONE = ("discard", "recon")


def role_is_done(game: Game) -> bool:
    """Whether another role would belong to the next turn."""
    return game.tracking.turns and bool(game.turn.roles) and game.turn.roles_owed <= 0


def _still_due(game: Game) -> list[Chore]:
    """The chores that outlast the turn."""
    return [
        chore
        for chore in game.chores
        if (chore.task in _UNTIL_DONE and game.tracking.clout)
        or (chore.task in _RECORDED_LATER and game.tracking.empires and chore.player == game.turn.player)
    ]


def _close(play: Play) -> None:
    """The end of a turn: any Politics role is finished, and "most ..." Agendas pay or ask."""
    politics.finish(play)
    game = play.state
    player, tracking = game.turn.player, game.tracking
    chores = _still_due(game)
    for card, most in in_force.effects(game, player, Most):
        due = not tracking.empires or in_force.has_most(game, player, most)
        if due and tracking.empires and tracking.influence:
            influence.pay(play, player, 1, card.key)
        elif due:
            chores.append(Chore(player=player, source=card.key, task="most", round=game.turn.round))
    if tuple(chores) != game.chores:
        play.record(ChoresSet(chores=tuple(chores)))


def _open(play: Play, turn: Turn, how: Literal["ended", "implied", "skipped"]) -> None:
    play.record(TurnBegan(round=turn.round, player=turn.player, extra=turn.extra, how=how))
    clout.replenish(play, turn.player)
    for card, _ in in_force.effects(play.state, turn.player, ExtraRole):
        play.record(RoleGranted(source=card.key))


def pass_turn(play: Play) -> None:
    """Someone has begun the next turn without End turn being tapped."""
    coming = ending.following(play.state, play.state.turn)
    if coming is None:
        play.refuse(
            "final-round", "This is the game's last turn: tap End turn to finish. Doing it anyway adds to this turn."
        )
        return
    _close(play)
    _open(play, coming, "implied")


def _not_over(play: Play) -> None:
    if play.state.ending.over:
        play.impossible("final-round", "The game is over. Undo, or use Match the table, to play on.")


class LeadRole(Move):
    """After a role has been led, this starts the next player's turn, unless it is a `second` role."""

    role: Role
    second: bool = False

    def play(self, play: Play) -> None:
        _not_over(play)
        politics.finish(play)
        if role_is_done(play.state) and not self.second:
            pass_turn(play)
        elif not play.state.tracking.turns and (due := tuple(_still_due(play.state))) != play.state.chores:
            play.record(ChoresSet(chores=due))  # With no turns to end, the next role is the only sign of one.
        game, stack = play.state, stack_of(self.role)
        turn = game.turn
        play.record(RoleLed(player=turn.player, role=self.role, owed=bool(turn.roles) and turn.roles_owed > 0))
        if game.tracking.turns and game.left(stack):
            play.record(StackChanged(stack=stack, by=-1, source="role"))
            ending.check(play)
        if self.role == "politics":
            politics.begin(play, turn.player, position.role_card(game))
        elif self.role == "trade" and game.tracking.influence:
            play.record(TradedSet(traded=(0,) * len(game.players)))


class EndTurn(Move):
    def play(self, play: Play) -> None:
        _not_over(play)
        _close(play)
        if coming := ending.following(play.state, play.state.turn):
            _open(play, coming, "ended")
        else:
            play.record(OverSet(over=True))


class SkipTo(Move):
    """Catch up with the table. The turns passed over take no card and earn nothing."""

    player: int

    def play(self, play: Play) -> None:
        _not_over(play)
        if play.state.turn.roles:
            _close(play)
        game = play.state
        turn = ending.following(game, game.turn)
        while turn is not None and turn.player != self.player:
            turn = ending.following(game, turn)
        if turn is None:
            play.impossible(
                "final-round", f"{game.name(self.player)} has no turn left. Match the table can set any turn."
            )
        _open(play, turn, "skipped")


class MoveCards(Move):
    """An Action takes cards from a stack or, with a positive `by`, returns them."""

    stack: Stack
    by: int = -1
    next_turn: bool = False

    def play(self, play: Play) -> None:
        if self.next_turn:
            _not_over(play)
            pass_turn(play)
        if play.state.left(self.stack) + self.by < 0:
            play.impossible("stacks", f"The {title(self.stack)} stack has {play.state.left(self.stack)} left.")
        check_count(play, "A stack", play.state.left(self.stack) + self.by)
        play.record(StackChanged(stack=self.stack, by=self.by, source="action"))
        ending.check(play)
