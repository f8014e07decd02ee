"""When to ask for a look at the table: as soon as what may have gone untold could change something that matters."""

from typing import NamedTuple

from companion.core.text import continued, count, listed
from companion.oblivion.looking import figures
from companion.oblivion.looking.figures import NEXT
from companion.oblivion.model.state import Game, Sighting
from companion.oblivion.model.words import STACKS
from companion.oblivion.play import ending, in_force, most, position, setup, turns

MISSED = 1 / 3
"""Of what was told since a figure was last seen, this much more may have gone untold."""
CARDS_A_TURN, INFLUENCE_A_TURN = 1 / 8, 1 / 6
"""What may leave a stack or the supply in a turn that tells of neither."""
FLIPS_A_TURN = 1 / 4
"""About half of what players flip. A table that has told fewer planets than this is not telling them."""
ROUNDS_UNTOLD, ROUNDS_SLIPPING = 2, 4
"""How long a "most" count is trusted where planets are not told, and where a look has found a slip."""
ROUNDS_WITHOUT_CLOUT = 3


class Wanted(NamedTuple):
    question: str
    figures: tuple[str, ...]


def wanted(game: Game) -> Wanted | None:
    """All that matters now, in one look."""
    if game.ending.over or (game.sheet and game.sheet.final):
        return None
    if game.politics:
        return _clout(game)
    found = [each for each in (_end(game), _last_turns(game), _most(game)) if each] if game.tracking.turns else []
    if not found:
        return None
    asked = (figure for each in found for figure in each.figures)
    return Wanted(" ".join(each.question for each in found), tuple(dict.fromkeys(asked)))


def end_is_sure(game: Game) -> bool:
    """False while a look at what triggers it is still unanswered."""
    return not game.tracking.turns or (_end(game) or _last_turns(game)) is None


def tells_planets(game: Game) -> bool:
    told = sum(planet.influence is not None for player in game.seats for planet in in_force.face_up(game, player))
    return told >= max(1, FLIPS_A_TURN * (game.played - len(game.players)))


def tells_clout(game: Game) -> bool:
    told = game.clout.told
    return game.tracking.app_bag or (told is not None and game.turn.round - told <= ROUNDS_WITHOUT_CLOUT)


def _end(game: Game) -> Wanted | None:
    """Only the round of the trigger matters, so it asks as a round ends, and goes on asking into the next."""
    seats, trigger = len(game.players), game.ending.trigger
    ended = game.played - game.played % seats
    if trigger and (trigger.cause == "declared" or not 0 <= ended - trigger.round * seats < seats):
        return None
    then = (*game.stacks, game.supply - figures.payout(game)) if ended == game.played else game.round_began
    if not ended or not then:
        return None
    left = dict(zip((*STACKS, "supply"), then, strict=True))
    near = [figure for figure in left if left[figure] <= _drift(game, figure, left[figure], ended)]
    stacks = [figure for figure in near if figure != "supply"]
    causes = [*(stacks if len(stacks) >= ending.stacks_needed(game) else ()), *({"supply"} & {*near})]
    unseen = [figure for figure in causes if _sighting(game, figure).played < ended or figure not in game.seen]
    # What was seen to be empty needs no second look.
    unseen = [figure for figure in unseen if _sighting(game, figure).value or left[figure] > 0]
    if not unseen:
        return None
    told = listed(f"{figures.label(game, figure)} {figures.value(game, figure)}" for figure in unseen)
    return Wanted(f"{told} left{_next(game)}?", (NEXT, *unseen))


def _next(game: Game) -> str:
    coming = turns.leads_next(game)
    return "" if coming is None else f", and {game.name(coming)} is next"


def _sighting(game: Game, figure: str) -> Sighting:
    """Until someone looks, each figure was last seen at setup."""
    if figure in game.seen:
        return game.seen[figure]
    opening = setup.opening_stacks([player.scenario for player in game.players], game.options, game.settings)
    return Sighting(value=opening[STACKS.index(figure)] if figure in STACKS else game.full_supply)


def _drift(game: Game, figure: str, left: int, ended: int) -> float:
    """How much of it may have gone untold."""
    seen = _sighting(game, figure)
    told, played = max(0, seen.value - left), max(0, ended - seen.played)
    if figure != "supply":
        return MISSED * told + CARDS_A_TURN * played + 1
    traded = (game.trades - seen.trades) * (2 + len(game.players))
    paid = len(most.active(game)) * played / len(game.players)
    return max(MISSED * told, traded + paid - told) + INFLUENCE_A_TURN * played + 1


def _last_turns(game: Game) -> Wanted | None:
    """A table that has missed entries may have missed a turn, and be nearer the end than the app is."""
    left, coming = ending.turns_left(game, turns.awaited(game)), turns.leads_next(game)
    if left is None or coming is None or sum(left) > 2 or not game.slips:
        return None
    if NEXT in game.seen and game.seen[NEXT].played >= game.played:
        return None
    return Wanted(f"Is {game.name(coming)} next?", (NEXT,))


def _most(game: Game) -> Wanted | None:
    """When a card comes, and then whenever its counts have had time to change unseen."""
    seats = len(game.players)
    for card in most.active(game):
        counts = tuple(figures.of(most.counted(card), player) for player in game.seats)
        rounds = ROUNDS_SLIPPING if tells_planets(game) else ROUNDS_UNTOLD
        trusted = tells_planets(game) and not game.slips
        if all(
            each in game.seen and (trusted or game.played - game.seen[each].played < rounds * seats) for each in counts
        ):
            continue
        # Turns that ended meanwhile may have been paid wrongly.
        paid = () if game.turn.role == "politics" else (figures.of("influence", player) for player in game.seats)
        return Wanted(f"For the {continued(card.name)}: {most.counts(game, card)}?", (*counts, *paid))
    return None


def _clout(game: Game) -> Wanted | None:
    """A table that taps no Clout is asked only when a proposal hangs on it."""
    role = game.politics
    if role is None or role.assumed or role.declared is None or tells_clout(game):
        return None
    figure, at = figures.of("clout", role.leader), position.position_of(game, role.leader)
    price = position.price(at, role.declared)
    if not isinstance(price, int) or price <= at.pool:
        return None
    if figure in game.seen and (game.seen[figure].played, game.seen[figure].politics) == (game.played, role.key):
        return None
    return Wanted(f"Does {game.name(role.leader)} hold {count(at.tokens, 'Clout token')}?", (figure,))
