"""The sheets in which a planet is entered, and a technology chosen and corrected."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import get_args

from companion.core.errors import BadInput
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
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.box.planet_form import PlanetForm

Keep = Callable[[Callable[[Box], Box]], Awaitable[None]]


@sheet()
def edit_planet(
    shell: Shell, keep: Keep, was: Planet | None = None, now: Planet | None = None, problem: str = ""
) -> Titled:
    show = partial(edit_planet, shell, keep, was, problem=problem)
    form = PlanetForm(now or was or Planet(type="prestige"), Options(escalation=True, exotica=True), show)

    def without(box: Box) -> Box:
        return box.without_planet(was.name) if was else box

    async def finish(change: Callable[[Box], Box]) -> None:
        """A problem is shown in the form, so that what was entered stays."""
        try:
            await keep(change)
            shell.close_sheet()
        except BadInput as error:
            show(form.planet, problem=str(error))

    def saved(box: Box) -> Box:
        if any(same_name(form.planet.name, other.name) for other in without(box).planets):
            raise BadInput("My box has a planet of that name already.")
        return without(box).with_planet(form.planet)

    remove = kit.button("Remove", partial(finish, without), "danger") if was else None
    return was.label if was else "A new planet", [
        kit.field("Name", form.planet.name or "", lambda name: form.set(name=name)),
        form.types(),
        *form.figure("Influence", "influence", range(10)),
        kit.heading("On its face"),
        form.extras(),
        form.rarities(),
        *form.back(),
        kit.spoken(problem, kit.text(problem, color=t.BAD), live=True) if problem else None,
        kit.even([remove, kit.button("Save", partial(finish, saved), "primary")]),
    ]


@sheet()
def pick_tech(shell: Shell, keep: Keep, box: Box, query: str = "") -> Titled:
    known, typed = reference.reference_for(box), query.strip().casefold()
    if typed:
        # The reference forgives a slip, but puts rules first and lists only a few entries.
        entries = [each for each in known.articles if typed in each.title.casefold()] + known.look_up(query).articles
    else:
        entries = [each for each in known.articles if each.unsure]
    found = {
        each.key: kit.item(each.title, each.figures, partial(edit_tech, shell, keep, box, cards.techs()[each.key]))
        for each in entries
        if each.key in cards.techs()
    }
    heading = "Found" if typed else "Those that the app is unsure of"
    return "Which technology?", [
        kit.field("Search", "", partial(pick_tech, shell, keep, box)),
        kit.section(heading, found.values()) or kit.note("No technology has such a name."),
    ]


@sheet()
def edit_tech(shell: Shell, keep: Keep, box: Box, printed: TechCard, **changes: object) -> Titled:
    """`changes` are to the correction, and not yet saved."""
    correction = box.corrections.get(printed.key, TechCorrection()).but(**changes)
    card = research.corrected(printed, box.corrected(printed.key, correction))

    def change(field: str, value: object) -> None:
        edit_tech(shell, keep, box, printed, **changes | {field: value})

    async def save(figures: TechCorrection) -> None:
        await keep(lambda box: box.corrected(card.key, figures))
        shell.close_sheet()

    stack = card.stacks[0] if len(card.stacks) == 1 else None
    stacks = kit.chips(get_args(TechStack), stack, partial(change, "stack"), title, "{} stack")
    unknown = "Not known" if card.cost is None else ""
    forget = kit.button("Forget my figures", partial(save, TechCorrection()), "danger")
    return card.name, [
        kit.note(" ".join(filter(None, (card.text, card.unsure)))),
        kit.stepper("Influence", research.worth(card, box), partial(change, "influence"), most=MOST_INFLUENCE),
        kit.stepper(
            "Research cost", card.cost or 0, partial(change, "cost"), least=1, most=MOST_RESEARCH, detail=unknown
        ),
        None
        if stack == "diverse"
        else kit.stepper("Planets needed", card.planets, partial(change, "planets"), most=MOST_PLANETS),
        # Copies that lie in several stacks have no one stack to correct.
        kit.section("Its stack", [kit.grid(stacks, 3, t.TIGHT)]) if len(printed.stacks) <= 1 else None,
        kit.even(
            [forget if card.key in box.corrections else None, kit.button("Save", partial(save, correction), "primary")]
        ),
    ]
