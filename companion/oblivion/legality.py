"""May I? Each answer has its arithmetic, every reason, and what is missing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from companion.core.refusal import Refusal
from companion.core.text import count, listed
from companion.oblivion import abilities, cards, clout, empires, in_force, position, symbols
from companion.oblivion.abilities import Usable
from companion.oblivion.cards import TechCard
from companion.oblivion.effects import Ability, Step, TechBounty
from companion.oblivion.modifiers import cost_changes, modifiers, source_name
from companion.oblivion.position import Target
from companion.oblivion.questions import Inquiry
from companion.oblivion.reference import prerequisite
from companion.oblivion.state import Game, Planet, Proposal
from companion.oblivion.symbols import Part, Sum
from companion.oblivion.words import Role, title

Mark = Literal["yes", "no", "unknown", "note"]
_ANNEX_COSTS = (3, 4, 5, 6, None)
_ANNEX_WAYS = ("Leading Politics", "Political Annexation", "A planet's Action")
_WILD_EXOTIC = "tech:coalition"


@dataclass(frozen=True)
class Reason:
    mark: Mark
    rule: str
    text: str
    missing: str = ""


@dataclass(frozen=True)
class Answer:
    reasons: tuple[Reason, ...]
    sums: tuple[Sum, ...] = ()

    @property
    def verdict(self) -> Mark:
        marks = {reason.mark for reason in self.reasons}
        return "no" if "no" in marks else "unknown" if "unknown" in marks else "yes"

    @property
    def missing(self) -> list[str]:
        return [reason.missing for reason in self.reasons if reason.missing]


def may_annex(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Answer:
    """With no planet, its back is asked about."""
    way = _ANNEX_WAYS[inquiry.choice("way", "By", _ANNEX_WAYS, 0) or 0]
    at = position.position_of(game, player)
    target = next((each for each in at.planets or () if planet and each.id == planet.id), None)
    if target is None:
        options = [str(cost or "None") for cost in _ANNEX_COSTS]
        target = Target(0, "", _ANNEX_COSTS[inquiry.choice("printed", "Printed Annex cost", options, 1) or 0])
        trail = cards.techs()["tech:campaign-trail"]
        cost = trail.having(Ability)[0].steps[0].count
        if (target.printed is None or target.printed > cost) and inquiry.whether(
            "trail", f"{trail.name} played on it?"
        ):
            target = replace(target, campaign=cost)
    if position.annex_cost(at, target) is None and not game.tracking.clout:
        at = replace(at, improved=inquiry.whether("improved", "Is your tile improved?"))
    reasons = [] if way != _ANNEX_WAYS[1] else _playable(game, player, cards.techs()["tech:political-annexation"])
    price = position.annex_cost(at, target)
    if price is None:
        missing = "an Annex cost, from the improved tile or Campaign Trail"
        return Answer((*reasons, Reason("no", "annex", "This planet has no Annex cost.", missing)))
    base = price - in_force.annex_surcharge(at.active)
    granted_by = "Campaign Trail" if base == target.campaign else cards.tile(True).name
    costs = _cost(game, player, "annex", "Printed cost" if base == target.printed else granted_by, base)
    if way == _ANNEX_WAYS[0] and game.politics and game.politics.leader == player and game.politics.spending:
        proposal = Proposal(kind="annex", planet=target.id or None, printed=None if target.id else base)
        refusals = position.refusals(at if target.id else replace(at, planets=None), proposal)
        have = Sum("Left in this role", (("The pool", at.pool), ("Clout tokens", at.tokens)))
        reasons += _refused(refusal for refusal in refusals if refusal.rule != "pool")
        return Answer((*reasons, _paying("pool", costs, have, "Politics symbol")), (costs, have))
    have = symbols.enough(game, player, "politics", price, inquiry, leading=way == _ANNEX_WAYS[0])
    if way == _ANNEX_WAYS[0] and have.total < price:
        role = game.politics if game.politics and game.politics.leader == player else None
        given = inquiry.number("support", "Symbols from followers", sum(filter(None, role.support)) if role else 0)
        have = Sum(have.title, (*have.parts, *[("Followers", given)] * bool(given)))
    return Answer((*reasons, _paying("annex", costs, have, "Politics symbol")), (costs, have))


def may_settle(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Answer:
    if planet and planet.name in cards.planets() and planet.colonize is None:
        return Answer((Reason("no", "colonize", f"{planet.label} has no Colonize cost, so it cannot be settled."),))
    printed = planet.colonize if planet else None
    if printed is None:
        printed = inquiry.number("colonize", "Printed Colonize cost", 2 if planet and planet.start else 4)
    own = [(source, -number) for source, number in symbols.in_empire(game, player, "colonize", inquiry)]
    costs = _cost(game, player, "colonize", "Printed cost", printed, *own)
    have = _counted("Colonies", inquiry.number("colonies", "Colonies under it") if costs.total else 0)
    how = Reason("note", "colonize", "Settling takes an Action, or leading Colonize.")
    return Answer((_paying("colonize", costs, have, "Colony", "Colonies"), how), (costs,))


def may_attack(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Answer:
    printed = planet.warfare if planet else None
    notes = [Reason("note", "warfare", "Attacking takes an Action, or leading Warfare.")]
    if isinstance(printed, str):
        held = printed == "Battlecruiser" and game.players[player].battlecruiser
        held = held or inquiry.whether("ship", f"Do you have a {printed}?")
        for card, _ in cost_changes(game, player, "attack"):
            notes.append(Reason("unknown", card.key, f"The rules do not say what {card.name} does to such a cost."))
        needs = Reason("yes" if held else "no", "warfare", f"It takes a {printed}.", "" if held else f"a {printed}")
        return Answer((needs, *notes))
    if printed is None:
        printed = inquiry.number("warfare", "Printed Warfare cost", 2 if planet and planet.start else 5)
    costs = _cost(game, player, "attack", "Printed cost", printed)
    have = _counted("Fighters", inquiry.number("fighters", "Your Fighters") if costs.total else 0)
    if not game.tracking.empires:
        notes.append(Reason("note", "tech:scorched-earth-policy", "With Scorched Earth Policy it is 2 less."))
    elif _owns(game, player, "tech:hostile-takeover"):
        notes.append(Reason("note", "tech:hostile-takeover", "Hostile Takeover lets Clout tokens stand for ships."))
    return Answer((_paying("warfare", costs, have, "Fighter"), *notes), (costs,))


def may_buy(game: Game, player: int, card: TechCard, inquiry: Inquiry) -> Answer:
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


def may_upgrade(game: Game, player: int, inquiry: Inquiry) -> Answer:
    if game.players[player].improved:
        return Answer((Reason("no", "tile:improved", "Your tile is improved already."),))
    instead = Reason("note", "upgrade", "It needs no planet, and takes the place of buying a technology.")
    return _researching(game, player, clout.UPGRADE_COST, inquiry, [instead])


def may_play(game: Game, player: int, card: TechCard) -> Answer:
    """For its Action or, if it is permanent, for its ability."""
    reasons = _playable(game, player, card)
    if not any(reason.mark == "no" for reason in reasons):
        reasons.append(Reason("yes", card.key, card.text or "Nothing forbids it. Read the card for what it does."))
        for agenda, bounty in in_force.effects(game, player, TechBounty):
            if abilities.is_played(card) and card.cost == bounty.cost:
                reasons.append(Reason("note", agenda.key, "Playing it earns 1 Influence."))
    return Answer(tuple(reasons))


def may_win(game: Game, inquiry: Inquiry) -> Answer:
    if ban := in_force.banned_by(game, "alternate_victory"):
        cost = game.settings.victory_cost(len(game.players))
        price = "a cost that has not been entered" if cost is None else f"{cost} Politics symbols"
        return Answer((Reason("no", ban.key, f"{ban.name} is active.", f"its dismissal, for {price}"),))
    free = "Traditional Victory is not active." if game.board.victory else "Traditional Victory is not in this game."
    met = inquiry.choice("condition", "Do you meet the card's condition?", ("No", "Yes"))
    condition = (
        Reason("unknown", "alternate-victory", "The app does not know the cards' conditions: read yours.")
        if met is None
        else Reason("yes", "alternate-victory", "You say that you meet the condition.")
        if met
        else Reason("no", "alternate-victory", "You say that you do not meet it.", "the condition on the card")
    )
    return Answer((Reason("yes", "agenda:37", free), condition))


def symbols_for(game: Game, player: int, role: Role, inquiry: Inquiry) -> Answer:
    have = symbols.symbols(game, player, role, inquiry, leading=_leading(game, player, inquiry))
    others = [each for each in modifiers(game, player) if role in each.roles and each.topic in ("Costs", "Also")]
    notes = [Reason("note", each.rule, f"{each.text}.") for each in others]
    if role == "colonize":
        notes.append(Reason("note", "colonize", "Colonize symbols in your Empire lower costs, and place no Colony."))
    if role == "politics" and not game.tracking.empires:
        counted = "With Grassroots Movement, Trade Deal or Police State, count what they translate as cards in hand."
        notes.append(Reason("note", "translators", counted))
    return Answer(tuple(notes), (have,))


def _leading(game: Game, player: int, inquiry: Inquiry) -> bool:
    return inquiry.choice("leading", "You are", ("Following", "Leading"), int(game.turn.player == player)) == 1


def _cost(game: Game, player: int, of: str, label: str, base: int, *more: Part) -> Sum:
    changes = [(source_name(card), by) for card, by in cost_changes(game, player, of)]
    return Sum(f"{title(of)} cost", ((label, base), *changes, *more))


def _counted(what: str, number: int) -> Sum:
    return Sum(what, ((what, number),))


def _paying(rule: str, cost: Sum, have: Sum, noun: str, plural: str | None = None) -> Reason:
    short = cost.total - have.total
    text = f"It takes {count(cost.total, noun, plural)}" + (f", and you have {have.total}." if cost.total else ".")
    return Reason("no", rule, text, count(short, noun, plural)) if short > 0 else Reason("yes", rule, text)


def _researching(game: Game, player: int, base: int, inquiry: Inquiry, reasons: list[Reason]) -> Answer:
    costs = _cost(game, player, "research", "Printed cost", base)
    have = symbols.enough(game, player, "research", costs.total, inquiry, leading=_leading(game, player, inquiry))
    return Answer((_paying("research", costs, have, "Research symbol"), *reasons), (costs, have))


def _planets_for(game: Game, player: int, card: TechCard, inquiry: Inquiry) -> Reason:
    if not card.stacks:
        return Reason("unknown", card.key, "The app does not know which planets this card needs: read the card.")
    kinds, utopian = listed(map(title, card.stacks), "or"), 0
    if game.tracking.empires:
        types = [planet.type for planet in in_force.face_up(game, player)]
        wild = types.count("exotic") * _owns(game, player, _WILD_EXOTIC)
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


def _owns(game: Game, player: int, key: str) -> bool:
    return any(card.key == key for card in in_force.own_cards(game, player))


def _playable(game: Game, player: int, card: TechCard) -> list[Reason]:
    if known := card.having(Ability):
        return _refused(abilities.refusals(game, player, Usable(card, 0, known[0])))
    reasons = []
    if game.tracking.empires and not _owns(game, player, card.key):
        reasons.append(Reason("no", card.key, f"{game.name(player)} does not have {card.name}.", card.name))
    if card.permanent:
        return [*reasons, Reason("note", card.key, "It is permanent: it works from your Empire, and is not played.")]
    # A card whose Action the app does not model is bound by the same turn and bans as one that it does.
    action = Usable(card, 0, Ability(type="ability", timing="action", text="", steps=(Step(do="remind"),)))
    return reasons + _refused(each for each in abilities.refusals(game, player, action) if each.rule != card.key)


def _refused(refusals: Iterable[Refusal]) -> list[Reason]:
    return [Reason("no", refusal.rule, refusal.message) for refusal in refusals]
