"""Match the table: set any value. It is also how a game in progress is joined."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.oblivion.mending import paid_early
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.sizes import table_size
from companion.oblivion.model.state import Agenda
from companion.oblivion.model.words import ROWS, STACKS, RowName, title
from companion.oblivion.play import agendas, ending
from companion.oblivion.play import corrections as fix
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.picker import agenda_choices
from companion.ui.oblivion.looks import INFLUENCE, short_name, stack_disc
from companion.ui.oblivion.table.agenda_sheets import deck_summary
from companion.ui.oblivion.table.board import board, one_column
from companion.ui.oblivion.table.naming import open_naming
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import chrome


class Match(OblivionScreen):
    def build(self) -> ft.Control:
        game = self.game
        tracking = game.tracking
        parts: dict[str, tuple[bool, object, Callable[[], Parts]]] = {
            "turn": (tracking.turns, (game.turn, game.first, game.players), self._turn),
            "stacks": (tracking.turns, game.stacks, self._stacks),
            "agendas": (True, (game.board, game.settings, one_column(self.shell)), self._agendas),
            "influence": (tracking.influence, (game.players, game.supply, game.turn, self._early()), self._influence),
            "clout": (tracking.clout, (game.players, game.clout), self._clout),
            "end": (True, (game.ending, game.turn, game.players, tracking), self._end),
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

    def _number(
        self,
        label: str,
        value: int,
        change: Callable[[int], kit.Action],
        top: int,
        lead: ft.Control | None = None,
        least: int = 0,
    ) -> ft.Control:
        def jump() -> None:
            self.shell.sheet(label, lambda: [kit.grid(kit.chips(range(least, least + top), value, change), 6, t.TIGHT)])

        return kit.stepper(label, value, change, least=least, lead=lead, jump=jump)

    def _players(self, chosen: int | None, choose: Callable[[int], kit.Action], name: str) -> ft.Control:
        chips = (
            kit.seat_chip(seat, player.name, partial(choose, seat), seat == chosen, name.format(player.name))
            for seat, player in enumerate(self.game.players)
        )
        return kit.even(chips, t.TIGHT)

    def _turn(self) -> Parts:
        game = self.game
        turn = game.turn
        return [
            kit.heading("Who started the game"),
            self._players(game.first, lambda player: fix.SetFirst(player=player), "{} started"),
            kit.heading("Whose turn it is"),
            self._players(turn.player, lambda player: fix.SetTurn(round=turn.round, player=player), "{} to play"),
            self._number(
                "Round", turn.round, lambda round_: fix.SetTurn(round=round_, player=turn.player), 24, least=1
            ),
        ]

    def _stacks(self) -> Parts:
        def change(stack: str, cards: int) -> fix.SetStack:
            return fix.SetStack.model_validate({"stack": stack, "cards": cards})

        lines = [
            self._number(title(each), self.game.left(each), partial(change, each), 24, stack_disc(each))
            for each in STACKS
        ]
        return [kit.heading("Cards in the stacks"), *lines]

    def _agendas(self) -> Parts:
        game = self.game

        def open_slot(row: RowName, slot: int | None) -> kit.Action | None:
            if slot is None:
                return fix.SetVictory(row=ROWS[1 - ROWS.index(row)])
            open_naming(self, row, slot, True)
            return None

        return [
            kit.heading("Agendas"),
            board(game, open_slot, one_column(self.shell), empty_too=True),
            kit.note("Tap Traditional Victory to move it to the other row.") if game.board.victory else None,
            kit.item("The deck, from the top", deck_summary(game), self._open_deck, lead=ft.Icons.STYLE_OUTLINED),
        ]

    def _open_deck(self) -> None:
        def body() -> Parts:
            game = self.game
            bottom = game.board.bottom
            lines = [
                kit.item(
                    agendas.label(card),
                    trail=kit.icon_button(
                        f"Not under the deck: {agendas.label(card)}",
                        ft.Icons.CLOSE,
                        fix.SetBottom(bottom=bottom[:at] + bottom[at + 1 :]),
                    ),
                )
                for at, card in enumerate(bottom)
            ]
            return [
                kit.note(f"{agendas.unseen(game)} unseen cards come first{', then these.' if bottom else '.'}"),
                *lines,
                kit.button("Put a card under the deck", self._add_to_deck),
            ]

        self.shell.sheet("The Agenda deck", body, stay=True)

    def _add_to_deck(self) -> None:
        def choose(number: int) -> fix.SetBottom:
            return fix.SetBottom(bottom=(*self.game.board.bottom, Agenda(number=number)))

        deck, possible = agendas.deck_of(self.game), agendas.still_possible(self.game)
        self.shell.sheet("Under the deck", lambda: [agenda_choices(self.shell, deck, possible, choose)])

    def _influence(self) -> Parts:
        game = self.game
        top = table_size(len(game.players), game.options).supply // 6 * 6 + 6

        def own(player: int) -> ft.Control:
            label, has = f"{short_name(game, player)}'s Influence", game.players[player].influence
            return self._number(
                label, has, lambda value: fix.SetInfluence(player=player, influence=value), top, kit.seat_disc(player)
            )

        supply = self._number(
            "Supply",
            max(0, game.supply),
            lambda value: fix.SetSupply(supply=value),
            top,
            kit.icon(INFLUENCE, 24, t.GOLD),
        )
        taken = [self._taken(card, paid) for card, paid in self._early().items()]
        return [kit.heading("Influence: the supply follows the players"), *map(own, game.seats), *taken, supply]

    def _early(self) -> dict[AgendaCard, bool]:
        return {} if self.mending else paid_early.in_doubt(self.game)

    def _taken(self, card: AgendaCard, paid: bool) -> ft.Control:
        def mark(paid: bool) -> kit.Action:
            change = self.table.read(paid_early.marked, card, paid)
            return partial(self.shell.moves.apply, change, self.table.revision)

        name = short_name(self.game, self.game.turn.player)
        detail = "It is in the count above" if paid else "The app adds it when the turn ends"
        return kit.switch(f"{card.name} has paid {name} this turn", paid, mark, detail)

    def _clout(self) -> Parts:
        game = self.game

        def own(player: int) -> ft.Control:
            label, has = f"{short_name(game, player)}'s Clout", len(game.clout.held(player))
            return self._number(
                label, has, lambda value: fix.SetClout(player=player, tokens=value), 18, kit.seat_disc(player)
            )

        discards = self._number(
            "Discards", len(game.clout.discards), lambda value: fix.SetClout(player=None, tokens=value), 42
        )
        return [kit.heading(f"Clout: {game.bag} in the bag"), *map(own, game.seats), discards]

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
            self._players(
                owner, lambda player: fix.SetLogistics(player=None if player == owner else player), "{} has Logistics"
            ),
        ]


def _section(build: Callable[[], Parts]) -> ft.Control:
    return kit.column(*build(), gap=t.TIGHT)
