"""Whose turn it is, the role they lead, and the stacks."""

from typing import Literal, Self

from companion.core.moves import Move
from companion.oblivion.model.cards import PEACE_TREATY
from companion.oblivion.model.effects import ExtraRole
from companion.oblivion.model.facts import ChoresSet, OverSet, RoleGranted, RoleLed, StackChanged, TradedSet, TurnBegan
from companion.oblivion.model.state import Game, Turn
from companion.oblivion.model.words import Role, Stack, stack_of, title
from companion.oblivion.play import clout, ending, in_force, most, politics, position, questions, tasks
from companion.oblivion.play.moves import ByPlayer, Play, check_count, finish_chore

How = Literal["ended", "implied", "skipped"]


def role_is_done(game: Game) -> bool:
    """Whether another role would belong to the next turn."""
    granted = game.politics is not None and politics.grants_a_role(game)
    return game.tracking.turns and bool(game.turn.roles) and game.turn.roles_owed <= 0 and not granted


def leads_next(game: Game) -> int | None:
    """Whose role the next one is. None once the game's last role has been led."""
    turn = ending.following(game, game.turn) if role_is_done(game) else game.turn
    return None if turn is None or game.ending.over else turn.player


def awaited(game: Game) -> Turn:
    """The turn that the table is waiting for: the next one, as soon as this one's role is done."""
    done = role_is_done(game) and game.politics is None
    return (ending.following(game, game.turn) if done else None) or game.turn


def is_coming(game: Game, player: int) -> bool:
    """Whether something that this player does only in their own turn shows that it has begun."""
    return player != game.turn.player and player == leads_next(game)


def likely_actor(game: Game) -> int:
    """An Action comes before its role, so one told after a role is the next player's.

    But a table that always taps End turn has not come to the next player, so there it is one that was left out.
    """
    coming, turn = leads_next(game), game.turn
    left_out = turn.ends > 1 and not turn.acted and not game.politics
    return turn.player if coming is None or left_out else coming


def _lapse(play: Play, keeping: int | None) -> None:
    """A mere reminder lasts through the turn after its own."""
    game = play.state
    due = tuple(
        chore
        for chore in game.chores
        if chore.task in tasks.WAITING or (chore.player == keeping and chore.task != "campaign")
    )
    play.change(ChoresSet(chores=due))


def close_turn(play: Play, how: How, to: int | None = None) -> None:
    """And begin the next. If the turn is passing `to` another player than that one's, it is skipped."""
    politics.finish(play)
    questions.met(play, PEACE_TREATY)
    _lapse(play, keeping=play.state.turn.player)
    most.settle(play)
    turn = ending.following(play.state, play.state.turn)
    if turn is None:
        play.record(OverSet(over=True))
        return
    how = how if to in (None, turn.player) else "skipped"
    play.record(TurnBegan(round=turn.round, player=turn.player, extra=turn.extra, how=how))
    with play.anchored(f"round {turn.round}"):
        clout.replenish(play, turn.player, in_force.face_up(play.state, turn.player))
    for card, _ in in_force.effects(play.state, turn.player, ExtraRole):
        play.record(RoleGranted(source=card.key))


def _pass_to(play: Play, player: int, how: How) -> None:
    """End turns until the next of this player's. Those passed over were played, though nobody told of them."""
    close_turn(play, how, player)
    if play.state.ending.over:
        play.impossible("final-round", f"{play.state.name(player)} has no turn left.")
    if play.state.turn.player != player:
        _pass_to(play, player, how)


def _not_over(play: Play) -> None:
    if play.state.ending.over:
        play.impossible("final-round", "The game is over. Undo, or use Match the table, to play on.")


class LeadRole(Move):
    """After a role has been led, this starts the next player's turn, unless it is a `second` role."""

    a_turn = True
    role: Role
    player: int | None = None
    second: bool = False

    def in_full(self, game: Game) -> Self:
        if self.player is not None or not game.tracking.turns:
            return self
        if self.second or not role_is_done(game):
            return self.but(player=game.turn.player, second=bool(game.turn.roles))
        return self.but(player=leads_next(game))

    def play(self, play: Play) -> None:
        _not_over(play)
        game = play.state
        if not game.tracking.turns:
            _lapse(play, keeping=None)  # With no turns to end, the next role is the only sign of one.
        elif self.player is None and role_is_done(game):
            play.refuse("final-round", "The game's last role has been led. Doing it anyway makes this a second role.")
        elif self.player is not None and (self.player != game.turn.player or (role_is_done(game) and not self.second)):
            _pass_to(play, self.player, "implied")
        politics.finish(play)
        game, stack = play.state, stack_of(self.role)
        turn = game.turn
        play.record(RoleLed(player=turn.player, role=self.role, owed=bool(turn.roles) and turn.roles_owed > 0))
        if game.tracking.turns and game.left(stack):
            play.record(StackChanged(stack=stack, by=-1, source="role"))
            ending.check(play)
        if self.role == "politics":
            politics.begin(play, turn.player, position.role_card(game))
        elif self.role == "trade":
            play.record(TradedSet(traded=(0,) * len(game.players)))


class OfTheTurn(Move):
    """By the player whose turn it is, unless another is named."""

    player: int | None = None

    def in_full(self, game: Game) -> Self:
        return self if self.player is not None else self.but(player=game.turn.player)


class EndTurn(OfTheTurn):
    a_turn = True

    def play(self, play: Play) -> None:
        _not_over(play)
        turn = play.state.turn
        if self.player is not None and self.player != turn.player:  # Only after an edit.
            if not turn.roles and play.state.opponents(self.player)[0] == turn.player:
                return
            _pass_to(play, self.player, "skipped")
        close_turn(play, "ended")


class SkipTo(ByPlayer):
    """It is this player's turn: the table says so or, if `implied`, what they do next shows it."""

    implied: bool = False
    if_next: bool = False
    """It was read from an entry that names its player, so an edit hands neither on, and it may no longer follow."""

    def play(self, play: Play) -> None:
        if is_coming(play.state, self.player) if self.if_next else self.player != play.state.turn.player:
            _not_over(play)
            _pass_to(play, self.player, "implied" if self.implied else "skipped")


class MoveCards(OfTheTurn):
    """An Action takes cards from a stack or, with a positive `by`, returns them."""

    stack: Stack
    by: int = -1

    def play(self, play: Play) -> None:
        if play.state.left(self.stack) + self.by < 0:
            play.impossible("stacks", f"The {title(self.stack)} stack has {play.state.left(self.stack)} left.")
        check_count(play, "A stack", play.state.left(self.stack) + self.by)
        play.record(StackChanged(stack=self.stack, by=self.by, source="action"))
        ending.check(play)
        player = play.state.turn.player
        if not finish_chore(play, player, "take" if self.by < 0 else "return"):
            finish_chore(play, player, "action")
