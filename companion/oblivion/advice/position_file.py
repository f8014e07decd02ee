"""A Politics position as JSON, and its plans in the same terms."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field, ValidationError

from companion.core.errors import BadInput
from companion.core.files import as_fields
from companion.core.model import Frozen, first_problem
from companion.core.text import tidy
from companion.oblivion.advice.declaring import Declaration, declarations
from companion.oblivion.advice.moments import head_to_head
from companion.oblivion.advice.ranking import Ranked
from companion.oblivion.advice.reasons import in_sentences, reasons
from companion.oblivion.advice.suggestion import Advice
from companion.oblivion.advice.support import USUAL_PLAYERS, Chances, estimate, unknown_followers
from companion.oblivion.advice.work import finish
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.fitted.standings import USUAL_TURNS
from companion.oblivion.model import cards
from companion.oblivion.model.costs import NO_COST
from companion.oblivion.model.effects import Most
from companion.oblivion.model.settings import FEWEST_SLOTS, MOST_SLOTS, PRINTED_VICTORY_COST, Costs
from companion.oblivion.model.state import Agenda, Proposal, Row
from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS, RowName
from companion.oblivion.play import agendas
from companion.oblivion.play.empires import MOST_OWNED
from companion.oblivion.play.plans import Plan, agenda_of
from companion.oblivion.play.position import Position, Target, proposals, target_of, target_refusals

MAX_BYTES = 1_000_000
MOST_SUPPORT = 99
ROUNDING = 0.02
"""How far from 1 the chances may add up, so that thirds can be written as 0.33."""


def _not_a_truth(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a number, not true or false")
    return value


Count = Annotated[int, Field(ge=0, le=999), BeforeValidator(_not_a_truth)]
Probability = Annotated[float, Field(ge=0, le=1), BeforeValidator(_not_a_truth)]


class PositionFile(Frozen):
    costs: list[Count]
    active_costs: list[Count] | None = None
    upcoming: list[Count | None]
    active: list[Count | None]
    symbols: Count
    clout: Count = 0
    improved: bool = False
    planets: dict[str, Count | None] = Field(default={}, max_length=MOST_OWNED)
    declared: str | None = None
    support: list[Probability] | None = Field(default=None, min_length=1, max_length=MOST_SUPPORT + 1)
    players: Annotated[Count, Field(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)] = USUAL_PLAYERS
    victory: RowName | None = None
    victory_cost: Count = PRINTED_VICTORY_COST
    turns: Annotated[Count, Field(ge=1)] = USUAL_TURNS
    rival_turns: Count | None = None
    leading: list[Count] = []
    rival_leading: list[Count] = []


class Asked(NamedTuple):
    position: Position
    sides: Sides
    support: Chances

    def declarations(self) -> Advice[Declaration]:
        return finish(declarations(self.position, self.sides, lambda _: self.support))


def read_position(content: bytes) -> Asked:
    """Raises BadInput, naming the field at fault."""
    fields = as_fields(content, MAX_BYTES, "a position")
    try:
        # A null stands for a field left out.
        given = PositionFile.model_validate({name: value for name, value in fields.items() if value is not None})
    except ValidationError as error:
        raise BadInput(first_problem(error)) from None
    for field, row in (("costs", given.costs), ("active_costs", given.active_costs)):
        if row is not None and not FEWEST_SLOTS <= len(row) <= MOST_SLOTS:
            raise BadInput(f"{field}: a row has {FEWEST_SLOTS} to {MOST_SLOTS} slots, not {len(row)}")
    costs = Costs(upcoming=tuple(given.costs), active=tuple(given.active_costs or given.costs))
    seen: set[int] = set()
    position = Position(
        costs=costs,
        upcoming=_row("upcoming", given.upcoming, len(costs.upcoming), seen),
        active=_row("active", given.active, len(costs.active), seen),
        pool=given.symbols,
        tokens=given.clout,
        improved=given.improved,
        planets=_planets(given.planets),
        victory=given.victory,
        victory_cost=given.victory_cost,
    )
    if position.tokens > position.drawable:
        raise BadInput(f"clout: the game has only {position.drawable} Clout tokens")
    declared = None if given.declared is None else _declared(position, given.declared)
    position = replace(position, declared=declared, drawable=position.drawable - position.tokens)
    return Asked(position, _sides(given), _support(given, position))


def _written(position: Position, proposal: Proposal) -> str:
    """Such as "activate 30" or "annex Styku". Traditional Victory's own Annex is "claim Styku"."""
    if card := agenda_of(position, proposal):
        return f"{proposal.kind} {card.number}"
    target = target_of(position, proposal)
    assert target is not None
    return f"claim {target.name}" if proposal.bonus else f"annex {target.name}"


def in_writing(plan: Plan) -> list[str]:
    return [_written(at, offer.proposal) for at, offer in plan.steps]


def plan_json(ranked: Ranked) -> dict[str, object]:
    plan = ranked.plan
    return {
        "proposals": in_writing(plan),
        "clout": plan.tokens,
        "active": [card and card.number for card in plan.end.active],
        "upcoming": [card and card.number for card in agendas.slide(plan.end.upcoming)[0]],
        "influence": round(ranked.lead, 2) + 0.0,
        "why": in_sentences(reasons(ranked)),
    }


def declaration_json(declaration: Declaration) -> dict[str, object]:
    unaided = in_writing(declaration.levels[0].plan)
    return {
        "proposal": in_writing(declaration.plan)[0],
        "needs": declaration.needs,
        "expected": round(declaration.lead, 2) + 0.0,
        "fallback": unaided[0] if declaration.needs and unaided else None,
        "why": in_sentences(declaration.why),
    }


def _support(given: PositionFile, position: Position) -> Chances:
    if given.support is None:
        return estimate(unknown_followers(given.players, position.active))
    total = sum(given.support)
    if abs(total - 1) > ROUNDING:
        raise BadInput(f"support: the chances add up to {total:g}, not to 1")
    return tuple(chance / total for chance in given.support)


def _row(field: str, numbers: list[int | None], slots: int, seen: set[int]) -> Row:
    if len(numbers) != slots:
        raise BadInput(f"{field}: {len(numbers)} slots, but there are costs for {slots}; write null for an empty one")
    for number in (number for number in numbers if number is not None):
        if number not in cards.agendas() or number == cards.TRADITIONAL_VICTORY:
            raise BadInput(f"{field}: {number} is not an Agenda that can be in a slot (1 to 36, or null for none)")
        if number in seen:
            raise BadInput(f"{field}: Agenda {number} is in two slots of upcoming and active")
        seen.add(number)
    return tuple(None if number is None else Agenda(number=number) for number in numbers)


def _plain(words: str) -> str:
    return tidy(words).casefold()


def _planets(planets: dict[str, int | None]) -> tuple[Target, ...]:
    names = [_plain(name) for name in planets]
    if not all(names) or len(set(names)) < len(names):
        raise BadInput("planets: each needs a name of its own")
    return tuple(
        Target(id, tidy(name), NO_COST if cost is None else cost) for id, (name, cost) in enumerate(planets.items(), 1)
    )


def _declared(position: Position, words: str) -> Proposal:
    for proposal in proposals(position):
        if _plain(_written(position, proposal)) == _plain(words):
            if refusals := target_refusals(position, proposal):
                raise BadInput(f"declared: {refusals[0].message}")
            return proposal
    where = {"activate": "an Agenda in upcoming", "dismiss": "an Agenda in active", "annex": "one of the planets"}
    if target := where.get(_plain(words).partition(" ")[0]):
        raise BadInput(f'declared: "{tidy(words)[:60]}" does not name {target}')
    raise BadInput('declared: write "activate N", "dismiss N" or "annex NAME"')


def _sides(given: PositionFile) -> Sides:
    leads: dict[int, int] = {}
    for side, (field, numbers) in enumerate((("leading", given.leading), ("rival_leading", given.rival_leading))):
        for number in numbers:
            if number not in cards.agendas() or not cards.agendas()[number].having(Most):
                raise BadInput(f'{field}: {number} is not a "most ..." Agenda')
            if leads.setdefault(number, side) != side:
                raise BadInput(f"{field}: Agenda {number} is in leading too")
    return head_to_head(given.turns, given.turns if given.rival_turns is None else given.rival_turns, leads)
