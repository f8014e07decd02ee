"""The Politics role, entered by its outcome or step by step."""

from typing import Any

from companion.core.model import put
from companion.core.moves import Move
from companion.oblivion.model import cards
from companion.oblivion.model.effects import DrawOn
from companion.oblivion.model.facts import Dismissed, PoliticsSet, VictoryMoved
from companion.oblivion.model.state import Game, Politics, Proposal
from companion.oblivion.play import agendas, clout, empires, in_force, position, steps
from companion.oblivion.play.moves import Play, check_count, finish_chore
from companion.oblivion.play.position import Position


def begin(play: Play, leader: int, card: int) -> None:
    role = Politics(leader=leader, card=card, support=(None,) * len(play.state.players))
    play.record(PoliticsSet(step="began", politics=role))


def finish(play: Play) -> None:
    """Whatever is left of a role in progress: the compulsory proposal, the followers' Clout, and the slide."""
    role = play.state.politics
    if role is None:
        return
    if role.declared and not role.spending:
        _close_support(play)
    play.record(PoliticsSet(step="finished", politics=None))
    # Draws come first, so that a reshuffle cannot bring back the tokens just played.
    for follower in play.state.opponents(role.leader):
        clout.draw(play, follower, role.support[follower] or 0, "support")
    for player in play.state.seats:
        clout.move_tokens(play, player, play.state.clout.played(player), "discards", "politics")
    agendas.slide_and_refill(play)
    finish_chore(play, role.leader, "claim")


def draws_at_close(game: Game, role: Politics) -> list[tuple[int, str]]:
    """Who draws one token, and for which card, when everyone has answered: Party Whip and Filibuster."""
    draws = []
    for opponent in game.opponents(role.leader):
        player, event = (role.leader, "followed") if role.support[opponent] else (opponent, "dissent")
        draws += [(player, card.key) for card, on in in_force.effects(game, player, DrawOn) if on.event == event]
    return draws


def _role(play: Play) -> Politics:
    if play.state.politics is None:
        play.impossible("politics-role", "No Politics role is in progress.")
    return play.state.politics


def _gathering(play: Play) -> Politics:
    role = _role(play)
    if role.declared is None or role.spending:
        play.impossible("politics-role", "Symbols are played after the declaration and before any are spent.")
    return role


def _position(play: Play) -> Position:
    return position.position_of(play.state, _role(play).leader)


def _change(play: Play, step: Any, player: int | None = None, **changes: Any) -> None:
    if (role := _role(play).but(**changes)) != play.state.politics:
        play.record(PoliticsSet(step=step, politics=role, player=player))


def _close_support(play: Play) -> None:
    role = _gathering(play)
    _change(play, "closed", spending=True)
    for player, source in draws_at_close(play.state, role):
        clout.draw(play, player, 1, source)
        if player == role.leader and not play.state.tracking.clout:
            _change(play, "counted", own_clout=_role(play).own_clout + 1 + clout.extra_draws(play.state, player))
    if role.declared and position.must_do_declared(_position(play)):
        _enact(play, role.declared)


def _pay(play: Play, proposal: Proposal) -> None:
    role, before = _role(play), _position(play)
    done = (*role.done, proposal)
    if role.declared is None:
        return _change(play, "paid", done=done)
    chosen = position.offer(before, proposal)
    spent, tokens = role.spent + chosen.price - chosen.tokens, min(chosen.tokens, before.tokens)
    if not play.state.tracking.clout:
        return _change(
            play,
            "paid",
            done=done,
            spent=spent,
            own_clout=position.after(before, chosen).tokens + chosen.tokens - tokens,
        )
    _change(play, "paid", done=done, spent=spent)
    return clout.move_tokens(play, role.leader, clout.pick(play, role.leader, tokens), "play", "politics")


def _enact(play: Play, proposal: Proposal) -> None:
    leader = _role(play).leader
    _pay(play, proposal)
    finish_chore(play, leader, "claim")
    if proposal.kind == "annex":
        if planet := empires.find_planet(play.state, leader, proposal.planet):
            empires.place(play, leader, planet.but(up=True), annexed=True)
    elif proposal.slot is None:
        play.record(VictoryMoved(player=leader, to="active" if proposal.kind == "activate" else "upcoming"))
        if proposal.kind == "activate":
            victory = cards.agendas()[cards.TRADITIONAL_VICTORY]
            steps.perform(play, leader, victory.key, victory.bonus)
    elif proposal.kind == "activate":
        steps.activate(play, leader, proposal.slot)
    else:
        play.record(Dismissed(player=leader, slot=proposal.slot))


class SetLeader(Move):
    """For a table that does not track turns."""

    player: int

    def play(self, play: Play) -> None:
        role = _role(play)
        if role.spending:
            play.impossible("politics-role", "Symbols have been spent. Undo to change the Leader.")
        for player in play.state.seats:
            clout.take_back(play, player)
        _change(play, "leader", leader=self.player, declared=None, boost=0, support=(None,) * len(role.support))


class Declare(Move):
    """Starts the step-by-step role. The boost begins at the Leader's gold symbols."""

    proposal: Proposal

    def play(self, play: Play) -> None:
        role = _role(play)
        if role.done or role.spending:
            play.impossible("declare", "A proposal is declared before any is done.")
        play.judge(position.target_refusals(_position(play), self.proposal))
        boost = role.boost if role.declared else in_force.gold(play.state, role.leader)
        _change(play, "declared", declared=self.proposal, boost=boost)


class Boost(Move):
    """The Leader's cards and gold symbols, without the role card."""

    relative = True
    symbols: int

    def play(self, play: Play) -> None:
        _gathering(play)
        check_count(play, "A boost", self.symbols)
        _change(play, "boosted", boost=self.symbols)


class Answer(Move):
    """Follow with this many symbols, `tokens` of them Clout, or dissent with none. Several phones answer at once."""

    relative = True
    player: int
    symbols: int
    tokens: int = 0

    def play(self, play: Play) -> None:
        role = _gathering(play)
        check_count(play, "Support", self.symbols)
        if self.player == role.leader:
            play.impossible("support", "The Leader boosts, and does not follow.")
        if not 0 <= self.tokens <= self.symbols:
            play.impossible("support", "Each Clout token played is one of the symbols.")
        _change(play, "answered", self.player, support=put(role.support, self.player, self.symbols))
        if self.tokens != len(play.state.clout.played(self.player)):
            clout.take_back(play, self.player)
            clout.move_tokens(play, self.player, clout.pick(play, self.player, self.tokens), "play", "politics")


class CountOwnClout(Move):
    """The Leader's tokens, at a table that does not track Clout."""

    tokens: int

    def play(self, play: Play) -> None:
        check_count(play, "Clout", self.tokens)
        _change(play, "counted", own_clout=self.tokens)


class ChoosePlayed(Move):
    """Say which of a player's tokens are the ones in play."""

    player: int
    tokens: tuple[int, ...]

    def play(self, play: Play) -> None:
        if len(set(self.tokens)) != len(play.state.clout.played(self.player)):
            play.impossible("clout", "Choose as many tokens as are in play.")
        clout.take_back(play, self.player)
        clout.move_tokens(play, self.player, clout.pick(play, self.player, 0, self.tokens), "play", "politics")


class CloseSupport(Move):
    """Everyone has answered. The declared proposal is done at once if it can be paid for."""

    def play(self, play: Play) -> None:
        _close_support(play)


class Enact(Move):
    proposal: Proposal

    def play(self, play: Play) -> None:
        role = _role(play)
        if role.declared and not role.spending:
            play.impossible("politics-role", "Count the support before spending it.")
        refusals = position.refusals(_position(play), self.proposal)
        # An outcome needs no price.
        play.judge([each for each in refusals if role.declared or each.rule != "setting:large_victory_cost"])
        _enact(play, self.proposal)


class FinishPolitics(Move):
    def play(self, play: Play) -> None:
        if _role(play).spending and position.must_do_declared(_position(play)):
            play.refuse("must-spend", "The declared proposal can be paid for, so it must be done.")
        finish(play)
