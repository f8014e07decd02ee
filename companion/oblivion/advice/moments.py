"""The Leader's position at each moment of a Politics role, with what this screen has been told besides."""

from dataclasses import replace

from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.model.effects import DrawOn
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import clout, in_force
from companion.oblivion.play import position as rules
from companion.oblivion.play.position import PRINTED_ANNEX_COSTS, Position
from companion.oblivion.play.resolution import resolution


def opening(game: Game, player: int, inquiry: Inquiry) -> Politics:
    """The role before its declaration, begun or not, with the cards that the Leader says they have."""
    role, standing = game.politics, rules.standing_symbols(game, player)
    if role is None or role.leader != player:
        role = Politics(leader=player, card=rules.role_card(game), boost=standing, support=(None,) * len(game.players))
    hand = ask_hand(game, inquiry, max(0, role.boost - standing))
    return role.but(boost=standing + hand, assumed=False)


def ask_hand(game: Game, inquiry: Inquiry, default: int) -> int:
    detail = "In your hand, and gold ones that the app was not told of"
    return inquiry.number("hand", "Your Politics symbols", default, detail=detail)


def as_told(game: Game, role: Politics, inquiry: Inquiry) -> Politics:
    """A declared role with its boost filled in. The table takes an untold one to be enough for what it shows."""
    if role.assumed:
        short = sum(offer.price for _, offer in resolution(game, role).steps) - role.pool
        label, detail = f"{game.name(role.leader)}'s symbols from cards", "The table was not told"
        role = role.but(boost=role.boost + inquiry.number("boost", label, max(0, short), detail=detail), assumed=False)
    return role


def position_in(game: Game, role: Politics, inquiry: Inquiry) -> Position:
    """With the support given so far. An Empire that is not tracked has no planet until someone says so."""
    position = resolution(game, role).start
    if position.planets is not None:
        return position
    options = ["None", *(f"Annex {cost}" if cost else "No Annex cost" for cost in PRINTED_ANNEX_COSTS)]
    planned = (each for each in (*role.further, role.fallback) if each and each.kind == "annex")
    default = next(
        (PRINTED_ANNEX_COSTS.index(each.printed) + 1 for each in planned if each.printed in PRINTED_ANNEX_COSTS), 0
    )
    chosen = inquiry.choice("planet", f"{game.name(role.leader)}'s face-down planet", options, default)
    return replace(position, untracked=(PRINTED_ANNEX_COSTS[chosen - 1],) if chosen else ())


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
