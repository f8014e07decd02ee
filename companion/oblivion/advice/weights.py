"""The heuristic's guesses, in Influence. None of this is a rule; `docs/helper.md` lists them."""

from statistics import fmean

from companion.oblivion.advice.outlook import Empire
from companion.oblivion.model import cards, effects
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Effect, Task

TOKEN = 0.4
LAST_TOKEN = 0.1
"""Once its owner can only follow."""
CARD = 0.3
"""The one drawn for dissenting."""
SYMBOL_GIVEN = 0.15
TILE = 0.3
"""The improved side, for each turn."""
SYMBOL = 0.1
"""A free symbol, or 1 off a cost, for each turn of a player with an ordinary use for it."""
SALE = 0.3
"""A chance each turn to turn something into Influence."""
RARE_SALE = 0.05
"""The same when it takes an opponent's attack."""
NEXT_ROLE = 0.5
"""The chance that what the slide leaves is still there for the next Politics role, and is wanted in it."""
OUT_OF_REACH = 8
"""The next Leader's chance of paying for an Agenda falls evenly, from certain at cost 2 to none at this cost."""
TOSS_UP = 0.2
"""Choices closer than this are called a toss-up."""

_NOW: dict[Task, float] = {"flip": 1.0, "action": 0.7, "role": 1.5}
_LATER: dict[Task, float] = {"planet": 1.0, "tech": 1.0, "remind": 0.7, "resource": 0.3}


def bonus(card: AgendaCard, empire: Empire, later_turns: int) -> float:
    """Without the tile, tokens and Annexes, which a plan accounts for exactly."""
    steps = [step.do for step in card.bonus if step.do != "flip" or empire.face_down]
    return sum(_NOW.get(step, 0) + _LATER.get(step, 0) * (later_turns > 0) for step in steps)


def unnamed_bonus(empire: Empire, later_turns: int) -> float:
    """For an Agenda that nobody has named: the average of Oblivion's own."""
    return fmean(bonus(card, empire, later_turns) for card in cards.agendas().values() if card.needs is None)


def within_reach(cost: int) -> float:
    return min(1, max(0, (OUT_OF_REACH - cost) / (OUT_OF_REACH - 2)))


def each_turn(card: AgendaCard, empire: Empire) -> float:
    """What an Active Agenda, other than a "most ..." one, does for a player in one turn."""
    return sum(_of_effect(effect, empire) for effect in card.effects)


def _of_effect(effect: Effect, empire: Empire) -> float:
    match effect:
        case effects.Symbols():
            return SYMBOL * effect.count * _use(effect.role, empire)
        case effects.Cost():
            return -SYMBOL * effect.by * _use(effect.of, empire)
        case effects.Output():
            return SYMBOL * effect.by * _use(effect.role, empire)
        case effects.Translate():
            return SYMBOL * empire.gold
        case effects.HandSize():
            return SYMBOL * max(-1, effect.per_permanent * empire.permanents)
        case effects.Ban(what="tech_actions"):
            return -SYMBOL * empire.played
        case effects.Ban(what="ships_for_research"):
            return -SYMBOL * _use("research", empire)
        case effects.Ban(what="alternate_victory"):
            # Whoever has built the most has the most to lose to a sudden win.
            return SYMBOL * _use("produce", empire)
        case effects.Reparations():
            return RARE_SALE * _use("produce", empire)
        case effects.Ability(steps=(effects.Step(do="discard"),)):
            return (1 - TOKEN) * SALE * _use("gold", empire)
        case effects.TechBounty():
            return min(1, SALE * empire.cheap)
        case effects.Ability(timing="once") | effects.Payout(when="trade"):
            return SALE * _use("trade", empire)
        case _:
            return 0


def _use(what: str, empire: Empire) -> float:
    """From 0 to 2, where 1 is ordinary."""
    uses = {
        "colonize": empire.face_down,
        "attack": empire.face_down,
        "annex": empire.annexable,
        "gold": (1 + empire.gold) / 2,
        "produce": empire.face_up / 3,
        "trade": empire.face_up / 3,
    }
    return min(2, uses.get(what, 1))
