"""May I settle or attack this planet, and at what cost?"""

from companion.core.model import put
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import symbols
from companion.oblivion.helper.answers import Reason, Verdict, cost_now, paying
from companion.oblivion.helper.legality import owns
from companion.oblivion.helper.modifiers import cost_changes, source_name
from companion.oblivion.helper.symbols import Part, Sum
from companion.oblivion.model import cards
from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.model.effects import Cost, Flagship, FollowerFlips
from companion.oblivion.model.state import Game, Planet
from companion.oblivion.model.words import Role, title
from companion.oblivion.play import in_force


def may_settle(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Verdict:
    printed = planet.colonize_cost if planet else UNTOLD
    if planet and printed == NO_COST:
        return Verdict((Reason("no", "colonize", f"{planet.label} has no Colonize cost, so it cannot be settled."),))
    when = _when(game, player, "colonize", "settle", inquiry)
    if not isinstance(printed, int):
        printed = inquiry.number("colonize", "Printed Colonize cost", 2 if planet and planet.start else 4)
    own = [(source, -number) for source, number in symbols.in_empire(game, player, "colonize", inquiry)]
    costs = cost_now(
        game, player, "colonize", "Printed cost", printed, *_by_type(game, player, "colonize", planet), *own
    )
    have = _counted("Colonies", inquiry.number("colonies", "Colonies under it") if costs.total else 0)
    return Verdict(_in_order(paying("colonize", costs, have, "Colony", "Colonies"), when), (costs,))


def may_attack(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Verdict:
    when = _when(game, player, "warfare", "attack", inquiry)
    game = _with_fleet(game, player, inquiry)
    printed = planet.warfare_cost if planet else UNTOLD
    if isinstance(printed, str) and printed != UNTOLD:
        paid, notes, sums = _with_a_ship(game, player, printed, inquiry), _doubts(game, player), []
    else:
        if not isinstance(printed, int):
            printed = inquiry.number("warfare", "Printed Warfare cost", 2 if planet and planet.start else 5)
        sums = [cost_now(game, player, "attack", "Printed cost", printed, *_by_type(game, player, "attack", planet))]
        have = _counted("Fighters", inquiry.number("fighters", "Your Fighters") if sums[0].total else 0)
        paid, notes = paying("warfare", sums[0], have, "Fighter"), _other_ways(game, player)
    if paid.mark == "no" and game.players[player].battlecruiser:
        for tile, flagship in in_force.effects(game, player, Flagship):
            if flagship.pays_any:
                instead = f"With {tile.name}, you may spend your Battlecruiser instead."
                paid, notes = Reason("yes", tile.key, f"{paid.text} {instead}"), []
    return Verdict((*_in_order(paid, when), *notes), tuple(sums))


def _when(game: Game, player: int, role: Role, verb: str, inquiry: Inquiry) -> Reason:
    """Only while another player's role of this kind is on the table can the question be a follower's."""
    flips = [card for card, _ in in_force.effects(game, player, FollowerFlips)]
    if flips:
        return Reason("note", flips[0].key, f"With {flips[0].name} you may {verb} as a follower of {title(role)} too.")
    may_follow = game.tracking.turns and game.turn.player != player and game.turn.role == role
    if not may_follow or inquiry.choice("when", "When?", ("As a follower", "In my own turn"), 0) == 1:
        return Reason("note", role, f"To {verb}, take an Action or lead {title(role)}.")
    if not game.tracking.empires and inquiry.whether("bureaucracy", "Do you have Bureaucracy?"):
        return Reason("note", "tech:bureaucracy", f"With Bureaucracy a follower may {verb}.")
    return Reason("no", role, f"A follower may not {verb}, without Bureaucracy.")


def _in_order(paid: Reason, when: Reason) -> tuple[Reason, Reason]:
    """What no payment can mend comes first."""
    return (when, paid) if when.mark == "no" else (paid, when)


def _with_fleet(game: Game, player: int, inquiry: Inquiry) -> Game:
    """The game with the ships and the tile that the player says they have, where it does not track them."""
    if game.tracking.empires or not game.options.escalation:
        return game
    held = inquiry.whether("battlecruiser", "Do you have a Battlecruiser?")
    improved = held and inquiry.whether("fleet", "Is your Fleet tile improved?")
    own = game.players[player].but(battlecruiser=held, tiles=(cards.IMPROVED_FLEET,) if improved else ())
    return game.but(players=put(game.players, player, own))


def _by_type(game: Game, player: int, of: str, planet: Planet | None) -> list[Part]:
    """The changes that are for this planet's type alone."""
    costs = in_force.effects(game, player, Cost)
    kind = planet.type if planet else None
    return [(source_name(card), cost.by) for card, cost in costs if cost.of == of and kind and cost.only == kind]


def _with_a_ship(game: Game, player: int, ship: str, inquiry: Inquiry) -> Reason:
    if ship == "Battlecruiser":
        held = game.players[player].battlecruiser
    else:
        held = inquiry.whether("destroyer", "Do you have a Destroyer?")
    return Reason("yes" if held else "no", "warfare", f"It takes a {ship}.", "" if held else f"a {ship}")


def _doubts(game: Game, player: int) -> list[Reason]:
    """Oblivion's Agendas speak of ships, and Escalation's own cards of Fighters."""
    return [
        Reason("unknown", card.key, f"The rules do not say what {card.name} does to such a cost.")
        for card, _ in cost_changes(game, player, "attack")
        if isinstance(card, cards.AgendaCard)
    ]


def _other_ways(game: Game, player: int) -> list[Reason]:
    if not game.tracking.empires:
        return [Reason("note", "tech:scorched-earth-policy", "With Scorched Earth Policy it is 2 less.")]
    if owns(game, player, "tech:hostile-takeover"):
        return [Reason("note", "tech:hostile-takeover", "Hostile Takeover lets Clout tokens stand for ships.")]
    return []


def _counted(what: str, number: int) -> Sum:
    return Sum(what, ((what, number),))
