"""The Leader's position at each moment of a Politics role, with what this screen has been told besides."""

from dataclasses import replace

from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.model.effects import DrawOn
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import clout, in_force
from companion.oblivion.play import position as rules
from companion.oblivion.play.position import PRINTED_ANNEX_COSTS, Position


def opening(game: Game, player: int, inquiry: Inquiry) -> Position:
    """The role that a player would open: the role card, standing symbols, and the cards that they say they have."""
    role = game.politics if game.politics and game.politics.leader == player else None
    position = rules.position_of(game.but(politics=None), player)
    card = role.card if role else rules.role_card(game)
    pool = card + rules.standing_symbols(game, player) + ask_hand(game, inquiry)
    position = replace(position, pool=pool, tokens=position.tokens or (role.own_clout if role else 0))
    return _told(game, player, position, inquiry)


def ask_hand(game: Game, inquiry: Inquiry, default: int = 0) -> int:
    detail = "On cards in your hand" if game.tracking.empires else "In your hand, and gold ones on your cards"
    return inquiry.number("hand", "Your Politics symbols", default, detail=detail)


def supported(game: Game, role: Politics, inquiry: Inquiry) -> Position:
    """The Leader's position with the support given so far."""
    position = rules.position_of(game.but(politics=role), role.leader)
    return at_close(game, role, _told(game, role.leader, position, inquiry))


def at_close(game: Game, role: Politics, position: Position) -> Position:
    """With the tokens that Party Whip is yet to bring."""
    followers = 0 if role.spending else sum(map(bool, role.support))
    return rules.drawing(position, followers * whip_tokens(game, role.leader))


def whip_tokens(game: Game, player: int) -> int:
    """What each follower brings this Leader."""
    whips = sum(on.event == "followed" for _, on in in_force.effects(game, player, DrawOn))
    return whips * (1 + clout.extra_draws(game, player))


def helped(position: Position, symbols: int, whip: int) -> Position:
    """Once followers have given this many more. Party Whip is counted for one follower."""
    return rules.drawing(replace(position, pool=position.pool + symbols), whip) if symbols else position


def by_backs(position: Position) -> Position:
    """As an opponent sees it: a Clout slot is on a planet's front."""
    planets = position.planets and tuple(replace(planet, clout_slots=0) for planet in position.planets)
    return replace(position, planets=planets)


def _told(game: Game, leader: int, position: Position, inquiry: Inquiry) -> Position:
    """With the Leader's untracked Clout and planets. They have none until someone says so."""
    if not game.tracking.clout:
        tokens = inquiry.number("clout", f"{game.name(leader)}'s Clout tokens", position.tokens)
        position = replace(position, tokens=tokens)
    if position.planets is not None:
        return position
    options = ["None", *(f"Annex {cost}" if cost else "No Annex cost" for cost in PRINTED_ANNEX_COSTS)]
    chosen = inquiry.choice("planet", f"{game.name(leader)}'s face-down planet", options, 0)
    return replace(position, untracked=(PRINTED_ANNEX_COSTS[chosen - 1],) if chosen else ())
