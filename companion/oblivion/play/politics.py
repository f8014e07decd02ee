"""The Politics role: what is declared, who gives what, and its finish. Whatever is left untold is assumed."""

from typing import Any, Self

from companion.core.model import put
from companion.core.moves import Move
from companion.oblivion.model.facts import Dismissed, PoliticsSet, PoliticsStep, VictoryMoved
from companion.oblivion.model.state import Game, Planet, Politics, Proposal
from companion.oblivion.play import agendas, clout, empires, position, questions, steps
from companion.oblivion.play.moves import Addition, ByPlayer, Play, check_count, finish_chore
from companion.oblivion.play.resolution import draws_at_close, once_bumped, resolution, step_of


def begin(play: Play, leader: int, card: int) -> None:
    boost, support = position.standing_symbols(play.state, leader), (None,) * len(play.state.players)
    role = Politics(leader=leader, key=play.anchor, card=card, boost=boost, assumed=True, support=support)
    play.record(PoliticsSet(step="began", politics=role))


def finish(play: Play) -> None:
    """Resolve the role in progress, if there is one: its proposals, the followers' Clout, and the slide."""
    role = play.state.politics
    if role is None:
        return
    _carry_out(play, role)
    questions.met(play, questions.SLOT_COSTS)
    play.record(PoliticsSet(step="finished", politics=None))
    # Draws come first, so that a reshuffle cannot bring back the tokens just played.
    for follower in play.state.opponents(role.leader):
        with play.anchored(f"{role.key}, support of {follower}"):
            clout.draw(play, follower, role.support[follower] or 0, "support")
    for player in play.state.seats:
        clout.move_tokens(play, player, play.state.clout.played(player), "discards", "politics")
    with play.anchored(role.key):
        agendas.slide_and_refill(play)


def grants_a_role(game: Game) -> bool:
    """Whether finishing the role in progress gives its Leader another."""
    planned = resolution(game, game.politics).steps if game.politics else ()
    activated = (at.agenda(offer.proposal) for at, offer in planned if offer.proposal.kind == "activate")
    return any(card and steps.bonus_tried(card.number).grants_a_role for card in activated)


def choosing(game: Game, role: Politics, proposal: Proposal) -> Move:
    """What pointing at a proposal means: to declare it, add it, fall back on it or, a second time, withdraw it."""
    now = resolution(game, role)
    if proposal == role.declared:
        return Declare(proposal=None)
    if now.standing == "undeclared":
        return Declare(proposal=proposal)
    if now.standing == "fails":
        if proposal == role.fallback:
            return PlanAhead()
        return Declare(proposal=proposal) if position.refusals(now.start, proposal) else PlanAhead(fallback=proposal)
    first = len(now.steps) - len(role.further)
    if (chosen := step_of(now, proposal)) is not None:
        return PlanAhead(further=role.further[: chosen - first])
    same = [at for at, each in enumerate(now.proposals) if (each.kind, each.bonus) == (proposal.kind, proposal.bonus)]
    kept = same[0] if same else len(now.steps)
    later = once_bumped(now, proposal, kept)
    if kept < first or later is None:
        return Declare(proposal=proposal)
    return PlanAhead(further=(*role.further[: kept - first], later))


def _role(play: Play) -> Politics:
    if play.state.politics is None:
        play.impossible("politics-role", "No Politics role is in progress.")
    return play.state.politics


def _change(play: Play, step: PoliticsStep, player: int | None = None, **changes: Any) -> None:
    play.change(PoliticsSet(step=step, politics=_role(play).but(**changes), player=player))


def _carry_out(play: Play, role: Politics) -> None:
    """Party Whip and Filibuster draw, and then each proposal is paid for and done."""
    now = resolution(play.state, role)
    for player, source in draws_at_close(play.state, role):
        with play.anchored(f"{role.key}, {source}"):
            clout.draw(play, player, 1, source)
    with play.anchored(role.key):
        for _, offer in now.steps:
            held = sorted(play.state.clout.held(role.leader), key=lambda token: token.id not in role.tokens)
            clout.move_tokens(play, role.leader, held[: offer.tokens], "play", "politics")
            _enact(play, role, offer.proposal)


def _enact(play: Play, role: Politics, proposal: Proposal) -> None:
    leader = role.leader
    if proposal.kind == "annex":
        if proposal.bonus:
            finish_chore(play, leader, "claim")
        # With the improved tile it may be any planet, unless a printed cost was really told.
        any_planet = role.assumed and play.state.players[leader].improved
        untold = Planet(id=play.new_id("planet"), type="prestige" if proposal.printed and not any_planet else None)
        planet = empires.find_planet(play.state, leader, proposal.planet) or untold
        empires.place(play, leader, planet.but(up=True), annexed=True)
    elif proposal.kind == "activate":
        steps.activate(play, leader, proposal.slot)
    elif proposal.slot is None:
        play.record(VictoryMoved(player=leader, to="upcoming"))
    else:
        play.record(Dismissed(player=leader, slot=proposal.slot))


class SetLeader(ByPlayer):
    """What was declared stands, unless it was about the other player's planet."""

    def play(self, play: Play) -> None:
        role = _role(play)
        if self.player == role.leader:
            return
        for player in (role.leader, self.player):
            clout.take_back(play, player)
        declared = None if role.declared and role.declared.planet is not None else role.declared
        boost, support = position.standing_symbols(play.state, self.player), put(role.support, self.player, None)
        afresh = Politics(leader=self.player, key=role.key, card=role.card, boost=boost, assumed=True, support=support)
        play.record(PoliticsSet(step="leader", politics=afresh.but(declared=declared, closed=role.closed)))


class Declare(Move):
    """None withdraws the declaration."""

    proposal: Proposal | None
    agenda: int | None = None
    """The card that was pointed at, which an edit may move to another slot."""

    def in_full(self, game: Game) -> Self:
        card = self.proposal and game.board.at(self.proposal.row, self.proposal.slot)
        return self.but(agenda=card and card.number)

    def play(self, play: Play) -> None:
        role, proposal = _role(play), self.proposal
        if proposal is not None:
            numbers = [card and card.number for card in play.state.board.row(proposal.row)]
            if self.agenda is not None and self.agenda in numbers:
                proposal = proposal.but(slot=numbers.index(self.agenda))
            elif self.agenda is not None and play.state.tracking.app_deck:
                play.impossible("declare", "That Agenda is not there by then.")
            play.judge(position.target_refusals(resolution(play.state, role).start, proposal))
        _change(play, "declared", declared=proposal, further=(), fallback=None)


class PlanAhead(Move):
    """What the Leader does after the declared proposal, or in its place if it fails."""

    further: tuple[Proposal, ...] = ()
    fallback: Proposal | None = None

    def play(self, play: Play) -> None:
        role = _role(play)
        if role.declared is None:
            play.impossible("declare", "A proposal is declared first.")
        _change(play, "planned", further=self.further, fallback=self.fallback)
        now = resolution(play.state, _role(play))
        play.judge(now.refusals)
        if now.standing == "fails" and self.further:
            play.impossible("fallback", "The declared proposal fails, so only one other may be done.")
        if now.standing != "fails" and self.fallback:
            play.impossible("must-spend", "The declared proposal can be paid for, so it must be done.")
        declared = None if now.standing == "fails" else role.declared
        if now.proposals != [each for each in (declared, *self.further, self.fallback) if each]:
            play.impossible("declare", "There is nothing there by then.")


class Boost(Move):
    """The Leader's cards and standing symbols, without the role card. None leaves them untold."""

    relative = True
    symbols: int | None

    def play(self, play: Play) -> None:
        role = _role(play)
        if self.symbols is None:
            _change(play, "boosted", boost=position.standing_symbols(play.state, role.leader), assumed=True)
            return
        check_count(play, "A boost", self.symbols)
        _change(play, "boosted", boost=self.symbols, assumed=False)
        if not role.closed:  # From here the rules say how many are spent.
            clout.take_back(play, role.leader)


class Answer(Addition):
    """Follow with this many symbols, or dissent with none. Several phones answer at once."""

    symbols: int
    tokens: int | None = None
    """How many of them are Clout. None leaves those in play."""

    def play(self, play: Play) -> None:
        role = _role(play)
        check_count(play, "Support", self.symbols)
        if self.player == role.leader:
            play.impossible("support", "The Leader boosts, and does not follow.")
        played = len(play.state.clout.played(self.player))
        tokens = min(played, self.symbols) if self.tokens is None else self.tokens
        if not 0 <= tokens <= self.symbols:
            play.impossible("support", "Each Clout token played is one of the symbols.")
        _change(play, "answered", self.player, support=put(role.support, self.player, self.symbols))
        if tokens != played:
            clout.take_back(play, self.player)
            clout.move_tokens(play, self.player, clout.pick(play, self.player, tokens), "play", "politics")


class PlayClout(Addition):
    """One more of a player's symbols is a Clout token."""

    def play(self, play: Play) -> None:
        role = _role(play)
        if self.player == role.leader and not role.assumed:
            play.impossible("must-spend", "With the boost told, the rules say how many tokens the Leader spends.")
        clout.move_tokens(play, self.player, clout.pick(play, self.player, 1), "play", "politics")
        played = len(play.state.clout.played(self.player))
        if self.player != role.leader and played > (role.support[self.player] or 0):
            _change(play, "answered", self.player, support=put(role.support, self.player, played))


class ChoosePlayed(ByPlayer):
    """Say which of a player's tokens are the ones in play, or the ones that the Leader will have to spend."""

    tokens: tuple[int, ...]

    def play(self, play: Play) -> None:
        role = _role(play)
        if self.player == role.leader and not role.assumed:
            _change(play, "planned", tokens=self.tokens)
            return
        if len(set(self.tokens)) != len(play.state.clout.played(self.player)):
            play.impossible("clout", "Choose as many tokens as are in play.")
        clout.take_back(play, self.player)
        clout.move_tokens(play, self.player, clout.pick(play, self.player, 0, self.tokens), "play", "politics")


class CarryOut(Move):
    """The proposals are done and the role stays open, so that a bonus is played before the followers draw."""

    def play(self, play: Play) -> None:
        _carry_out(play, _role(play))
        _change(play, "closed", closed=True, declared=None, further=(), fallback=None)


class FinishPolitics(Move):
    def play(self, play: Play) -> None:
        play.judge(resolution(play.state, _role(play)).refusals)
        finish(play)
