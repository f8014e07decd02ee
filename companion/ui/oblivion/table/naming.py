"""Telling the app which Agenda lies in a slot."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.oblivion.model import cards
from companion.oblivion.model.state import Agenda
from companion.oblivion.model.words import RowName, title
from companion.oblivion.play import agendas
from companion.oblivion.play.agendas import DealSlot, SetSlot
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.agenda import with_quotes
from companion.ui.oblivion.cards.picker import agenda_choices
from companion.ui.oblivion.table.moving import AT_REST, Moving, miniature
from companion.ui.oblivion.tabs import OblivionScreen

HEADING, ASK = "The Agendas on your board", "Tap the card that lies in the marked slot"
ABOVE = 140
"""The height of what stands above the cards, so that they are always in the same place."""


def numbered(steps: Sequence[str]) -> str:
    return "\n".join(f"{step}. {what}" for step, what in enumerate(steps, 1)) if steps[1:] else "".join(steps)


def _picker(
    screen: OblivionScreen,
    place: tuple[RowName, int],
    pick: Callable[[int], kit.Action],
    beside: Parts,
    correcting: bool = False,
    moving: Moving = AT_REST,
) -> Parts:
    (row, slot), game, deck = place, screen.game, agendas.deck_of(screen.game)
    later = kit.button("Later", screen.shell.close_sheet, "quiet")
    board = lean.Box(kit.column(miniature(game, 140, moving, place), later, gap=t.TIGHT), width=140)
    return [
        kit.row(lean.Strut(height=ABOVE), board, kit.column(*beside, gap=t.TIGHT, expand=True), gap=t.TIGHT + 2),
        kit.text(f"Which Agenda? {title(row)}, cost {getattr(game.costs, row)[slot]}", color=t.GOLD, bold=True),
        agenda_choices(screen.shell, deck, deck if correcting else agendas.still_possible(game), pick),
        None if correcting else kit.button("It is one of the dimmed", partial(open_naming, screen, *place, True)),
    ]


@sheet()
def open_naming(screen: OblivionScreen, row: RowName, slot: int, correcting: bool = False) -> Titled:
    """A correction may also empty the slot, or pick a card that was thought to be elsewhere."""
    put = partial(SetSlot, row=row, slot=slot)
    deal = kit.button("Deal a card", DealSlot(row=row, slot=slot), "primary") if screen.game.tracking.app_deck else None
    others = [kit.button("Empty slot", put(card=None)), kit.button("Not named yet", put(card=Agenda()))]
    beside = [deal, *(others if correcting else [kit.text(ASK)])]
    return HEADING, _picker(screen, (row, slot), lambda number: put(card=Agenda(number=number)), beside, correcting)


def name_all(
    screen: OblivionScreen, steps: Sequence[str] = (ASK,), moving: Callable[[], Moving] = Moving, heading: str = HEADING
) -> None:
    """The picker for each Upcoming card that is not named yet, from the left."""
    if agendas.unnamed(screen.game):
        _name_next(screen, steps, moving, heading)


@sheet()
def _name_next(screen: OblivionScreen, steps: Sequence[str], moving: Callable[[], Moving], heading: str) -> Titled:
    slot = next(iter(agendas.unnamed(screen.game)), None)
    if slot is None:  # Another screen has named it, or taken the deal back.
        return HEADING, [kit.note("Every Upcoming Agenda is named.")]

    def pick(number: int) -> kit.Action:
        onward = partial(name_all, screen, [f"“{cards.agendas()[number].name}” is in. Now the next one"])
        return partial(screen.play, SetSlot(row="upcoming", slot=slot, card=Agenda(number=number)), onward)

    lines = (
        kit.row(kit.disc(t.CARD_GOLD, str(step), 20), kit.text(what, t.TINY + 1, expand=True), gap=t.TIGHT + 2)
        for step, what in enumerate(map(with_quotes, steps), 1)
    )
    told = kit.spoken(numbered(steps), kit.column(*lines, gap=t.TIGHT)) if steps[1:] else kit.text("".join(steps))
    return with_quotes(heading), _picker(screen, ("upcoming", slot), pick, [told], moving=moving())
