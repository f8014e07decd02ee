"""Match the table: set any value. It is also how a game in progress is joined."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.oblivion.looking import figures
from companion.oblivion.model.state import Agenda
from companion.oblivion.model.words import ROWS, STACKS, RowName
from companion.oblivion.play import agendas, ending
from companion.oblivion.play import corrections as fix
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.picker import agenda_choices
from companion.ui.oblivion.match.look import number, setting
from companion.ui.oblivion.table.agenda_sheets import deck_summary
from companion.ui.oblivion.table.board import board, one_column
from companion.ui.oblivion.table.naming import open_naming
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import chrome


class Match(OblivionScreen):
    def build(self) -> ft.Control:
        game = self.game
        turns = game.tracking.turns
        parts: dict[str, tuple[bool, object, Callable[[], Parts]]] = {
            "turn": (turns, (game.turn, game.first, game.players), self._turn),
            "stacks": (turns, game.stacks, self._stacks),
            "agendas": (True, (game.board, game.settings, one_column(self.shell)), self._agendas),
            "influence": (True, (game.players, game.supply, game.turn, game.board), self._influence),
            "clout": (True, (game.players, game.clout), self._clout),
            "end": (True, (game.ending, game.turn, game.players, turns), self._end),
        }
        return kit.frame(
            kit.top_bar("Match the table", self.at(), *chrome.undo_redo(self)),
            [
                kit.note("Set what differs from the real table. Tap a number to jump."),
                *(
                    self.region(name, shown, partial(_section, build))
                    for name, (on, shown, build) in parts.items()
                    if on
                ),
            ],
            kit.button("Done", self.at(), "primary"),
        )

    def _turn(self) -> Parts:
        game = self.game
        return [
            kit.heading("Who started the game"),
            kit.seats(game.names, game.first, lambda player: fix.SetFirst(player=player), "{} started"),
            kit.heading("Whose turn it is"),
            kit.seats(game.names, game.turn.player, partial(setting, "turn"), "{} to play"),
            number(self, "round"),
        ]

    def _stacks(self) -> Parts:
        return [kit.heading("Cards in the stacks"), *(number(self, stack) for stack in STACKS)]

    def _agendas(self) -> Parts:
        game = self.game
        victory = game.settings.victory_cost(len(game.players))
        return [
            kit.heading("Agendas"),
            board(game.board, game.costs, victory, self._open_slot, one_column(self.shell), empty_too=True),
            kit.note("Tap Traditional Victory to move it to the other row.") if game.board.victory else None,
            kit.item("The deck, from the top", deck_summary(game), self._open_deck, lead=ft.Icons.STYLE_OUTLINED),
        ]

    def _open_slot(self, row: RowName, slot: int | None) -> kit.Action:
        if slot is None:
            return fix.SetVictory(row=ROWS[1 - ROWS.index(row)])
        return partial(open_naming, self, row, slot, True)

    @sheet(stay=True)
    def _open_deck(self) -> Titled:
        bottom = self.game.board.bottom
        lines = []
        for at, label in enumerate(map(agendas.label, bottom)):
            without = fix.SetBottom(bottom=bottom[:at] + bottom[at + 1 :])
            lines.append(
                kit.item(label, trail=kit.icon_button(f"Not under the deck: {label}", ft.Icons.CLOSE, without))
            )
        return "The Agenda deck", [
            kit.note(f"{agendas.unseen(self.game)} unseen cards come first{', then these.' if bottom else '.'}"),
            *lines,
            kit.button("Put a card under the deck", self._add_to_deck),
        ]

    def _add_to_deck(self) -> None:
        def choose(card: int) -> fix.SetBottom:
            return fix.SetBottom(bottom=(*self.game.board.bottom, Agenda(number=card)))

        deck, possible = agendas.deck_of(self.game), agendas.still_possible(self.game)
        self.shell.sheet("Under the deck", lambda: [agenda_choices(self.shell, deck, possible, choose)])

    def _each(self, what: str) -> Parts:
        return [number(self, figures.of(what, player)) for player in self.game.seats]

    def _influence(self) -> Parts:
        paid = figures.payout(self.game)
        return [
            kit.heading("Influence: the supply follows the players"),
            kit.note(f"With the {paid} that this turn pays as it ends.") if paid else None,
            *self._each("influence"),
            number(self, "supply"),
        ]

    def _clout(self) -> Parts:
        return [kit.heading(f"Clout: {self.game.bag} in the bag"), *self._each("clout"), number(self, "discards")]

    def _end(self) -> Parts:
        game = self.game
        trigger, now = game.ending.trigger, game.turn.round
        switch = kit.switch(
            "The end was triggered", trigger is not None, lambda on: fix.SetTrigger(round=now if on else None)
        )
        if not game.tracking.turns:
            return [kit.heading("The end"), switch]
        owner = ending.logistics_owner(game)
        return [
            kit.heading("The end"),
            switch,
            kit.stepper("In round", trigger.round, lambda round_: fix.SetTrigger(round=round_), least=1, most=now)
            if trigger
            else None,
            kit.heading("An extra last turn by Logistics"),
            kit.seats(
                game.names,
                owner,
                lambda player: fix.SetLogistics(player=None if player == owner else player),
                "{} has Logistics",
            ),
        ]


def _section(build: Callable[[], Parts]) -> ft.Control:
    return kit.column(*build(), gap=t.TIGHT)
