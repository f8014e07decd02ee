"""May I annex this planet, or activate or dismiss this Agenda? The answers come from the table's own judge."""

from collections.abc import Callable
from dataclasses import replace

from companion.core.text import count
from companion.oblivion.advice import moments
from companion.oblivion.advice.plans import Plan, plans
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import symbols
from companion.oblivion.helper.answers import Reason, Verdict, paying, refused
from companion.oblivion.helper.legality import playable
from companion.oblivion.helper.modifiers import source_name
from companion.oblivion.helper.symbols import Sum
from companion.oblivion.model import cards
from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.model.effects import Ability
from companion.oblivion.model.settings import VICTORY_COSTS
from companion.oblivion.model.state import Agenda, Game, Planet, Politics, Proposal
from companion.oblivion.play import in_force, position, turns
from companion.oblivion.play.position import PRINTED_ANNEX_COSTS, Position, Target
from companion.oblivion.play.resolution import Resolution, once_bumped, resolution, step_of

_ANNEX_WAYS = ("Leading Politics", "Political Annexation", "A planet's Action")
LEADING, BY_TECHNOLOGY = 0, 1
_NO_ANNEX_COST = Reason(
    "no", "annex", "This planet has no Annex cost.", "an Annex cost, from the improved tile or Campaign Trail"
)


def may_propose(game: Game, player: int, proposal: Proposal, inquiry: Inquiry) -> Verdict:
    """To activate or dismiss the Agenda in a slot, as the board lies."""
    if position.price(position.position_of(game, player), proposal) == UNTOLD:
        cost_told = inquiry.choice("victory", "The cost on its side for 4-5 players", [*map(str, VICTORY_COSTS)])
        if cost_told is None:
            return Verdict((Reason("unknown", "setting:large_victory_cost", "Its cost has not been entered."),))
        game = game.but(settings=game.settings.but(large_victory_cost=VICTORY_COSTS[cost_told]))
    if role := _declared_by(game, player):
        return _agenda_in_role(resolution(game, moments.as_told(game, role, inquiry)), proposal)
    at = position.position_of(game, player)
    if refusals := position.target_refusals(at, proposal):
        return Verdict(tuple(refused(refusals)))
    cost = _slot_cost(at, proposal)
    have = _to_lead_with(game, player, cost, inquiry)
    return Verdict((*_too_late(game, player), paying("pool", cost, have, "Politics symbol")), (cost, have))


def may_annex(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Verdict:
    """With no planet, its back is asked about."""
    way = inquiry.choice("way", "By", _ANNEX_WAYS, LEADING)
    at = position.position_of(game, player)
    target = next((each for each in at.planets or () if planet and each.id == planet.id), None) or _told(inquiry)
    if target.printed == UNTOLD:
        target = replace(target, printed=_printed(inquiry) or NO_COST)
    if way == LEADING and (role := _declared_by(game, player)):
        return _annex_in_role(resolution(game, moments.as_told(game, role, inquiry)), target)
    if position.annex_cost(at, target) == NO_COST and not game.tracking.clout:
        at = replace(at, improved=inquiry.whether("improved", "Is your tile improved?", at.improved))
    reasons = playable(game, player, cards.techs()["tech:political-annexation"]) if way == BY_TECHNOLOGY else []
    cost = _annex_cost(at, target)
    if cost is None:
        return Verdict((*reasons, _NO_ANNEX_COST))
    if way == LEADING:
        reasons += _too_late(game, player)
        have = _to_lead_with(game, player, cost, inquiry)
    else:
        have = symbols.enough(game, player, "politics", cost.total, inquiry, leading=False)
    return Verdict((*reasons, paying("annex", cost, have, "Politics symbol")), (cost, have))


def _declared_by(game: Game, player: int) -> Politics | None:
    role = game.politics
    return role if role and role.leader == player and (role.declared or role.done) else None


def _too_late(game: Game, player: int) -> list[Reason]:
    turn = game.turn
    finished = game.politics is None and turn.player == player and turn.role == "politics"
    over = finished and game.tracking.turns and turns.role_is_done(game)
    return [Reason("no", "further-proposals", "Your Politics role is over for this turn.")] if over else []


def _to_lead_with(game: Game, player: int, cost: Sum, inquiry: Inquiry) -> Sum:
    have = symbols.enough(game, player, "politics", cost.total, inquiry, leading=True)
    role = game.politics if game.politics and game.politics.leader == player else None
    given = sum(filter(None, role.support)) if role else 0
    if given or "hand:politics" in inquiry.asked:
        given = inquiry.number("support", "Symbols from followers", given)
    return Sum(have.title, (*have.parts, ("Followers", given))) if given else have


def _printed(inquiry: Inquiry) -> int | None:
    options = [str(cost or "None") for cost in PRINTED_ANNEX_COSTS]
    usual = PRINTED_ANNEX_COSTS.index(position.USUAL_ANNEX_COST)
    return PRINTED_ANNEX_COSTS[inquiry.choice("printed", "Printed Annex cost", options, usual) or 0]


def _told(inquiry: Inquiry) -> Target:
    printed = _printed(inquiry)
    trail = cards.techs()["tech:campaign-trail"]
    cost = trail.having(Ability)[0].steps[0].count
    played = (printed is None or printed > cost) and inquiry.whether("trail", f"{trail.name} played on it?")
    return Target(0, "this planet", printed or NO_COST, cost if played else None)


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
    have = Sum("Left for it in this role", (("The pool", at.pool), ("Clout tokens", at.tokens)))
    return Verdict((*reasons, paying("pool", cost, have, "Politics symbol")), (cost, have))
