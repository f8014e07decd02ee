"""My box: what a group has read off its own pieces."""

from companion.core.errors import BadInput
from companion.core.text import MAX_NAME, tidy
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Printed, Settings, TechCorrection
from companion.oblivion.model.state import Planet

MOST_KEPT = 200
MAX_PLANET_NAME = 2 * MAX_NAME


class Box(Printed):
    planets: tuple[Planet, ...] = ()

    def applied_to(self, settings: Settings) -> Settings:
        return settings.but(**printed_part(self))

    def corrected(self, key: str, correction: TechCorrection) -> "Box":
        others = {other: figures for other, figures in self.corrections.items() if other != key}
        return self.but(corrections=others if correction == TechCorrection() else {**others, key: correction})

    def without_planet(self, name: str | None) -> "Box":
        return self.but(planets=tuple(planet for planet in self.planets if not same_name(planet.name, name)))

    def with_planet(self, planet: Planet) -> "Box":
        """It takes the place of any planet of the same name."""
        name = tidy(planet.name or "")
        if not name:
            raise BadInput("The planet needs a name.")
        if len(name) > MAX_PLANET_NAME:
            raise BadInput(f"A planet's name has {MAX_PLANET_NAME} characters at most.")
        if is_listed(name):
            raise BadInput(f"The app has {name} already.")
        if planet.influence is None:
            raise BadInput("The planet needs its Influence.")
        others = self.without_planet(name).planets
        if len(others) >= MOST_KEPT:
            raise BadInput(f"My box holds {MOST_KEPT} planets at most.")
        return self.but(planets=(*others, planet.but(id=0, name=name, up=True)))


def printed_part(figures: Printed) -> dict[str, object]:
    return {field: getattr(figures, field) for field in Printed.model_fields}


def same_name(one: str | None, other: str | None) -> bool:
    return tidy(one or "").casefold() == tidy(other or "").casefold()


def is_listed(name: str) -> bool:
    """A planet that the app is unsure of is left to its owner."""
    return any(same_name(name, card.name) and not card.unsure for card in cards.planets().values())
