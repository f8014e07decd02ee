"""When to ask for a look at the table: as soon as what may have gone untold could change something that matters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil, exp, lgamma, log, prod
from typing import NamedTuple

from companion.core.text import continued, count, listed
from companion.oblivion.looking import figures
from companion.oblivion.looking.figures import LOGISTICS, NEXT, NOBODY
from companion.oblivion.model.state import Game, Sighting, Tech
from companion.oblivion.model.words import STACKS
from companion.oblivion.play import ending, in_force, most, position, setup, turns
from companion.oblivion.play.questions import WHOSE_TURN

MISSED = 1 / 9
"""For each thing that a careless table tells, this much goes untold."""
LEAST_CARELESSNESS = 1 / 5
"""Even a table that has been right so far can leave out one card."""
RISK = 1 / 45
"""A look is asked for when the chance that the end is wrong without it is above this."""
CARDS_A_TURN, UNTOLD_CARDS_A_TURN = 1 / 80, 1 / 16
"""What leaves one stack unnoticed in a turn: at a careless table, and at one that tells only roles."""
INFLUENCE_A_TURN, UNTOLD_INFLUENCE_A_TURN = 1 / 15, 1 / 6
INFLUENCE_AT_ONCE = 3
"""What one entry that is missed may be worth."""
FLIPS_A_TURN = 1 / 4
"""About half of what players flip. A table that has told fewer planets than this is not telling them."""
ROUNDS_UNTOLD, ROUNDS_SLIPPING = 2, 4
"""How long a "most" count is trusted where planets are not told, and where a look has found a slip."""
ROUNDS_WITHOUT_CLOUT = 3
TURNS_IN_DOUBT = 2
"""How many may have gone untold when an Action is told for a player whose turn it should not be."""


class Wanted(NamedTuple):
    question: str
    figures: tuple[str, ...]


def wanted(game: Game) -> Wanted | None:
    """All that matters now, in one look."""
    if game.has_result:
        return None
    if game.politics:
        return _clout(game)
    if not game.tracking.turns:
        return None
    if game.ending.over:
        return _last_turns(game)
    end = _end(game) or _last_turns(game)
    found = [*filter(None, [end]), *_most(game, anyway=end is not None)]
    if not found and not (most.active(game) and game.questions.get(WHOSE_TURN)):
        return None
    if end is None and (coming := turns.leads_next(game)) is not None:
        # A turn that went untold would book every later card and payout to the wrong player.
        found.append(Wanted(f"Is {game.name(coming)} next?", (NEXT,)))
    asked = (figure for each in found for figure in each.figures)
    return Wanted(" ".join(each.question for each in found), tuple(dict.fromkeys(asked))) if found else None


def end_is_sure(game: Game) -> bool:
    """False while a look at what triggers it is still unanswered."""
    return not game.tracking.turns or (_end(game) or _last_turns(game)) is None


def tells_planets(game: Game) -> bool:
    told = sum(planet.influence is not None for player in game.seats for planet in in_force.face_up(game, player))
    return told >= max(1, FLIPS_A_TURN * (game.played - len(game.players)))


def tells_clout(game: Game) -> bool:
    told = game.clout.told
    return game.tracking.app_bag or (told is not None and game.turn.round - told <= ROUNDS_WITHOUT_CLOUT)


def _carelessness(game: Game) -> float:
    """How likely it is that this table misses things. Each turn that a look has found in order makes it less so."""
    slipping = game.slips or game.questions.get(WHOSE_TURN) or not tells_planets(game)
    return 1 if slipping else (1 + MISSED) ** -_sighting(game, NEXT).played


@lru_cache(maxsize=256)  # Every screen asks at every move.
def _chance(at_least: int, expected: float) -> float:
    """That so many were missed, by Poisson's law."""
    if expected <= 0:  # The turn may have been set back to before a look.
        return at_least <= 0
    return 1 - sum(exp(each * log(expected) - expected - lgamma(each + 1)) for each in range(at_least))


def _turns_missed(game: Game, at_least: int) -> float:
    doubted = TURNS_IN_DOUBT * game.questions.get(WHOSE_TURN, False)
    return _chance(at_least, MISSED * (game.played - _sighting(game, NEXT).played) + doubted)


def _end(game: Game) -> Wanted | None:
    """Only the round of the trigger matters. So it asks as a round ends that may have held it, and once it is told."""
    seats, trigger = len(game.players), game.ending.trigger
    now = (*game.stacks, game.supply - figures.payout(game))
    if trigger:
        causes: Sequence[str] = () if trigger.cause == "declared" else trigger.stacks or ("supply",)
        # A card may have come back since.
        sure = all(each in game.seen and game.seen[each].value <= figures.value(game, each) for each in causes)
        return None if sure or game.played - figures.turn_of(game, trigger) > seats else _left(game, causes)
    # If turns went untold, the real round ends sooner than the app's.
    into_round = game.played % seats
    risks = _risks(game, now, game.played, _turns_missed(game, -into_round % seats))
    if into_round and game.round_began and game.played > seats:
        risks += _risks(game, game.round_began, game.played - into_round, 1)
    if sum(risks.values()) * max(_carelessness(game), LEAST_CARELESSNESS) <= RISK:
        return None
    # Those that are nearly as close are asked too, which saves a look a round later.
    near = {figure for way, risk in risks.items() if risk > RISK / 50 for figure in way}
    near |= {"supply"} if game.slips else set()
    unsure = (each for each in (*STACKS, "supply") if _sighting(game, each).value or figures.value(game, each))
    asked = [each for each in unsure if each in near]
    return _left(game, asked) if asked else None


def _risks(game: Game, left: Sequence[int], played: int, round_ended: float) -> Counter[tuple[str, ...]]:
    """For each way to trigger the end, the chance that it had happened when so many turns had been played."""
    gone = {
        figure: _is_gone(game, figure, then, played) for figure, then in zip((*STACKS, "supply"), left, strict=True)
    }
    ways = [("supply",), *combinations(STACKS, ending.stacks_needed(game))]
    return Counter({way: round_ended * prod(gone[figure] for figure in way) for way in ways})


def _left(game: Game, asked: Sequence[str]) -> Wanted:
    told = listed(f"{figures.label(game, figure)} {figures.value(game, figure)}" for figure in asked)
    return Wanted(f"{told} left{_next(game)}?", (NEXT, *asked))


def _next(game: Game) -> str:
    coming = turns.leads_next(game)
    return "" if coming is None else f", and {game.name(coming)} is next"


def _sighting(game: Game, figure: str) -> Sighting:
    """Until someone looks, each figure was last seen at setup."""
    if figure in game.seen:
        return game.seen[figure]
    if figure == NEXT:
        return Sighting(value=NOBODY)
    opening = setup.opening_stacks([player.scenario for player in game.players], game.options, game.settings)
    return Sighting(value=opening[STACKS.index(figure)] if figure in STACKS else game.full_supply)


def _is_gone(game: Game, figure: str, left: int, ended: int) -> float:
    """The chance that a stack or the supply was empty when so many turns had been played."""
    seen = _sighting(game, figure)
    if left <= 0 or seen.played >= ended:
        return seen.value <= 0 or seen.played < ended
    told, played = max(0, seen.value - left), ended - seen.played
    if figure != "supply":
        return _chance(left, MISSED * told + played * (CARDS_A_TURN if tells_planets(game) else UNTOLD_CARDS_A_TURN))
    untold = MISSED * told + INFLUENCE_A_TURN * played
    if not tells_planets(game):
        untold += (game.trades - seen.trades) * (1 + len(game.players)) + UNTOLD_INFLUENCE_A_TURN * played
    return _chance(ceil(left / INFLUENCE_AT_ONCE), untold / INFLUENCE_AT_ONCE)


def _last_turns(game: Game) -> Wanted | None:
    """Turns may have gone untold, or Logistics, so that the end is nearer or further than the app has it."""
    left, coming = ending.turns_left(game, turns.awaited(game)), turns.leads_next(game)
    if left is None:
        return None
    owner, may_be_bought = ending.logistics_owner(game), game.settings.logistics_errata and not game.turn.extra
    # A technology that was entered by its value alone may be that one.
    unnamed = may_be_bought and owner is None and any(tech.permanent for tech in _unnamed_techs(game))
    unseen = unnamed and sum(left) <= 1 and LOGISTICS not in game.seen
    if coming is None:
        return Wanted("The game ends here, as nobody has Logistics?", (LOGISTICS,)) if unseen else None
    if not unseen and _carelessness(game) * _turns_missed(game, sum(left)) <= RISK:
        return None
    if not may_be_bought:
        return Wanted(f"Is {game.name(coming)} next?", (NEXT,))
    whose = "nobody has" if owner is None else f"{game.name(owner)} has"
    return Wanted(f"{game.name(coming)} is next, and {whose} Logistics?", (NEXT, LOGISTICS))


def _most(game: Game, *, anyway: bool) -> Iterator[Wanted]:
    """When a card comes, and then whenever its counts have had time to change unseen."""
    for card in most.active(game):
        what = most.counted(card)
        counts = tuple(figures.of(what, player) for player in game.seats)
        first, second, *_ = sorted((figures.value(game, each) for each in counts), reverse=True)
        close, seen = first - second <= 1, all(each in game.seen for each in counts)
        # A technology that is entered by its value may be a permanent one.
        told = tells_planets(game) and not (
            what == "permanents" and any(not tech.permanent for tech in _unnamed_techs(game))
        )
        if told and not game.slips and (seen or not close):
            continue
        rounds = 1 if anyway or (close and not told) else ROUNDS_SLIPPING if told else ROUNDS_UNTOLD
        if not seen or game.played - min(game.seen[each].played for each in counts) >= rounds * len(game.players):
            # A turn that ended on wrong counts was paid wrongly. A table that tells no planets is asked that only once.
            doubted = tells_planets(game) if seen else game.turn.role != "politics"
            paid = [figures.of("influence", each) for each in game.seats if doubted]
            yield Wanted(f"For the {continued(card.name)}: {most.counts(game, card)}?", (*counts, *paid))


def _unnamed_techs(game: Game) -> list[Tech]:
    return [tech for player in game.players for tech in player.techs if tech.key is None and tech.influence]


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
