"""How the Politics role in progress would end if it were finished now. The screen shows it, and the finish does it."""

from dataclasses import dataclass, replace
from typing import Literal

from companion.core.refusal import Refusal
from companion.oblivion.model.costs import UNTOLD
from companion.oblivion.model.effects import DrawOn
from companion.oblivion.model.state import Game, Politics, Proposal
from companion.oblivion.model.words import ROWS, RowName
from companion.oblivion.play import agendas, clout, in_force, position
from companion.oblivion.play.moves import MOST_COUNTED
from companion.oblivion.play.plans import Plan
from companion.oblivion.play.position import Position

Prospect = Literal["undeclared", "assumed", "unpriced", "passes", "forced", "fails"]


@dataclass(frozen=True, kw_only=True)
class Resolution(Plan):
    start: Position
    """Once support is closed. With the Leader's cards assumed, its pool pays for anything."""
    whipped: int
    """How many of the Leader's tokens Party Whip brings."""
    cost: int | None
    """Of the declared proposal, if there is one and its cost is known."""
    standing: Prospect
    refusals: tuple[Refusal, ...]

    @property
    def unpriced(self) -> Proposal | None:
        """The first step whose cost nobody has told. It is taken to pass."""
        return next((offer.proposal for at, offer in self.steps if position.price(at, offer.proposal) == UNTOLD), None)

    @property
    def short(self) -> int:
        return max(0, (self.cost or 0) - self.start.pool - self.start.tokens)


def draws_at_close(game: Game, role: Politics) -> list[tuple[int, str]]:
    """Who draws one token, and for which card, when everyone has answered: Party Whip and Filibuster."""
    draws = []
    for opponent in [] if role.closed else game.opponents(role.leader):
        player, event = (role.leader, "followed") if role.support[opponent] else (opponent, "dissent")
        draws += [(player, card.key) for card, on in in_force.effects(game, player, DrawOn) if on.event == event]
    return draws


def draws(game: Game, role: Politics) -> list[tuple[int, int]]:
    """For the answers as they stand, and in order: who draws, and how many tokens."""
    queue = [(player, 1) for player, _ in draws_at_close(game, role)]
    queue += [(follower, role.support[follower] or 0) for follower in game.opponents(role.leader)]
    return [(player, clout.draw_size(count, clout.extra_draws(game, player))) for player, count in queue]


def tokens_drawn(game: Game, role: Politics, player: int) -> int:
    return sum(count for drawer, count in draws(game, role) if drawer == player)


def resolution(game: Game, role: Politics) -> Resolution:
    held = position.position_of(game.but(politics=role), role.leader)
    start = position.drawing(held, tokens_drawn(game, role, role.leader))
    price = position.price(start, role.declared) if role.declared else None
    cost = price if isinstance(price, int) else None
    if role.assumed:
        start = replace(start, pool=MOST_COUNTED)
    standing = "unpriced" if price == UNTOLD else _standing(role, start, cost)
    wanted = [role.fallback] if standing == "fails" else [role.declared, *role.further]
    plan, refusals = Plan(start), []
    for proposal in wanted:
        if proposal is not None and position.exists(plan.end, proposal):
            refusals += position.refusals(plan.end, proposal)
            plan = plan.then(position.offer(plan.end, proposal))
    whipped = start.tokens - held.tokens
    return Resolution(
        plan.end, plan.steps, start=start, whipped=whipped, cost=cost, standing=standing, refusals=tuple(refusals)
    )


def _standing(role: Politics, start: Position, cost: int | None) -> Prospect:
    if role.declared is None:
        return "undeclared"
    if role.assumed and (cost is None or cost > role.pool):
        return "assumed"
    if not position.must_do_declared(start):
        return "fails"
    return "forced" if position.offer(start, role.declared).tokens else "passes"


def once_bumped(now: Plan, proposal: Proposal, steps: int) -> Proposal | None:
    """A proposal about the board as it lies, as it reads after so many steps. None if its card has left by then."""
    slot = proposal.slot
    for at, offer in now.steps[:steps]:
        pushes = offer.proposal.kind == "activate" and offer.proposal.slot is not None
        if pushes and proposal.kind == "dismiss" and slot is not None:
            if slot == (gap := agendas.gap(at.active)):
                return None
            slot += slot < gap
    return proposal.but(slot=slot)


def about(row: RowName, slot: int | None) -> Proposal:
    return Proposal(kind="activate" if row == "upcoming" else "dismiss", slot=slot)


def step_of(now: Plan, proposal: Proposal) -> int | None:
    """Which step it is, given as the board lies."""
    return next((at for at, each in enumerate(now.proposals) if each == once_bumped(now, proposal, at)), None)


def chosen_slots(game: Game, role: Politics) -> list[tuple[RowName, int | None]]:
    """Where the cards lie that are declared or planned. None is Traditional Victory's place."""
    now = resolution(game, role)
    places = [(row, slot) for row in ROWS for slot in (*range(len(game.board.row(row))), None)]
    return [
        place
        for place in places
        if position.exists(now.start, about(*place))
        and (step_of(now, about(*place)) is not None or about(*place) == role.declared)
    ]


def annexes(now: Resolution, *, every_cost: bool = False) -> list[Proposal]:
    """Those chosen or still to be had, Traditional Victory's free one first."""
    costs = position.PRINTED_ANNEX_COSTS if every_cost else now.start.untracked
    found = [
        each for at in (now.start, now.end) for each in position.proposals(replace(at, untracked=costs), ["annex"])
    ]
    found += [each for each in now.proposals if each.kind == "annex"]
    return sorted(dict.fromkeys(found), key=lambda each: not each.bonus)


def at_once(now: Resolution) -> Proposal | None:
    """Dismissing the Agenda that the last step activates, which is not on the Active row to be pointed at."""
    proposal, last = Proposal(kind="dismiss", slot=0), now.proposals[-1] if now.steps else None
    activates = last is not None and last.kind == "activate" and last.slot is not None
    return proposal if activates and not position.refusals(now.end, proposal) else None
