"""Oblivion's reference: the written entries, and one for each card, made from its data."""

from functools import cache
from typing import Any

from companion.core.datafiles import read_data
from companion.core.search import Article
from companion.core.text import continued, count, listed
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard, Card, PlanetCard, TechCard
from companion.oblivion.model.effects import Ability, Most, Translate
from companion.oblivion.model.words import title

_BOXES = {
    "base": "the base game",
    "oblivion": "Oblivion",
    "promo": "the promo pack, for use with Escalation",
    "escalation": "Escalation",
    "exotica": "Exotica",
}
_GROUPS = ("Politics", "Terms", "Turns", "Agendas", "Technologies", "Planets", "Settings")


@cache
def _written() -> dict[str, Any]:
    return read_data("oblivion/reference")


@cache
def articles() -> tuple[Article, ...]:
    found = [Article.model_validate(entry) for entry in _written()["entry"]]
    found += [_of_card(card, **_written()["card"].get(key, {})) for key, card in cards.by_key().items()]
    found += [_of_planet(planet) for _, planet in sorted(cards.planets().items())]
    # So that the words "ruling" and "setting" find them.
    found = [entry.but(also=(*entry.also, entry.group, *["ruling"] * bool(entry.ruling))) for entry in found]
    return tuple(sorted(found, key=lambda entry: _GROUPS.index(entry.group)))


def find(key: str) -> Article | None:
    return next((entry for entry in articles() if entry.key == key), None)


def prerequisite(card: TechCard) -> str:
    """Such as "2 face-up Prestige planets"."""
    return count(card.planets_needed, f"face-up {listed(map(title, card.stacks), 'or')} planet")


def _of_card(card: Card, note: str = "", ruling: str = "", also: Any = (), see: Any = ()) -> Article:
    name, group, facts, related = card.name, "Terms", [], list(see)
    if isinstance(card, AgendaCard):
        name, group, facts = f"{card.name} (Agenda {card.number})", "Agendas", _agenda_facts(card)
        related += ["agenda-resource"] * card.carries_resource
        if any(ability.timing == "once" for ability in card.having(Ability)):
            ruling = ruling or "It works only in your own turn."
    elif isinstance(card, TechCard):
        group, facts = "Technologies", _tech_facts(card)
        related += [cards.tech_key(card.back), "double-sided"] if card.back else []
    related += ["most"] * bool(card.having(Most)) + ["translators"] * bool(card.having(Translate))
    text = card.text or "The app does not have this card's text: read the card."
    text = "\n".join(filter(None, (text, *facts, note)))
    return Article(key=card.key, title=name, group=group, text=text, ruling=ruling, also=also, see=tuple(related))


def _agenda_facts(card: AgendaCard) -> list[str]:
    facts = [f"When activated: {continued(step.text)}." for step in card.bonus] or ["It has no activation bonus."]
    if card.needs in ("escalation", "exotica"):
        facts.append(f"A promo card, used only with {title(card.needs)}.")
    return facts


def _tech_facts(card: TechCard) -> list[str]:
    needs = f" and needs {prerequisite(card)}." if card.stacks else ". The app does not know which planets it needs."
    worth = "Its Influence is a table setting" if card.influence is None else f"It scores {card.influence} Influence"
    kind = "A Permanent Technology" if card.permanent else "A technology card"
    symbols = f" Symbols: {listed(map(title, card.symbols))}." if card.symbols else ""
    return [f"{kind} from {_BOXES[card.box]}. It costs {card.cost} Research{needs} {worth}.{symbols}"]


def _of_planet(planet: PlanetCard) -> Article:
    ships = count(planet.warfare, "Fighter") if isinstance(planet.warfare, int) else f"a {planet.warfare}"
    settle = "cannot be settled" if planet.colonize is None else f"settle with {planet.colonize} Colonies"
    facts = [
        f"{title(planet.type)}{' start planet' * planet.start}, {planet.influence} Influence",
        f"Attack with {ships}; {settle}",
        f"Symbols: {listed(map(title, planet.symbols))}" if planet.symbols else "",
        f"Hand size +{planet.hand}" if planet.hand else "",
        "It has a Peace Treaty" if planet.treaty else "",
        "From Escalation" if planet.needs else "",
    ]
    text = ". ".join(filter(None, facts)) + "."
    see = ("empires", *[cards.PEACE_TREATY] * planet.treaty)
    return Article(key=f"planet:{planet.name}", title=planet.name, group="Planets", text=text, see=see)
