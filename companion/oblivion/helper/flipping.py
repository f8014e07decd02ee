"""May I settle or attack this planet, and at what cost?"""

from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import symbols
from companion.oblivion.helper.answers import Reason, Verdict, cost_now, paying
from companion.oblivion.helper.legality import owns
from companion.oblivion.helper.modifiers import cost_changes
from companion.oblivion.helper.symbols import Sum
from companion.oblivion.model import cards
from companion.oblivion.model.state import Game, Planet


def may_settle(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Verdict:
    if planet and planet.name in cards.planets() and planet.colonize is None:
        return Verdict((Reason("no", "colonize", f"{planet.label} has no Colonize cost, so it cannot be settled."),))
    printed = planet.colonize if planet else None
    if printed is None:
        printed = inquiry.number("colonize", "Printed Colonize cost", 2 if planet and planet.start else 4)
    own = [(source, -number) for source, number in symbols.in_empire(game, player, "colonize", inquiry)]
    costs = cost_now(game, player, "colonize", "Printed cost", printed, *own)
    have = _counted("Colonies", inquiry.number("colonies", "Colonies under it") if costs.total else 0)
    how = Reason("note", "colonize", "Settling takes an Action, or leading Colonize.")
    return Verdict((paying("colonize", costs, have, "Colony", "Colonies"), how), (costs,))


def may_attack(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Verdict:
    printed = planet.warfare if planet else None
    notes = [Reason("note", "warfare", "Attacking takes an Action, or leading Warfare.")]
    if isinstance(printed, str):
        held = printed == "Battlecruiser" and game.players[player].battlecruiser
        held = held or inquiry.whether("ship", f"Do you have a {printed}?")
        for card, _ in cost_changes(game, player, "attack"):
            notes.append(Reason("unknown", card.key, f"The rules do not say what {card.name} does to such a cost."))
        needs = Reason("yes" if held else "no", "warfare", f"It takes a {printed}.", "" if held else f"a {printed}")
        return Verdict((needs, *notes))
    if printed is None:
        printed = inquiry.number("warfare", "Printed Warfare cost", 2 if planet and planet.start else 5)
    costs = cost_now(game, player, "attack", "Printed cost", printed)
    have = _counted("Fighters", inquiry.number("fighters", "Your Fighters") if costs.total else 0)
    if not game.tracking.empires:
        notes.append(Reason("note", "tech:scorched-earth-policy", "With Scorched Earth Policy it is 2 less."))
    elif owns(game, player, "tech:hostile-takeover"):
        notes.append(Reason("note", "tech:hostile-takeover", "Hostile Takeover lets Clout tokens stand for ships."))
    return Verdict((paying("warfare", costs, have, "Fighter"), *notes), (costs,))


def _counted(what: str, number: int) -> Sum:
    return Sum(what, ((what, number),))
