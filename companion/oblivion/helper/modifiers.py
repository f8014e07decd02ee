"""What is in force: every way in which cards change the game for one player, each with its source."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from companion.core.text import count, listed, signed
from companion.oblivion.helper.verdicts import Part, Sum
from companion.oblivion.model import cards, effects
from companion.oblivion.model.cards import Card
from companion.oblivion.model.effects import Cost, Effect, Flagship, HandSize
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import ROLES, Role, title
from companion.oblivion.play import in_force
from companion.oblivion.play.reminders import with_resource

Topic = Literal["Costs", "Not allowed", "Free symbols", "Translators", "Hand size", "Influence", "Actions", "Also"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
COST_ROLES: dict[str, Role] = {"colonize": "colonize", "attack": "warfare", "research": "research", "annex": "politics"}
HAND_SIZE = 5

_BANS: dict[str, tuple[str, tuple[Role, ...]]] = {
    "tech_actions": ("No technology card may be played as an Action", ()),
    "ships_for_research": ("Ships may not pay for a technology", ("research",)),
    "alternate_victory": ("Nobody may win by an Alternate Victory", ()),
}
_TIMINGS = {"action": "Action", "once": "Once a turn"}
_Told = tuple[Topic, str, tuple[Role, ...]]


@dataclass(frozen=True)
class Modifier:
    topic: Topic
    text: str
    roles: tuple[Role, ...]
    """The roles that it changes."""
    source: str
    rule: str
    """The key of its entry in the reference."""


def modifiers(game: Game, player: int) -> list[Modifier]:
    found = [
        Modifier(topic, with_resource(game, card, text), roles, source_name(card), card.key)
        for card in (*in_force.active_agendas(game), *in_force.own_cards(game, player))
        for topic, text, roles in _of_card(game, player, card)
    ]
    for planet in in_force.face_up(game, player):
        rule = cards.planets()[planet.name].key if planet.name in cards.planets() else "empires"
        for role in dict.fromkeys(planet.symbols):
            found.append(
                Modifier("Free symbols", _symbols(planet.symbols.count(role), role), (role,), planet.label, rule)
            )
        if planet.hand:
            found.append(Modifier("Hand size", f"Hand size {signed(planet.hand)}", (), planet.label, rule))
        if planet.clout_slots:
            refills = f"{count(planet.clout_slots, 'Clout slot')}, refilled as your turn begins"
            found.append(Modifier("Also", refills, (), planet.label, "slots"))
    campaign = dict(game.turn.campaign)
    for planet in game.players[player].planets:
        if planet.id in campaign and not planet.up:
            text = f"{planet.label} has Annex cost {campaign[planet.id]} this turn"
            found.append(Modifier("Costs", text, ("politics",), "Campaign Trail", "tech:campaign-trail"))
    return sorted(found, key=lambda modifier: TOPICS.index(modifier.topic))


def source_name(card: Card) -> str:
    return f"Agenda: {card.name}" if isinstance(card, cards.AgendaCard) else card.name


def cost_changes(game: Game, player: int, of: str, kind: str | None = None) -> list[tuple[Card, int]]:
    """`kind` is a planet's type, for the changes that are for one type alone."""
    costs = in_force.effects(game, player, Cost)
    changes = [(card, cost.by) for card, cost in costs if cost.of == of and cost.only in (None, kind)]
    if of == "attack" and game.players[player].battlecruiser:
        changes += [(card, flagship.by) for card, flagship in in_force.effects(game, player, Flagship)]
    return changes


def cost_now(
    game: Game, player: int, of: str, printed: int | str, kind: str | None = None, more: Iterable[Part] = ()
) -> Sum:
    base = [("Printed cost", printed)] if isinstance(printed, int) else []
    changes = [(source_name(card), by) for card, by in cost_changes(game, player, of, kind)]
    return Sum(f"{title(of)} cost", (*base, *changes, *more), on_card=not base)


def hand_size(game: Game, player: int) -> Sum:
    changes, permanents = in_force.effects(game, player, HandSize), in_force.permanents(game, player)
    parts = [("To begin with", HAND_SIZE), *((planet.label, planet.hand) for planet in in_force.face_up(game, player))]
    parts += [(source_name(card), change.by + change.per_permanent * permanents) for card, change in changes]
    least = max((change.least for _, change in changes), default=0)
    parts.append((f"Never below {least}", max(0, least - sum(amount for _, amount in parts))))
    return Sum("Hand size", tuple(part for part in parts if part[1]))


def unnamed_agendas(game: Game) -> list[str]:
    unnamed = sum(card is not None and card.number is None for card in game.board.active)
    if not unnamed:
        return []
    return [f"{count(unnamed, 'Active Agenda')} not named yet, so not counted. Name it on the table."]


def _symbols(number: int, role: Role) -> str:
    kind = "gold Politics" if role == "politics" else title(role)
    return f"{signed(number)} {kind} {'symbol' if abs(number) == 1 else 'symbols'}"


def _of_card(game: Game, player: int, card: Card) -> Iterator[_Told]:
    from_hand = isinstance(card, cards.TechCard) and not card.permanent
    for topic, text, roles in filter(None, (_of_effect(game, player, effect) for effect in card.effects)):
        yield topic, f"{text} (from your hand)" if from_hand else text, roles
    if isinstance(card, cards.TechCard) and card.permanent and not card.text:
        yield "Also", "See the card: the app does not have its text", ()


def _of_effect(game: Game, player: int, effect: Effect) -> _Told | None:
    match effect:
        case effects.Symbols():
            return "Free symbols", _symbols(effect.count, effect.role), (effect.role,)
        case effects.Translate():
            source = "Ships" if effect.source == "ship" else f"{title(effect.source)} symbols"
            when = " when you follow" if effect.only_following else ""
            return "Translators", f"{source} can serve as {listed(map(title, effect.into), 'or')}{when}", effect.into
        case effects.Wild():
            source = "Resources" if effect.of == "resource" else f"Plain {title(effect.of)} cards"
            when = "" if effect.following else " when you lead"
            return "Translators", f"{source} can serve as any symbol{when}", ROLES
        case effects.WildPlanets():
            return "Translators", f"{title(effect.of)} planets count as any type for a technology", ("research",)
        case effects.FollowerSymbol() if game.settings.bureaucracy_errata:
            return "Free symbols", f"+1 symbol when you follow {listed(map(title, effect.roles), 'or')}", effect.roles
        case effects.FollowerFlips():
            return "Also", "You may settle or attack as a follower", ("colonize", "warfare")
        case effects.Cost():
            only = f" for {title(effect.only)}s" if effect.only else ""
            return "Costs", f"{title(effect.of)} costs {signed(effect.by)}{only}", (COST_ROLES[effect.of],)
        case effects.Flagship() if game.players[player].battlecruiser:
            spent = ", or spend it on any attack" if effect.pays_any else ""
            return "Costs", f"Attack costs {signed(effect.by)} with your Battlecruiser{spent}", ("warfare",)
        case effects.HandSize(per_permanent=0):
            return "Hand size", f"Hand size {signed(effect.by)}", ()
        case effects.Reparations():
            return "Influence", f"Reparations pay {signed(effect.by)}", ()
        case effects.LastWord() if game.settings.logistics_errata:
            return "Also", "One more turn after everyone else's last", ()
        case effects.Aside():
            return "Also", effect.text, effect.roles
        case effects.AnnexAny():
            return "Costs", f"Any planet can be annexed at {effect.cost}", ("politics",)
        case effects.Output():
            return "Costs", f"{signed(effect.by)} Resource in each {title(effect.role)} role", (effect.role,)
        case effects.HandSize():
            floor = f", but {effect.least} at least" if effect.least else ""
            return "Hand size", f"Hand size {signed(effect.per_permanent)} for each Permanent Technology{floor}", ()
        case effects.Ban():
            return "Not allowed", *_BANS[effect.what]
        case effects.Most():
            return "Influence", _most(game, player, effect), ()
        case effects.TechBounty():
            return "Influence", f"+1 Influence for playing a {effect.cost}-cost technology as an Action", ()
        case effects.Payout(when="trade" | "warfare" as role):
            return "Influence", f"+1 Influence if you {effect.text}", (role,)
        case effects.Ability(timing="action" | "once"):
            return "Actions", f"{_TIMINGS[effect.timing]}: {effect.text}", ()
        case effects.ExtraAction():
            return "Actions", "1 more Action each turn", ()
        case effects.ExtraPurchase():
            return "Also", "As Leader, buy a second technology with other symbols and planets", ("research",)
        case effects.ExtraRole():
            return "Actions", "A second Role phase each turn", ()
        case effects.DrawOn(event="followed"):
            return "Also", "Draw a Clout token for each follower of your role", ROLES
        case effects.DrawOn():
            return "Also", "Draw a Clout token when you dissent", ROLES
        case effects.ExtraDraw():
            return "Also", "Each draw of Clout is 1 token larger", ("politics",)
        case _:
            return None


def _most(game: Game, player: int, most: effects.Most) -> str:
    best = max(in_force.tally(game, other, most.of) for other in game.opponents(player))
    standing = f"you have {in_force.tally(game, player, most.of)}, the best of the others {best}"
    return f"{'+1 Influence' if in_force.has_most(game, player, most.of) else 'Nothing'} after your turn: {standing}"
