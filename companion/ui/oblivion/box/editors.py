"""The sheets in which a planet is entered, and a technology chosen and corrected."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import get_args

from companion.core.errors import BadInput
from companion.core.reference import Reference
from companion.oblivion.helper import reference
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box, same_name
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.settings import (
    MOST_INFLUENCE,
    MOST_PLANETS,
    MOST_RESEARCH,
    Options,
    TechCorrection,
    TechStack,
)
from companion.oblivion.model.state import Planet
from companion.oblivion.model.words import title
from companion.oblivion.play import research
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box.planet_form import PlanetForm

Keep = Callable[[Callable[[Box], Box]], Awaitable[None]]
MOST_FOUND = 12


class PlanetEditor:
    def __init__(self, shell: Shell, keep: Keep, was: Planet | None = None) -> None:
        self._shell, self._keep, self._was = shell, keep, was
        self._form = PlanetForm(was or Planet(type="prestige"), Options(escalation=True, exotica=True))
        self._problem = ""
        shell.sheet(was.label if was else "A new planet", self._body)

    def _body(self) -> Parts:
        form = self._form
        remove = kit.button("Remove", partial(self._finish, self._without), "danger") if self._was else None
        return [
            kit.field("Name", form.planet.name or "", lambda name: form.set(name=name)),
            form.types(),
            *form.figure("Influence", "influence", range(10)),
            kit.heading("On its face"),
            form.extras(),
            form.rarities(),
            *form.back(),
            kit.spoken(self._problem, kit.text(self._problem, color=t.BAD), live=True) if self._problem else None,
            kit.even([remove, kit.button("Save", partial(self._finish, self._saved), "primary")]),
        ]

    def _without(self, box: Box) -> Box:
        return box.without_planet(self._was.name) if self._was else box

    def _saved(self, box: Box) -> Box:
        box, planet = self._without(box), self._form.planet
        if any(same_name(planet.name, other.name) for other in box.planets):
            raise BadInput("My box has a planet of that name already.")
        return box.with_planet(planet)

    async def _finish(self, change: Callable[[Box], Box]) -> None:
        """A problem is shown in the form, so that what was entered stays."""
        try:
            await self._keep(change)
        except BadInput as error:
            self._problem = str(error)
        else:
            self._shell.close_sheet()


class TechPicker:
    def __init__(self, shell: Shell, box: Box, choose: Callable[[TechCard], None]) -> None:
        self._choose, self._query = choose, ""
        self._articles = [entry for entry in reference.reference_for(box).articles if entry.key in cards.techs()]
        self._techs = Reference("oblivion", self._articles)
        shell.sheet("Which technology?", self._body)

    def _body(self) -> Parts:
        if self._query.strip():
            heading, found = "Found", self._techs.look_up(self._query).articles[:MOST_FOUND]
        else:
            heading, found = "Those that the app is unsure of", [entry for entry in self._articles if entry.unsure]
        return [
            kit.field("Search", "", partial(setattr, self, "_query")),
            kit.heading(heading) if found else kit.note("No technology has such a name."),
            *(kit.item(each.title, each.figures, partial(self._choose, cards.techs()[each.key])) for each in found),
        ]


class TechEditor:
    def __init__(self, shell: Shell, keep: Keep, box: Box, card: TechCard) -> None:
        self._shell, self._keep, self._box, self._card = shell, keep, box, card
        self._correction = box.corrections.get(card.key, TechCorrection())
        shell.sheet(card.name, self._body)

    def _body(self) -> Parts:
        box = self._box.corrected(self._card.key, self._correction)
        card = research.corrected(self._card, box)
        stack = card.stacks[0] if len(card.stacks) == 1 else None
        stacks = kit.chips(get_args(TechStack), stack, partial(self._setter, "stack"), title, "{} stack")
        cost_detail = "Not known" if card.cost is None else ""
        return [
            kit.note(" ".join(filter(None, (card.text, card.unsure)))),
            kit.stepper(
                "Influence", research.worth(card, box), partial(self._setter, "influence"), most=MOST_INFLUENCE
            ),
            kit.stepper(
                "Research cost",
                card.cost or 0,
                partial(self._setter, "cost"),
                least=1,
                most=MOST_RESEARCH,
                detail=cost_detail,
            ),
            None
            if stack == "diverse"
            else kit.stepper("Planets needed", card.planets, partial(self._setter, "planets"), most=MOST_PLANETS),
            # Copies that lie in several stacks have no one stack to correct.
            *([kit.heading("Its stack"), kit.grid(stacks, 3, t.TIGHT)] if len(self._card.stacks) <= 1 else []),
            kit.even(
                [
                    kit.button("Forget my figures", partial(self._save, TechCorrection()), "danger")
                    if self._card.key in self._box.corrections
                    else None,
                    kit.button("Save", lambda: self._save(self._correction), "primary"),
                ]
            ),
        ]

    def _setter(self, field: str, value: object) -> kit.Action:
        return partial(setattr, self, "_correction", self._correction.but(**{field: value}))

    async def _save(self, correction: TechCorrection) -> None:
        await self._keep(lambda box: box.corrected(self._card.key, correction))
        self._shell.close_sheet()
