"""May I buy or play this technology, upgrade my tile, or win? And how many symbols do I have?"""

from companion.core.text import count, listed
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import symbols
from companion.oblivion.helper.answers import Reason, Verdict, cost_now, paying, refused
from companion.oblivion.helper.modifiers import modifiers
from companion.oblivion.helper.reference import prerequisite
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.effects import Ability, Step, TechBounty
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Role, title
from companion.oblivion.play import abilities, clout, empires, in_force
from companion.oblivion.play.abilities import Usable

_WILD_EXOTIC = "tech:coalition"


def may_buy(game: Game, player: int, card: TechCard, inquiry: Inquiry) -> Verdict:
    reasons = [_planets_for(game, player, card, inquiry)]
    if card not in empires.techs_in_game(game):
        reasons.append(Reason("no", "promo-cards", f"{card.name} is not in this game."))
    elif game.tracking.empires and empires.copies_left(game, card) <= 0:
        reasons.append(Reason("no", "double-sided", f"It{', or its other side,' * bool(card.back)} is already taken."))
    if ban := in_force.banned_by(game, "ships_for_research"):
        reasons.append(Reason("note", ban.key, "Ships cannot pay for it now."))
    elif card.box == "escalation":
        reasons.append(Reason("note", card.key, "If the card shows a price in ships, you may pay that instead."))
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
        for agenda, bounty in in_force.effects(game, player, TechBounty):
            if abilities.is_played(card) and card.cost == bounty.cost:
                reasons.append(Reason("note", agenda.key, "Playing it earns 1 Influence."))
        if abilities.is_played(card) and game.tracking.turns and game.turn.player == player and game.turn.roles:
            reasons.append(Reason("note", "turn", "Your role has been led, and the Action phase comes before it."))
    return Verdict(tuple(reasons))


def may_win(game: Game, inquiry: Inquiry) -> Verdict:
    if ban := in_force.banned_by(game, "alternate_victory"):
        cost = game.settings.victory_cost(len(game.players))
        price = "a cost that has not been entered" if cost is None else f"{cost} Politics symbols"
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
    kinds, utopian = listed(map(title, card.stacks), "or"), 0
    if game.tracking.empires:
        types = [planet.type for planet in in_force.face_up(game, player)]
        wild = types.count("exotic") * owns(game, player, _WILD_EXOTIC)
        # Utopian planets are wild for the base game's stacks. For Prestige no source says.
        utopian = types.count("utopian") * ("prestige" in card.stacks)
        have = max(map(types.count, card.stacks)) + wild + types.count("utopian") - utopian
        untold = types.count(None)
    else:
        have, untold = inquiry.number(f"planets:{kinds}", f"Your face-up {kinds} planets"), 0
    text, short = f"It needs {prerequisite(card)}, and you have {have}.", card.planets_needed - have
    if short <= 0:
        return Reason("yes", "research", text)
    if short <= utopian + untold:
        doubt = "Whether Utopian counts as Prestige is not known." if utopian else "A planet's type was not entered."
        return Reason("unknown", "research", f"{text} {doubt}")
    return Reason("no", "research", text, count(short, f"face-up {kinds} planet"))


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
