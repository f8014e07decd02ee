"""The Politics role: declare, boost, solicit support, spend, draw Clout, slide."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from selfplay.engine import actions, empire, events, symbols
from selfplay.engine.cards import SLOT_COSTS
from selfplay.engine.events import Play, Proposal
from selfplay.engine.table import Do, Game, Politics, Step


def proposals(game: Game, seat: int) -> list[Proposal]:
    found = [Proposal("activate", slot, agenda) for slot, agenda in enumerate(game.upcoming) if agenda]
    found += [Proposal("dismiss", slot, agenda) for slot, agenda in enumerate(game.active) if agenda]
    down = game.players[seat].down
    return found + [Proposal("annex", planet=each) for each in down if empire.annex_cost(game, seat, each) is not None]


def price(game: Game, seat: int, proposal: Proposal) -> int:
    return empire.annex_cost(game, seat, proposal.planet) or 0 if proposal.planet else SLOT_COSTS[proposal.slot]


def role_of(game: Game) -> Politics:
    assert game.politics
    return game.politics


def answered(game: Game, seat: int, role: str, play: Play | None) -> None:
    """What following or dissenting brings, in any role."""
    if play:
        game.tell(events.Followed(seat, role, play))
        if "Party Whip" in game.players[game.turn].permanents:
            game.draw_clout(game.turn, 1, "Party Whip")
    else:
        permanents = game.players[seat].permanents
        game.draw_cards(seat, 1 + ("Dissension" in permanents))
        game.tell(events.Dissented(seat, role))
        if "Filibuster" in permanents:
            game.draw_clout(seat, 1, "Filibuster")


@dataclass(slots=True)
class Declare(Step[Proposal]):
    def options(self, game: Game) -> Sequence[Proposal]:
        return proposals(game, self.seat)

    def take(self, game: Game, option: Proposal) -> None:
        # From an empty stack the role is still led with one symbol.
        game.politics = Politics(self.seat, option, pool=1)
        game.tell(events.Declared(self.seat, option))
        game.then(Canvass(self.seat), *map(Support, game.opponents(self.seat)), Do(self.seat, _count_support))


@dataclass(slots=True)
class Canvass(Step[Play]):
    """The Leader's boost. Their tokens can wait."""

    def options(self, game: Game) -> Sequence[Play]:
        return symbols.means(game, self.seat, "politics")._replace(tokens=[]).plays()

    def take(self, game: Game, option: Play) -> None:
        symbols.pay(game, self.seat, symbols.means(game, self.seat, "politics"), option, "role")
        role_of(game).pool += option.symbols
        game.tell(events.Boosted(self.seat, "politics", option))


@dataclass(slots=True)
class Support(Step[Play | None]):
    def options(self, game: Game) -> Sequence[Play | None]:
        have = symbols.means(game, self.seat, "politics")
        fewer = [Play(count, count, 0, 0, 0) for count in range(1, have.standing)]
        return [None, *fewer, *(play for play in have.plays() if play.symbols)]

    def take(self, game: Game, option: Play | None) -> None:
        role = role_of(game)
        if option:
            symbols.pay(game, self.seat, symbols.means(game, self.seat, "politics"), option, "role")
            role.pool += option.symbols
        role.given[self.seat] = option.symbols if option else 0
        answered(game, self.seat, "politics", option)


def _count_support(game: Game, seat: int) -> None:
    role = role_of(game)
    game.then(Do(seat, _close))
    if price(game, seat, role.declared) <= role.pool + len(game.players[seat].clout):
        game.then(Propose(seat, "further"))
        _carry(game, role.declared, "declared")
    else:
        game.then(Propose(seat, "fallback"))


@dataclass(slots=True)
class Propose(Step[Proposal | None]):
    why: Literal["further", "fallback"]

    def options(self, game: Game) -> Sequence[Proposal | None]:
        role, seat = role_of(game), self.seat
        most, kinds = role.pool + len(game.players[seat].clout), [each.kind for each in role.done]
        return [
            None,
            *(each for each in proposals(game, seat) if each.kind not in kinds and price(game, seat, each) <= most),
        ]

    def take(self, game: Game, option: Proposal | None) -> None:
        if option:
            if self.why == "further":
                game.then(self)
            _carry(game, option, self.why)


def _carry(game: Game, proposal: Proposal, why: Literal["declared", "further", "fallback"]) -> None:
    role = role_of(game)
    seat, cost = role.leader, price(game, role.leader, proposal)
    tokens = max(0, cost - role.pool)
    role.pool -= cost - tokens
    role.done.append(proposal)
    game.spend_clout(seat, game.players[seat].clout[:tokens], "proposal")
    carried = events.Carried(seat, proposal, cost, tokens, why)
    if proposal.planet:
        game.tell(carried)
        empire.flip(game, seat, proposal.planet, "annex")
    elif proposal.kind == "activate":
        actions.activate(game, carried)
    else:
        game.active[proposal.slot] = None
        actions.retire(game, proposal.agenda)
        game.tell(carried)


def _close(game: Game, seat: int) -> None:
    role = role_of(game)
    for follower, given in role.given.items():
        game.draw_clout(follower, given, "support")
    game.clout_discards += role.played
    game.supports.append(role.given)
    game.politics = None
    actions.retire(game, game.upcoming[-1])
    staying = [agenda for agenda in game.upcoming[:-1] if agenda]
    game.upcoming = [*[None] * (len(SLOT_COSTS) - len(staying)), *staying]
    deal(game)


def deal(game: Game) -> None:
    for slot in reversed(range(len(SLOT_COSTS))):
        if game.upcoming[slot] is None:
            game.upcoming[slot] = agenda = game.agenda_deck.pop(0)
            game.tell(events.AgendaDealt(game.turn, slot, agenda))
