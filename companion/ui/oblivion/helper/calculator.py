"""The Politics planner for a table that tracks no game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from companion import remembered
from companion.core.model import put
from companion.oblivion.advice.moments import ask_leads, ask_turns, head_to_head
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.support import USUAL_PLAYERS, unknown_followers
from companion.oblivion.fitted.standings import USUAL_TURNS
from companion.oblivion.model import cards
from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.model.settings import FEWEST_SLOTS, MOST_SLOTS, PRINTED_VICTORY_COST, Options, Settings
from companion.oblivion.model.state import Agenda, Row
from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS, ROWS, RowName, title
from companion.oblivion.play import agendas, in_force
from companion.oblivion.play.position import (
    PRINTED_ANNEX_COSTS,
    Position,
    Target,
    describe,
    must_do_declared,
    price,
    target_refusals,
)
from companion.ui.app.routes import HOME
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.cards.agenda import agenda_marks
from companion.ui.oblivion.cards.picker import agenda_choices
from companion.ui.oblivion.helper import suggestions
from companion.ui.oblivion.helper.suggestions import Suggestions

MOST_PLANETS = 10


class Calculator(Screen):
    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self._players = USUAL_PLAYERS
        self._at = _opening(Settings(), self._players)
        self._list = Suggestions(shell)

    async def load(self) -> None:
        """The board has My box's costs, on the side that the group last played."""
        setup = await remembered.last_setup(self.shell.lobby.preferences)
        self._players, self._at = setup.players, _opening(setup.settings, setup.players)

    def leave(self) -> None:
        self._list.stop()

    def build(self) -> ft.Control:
        at = self._at
        own = [target.name for target in at.planets or ()] or ["No face-down planets"]
        if at.improved:
            own.append("improved tile")
        pool = "Role card, boost and followers" if at.declared else "Role card and boost"
        inputs = [
            self.region("board", (at.costs, at.upcoming, at.active), self._board),
            kit.stepper("Symbols in the pool", at.pool, self._setter("pool"), detail=pool),
            kit.stepper("Leader's Clout", at.tokens, self._setter("tokens"), most=at.drawable),
            kit.item("Planets and tile", ", ".join(own), self._edit_planets, lead=ft.Icons.PUBLIC),
        ]
        results = self._results()
        top = kit.top_bar("Politics calculator", HOME, kit.icon_button("Slot costs", ft.Icons.TUNE, self._edit_costs))
        if not self.shell.wide:
            return kit.frame(top, [*inputs, *results])
        halves = [kit.column(*inputs, expand=True), kit.column(*results, expand=True)]
        both = ft.Row([*halves], spacing=t.WIDE, vertical_alignment=ft.CrossAxisAlignment.START)
        return kit.frame(top, [both], width=2 * t.COLUMN)

    def _change(self, at: Position) -> None:
        lost = at.declared is not None and target_refusals(at, at.declared)
        self._at = replace(at, declared=None) if lost else at

    def _setter(self, field: str) -> Callable[[Any], kit.Action]:
        return lambda value: partial(self._change, replace(self._at, **{field: value}))

    def _results(self) -> list[ft.Control | None]:
        at, inquiry = self._at, Inquiry(self._list.answers)
        if not (in_force.named((*at.upcoming, *at.active)) or at.planets or at.victory):
            return [kit.empty(ft.Icons.TOUCH_APP_OUTLINED, "Tap a slot", "Name its Agenda, and see what to declare.")]
        turns = ask_turns(inquiry, USUAL_TURNS)
        later = inquiry.whether("later", "Your rival plays after you", default=True)
        leads = ask_leads(inquiry, (*at.upcoming, *at.active))
        sides = head_to_head(turns, turns if later else turns - 1, leads)
        if at.declared is None:
            players = inquiry.number("players", "Players", self._players, FEWEST_PLAYERS, MOST_PLAYERS)
            followers = unknown_followers(players, at.active)
            work = suggestions.what_to_declare(at, sides, followers, self._setter("declared"))
            unnamed = suggestions.unnamed_note(at, "Tap a slot to name it.")
            return [*self._list.build(at, "Before declaring", work, inquiry), unnamed]
        outcome = "it must be done" if must_do_declared(at) else "it cannot be paid for"
        declared = kit.item(
            f"Declared: {describe(at, at.declared)}",
            f"It costs {price(at, at.declared)}, so {outcome}",
            trail=kit.button("Change", self._setter("declared")(None), name="Change the declaration"),
            color=t.ACCENT_SOFT,
        )
        work = suggestions.how_to_finish(at, sides, None)
        return [declared, *self._list.build(at, "Once the followers' symbols are in the pool", work, inquiry)]

    # The board

    def _row(self, name: RowName) -> Row:
        return self._at.upcoming if name == "upcoming" else self._at.active

    def _costs(self, name: RowName) -> tuple[int, ...]:
        return self._at.costs.upcoming if name == "upcoming" else self._at.costs.active

    def _board(self) -> ft.Control:
        rows = []
        for name in ROWS:
            slots = [self._slot(name, slot, card) for slot, card in enumerate(self._row(name))]
            rows += [kit.heading(title(name)), kit.grid(slots, len(slots) if len(slots) < 6 else 3, t.TIGHT)]
        return kit.column(*rows, gap=t.TIGHT)

    def _slot(self, name: RowName, slot: int, card: Agenda | None) -> ft.Control:
        named = cards.agendas()[card.number] if card and card.number else None
        label, cost = named.name if named else "Not named" if card else "Empty", self._costs(name)[slot]
        marks = kit.row(
            kit.text(str(cost), bold=True), agenda_marks(named, 16) if named else None, gap=t.TIGHT, center=True
        )
        face = kit.column(marks, kit.text(label, t.TINY, t.TEXT if named else t.MUTED, center=True), gap=2, center=True)
        pick, color = partial(self._pick, name, slot), t.RAISED if card else t.PANEL
        spoken = f"{title(name)} slot {slot + 1}, cost {cost}: {label}"
        return kit.tappable(spoken, face, pick, color=color, padding=2, height=56)

    def _pick(self, name: RowName, slot: int) -> None:
        def place(card: Agenda | None) -> None:
            self.shell.close_sheet()
            self._change(_with_row(self._at, name, put(self._row(name), slot, card)))

        def body() -> list[ft.Control]:
            taken = {card.number for card in (*self._at.upcoming, *self._at.active) if card}
            deck = agendas.deck_numbers(Options(escalation=True, exotica=True))
            blanks = [kit.button("Empty", partial(place, None)), kit.button("Not named", partial(place, Agenda()))]
            free = agenda_choices(self.shell, deck, {*deck} - taken, lambda each: partial(place, Agenda(number=each)))
            return [kit.even(blanks), free]

        self.shell.sheet(f"{title(name)} slot {slot + 1}", body)

    def _edit_costs(self) -> None:
        def body() -> list[ft.Control]:
            parts: list[ft.Control] = []
            for name in ROWS:
                costs, resize = self._costs(name), partial(self._resize, name)
                parts.append(kit.heading(title(name)))
                parts.append(
                    kit.stepper(f"{title(name)} slots", len(costs), resize, least=FEWEST_SLOTS, most=MOST_SLOTS)
                )
                for slot, cost in enumerate(costs):
                    parts.append(
                        kit.stepper(f"{title(name)} slot {slot + 1}", cost, partial(self._reprice, name, slot))
                    )
            return [*parts, *self._victory(), kit.button("Done", self.shell.close_sheet, "primary")]

        self.shell.sheet("Slot costs, left to right", body)

    def _victory(self) -> list[ft.Control]:
        at, name = self._at, cards.agendas()[cards.TRADITIONAL_VICTORY].name
        places = kit.chips(
            (None, *ROWS), at.victory, self._setter("victory"), lambda row: title(row or "out"), name + " {}"
        )
        cost = kit.stepper(
            f"{name}'s cost",
            0 if at.victory_cost == UNTOLD else at.victory_cost,
            self._setter("victory_cost"),
            detail="Check your card",
        )
        return [kit.heading(name), kit.even(places, t.TIGHT), *([cost] if at.victory else [])]

    def _reprice(self, name: RowName, slot: int, cost: int) -> kit.Action:
        return self._setter("costs")(self._at.costs.but(**{name: put(self._costs(name), slot, cost)}))

    def _resize(self, name: RowName, slots: int) -> kit.Action:
        """Slots come and go at the left, the dearest end."""
        costs, row = self._costs(name), self._row(name)
        costs, row = (costs[0] + 1, *costs)[-slots:], (Agenda() if name == "upcoming" else None, *row)[-slots:]
        at = replace(self._at, costs=self._at.costs.but(**{name: costs}), declared=None)
        return partial(self._change, _with_row(at, name, row))

    # The Leader's Empire

    def _edit_planets(self) -> None:
        def body() -> list[ft.Control]:
            planets = self._at.planets or ()
            adding = [
                kit.chip(
                    str(cost or "None"),
                    partial(self._add, cost) if len(planets) < MOST_PLANETS else None,
                    name=f"Add a planet with Annex cost {cost or 'none'}",
                )
                for cost in PRINTED_ANNEX_COSTS
            ]
            lines = [
                kit.item(
                    target.name,
                    f"Annex cost {target.printed}" if target.printed != NO_COST else "No printed Annex cost",
                    trail=kit.icon_button(
                        f"Remove {target.name}",
                        ft.Icons.DELETE_OUTLINE,
                        self._setter("planets")(tuple(other for other in planets if other is not target)),
                    ),
                )
                for target in planets
            ]
            return [
                *lines,
                kit.switch(
                    "Improved tile", self._at.improved, self._setter("improved"), "Any planet can be annexed at 7"
                ),
                kit.heading("Add a face-down planet, by its printed Annex cost"),
                kit.grid(adding, 4, t.TIGHT),
                kit.button("Done", self.shell.close_sheet, "primary"),
            ]

        self.shell.sheet("Planets and tile", body)

    def _add(self, cost: int | None) -> None:
        planets = self._at.planets or ()
        id = 1 + max((target.id for target in planets), default=0)
        self._change(replace(self._at, planets=(*planets, Target(id, f"Planet {id}", cost or NO_COST))))


def _opening(settings: Settings, players: int) -> Position:
    costs = settings.costs(players)
    upcoming, active = (Agenda(),) * len(costs.upcoming), (None,) * len(costs.active)
    victory = settings.victory_cost(players)
    return Position(
        costs, upcoming, active, pool=1, victory_cost=PRINTED_VICTORY_COST if victory == UNTOLD else victory
    )


def _with_row(at: Position, name: RowName, row: Row) -> Position:
    return replace(at, upcoming=row) if name == "upcoming" else replace(at, active=row)
