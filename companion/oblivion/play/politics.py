"""The Politics role: what is declared, who gives what, and its finish. Whatever is left untold is assumed."""

from typing import Any, Self

from companion.core.model import put
from companion.core.moves import Move
from companion.oblivion.model import cards
from companion.oblivion.model.facts import Dismissed, PoliticsSet, PoliticsStep, VictoryMoved
from companion.oblivion.model.state import Game, Planet, Politics, Proposal, Row
from companion.oblivion.play import agendas, clout, empires, position, questions, steps
from companion.oblivion.play.moves import Play, check_count, finish_chore
from companion.oblivion.play.resolution import draws_at_close, is_assumed, once_bumped, resolution, step_of


def begin(play: Play, leader: int, card: int) -> None:
    game = play.state
    boost, support = position.standing_symbols(game, leader), (None,) * len(game.players)
    role = Politics(leader=leader, key=play.anchor, card=card, boost=boost, assumed=True, support=support)
    play.record(PoliticsSet(step="began", politics=role))


def finish(play: Play) -> None:
    """Resolve the role in progress, if there is one: its proposals, the followers' Clout, and the slide."""
    role = play.state.politics
    if role is None:
        return
    proposals = resolution(play.state, role).proposals
    with play.anchored(role.key):
        _close_support(play, role)
        for proposal in proposals:
            _enact(play, proposal)
        questions.lapse(play, questions.SLOT_COSTS)
        play.record(PoliticsSet(step="finished", politics=None))
        # Draws come first, so that a reshuffle cannot bring back the tokens just played.
        for follower in play.state.opponents(role.leader):
            with play.anchored(f"{role.key}, support of {follower}"):
                clout.draw(play, follower, role.support[follower] or 0, "support")
        for player in play.state.seats:
            clout.move_tokens(play, player, play.state.clout.played(player), "discards", "politics")
        agendas.slide_and_refill(play)


def grants_a_role(game: Game) -> bool:
    """Whether finishing the role in progress gives its Leader another."""
    if game.politics is None:
        return False
    activated = (
        at.upcoming[offer.proposal.slot]
        for at, offer in resolution(game, game.politics).steps
        if offer.proposal.kind == "activate" and offer.proposal.slot is not None
    )
    bonuses = (cards.agendas()[card.number].bonus for card in activated if card and card.number)
    return any(step.do == "role" for bonus in bonuses for step in bonus)


def choosing(game: Game, role: Politics, proposal: Proposal) -> Move:
    """What pointing at a proposal means: to declare it, add it, fall back on it or, a second time, withdraw it."""
    now = resolution(game, role)
    settled = role.spending or bool(role.done)
    if proposal == role.declared and not settled:
        return Declare(proposal=None)
    if now.standing == "undeclared":
        return Declare(proposal=proposal)
    if now.standing == "fails":
        if proposal == role.fallback:
            return PlanAhead()
        return (
            Declare(proposal=proposal)
            if position.refusals(now.start, proposal) and not settled
            else PlanAhead(fallback=proposal)
        )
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


def _gathering(play: Play) -> Politics:
    role = _role(play)
    if role.spending:
        play.impossible("politics-role", "Symbols have been spent already.")
    return role


def _change(play: Play, step: PoliticsStep, player: int | None = None, **changes: Any) -> None:
    if (role := _role(play).but(**changes)) != play.state.politics:
        play.record(PoliticsSet(step=step, politics=role, player=player))


def _close_support(play: Play, role: Politics) -> None:
    for player, source in draws_at_close(play.state, role):
        with play.anchored(f"{role.key}, {source}"):
            clout.draw(play, player, 1, source)


def _pay(play: Play, proposal: Proposal) -> None:
    role = _role(play)
    done = (*role.done, proposal)
    if is_assumed(role):
        _change(play, "paid", done=done)
        return
    before = position.position_of(play.state, role.leader)
    chosen = position.offer(before, proposal)
    spent, tokens = role.spent + chosen.price - chosen.tokens, min(chosen.tokens, before.tokens)
    _change(play, "paid", done=done, spent=spent)
    held = sorted(play.state.clout.held(role.leader), key=lambda token: token.id not in role.tokens)
    clout.move_tokens(play, role.leader, held[:tokens], "play", "politics")


def _enact(play: Play, proposal: Proposal) -> None:
    leader = _role(play).leader
    _pay(play, proposal)
    if proposal.kind == "annex":
        if proposal.bonus:
            finish_chore(play, leader, "claim")
        # With the improved tile it may be any planet, unless a printed cost was really told.
        any_planet = is_assumed(_role(play)) and play.state.players[leader].improved
        untold = Planet(id=play.new_id("planet"), type="prestige" if proposal.printed and not any_planet else None)
        planet = empires.find_planet(play.state, leader, proposal.planet) or untold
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


def _row(game: Game, proposal: Proposal) -> Row:
    return game.board.upcoming if proposal.kind == "activate" else game.board.active


class SetLeader(Move):
    """What was declared stands, unless it was about the other player's planet."""

    player: int

    def play(self, play: Play) -> None:
        role = _role(play)
        if self.player == role.leader:
            return
        for player in (role.leader, self.player):
            clout.take_back(play, player)
        declared = None if role.declared and role.declared.planet is not None else role.declared
        boost, support = position.standing_symbols(play.state, self.player), put(role.support, self.player, None)
        afresh = Politics(leader=self.player, key=role.key, card=role.card, boost=boost, assumed=True, support=support)
        play.record(PoliticsSet(step="leader", politics=afresh.but(declared=declared, done=role.done)))


class Declare(Move):
    """None withdraws the declaration."""

    proposal: Proposal | None
    agenda: int | None = None
    """The card that was pointed at, which an edit may move to another slot."""

    def in_full(self, game: Game) -> Self:
        if self.proposal is None or self.proposal.slot is None:
            return self
        card = dict(enumerate(_row(game, self.proposal))).get(self.proposal.slot)
        return self.but(agenda=card.number if card else None)

    def play(self, play: Play) -> None:
        role, proposal = _gathering(play), self.proposal
        if role.done:
            play.impossible("declare", "A proposal is declared before any is done.")
        if proposal is not None:
            numbers = [card and card.number for card in _row(play.state, proposal)]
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
        if role.declared is None and not role.done:
            play.impossible("declare", "A proposal is declared first.")
        _change(play, "planned", further=self.further, fallback=self.fallback)
        now = resolution(play.state, _role(play))
        play.judge(now.refusals)
        if now.standing == "fails" and self.further:
            play.impossible("fallback", "The declared proposal fails, so only one other may be done.")
        if now.standing != "fails" and self.fallback:
            play.impossible("must-spend", "The declared proposal can be paid for, so it must be done.")
        declared = None if role.done or now.standing == "fails" else role.declared
        if now.proposals != [each for each in (declared, *self.further, self.fallback) if each]:
            play.impossible("declare", "There is nothing there by then.")


class Boost(Move):
    """The Leader's cards and standing symbols, without the role card. None leaves them untold."""

    relative = True
    symbols: int | None

    def play(self, play: Play) -> None:
        role = _gathering(play)
        if self.symbols is None:
            _change(play, "boosted", boost=position.standing_symbols(play.state, role.leader), assumed=True)
            return
        check_count(play, "A boost", self.symbols)
        _change(play, "boosted", boost=self.symbols, assumed=False)
        clout.take_back(play, role.leader)  # From here the rules say how many are spent.


class Answer(Move):
    """Follow with this many symbols, or dissent with none. Several phones answer at once."""

    relative = True
    player: int
    symbols: int
    tokens: int | None = None
    """How many of them are Clout. None leaves those in play."""

    def play(self, play: Play) -> None:
        role = _gathering(play)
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


class PlayClout(Move):
    """One more of a player's symbols is a Clout token."""

    relative = True
    player: int

    def play(self, play: Play) -> None:
        role = _gathering(play)
        if self.player == role.leader and not role.assumed:
            play.impossible("must-spend", "With the boost told, the rules say how many tokens the Leader spends.")
        clout.move_tokens(play, self.player, clout.pick(play, self.player, 1), "play", "politics")
        played = len(play.state.clout.played(self.player))
        if self.player != role.leader and played > (role.support[self.player] or 0):
            _change(play, "answered", self.player, support=put(role.support, self.player, played))


class ChoosePlayed(Move):
    """Say which of a player's tokens are the ones in play, or the ones that the Leader will have to spend."""

    player: int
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


class FinishPolitics(Move):
    def play(self, play: Play) -> None:
        play.judge(resolution(play.state, _role(play)).refusals)
        finish(play)
