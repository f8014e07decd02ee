"""May I annex this planet, or activate or dismiss this Agenda? The answers come from the table's own judge."""

from collections.abc import Callable
from dataclasses import replace

from companion.core.text import count
from companion.oblivion.advice import moments
from companion.oblivion.advice.plans import Plan, plans
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper.legality import may_play
from companion.oblivion.helper.sums import cost_now, source_name, symbols
from companion.oblivion.helper.verdicts import Reason, Sum, Verdict, paying, refused, unless_unnamed
from companion.oblivion.model import cards
from companion.oblivion.model.costs import UNTOLD
from companion.oblivion.model.state import Agenda, Game, Planet, Proposal
from companion.oblivion.play import in_force, position, turns
from companion.oblivion.play.position import Position, Target
from companion.oblivion.play.resolution import Resolution, once_bumped, resolution, step_of

BY_CARD = "tech:political-annexation"
_NO_ANNEX_COST = Reason("no", "annex", "It has no Annex cost. The improved tile or Campaign Trail would give it one.")
_ASK = "Its cost has not been entered. What does the card say?"


def may_propose(game: Game, player: int, proposal: Proposal) -> Verdict:
    """To activate or dismiss the Agenda in a slot, as the board lies."""
    at = position.position_of(game, player)
    if position.price(at, proposal) == UNTOLD:
        return Verdict((Reason("unknown", "setting:large_victory_cost", _ASK),))
    if now := _declared_by(game, player):
        return _agenda_in_role(now, proposal)
    cost, have = _slot_cost(at, proposal), _to_lead_with(game, player)
    return Verdict((paying("pool", cost, have), *_when(game, player)), (cost, have))


def may_annex(game: Game, player: int, planet: Planet, *, by_card: bool = False) -> Verdict:
    """By leading Politics, or with Political Annexation."""
    target = Target(
        planet.id, planet.label, planet.annex_cost, dict(game.turn.campaign).get(planet.id), planet.clout_slots
    )
    if target.printed == UNTOLD:
        return Verdict((Reason("unknown", "annex", _ASK),))
    if not by_card and (now := _declared_by(game, player)):
        verdict = _annex_in_role(now, target)
    elif cost := _annex_cost(position.position_of(game, player), target):
        have = symbols(game, player, "politics", leading=False) if by_card else _to_lead_with(game, player)
        others = may_play(game, player, cards.techs()[BY_CARD]).reasons if by_card else _when(game, player)
        verdict = Verdict((paying("annex", cost, have), *others), (cost, have))
    else:
        verdict = Verdict((_NO_ANNEX_COST,))
    return replace(verdict, reasons=(*verdict.reasons, *unless_unnamed(game, "changes that")))


def may_annex_any(game: Game, player: int) -> Verdict:
    """For a planet that has not been entered."""
    free = may_annex(game, player, Planet(annex=0))
    if free.mark == "no" or not free.sums:
        return Verdict((free.in_order[0],))
    have = free.sums[-1]
    granted = _annex_cost(position.position_of(game, player), Target(0, "a planet"))
    which = f"Any planet, for {granted.total} at most." if granted else "Only one with an Annex cost."
    note = Reason("note", "annex", f"{which} You have {have.total} before playing any card.")
    return Verdict((note, *unless_unnamed(game, "changes that")), (cost_now(game, player, "annex", UNTOLD), have))


def _declared_by(game: Game, player: int) -> Resolution | None:
    """A boost that the table was not told is taken to be just enough."""
    role = game.politics
    declared = role and role.leader == player and role.declared
    return resolution(game, moments.as_told(game, role, Inquiry())) if role and declared else None


def _when(game: Game, player: int) -> list[Reason]:
    turn = game.turn
    if game.politics is None and turn.player == player and turn.role == "politics" and turns.role_is_done(game):
        return [Reason("no", "further-proposals", "Your Politics role is over for this turn.")]
    return [Reason("note", "pool", "Your cards and your followers' symbols add to that.")]


def _to_lead_with(game: Game, player: int) -> Sum:
    have, role = symbols(game, player, "politics", leading=True), game.politics
    if role is None or role.leader != player:
        return have
    given = (
        ("Boost", role.boost - position.standing_symbols(game, player)),
        ("Followers", role.pool - role.card - role.boost),
    )
    return replace(have, parts=(*have.parts, *(part for part in given if part[1] > 0)))


def _slot_cost(at: Position, proposal: Proposal) -> Sum:
    return Sum("Cost", (("Where it lies", position.offer(at, proposal).price),))


def _annex_cost(at: Position, target: Target) -> Sum | None:
    price = position.annex_cost(at, target)
    if not isinstance(price, int):
        return None
    base = price - in_force.annex_surcharge(at.active)
    label = {target.campaign: "Campaign Trail", target.printed: "Printed cost"}.get(base, cards.tile(True).name)
    raised = [
        (source_name(card), in_force.annex_surcharge((Agenda(number=card.number),)))
        for card in in_force.named(at.active)
    ]
    return Sum("Annex cost", ((label, base), *(part for part in raised if part[1])))


# Once a proposal is declared, the answer is whether any legal plan gets there from what the table shows.

_PLANNED = Verdict((Reason("yes", "further-proposals", "It is part of this role already."),))


def _agenda_in_role(now: Resolution, proposal: Proposal) -> Verdict:
    if step_of(now, proposal) is not None:
        return _PLANNED
    later = once_bumped(now, proposal, len(now.steps))
    if later is None:
        return Verdict((Reason("no", "agendas", "It is pushed off the row by then."),))
    # Copies tell unnamed cards apart, wherever an activation pushes them. Only a Clout slot makes an Annex a help.
    at = replace(now.end, active=tuple(card and card.but() for card in now.end.active), untracked=())
    helpful = sorted((each for each in at.planets or () if each.clout_slots), key=lambda each: -each.clout_slots)
    at = replace(at, planets=tuple(helpful[:2]))

    def is_it(then: Position, done: Proposal) -> bool:
        if done.kind == later.kind == "dismiss" and done.slot is not None and later.slot is not None:
            return then.active[done.slot] is at.active[later.slot]
        return done == later

    return _reaching(at, later, is_it, _slot_cost)


def _annex_in_role(now: Resolution, target: Target) -> Verdict:
    if target.id and any(each.planet == target.id for each in now.proposals):
        return _PLANNED
    at = replace(now.end, planets=(target,))
    proposal = Proposal(kind="annex", planet=target.id)
    return _reaching(at, proposal, lambda _, done: done.kind == "annex", lambda then, _: _annex_cost(then, target))


def _reaching(
    at: Position,
    proposal: Proposal,
    is_it: Callable[[Position, Proposal], bool],
    cost_of: Callable[[Position, Proposal], Sum | None],
) -> Verdict:
    refusals = position.refusals(at, proposal)
    direct = [] if refusals else [Plan.nothing(at).then(position.offer(at, proposal))]
    ways = direct or [plan for plan in plans(at) if plan.steps and is_it(plan.steps[-1][0], plan.proposals[-1])]
    if ways:
        plan = min(ways, key=lambda each: (len(each.steps), each.tokens))
        at, proposal = plan.steps[-1][0], plan.proposals[-1]
        spending = f", spending {count(plan.tokens, 'Clout token')}" if plan.tokens else ""
        reasons = [Reason("yes", "further-proposals", f"You can {plan.words}{spending}.")]
        if proposal.bonus:
            return Verdict(tuple(reasons))
    else:
        reasons = refused(each for each in refusals if each.rule not in ("pool", "annex"))
    cost = cost_of(at, proposal)
    if cost is None:
        return Verdict((*reasons, _NO_ANNEX_COST))
    have = Sum("Politics symbols", (("Left in the pool", at.pool), ("Clout tokens", at.tokens)))
    return Verdict((*reasons, paying("pool", cost, have)), (cost, have))
