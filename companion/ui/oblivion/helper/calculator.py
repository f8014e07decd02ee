"""The Politics planner for a table that tracks no game."""

from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from companion import remembered
from companion.core.model import put
from companion.oblivion.advice import leading
from companion.oblivion.advice.moments import ask_leads, ask_turns, head_to_head
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.support import unknown_followers
from companion.oblivion.fitted.standings import USUAL_TURNS
from companion.oblivion.model import cards
from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.model.settings import PRINTED_VICTORY_COST, Costs, Options
from companion.oblivion.model.state import Agenda, Board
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
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.picker import agenda_choices
from companion.ui.oblivion.helper.suggestions import Suggesting, unnamed_note
from companion.ui.oblivion.setup.choices import cost_steppers
from companion.ui.oblivion.table.board import board, one_column

MOST_PLANETS = 10
ROW_HEIGHT = 88


class Calculator(Suggesting):
    async def load(self) -> None:
        """The board has My box's costs, on the side that the group last played."""
        setup = await remembered.last_setup(self.shell.lobby.preferences)
        costs, victory = setup.settings.costs(setup.players), setup.settings.victory_cost(setup.players)
        upcoming, active = (Agenda(),) * len(costs.upcoming), (None,) * len(costs.active)
        self._at = Position(
            costs, upcoming, active, 1, victory_cost=PRINTED_VICTORY_COST if victory == UNTOLD else victory
        )
        self._players = setup.players

    def build(self) -> ft.Control:
        at = self._at
        own = [target.name for target in at.planets or ()] or ["No face-down planets"]
        pool = "Role card, boost and followers" if at.declared else "Role card and boost"
        inputs: Parts = [
            self.region(
                "board", (at.costs, at.upcoming, at.active, at.victory, at.victory_cost, self.shell.size), self._board
            ),
            kit.stepper("Symbols in the pool", at.pool, lambda pool: self._set(pool=pool), detail=pool),
            kit.stepper("Leader's Clout", at.tokens, lambda tokens: self._set(tokens=tokens), most=at.drawable),
            kit.item(
                "Planets and tile",
                ", ".join(own + ["improved tile"] * at.improved),
                self._edit_planets,
                lead=ft.Icons.PUBLIC,
            ),
        ]
        top = kit.top_bar("Politics calculator", HOME, kit.icon_button("Slot costs", ft.Icons.TUNE, self._edit_costs))
        return kit.two_sided(top, inputs, self._results(), wide=self.shell.wide)

    def _set(self, **changes: Any) -> None:
        at = replace(self._at, **changes)
        self._at = replace(at, declared=None) if at.declared and target_refusals(at, at.declared) else at

    def _results(self) -> Parts:
        at, inquiry = self._at, Inquiry(self.answers)
        if not (in_force.named((*at.upcoming, *at.active)) or at.planets or at.victory):
            return [kit.empty(ft.Icons.TOUCH_APP_OUTLINED, "Tap a slot", "Name its Agenda, and see what to declare.")]
        turns = ask_turns(inquiry, USUAL_TURNS)
        later = inquiry.choice("later", "Your rival plays after you", ("No", "Yes"), 1)
        sides = head_to_head(turns, turns if later else turns - 1, ask_leads(inquiry, (*at.upcoming, *at.active)))
        if at.declared is None:
            players = inquiry.number("players", "Players", self._players, FEWEST_PLAYERS, MOST_PLAYERS)
            work = leading.advice(at, sides, unknown_followers(players, at.active))
            found = self.suggestions(
                at, "Before declaring", work, inquiry, lambda each: self._set(declared=each.plan.proposals[0])
            )
            return [*found, unnamed_note(at, "Tap a slot to name it.")]
        outcome = "it must be done" if must_do_declared(at) else "it cannot be paid for"
        declared = kit.item(
            f"Declared: {describe(at, at.declared)}",
            f"It costs {price(at, at.declared)}, so {outcome}",
            trail=kit.button("Change", partial(self._set, declared=None), name="Change the declaration"),
            color=t.ACCENT_SOFT,
        )
        moment = "Once the followers' symbols are in the pool"
        return [declared, *self.suggestions(at, moment, leading.advice(at, sides, ()), inquiry, None)]

    # The board

    def _board(self) -> ft.Control:
        at = self._at
        return board(
            Board(upcoming=at.upcoming, active=at.active, victory=at.victory),
            at.costs,
            at.victory_cost,
            lambda row, slot: self._edit_costs() if slot is None else self._pick(row, slot),
            one_column(self.shell, ROW_HEIGHT),
            empty_too=True,
        )

    @sheet()
    def _pick(self, row: RowName, slot: int) -> Titled:
        def place(card: Agenda | None) -> None:
            self.shell.close_sheet()
            self._set(**{row: put(getattr(self._at, row), slot, card)})

        taken = {card.number for card in (*self._at.upcoming, *self._at.active) if card}
        deck = agendas.deck_numbers(Options(escalation=True, exotica=True))
        return f"{title(row)} slot {slot + 1}", [
            kit.even([kit.button("Empty", partial(place, None)), kit.button("Not named", partial(place, Agenda()))]),
            agenda_choices(self.shell, deck, {*deck} - taken, lambda number: partial(place, Agenda(number=number))),
        ]

    @sheet()
    def _edit_costs(self) -> Titled:
        at, name = self._at, cards.agendas()[cards.TRADITIONAL_VICTORY].name
        places = kit.chips(
            (None, *ROWS), at.victory, lambda row: self._set(victory=row), lambda row: title(row or "out"), name + " {}"
        )
        cost = kit.stepper(
            f"{name}'s cost", int(at.victory_cost), lambda cost: self._set(victory_cost=cost), detail="Check your card"
        )
        return "Slot costs", [
            *cost_steppers(at.costs, self._reprice),
            kit.section(name, [kit.even(places, t.TIGHT), cost if at.victory else None]),
            kit.button("Done", self.shell.close_sheet, "primary"),
        ]

    def _reprice(self, costs: Costs) -> None:
        """Slots come and go at the left, the dearest end. The declaration then names another, so it goes."""
        at = self._at
        upcoming, active = (Agenda(), *at.upcoming)[-len(costs.upcoming) :], (None, *at.active)[-len(costs.active) :]
        declared = at.declared if (upcoming, active) == (at.upcoming, at.active) else None
        self._set(costs=costs, upcoming=upcoming, active=active, declared=declared)

    # The Leader's Empire

    @sheet()
    def _edit_planets(self) -> Titled:
        planets = self._at.planets or ()
        id = 1 + max((target.id for target in planets), default=0)

        def line(target: Target) -> ft.Control:
            cost = f"Annex cost {target.printed}" if target.printed != NO_COST else "No printed Annex cost"
            remove = partial(self._set, planets=tuple(other for other in planets if other is not target))
            return kit.item(
                target.name, cost, trail=kit.icon_button(f"Remove {target.name}", ft.Icons.DELETE_OUTLINE, remove)
            )

        def chip(cost: int | None) -> ft.Control:
            add = partial(self._set, planets=(*planets, Target(id, f"Planet {id}", cost or NO_COST)))
            name = f"Add a planet with Annex cost {cost or 'none'}"
            return kit.chip(str(cost or "None"), add if len(planets) < MOST_PLANETS else None, name=name)

        return "Planets and tile", [
            *map(line, planets),
            kit.switch(
                "Improved tile", self._at.improved, lambda on: self._set(improved=on), "Any planet can be annexed at 7"
            ),
            kit.heading("Add a face-down planet, by its printed Annex cost"),
            kit.grid(map(chip, PRINTED_ANNEX_COSTS), 4, t.TIGHT),
            kit.button("Done", self.shell.close_sheet, "primary"),
        ]
