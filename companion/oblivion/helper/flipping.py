"""May I settle or attack this planet, and at what cost? A cost that is untold stays “as printed”."""

from companion.core.text import count
from companion.oblivion.helper.legality import owns, would_lead
from companion.oblivion.helper.sums import cost_changes, cost_now
from companion.oblivion.helper.verdicts import Reason, Sum, Verdict, unless_unnamed
from companion.oblivion.model import cards
from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.model.effects import Flagship, FollowerFlips
from companion.oblivion.model.state import Game, Planet
from companion.oblivion.model.words import Role, title
from companion.oblivion.play import in_force


def may_settle(game: Game, player: int, planet: Planet) -> Verdict:
    if planet.colonize_cost == NO_COST:
        return Verdict((Reason("no", "colonize", "It has no Colonize cost."),))
    own = [(source, -number) for source, number in in_force.symbols(game, player, "colonize")]
    cost = cost_now(game, player, "colonize", planet.colonize_cost, planet.type, own)
    reasons = (_paid("colonize", cost, "Colony", "Colonies"), _when(game, player, "colonize", "settle"))
    return Verdict((*reasons, *unless_unnamed(game, "changes that")), (cost,))


def may_attack(game: Game, player: int, planet: Planet) -> Verdict:
    printed, held = planet.warfare_cost, game.players[player].battlecruiser
    reasons, sums = [_when(game, player, "warfare", "attack"), *unless_unnamed(game, "changes that")], []
    if isinstance(printed, int) or printed == UNTOLD:
        sums = [cost_now(game, player, "attack", printed, planet.type)]
        paid = _paid("warfare", sums[0], "Fighter", "Fighters")
    else:
        has_it = held and printed == "Battlecruiser"
        paid = Reason("yes" if has_it else "short", "warfare", f"It takes a {printed}.", f"a {printed}")
        # Oblivion's Agendas speak of ships, and Escalation's own cards of Fighters.
        reasons += [
            Reason("unknown", card.key, f"The rules do not say what {card.name} does to such a cost.")
            for card, _ in cost_changes(game, player, "attack")
            if isinstance(card, cards.AgendaCard)
        ]
    for tile, flagship in in_force.effects(game, player, Flagship):
        if flagship.pays_any and held and paid.mark != "yes":
            paid = Reason("yes", tile.key, f"{paid.text} With {tile.name}, you may spend your Battlecruiser instead.")
    if owns(game, player, "tech:hostile-takeover"):
        reasons.append(Reason("note", "tech:hostile-takeover", "Hostile Takeover lets Clout tokens stand for ships."))
    return Verdict((paid, *reasons), tuple(sums))


def _paid(role: Role, cost: Sum, one: str, many: str) -> Reason:
    """Neither Colonies nor ships are tracked."""
    if cost.on_card:
        return Reason("note", role, f"In {many}, by the figure on its back.")
    price = count(cost.total, one, many)
    return Reason("short" if cost.total else "yes", role, f"It takes {price}.", price)


def _when(game: Game, player: int, role: Role, verb: str) -> Reason:
    for card, _ in in_force.effects(game, player, FollowerFlips):
        return Reason("note", card.key, f"With {card.name} you may {verb} as a follower of {title(role)} too.")
    if game.turn.role == role and not would_lead(game, player):
        return Reason("no", role, f"A follower may not {verb}, without Bureaucracy.")
    return Reason("note", role, f"To {verb}, take an Action or lead {title(role)}. A follower may not.")
