"""What opens when an Agenda is tapped: its text, what can be done with it, or the picker that names it."""

from functools import partial

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.effects import Most
from companion.oblivion.model.state import Agenda, Game, Proposal
from companion.oblivion.model.words import RESOURCES, RowName, title
from companion.oblivion.play import agendas
from companion.oblivion.play.agendas import DealSlot, SetResource, SetSlot
from companion.oblivion.play.corrections import SetSettings
from companion.oblivion.play.politics import Declare, Enact
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.agenda_picker import agenda_choices
from companion.ui.oblivion.looks import agenda_marks
from companion.ui.oblivion.settings import change_settings
from companion.ui.oblivion.tabs import OblivionScreen

Parts = list[ft.Control | None]


def _card(game: Game, row: RowName, slot: int) -> Agenda | None:
    """Another screen may change the board while a sheet is open."""
    return next(iter(game.board.row(row)[slot : slot + 1]), None)


def open_agenda(screen: OblivionScreen, row: RowName, slot: int | None) -> None:
    card = None if slot is None else _card(screen.game, row, slot)
    if slot is not None and (card is None or card.number is None):
        return open_naming(screen, row, slot)
    agenda = cards.agendas()[card.number if card and card.number else cards.TRADITIONAL_VICTORY]

    def body() -> Parts:
        game = screen.game
        now = None if slot is None else _card(game, row, slot)
        if (game.board.victory != row) if slot is None else (now is None or now.number != agenda.number):
            return [kit.panel(kit.text(agenda.text)), kit.note("This card has moved.")]
        ties = "A tie pays." if game.settings.ties_pay else "A tie does not pay."
        return [
            kit.panel(
                kit.row(agenda_marks(agenda, 26), kit.text(agenda.text, expand=True), gap=t.PAD),
                *(kit.text(f"When activated: {step.text}.", color=t.GOLD) for step in agenda.bonus),
                kit.note(f"{ties} That is a table setting: check against your box.") if agenda.having(Most) else None,
            ),
            *(resource_chips(game, slot) if slot is not None and row == "active" and agenda.carries_resource else []),
            *(_victory_cost(screen) if slot is None and len(game.players) > 3 else []),
            *_proposing(game, row, slot),
            kit.even(
                [
                    kit.button("Rules for it", partial(screen.shell.explain, agenda.key), "quiet"),
                    None
                    if slot is None
                    else kit.button("Wrong card", partial(open_naming, screen, row, slot, True), "quiet"),
                ]
            ),
        ]

    return screen.shell.sheet(agenda.name, body)


def resource_chips(game: Game, slot: int) -> Parts:
    card = _card(game, "active", slot)
    kinds = [kind for kind in RESOURCES if kind != "crystal" or game.options.exotica]
    chosen = card.resource if card else None
    chips = kit.chips(kinds, chosen, lambda kind: SetResource(slot=slot, resource=kind), title)
    return [kit.heading("The Resource on it"), kit.wrap(chips)]


def _victory_cost(screen: OblivionScreen) -> Parts:
    game = screen.game

    def choose(cost: int) -> kit.Action:
        move = SetSettings(settings=game.settings.but(large_victory_cost=cost), options=game.options)
        return partial(change_settings, screen, move)

    chips = kit.chips(range(6, 18), game.settings.large_victory_cost, choose, name="It costs {}")
    return [kit.heading("What does its side for 4-5 players cost?"), kit.grid(chips, 6, t.TIGHT)]


def _proposing(game: Game, row: RowName, slot: int | None) -> Parts:
    role = game.politics
    if role is None or (slot is not None and _card(game, row, slot) is None):
        return []
    proposal = Proposal(kind="activate" if row == "upcoming" else "dismiss", slot=slot)
    gathering = role.declared is not None and not role.spending
    enact = None if gathering else kit.button(title(proposal.kind), Enact(proposal=proposal), "primary")
    declare = None if role.done or role.spending else kit.button("Declare it, step by step", Declare(proposal=proposal))
    return [enact, declare]


def open_naming(screen: OblivionScreen, row: RowName, slot: int, correcting: bool = False) -> None:
    """A correction may also empty the slot, or pick a card that was thought to be elsewhere."""

    def put(card: Agenda | None) -> SetSlot:
        return SetSlot(row=row, slot=slot, card=card)

    def body() -> Parts:
        game = screen.game
        numbers = agendas.deck_numbers(game.options) if correcting else agendas.still_possible(game)
        deal = kit.button("Deal a card", DealSlot(row=row, slot=slot), "primary") if game.tracking.app_deck else None
        others = [kit.button("Empty slot", put(None)), kit.button("Not named yet", put(Agenda()))]
        return [
            deal,
            *([kit.even(others)] if correcting else _proposing(game, row, slot)),
            *agenda_choices(numbers, lambda number: put(Agenda(number=number))),
            None
            if correcting
            else kit.button("It is not here", partial(open_naming, screen, row, slot, True), "quiet"),
        ]

    screen.shell.sheet(f"Which Agenda? {title(row)}, slot {slot + 1}", body)


def unnamed(game: Game) -> list[int]:
    return [slot for slot, card in enumerate(game.board.upcoming) if card and card.number is None]


def name_all(screen: OblivionScreen, named: str = "") -> None:
    """The picker for each Upcoming card that is not named yet, from the left."""
    slot = next(iter(unnamed(screen.game)), None)
    if slot is None:
        return

    async def pick(number: int) -> None:
        if await screen.shell.moves.play(SetSlot(row="upcoming", slot=slot, card=Agenda(number=number))):
            name_all(screen, cards.agendas()[number].name)

    def body() -> Parts:
        which = f"the card that costs {screen.game.costs.upcoming[slot]}"
        said = f"{named} is in. Next: {which}" if named else f"First, {which}"
        return [
            kit.item(said, lead=ft.Icons.CHECK if named else ft.Icons.TOUCH_APP, color=t.ACCENT_SOFT),
            *agenda_choices(agendas.still_possible(screen.game), lambda number: partial(pick, number)),
            kit.button("It is not here", partial(open_naming, screen, "upcoming", slot, True), "quiet"),
        ]

    screen.shell.sheet(f"Which Agenda? Upcoming, slot {slot + 1}", body)


def deck_summary(game: Game) -> str:
    above, bottom = agendas.unseen(game), game.board.bottom
    known = f", then {', '.join(map(agendas.label, bottom))}" if bottom else ""
    return f"{above} unseen cards{known}"
