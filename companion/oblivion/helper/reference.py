"""Oblivion's reference: the written entries, and one for each card, made from its data."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from companion.core.datafiles import read_data
from companion.core.reference import Article, Reference, RuleAnswer, load_answers, load_articles
from companion.core.text import count, listed
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box
from companion.oblivion.model.cards import AgendaCard, Card, PlanetCard, Printing, TechCard
from companion.oblivion.model.effects import Ability, Most, Translate
from companion.oblivion.model.state import Planet
from companion.oblivion.model.words import title
from companion.oblivion.play import empires, research

NO_TEXT = "The app does not have this card's text: read the card."
_GROUPS = ("Politics", "Terms", "Turns", "Agendas", "Technologies", "Planets", "Settings")
_BOXES = {
    "base": "Base game",
    "oblivion": "Oblivion",
    "promo": "Promo",
    "escalation": "Escalation",
    "exotica": "Exotica",
}
_LOOKS = {
    "most": "Most …",
    "symbols": "Symbols",
    "arrows": "Arrows",
    "crossed": "Crossed out",
    "resources": "Resources",
    "other": "Other",
}


def reference_for(box: Box) -> Reference:
    """With the box's planets and its corrections."""
    return _reference(box.model_dump_json(include={"planets", "corrections", "influence_at_3", "influence_at_5"}))


@lru_cache(maxsize=3)
def _reference(cards_in_box: str) -> Reference:
    """Kept, since its index takes a moment to make."""
    box = Box.model_validate_json(cards_in_box)
    planets = {
        each.key: each for each in (*map(_of_planet, cards.planets().values()), *map(_of_own_planet, box.planets))
    }
    found = [
        *load_articles("oblivion/reference"),
        *map(_of_agenda, cards.agendas().values()),
        *(_of_card(tile, "Terms") for tile in cards.tiles().values()),
        *sorted((_of_tech(card, box) for card in cards.techs().values()), key=lambda entry: entry.title),
        *sorted(planets.values(), key=lambda entry: entry.title),
    ]
    found.sort(key=lambda entry: _GROUPS.index(entry.group))
    return Reference("oblivion", found, partial(_answers, found, box))


def _answers(found: list[Article], box: Box) -> Iterator[RuleAnswer]:
    """The written ones, and those that a card's own entry gives."""
    written = load_answers(*(f"oblivion/answers/{name}" for name in ("politics", "terms", "turns", "cards")))
    described = read_data("oblivion/described")
    yield from written
    for entry in found:
        name = read_data("oblivion/reference")["card"].get(entry.key, {}).get("called", entry.names[0])
        figures = entry.figures.replace(" ·", ",")
        text = entry.text.replace("\nBonus:", " When activated:").removesuffix(".") + "." * bool(entry.text)
        asked = tuple(described.get(entry.key, ()))
        whole = partial(RuleAnswer, rule=entry.key, source="card", answer=text, asked=asked, whole=True)
        if entry.group == "Planets":
            yield whole(question=f"What is on {name}?", answer=f"{figures}. {text}".strip())
        elif entry.group == "Agendas":
            asked += tuple(f"what does {each} do" for each in entry.names)
            yield whole(question=f"What does {entry.names[1]}, “{name}”, do?", here="agenda", asked=asked)
        elif entry.group == "Technologies":
            asked += (f"can I play {name}", f"how does {name} work", f"can I use {name}")
            yield whole(question=f"What does {name} do?", here="tech_played", asked=asked)
            asked = (f"can I buy {name}", f"how many points is {name} worth")
            cost = f"{figures}. {_needs(research.corrected(cards.techs()[entry.key], box))}"
            yield whole(question=f"What does {name} cost?", answer=cost, here="tech_bought", asked=asked, whole=False)
        elif entry.key in cards.tiles() and all(each.rule != entry.key for each in written):
            yield whole(question=f"What does the {name} tile do?")


def stacks_of(card: TechCard) -> str:
    return listed(map(title, card.stacks), "or")


def figures_of(card: TechCard, box: Box) -> str:
    card = research.corrected(card, box)
    worth = f"{research.worth(card, box)} Influence"
    return " · ".join(filter(None, (_cost(card), stacks_of(card), worth, "Permanent" if card.permanent else "")))


def _cost(card: TechCard) -> str:
    return "Cost unknown" if card.cost is None else f"Cost {card.cost}"


def _needs(card: TechCard) -> str:
    return (
        f"It needs {research.prerequisite(card)}." if card.stacks else "The app does not know which planets it needs."
    )


def _of_card(card: Card, group: str, *facts: str, see: tuple[str, ...] = (), **shown: Any) -> Article:
    """`facts` follow the card's text; the reference's own table for the card adds the rest."""
    added = read_data("oblivion/reference")["card"].get(card.key, {})
    related = [*added.get("see", ()), *see]
    related += [key for key, kind in (("most", Most), ("translators", Translate)) if card.having(kind)]
    once = any(ability.timing == "once" for ability in card.having(Ability))
    return Article(
        key=card.key,
        title=card.name,
        group=group,
        text=card.text or NO_TEXT,
        details="\n".join(filter(None, (*facts, added.get("note")))),
        unsure=card.unsure,
        ruling=added.get("ruling", "It works only in your own turn." if once else ""),
        also=added.get("also", ()),
        keywords=added.get("keywords", ()),
        see=tuple(dict.fromkeys(related)),
    ).but(**shown)


def _of_agenda(card: AgendaCard) -> Article:
    promo = card.needs in ("escalation", "exotica")
    return _of_card(
        card,
        "Agendas",
        f"On the table: “{card.label_with()}”.",
        "" if card.bonus else "It has no activation bonus.",
        f"A promo card, used only with {title(card.needs or '')}." if promo else "",
        see=("agenda-resource",) if card.carries_resource else (),
        title=f"{card.name} (Agenda {card.number})",
        text=f"{card.text}\n{card.bonus_text}".strip(),
        picture=card.picture,
        facets=(("Picture", _LOOKS[card.look]),),
    )


def _of_tech(card: TechCard, box: Box) -> Article:
    figures, card = figures_of(card, box), research.corrected(card, box)
    kind = "Permanent" if card.permanent else "Played from hand"
    origin = {"base": "the base game", "promo": "the promo pack"}.get(card.box, title(card.box))
    backs = tuple(cards.tech_key(copy.back) for copy in card.printed if copy.back)
    return _of_card(
        card,
        "Technologies",
        f"{'A Permanent Technology' if card.permanent else 'A technology card'} from {origin}.",
        _needs(card),
        *map(_copy, card.printed),
        "Its Influence is a table setting: check it against your card." if card.influence is None else "",
        "Its figures were corrected in My box." if card.key in box.corrections else "",
        see=(*backs, "double-sided") if backs else (),
        figures=figures,
        facets=(
            *(("Stack", title(stack)) for stack in card.stacks),
            ("Cost", _cost(card)),
            ("Kind", kind),
            *(("Box", _BOXES[copy.box]) for copy in card.printed),
        ),
    )


def _copy(copy: Printing) -> str:
    facts = (
        _BOXES[copy.box],
        f"{title(copy.stack)} stack" if copy.stack else "",
        f"shows {_named(copy.symbols)}" if copy.symbols else "",
        f"or bought for {cards.ship_price(copy.ships)}" if copy.ships else "",
        f"{copy.back} on its other side" if copy.back else "",
    )
    return "; ".join(filter(None, facts)) + "."


def _named(symbols: tuple[str, ...]) -> str:
    return listed("any Resource" if symbol == "any_resource" else title(symbol) for symbol in symbols)


def _of_planet(card: PlanetCard) -> Article:
    facts = (
        card.text,
        f"{'A slot' if len(card.slots) == 1 else 'Slots'} for {_named(card.slots)}." if card.slots else "",
        "It cannot be settled." if card.colonize is None else "",
        f"It is {title(card.label)}." if card.label else "",
        "From Escalation." if card.needs else "",
    )
    return _of_own_planet(empires.from_card(card), *facts).but(unsure=card.unsure)


def _of_own_planet(planet: Planet, *more: str) -> Article:
    ships = count(planet.warfare, "Fighter") if isinstance(planet.warfare, int) else f"a {planet.warfare}"
    facts = (
        "It has a Peace Treaty." if planet.treaty else "",
        f"Symbols: {_named(planet.symbols)}." if planet.symbols else "",
        f"Hand size +{planet.hand}." if planet.hand else "",
        f"{count(planet.clout_slots, 'Clout slot')}." if planet.clout_slots else "",
        "" if planet.warfare is None else f"Attack with {ships}.",
        f"Settle with {count(planet.colonize, 'Colony', 'Colonies')}." if isinstance(planet.colonize, int) else "",
        f"Annex for {planet.annex}." if isinstance(planet.annex, int) else "",
        *more,
    )
    kind = title(planet.type) if planet.type else "Type not entered"
    worth = f"{'?' if planet.influence is None else planet.influence} Influence"
    return Article(
        key=f"planet:{planet.name}",
        title=planet.label,
        group="Planets",
        text=" ".join(filter(None, facts)),
        figures=" · ".join(filter(None, (kind, worth, "Start planet" if planet.start else ""))),
        facets=(("Type", kind), ("Influence", worth)),
        see=("empires", cards.PEACE_TREATY) if planet.treaty else ("empires",),
    )
