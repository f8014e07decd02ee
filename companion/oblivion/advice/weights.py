"""The heuristic's guesses, in Influence. None of this is a rule; `docs/helper.md` lists them."""

from companion.oblivion.advice.outlook import Empire
from companion.oblivion.model import effects
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Effect, Task

PLANET = 3
"""A face-down planet whose front is not known: about the average of the base game's."""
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

_NOW: dict[Task, float] = {"flip": 1.0, "action": 0.7, "role": 1.5}
_LATER: dict[Task, float] = {"planet": 1.0, "tech": 1.0, "remind": 0.7, "resource": 0.3}


def bonus(card: AgendaCard, empire: Empire, later_turns: int) -> float:
    """Without the tile, tokens and Annexes, which a plan accounts for exactly."""
    steps = [step.do for step in card.bonus if step.do != "flip" or empire.face_down]
    return sum(_NOW.get(step, 0) + _LATER.get(step, 0) * (later_turns > 0) for step in steps)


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
        "produce": empire.face_up / 3,
        "trade": empire.face_up / 3,
    }
    return min(2, uses.get(what, 1))
