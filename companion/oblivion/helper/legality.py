"""May I buy or play this technology, upgrade my tile, or win? And how many symbols do I have?"""

from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import symbols
from companion.oblivion.helper.answers import Reason, Verdict, cost_now, paying, refused
from companion.oblivion.helper.modifiers import modifiers
from companion.oblivion.model import cards
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.costs import UNTOLD
from companion.oblivion.model.effects import Ability, Step
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Role, title
from companion.oblivion.play import abilities, clout, in_force, research
from companion.oblivion.play.abilities import Usable


def may_buy(game: Game, player: int, card: TechCard, inquiry: Inquiry) -> Verdict:
    here = research.tech_in_game(game, card.key)
    card = here or card
    left = research.copies_left(game, card) if game.tracking.empires else list(card.printed)
    reasons = [_planets_for(game, player, card.but(printed=tuple(left or card.printed)), inquiry)]
    if here is None:
        reasons.insert(0, Reason("no", "promo-cards", f"{card.name} is not in this game."))
    elif not left:
        taken = "It, or its other side, is already taken." if card.permanent else "It is already taken."
        reasons.insert(0, Reason("no", "double-sided", taken))
    if ban := in_force.banned_by(game, "ships_for_research"):
        reasons.append(Reason("note", ban.key, "Ships cannot pay for it now."))
    elif priced := [copy for copy in left if copy.ships]:
        stack, ships = title(priced[0].stack or ""), cards.ship_price(priced[0].ships)
        instead = f"The one in the {stack} stack can be had for {ships} instead."
        reasons.append(Reason("note", card.key, instead))
    if card.cost is None:
        return Verdict((Reason("unknown", card.key, "The app does not know its cost: read the card."), *reasons))
    return _researching(game, player, card.cost, inquiry, reasons)


def may_upgrade(game: Game, player: int, inquiry: Inquiry) -> Verdict:
    if game.players[player].improved:
        return Verdict((Reason("no", "tile:improved", "Your tile is improved already."),))
    instead = Reason("note", "upgrade", "It needs no planet, and takes the place of buying a technology.")
    return _researching(game, player, clout.UPGRADE_COST, inquiry, [instead])


def may_play(game: Game, player: int, card: TechCard) -> Verdict:
    """For its Action or, if it is permanent, for its ability."""
    reasons = playable(game, player, card)
    if not any(reason.mark == "no" for reason in reasons):
        reasons.append(Reason("yes", card.key, card.text or "Nothing forbids it. Read the card for what it does."))
        paying = abilities.bounties(game, player, card)
        reasons += [Reason("note", agenda.key, "Playing it earns 1 Influence.") for agenda in paying]
        if abilities.is_played(card) and game.tracking.turns and game.turn.player == player and game.turn.roles:
            reasons.append(Reason("note", "turn", "Your role has been led, and the Action phase comes before it."))
    return Verdict(tuple(reasons))


def may_win(game: Game, inquiry: Inquiry) -> Verdict:
    if ban := in_force.banned_by(game, "alternate_victory"):
        cost = game.settings.victory_cost(len(game.players))
        price = "a cost that has not been entered" if cost == UNTOLD else f"{cost} Politics symbols"
        return Verdict((Reason("no", ban.key, f"{ban.name} is active.", f"its dismissal, for {price}"),))
    free = "Traditional Victory is not active." if game.board.victory else "Traditional Victory is not in this game."
    met = inquiry.choice("condition", "Do you meet the card's condition?", ("No", "Yes"))
    condition = (
        Reason("unknown", "alternate-victory", "The app does not know the cards' conditions: read yours.")
        if met is None
        else Reason("yes", "alternate-victory", "You say that you meet the condition.")
        if met
        else Reason("no", "alternate-victory", "You say that you do not meet it.", "the condition on the card")
    )
    return Verdict((Reason("yes", "agenda:37", free), condition))


def symbols_for(game: Game, player: int, role: Role, inquiry: Inquiry) -> Verdict:
    have = symbols.symbols(game, player, role, inquiry, leading=_leading(game, player, inquiry))
    others = [each for each in modifiers(game, player) if role in each.roles and each.topic in ("Costs", "Also")]
    notes = [Reason("note", each.rule, f"{each.text}.") for each in others]
    if role == "colonize":
        notes.append(Reason("note", "colonize", "Colonize symbols in your Empire lower costs, and place no Colony."))
    if role == "politics" and not game.tracking.empires:
        counted = "With Grassroots Movement, Trade Deal or Police State, count what they translate as cards in hand."
        notes.append(Reason("note", "translators", counted))
    return Verdict(tuple(notes), (have,))


def _leading(game: Game, player: int, inquiry: Inquiry) -> bool:
    return inquiry.choice("leading", "You are", ("Following", "Leading"), int(game.turn.player == player)) == 1


def _researching(game: Game, player: int, base: int, inquiry: Inquiry, reasons: list[Reason]) -> Verdict:
    costs = cost_now(game, player, "research", "Printed cost", base)
    have = symbols.enough(game, player, "research", costs.total, inquiry, leading=_leading(game, player, inquiry))
    return Verdict((paying("research", costs, have, "Research symbol"), *reasons), (costs, have))


def _planets_for(game: Game, player: int, card: TechCard, inquiry: Inquiry) -> Reason:
    if not card.stacks:
        return Reason("unknown", card.key, "The app does not know which planets this card needs: read the card.")
    planets = research.face_up_types(game, player)
    untold = len(in_force.face_up(game, player)) - planets.total()
    if not game.tracking.empires:
        for kind in research.types_that_count(card):
            planets[kind] = inquiry.number(f"planets:{kind}", f"Your face-up {title(kind)} planets")
    wild = research.wild_types(game, player)
    short = min((research.shortfall(card, stack, planets, wild) for stack in card.stacks), key=lambda each: each.number)
    text = f"It needs {research.prerequisite(card)}."
    if not short.number:
        return Reason("yes", "research", text)
    if short.number <= untold:
        return Reason("unknown", "research", f"{text} A planet's type was not entered.")
    return Reason("no", "research", text, short.words)


def owns(game: Game, player: int, key: str) -> bool:
    return any(card.key == key for card in in_force.own_cards(game, player))


def playable(game: Game, player: int, card: TechCard) -> list[Reason]:
    if known := card.having(Ability):
        # A card that takes any number of tokens can be played with none.
        times = 0 if known[0].repeat == "tokens" and abilities.is_played(card) else 1
        return refused(abilities.refusals(game, player, Usable(card, 0, known[0]), times))
    reasons = []
    if game.tracking.empires and not owns(game, player, card.key):
        reasons.append(Reason("no", card.key, f"{game.name(player)} does not have {card.name}.", card.name))
    if card.permanent:
        return [*reasons, Reason("note", card.key, "It is permanent: it works from your Empire, and is not played.")]
    # A card whose Action the app does not model is bound by the same turn and bans as one that it does.
    action = Usable(card, 0, Ability(type="ability", timing="action", text="", steps=(Step(do="remind"),)))
    return reasons + refused(each for each in abilities.refusals(game, player, action) if each.rule != card.key)
