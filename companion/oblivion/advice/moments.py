"""The Leader's position at each moment of a Politics role, with what this screen has been told besides."""

from collections.abc import Mapping
from dataclasses import replace

from companion.core.model import put
from companion.core.text import continued
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.fitted.sides import Side, Sides
from companion.oblivion.fitted.standings import sides_now
from companion.oblivion.model import cards
from companion.oblivion.model.effects import Most
from companion.oblivion.model.state import Game, Politics, Row
from companion.oblivion.play import in_force, position
from companion.oblivion.play.position import PRINTED_ANNEX_COSTS, Position
from companion.oblivion.play.resolution import resolution, tokens_drawn

YOU, RIVAL = "You", "Your rival"


def ask_turns(inquiry: Inquiry, guess: int, label: str = "Your turns left") -> int:
    return inquiry.number("turns", label, guess, least=1, detail="This one included. It starts as an estimate")


def ask_ready(inquiry: Inquiry, upcoming: Row) -> dict[int, bool]:
    """A bonus that flips a planet is worth much or nothing, and Colonies and ships are not tracked."""
    flips = ((card, step) for card in in_force.named(upcoming) for step in card.bonus if step.do == "flip")
    told = {
        card.number: inquiry.choice(
            f"ready:{card.number}", f"With {card.name}, could you {continued(step.text)}?", ("No", "Yes")
        )
        for card, step in flips
    }
    return {number: bool(answer) for number, answer in told.items() if answer is not None}


def sides_for(game: Game, leader: int, inquiry: Inquiry, *, own: bool) -> Sides:
    """With this player leading, whoever's turn it is. `own` is whether they are the one asking."""
    sides = sides_now(game)
    begun = game.tracking.turns and not sides[leader].playing
    ready = ask_ready(inquiry, game.board.upcoming) if own else {}
    leading = replace(sides[leader], playing=True, later=max(0, sides[leader].later - begun), ready=ready)
    sides = put(tuple(replace(side, playing=False) for side in sides), leader, leading)
    if game.tracking.turns and game.ending.trigger:
        return sides
    guess = round(sides[leader].later) + 1
    more = ask_turns(inquiry, guess, "Your turns left" if own else f"{game.name(leader)}'s turns left") - guess
    return tuple(replace(side, later=max(0, round(side.later) + more)) for side in sides) if more else sides


def head_to_head(turns: int, rival_turns: int, leading: Mapping[int, int]) -> Sides:
    """For a position without a game. `leading` has the seat that leads each "most ..." Agenda, where that is known."""
    counted = {number: cards.agendas()[number].having(Most)[0].of for number in leading}
    own, rivals = ({str(counted[each]): 1 for each in leading if leading[each] == seat} for seat in (0, 1))
    return Side(YOU, turns - 1, playing=True, tallies=own), Side(RIVAL, rival_turns, tallies=rivals)


def ask_leads(inquiry: Inquiry, board: Row) -> dict[int, int]:
    mosts, options = (card for card in in_force.named(board) if card.having(Most)), (YOU, RIVAL, "Nobody")
    told = {card.number: inquiry.choice(f"most:{card.number}", f"{card.name} pays", options) for card in mosts}
    return {number: seat for number, seat in told.items() if seat is not None}


def leading(game: Game, player: int, inquiry: Inquiry, *, own: bool) -> tuple[Politics, Position, Sides]:
    """The role that this player leads or would lead, as told here, and how they stand in it."""
    role = game.politics
    told = as_told(game, role, inquiry) if role and role.declared else _opening(game, player, inquiry)
    at = position_in(game, told, inquiry)
    return told, at if own else by_backs(at), sides_for(game, player, inquiry, own=own)


def _opening(game: Game, player: int, inquiry: Inquiry) -> Politics:
    """The role before its declaration, begun or not, with the cards that the Leader says they have."""
    role, standing = game.politics, position.standing_symbols(game, player)
    if role is None or role.leader != player:
        role = Politics(
            leader=player, card=position.role_card(game), boost=standing, support=(None,) * len(game.players)
        )
    hand = ask_hand(inquiry, max(0, role.boost - standing))
    return role.but(boost=standing + hand, assumed=False)


def ask_hand(inquiry: Inquiry, default: int) -> int:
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
    at = resolution(game, role).start
    if at.planets is not None:
        return at
    options = ["None", *(f"Annex {cost}" if cost else "No Annex cost" for cost in PRINTED_ANNEX_COSTS)]
    planned = (each for each in (*role.further, role.fallback) if each and each.kind == "annex")
    default = next(
        (PRINTED_ANNEX_COSTS.index(each.printed) + 1 for each in planned if each.printed in PRINTED_ANNEX_COSTS), 0
    )
    chosen = inquiry.choice("planet", f"{game.name(role.leader)}'s face-down planet", options, default)
    return replace(at, untracked=(PRINTED_ANNEX_COSTS[chosen - 1],) if chosen else ())


def whip_tokens(game: Game, player: int) -> int:
    """What each follower brings this Leader."""
    support = put((0,) * len(game.players), game.opponents(player)[0], 1)
    return tokens_drawn(game, Politics(leader=player, support=support), player)


def helped(at: Position, symbols: int, whip: int) -> Position:
    """Once followers have given this many more. Party Whip is counted for one follower."""
    return position.drawing(replace(at, pool=at.pool + symbols), whip) if symbols else at


def by_backs(at: Position) -> Position:
    """As an opponent sees it: a planet's Influence and Clout slot are on its front."""
    planets = at.planets and tuple(replace(planet, clout_slots=0, influence=None) for planet in at.planets)
    return replace(at, planets=planets)
