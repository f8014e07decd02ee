"""Setting up a game. Start works at once; everything else is optional and remembered."""

import contextlib
import secrets
from functools import partial
from typing import Any

import flet as ft

from companion.core.chance import Chance
from companion.core.model import put
from companion.core.text import count, listed
from companion.oblivion.model import cards
from companion.oblivion.model.sizes import table_key, table_size
from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS, STACKS, title
from companion.oblivion.play import agendas, setup
from companion.oblivion.play.setup import Setup
from companion.oblivion.rules import RULES
from companion.store.backend import StoreError
from companion.ui.app.routes import HOME, AnyGame, GamePage
from companion.ui.app.screen import Screen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.oblivion import choices
from companion.ui.oblivion.looks import stack_disc
from companion.ui.oblivion.pages import InGame

Parts = list[ft.Control | None]


class NewGame(Screen):
    setup = Setup()

    async def load(self) -> Route | None:
        self.setup = await self.shell.lobby.preferences.get("oblivion", Setup) or Setup()
        return None

    def build(self) -> ft.Control:
        chosen = self.setup
        players, options, costs = chosen.players, chosen.in_effect, chosen.settings.costs(chosen.players)
        sizes = [
            kit.chip(str(size), partial(self._set, players=size), size == players, name=f"{size} players")
            for size in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        ]
        first = chosen.first if chosen.first is None or chosen.first < players else 0
        starters = [
            kit.chip(
                "Random" if seat is None else kit.short(chosen.names[seat].strip()) or "?",
                partial(self._set, first=seat),
                seat == first,
                name=f"First: {'random' if seat is None else chosen.names[seat]}",
            )
            for seat in (*range(players), None)
        ]

        def rest() -> ft.Control:
            scenarios = listed(filter(None, chosen.chosen_scenarios)) or "None: the usual starting decks"
            return kit.column(
                kit.item(
                    f"Does your board read {choices.costs_text(costs)}?",
                    "Tap if its Agenda slots differ",
                    self._open_costs,
                    lead=ft.Icons.VIEW_WEEK_OUTLINED,
                ),
                kit.heading("Lay out"),
                _stacks(chosen),
                kit.item(
                    "The rest of the setup",
                    "Decks, supply, bag and Agendas",
                    self._open_layout,
                    lead=ft.Icons.CHECKLIST,
                ),
                kit.heading("In this game"),
                *choices.option_switches(options, players, lambda new: partial(self._set, options=new)),
                kit.item("Scenarios", scenarios, self._open_scenarios, lead=ft.Icons.AUTO_STORIES_OUTLINED),
                kit.heading("What to track"),
                *choices.tracking_switches(chosen.tracking, lambda new: partial(self._set, tracking=new)),
                kit.item("Table settings", "What the rulebook leaves open", self._open_settings, lead=ft.Icons.TUNE),
            )

        return kit.frame(
            kit.top_bar("New game", HOME),
            [
                kit.heading("Players, clockwise"),
                kit.even(sizes),
                kit.column(
                    *(
                        choices.name_field(seat, chosen.names[seat], partial(self._name, seat))
                        for seat in range(players)
                    )
                ),
                kit.heading("Who goes first"),
                kit.wrap(starters, t.TIGHT),
                self.region("rest", chosen.but(names=(), first=0), rest),
            ],
            kit.even(
                [
                    kit.button("Join a game in progress", partial(self._start, InGame.MATCH)),
                    kit.button("Start", self._start, "primary"),
                ]
            ),
        )

    def _set(self, **changes: Any) -> None:
        self.setup = self.setup.but(**changes)

    def _name(self, seat: int, name: str) -> None:
        self._set(names=put(self.setup.names, seat, name))

    def _settings(self, settings: object) -> kit.Action:
        return partial(self._set, settings=settings)

    def _open_layout(self) -> None:
        self.shell.sheet("Lay out", lambda: [_stacks(self.setup), _layout(self.setup)])

    def _open_costs(self) -> None:
        self.shell.sheet(
            "Slot costs", lambda: choices.cost_steppers(self.setup.settings, self.setup.players, self._settings)
        )

    def _open_settings(self) -> None:
        def body() -> Parts:
            return choices.setting_controls(
                self.setup.settings, self.setup.players, self.setup.in_effect, self._settings
            )

        self.shell.sheet("Table settings", body)

    def _open_scenarios(self) -> None:
        def line(seat: int, name: str | None) -> ft.Control:
            return kit.item(
                self.setup.names[seat],
                name or "The usual deck",
                partial(self._pick_scenario, seat),
                lead=kit.seat_disc(seat),
            )

        self.shell.sheet(
            "Scenarios", lambda: [line(seat, name) for seat, name in enumerate(self.setup.chosen_scenarios)]
        )

    def _pick_scenario(self, seat: int) -> None:
        def choose(name: str | None) -> None:
            self._set(scenarios=put(self.setup.scenarios, seat, name))
            self._open_scenarios()

        taken = self.setup.chosen_scenarios
        names = sorted(
            each.name
            for each in setup.scenarios_for(self.setup.in_effect)
            if each.name not in taken or each.name == taken[seat]
        )
        self.shell.sheet(
            f"A scenario for {self.setup.names[seat]}",
            lambda: [
                kit.button("The usual deck", partial(choose, None)),
                kit.grid(kit.chips(names, taken[seat], lambda name: partial(choose, name)), 2, t.TIGHT),
            ],
        )

    async def _start(self, page: GamePage = AnyGame.TABLE) -> Route:
        lobby = self.shell.lobby
        table = await lobby.start(RULES, setup.open_game(self.setup, Chance(secrets.token_hex(16))))
        with contextlib.suppress(StoreError):  # The game itself is saved.
            await lobby.preferences.set("oblivion", self.setup)
        return page.of(table.id)


def _deck(counts: tuple[int, ...]) -> str:
    return (
        listed(f"{copies} {title(stack)}" for stack, copies in zip(STACKS, counts, strict=True) if copies)
        or "no role cards"
    )


def _stacks(chosen: Setup) -> ft.Control:
    players, options, settings, scenarios = chosen.players, chosen.in_effect, chosen.settings, chosen.chosen_scenarios
    printed, left = setup.printed_stacks(players, options, settings), setup.opening_stacks(scenarios, options, settings)
    stacks = [
        kit.spoken(
            f"{title(stack)}: {before} cards, {after} after dealing",
            kit.column(
                stack_disc(stack),
                kit.text(str(before), t.LARGE, bold=True),
                kit.text(str(after), t.SMALL, t.MUTED),
                gap=2,
                center=True,
            ),
        )
        for stack, before, after in zip(STACKS, printed, left, strict=True)
    ]
    guessed = " The Politics stack is a guess: check against your box." * (
        table_key(players, options) in settings.politics_stacks
    )
    return kit.panel(
        kit.even(stacks), kit.note(f"Each stack before the decks are dealt, and after.{guessed}", center=True)
    )


def _layout(chosen: Setup) -> ft.Control:
    players, options, settings, scenarios = chosen.players, chosen.in_effect, chosen.settings, chosen.chosen_scenarios
    size, deck = table_size(players, options), len(agendas.deck_numbers(options))
    promos = [
        *["the OE Agendas and technologies"] * options.escalation,
        *["the OX Agendas and planets"] * options.exotica,
        *["the fifth Political Influence tile"] * (players == 5),
        *["Traditional Victory, left of the Upcoming row"] * options.traditional,
    ]
    lines = [
        f"Each deck: {_deck(cards.setup_tables().deck)}." if None in scenarios else "",
        *(
            f"Seat {seat + 1}, {name}: {_deck(setup.starting_deck(name, settings))}; {cards.scenarios()[name].gives}."
            for seat, name in enumerate(scenarios)
            if name
        ),
        "Each player: a start planet, face down, and a Political Influence tile.",
        f"{size.supply} Influence in the supply and {sum(settings.clout_mix)} Clout tokens in the bag.",
        f"The board's side for {'2-3' if players <= 3 else '4-5'} players. The new planets go in the planet deck.",
        f"Shuffle {deck} Agendas and deal {len(settings.costs(players).upcoming)} to the Upcoming row.",
        f"From the promo pack: {listed(promos)}." if promos else "",
        f"The end comes with an empty supply, or {count(size.empty_stacks, 'empty stack')}.",
    ]
    return kit.panel(*(kit.text(line) for line in lines if line), gap=t.PAD)
