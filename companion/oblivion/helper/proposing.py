"""May I annex this planet, or activate or dismiss this Agenda? The answers come from the table's own judge."""

from dataclasses import replace

from companion.core.text import count
from companion.oblivion.advice import moments
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper.legality import may_play
from companion.oblivion.helper.sums import cost_now, symbols
from companion.oblivion.helper.verdicts import Reason, Sum, Verdict, paying, refused, unless_unnamed
from companion.oblivion.model import cards
from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.model.state import Game, Planet, Proposal
from companion.oblivion.play import position, turns
from companion.oblivion.play.plans import Plan, plans
from companion.oblivion.play.position import Position, Target
from companion.oblivion.play.resolution import Resolution, once_bumped, resolution, step_of

BY_CARD = "tech:political-annexation"
_NO_ANNEX_COST = Reason("no", "annex", "It has no Annex cost. The improved tile or Campaign Trail would give it one.")
_ASK = "Its cost has not been entered. What does the card say?"


def may_propose(game: Game, player: int, proposal: Proposal, planet: Target | None = None) -> Verdict:
    """By leading Politics, with the board as it lies. An Annex comes with its `planet`."""
    at, role = position.position_of(game, player), game.politics
    at = replace(at, planets=(planet,)) if planet else at
    if position.price(at, proposal) == UNTOLD:
        return Verdict((Reason("unknown", "setting:large_victory_cost", _ASK),))
    if role and role.leader == player and role.declared:
        # A boost that the table was not told is taken to be just enough.
        return _in_role(resolution(game, moments.as_told(game, role, Inquiry())), proposal, planet)
    return _paid(at, proposal, _to_lead_with(game, player), _when(game, player))


def may_annex(game: Game, player: int, planet: Planet, *, by_card: bool = False) -> Verdict:
    """By leading Politics, or with Political Annexation."""
    if planet.annex_cost == UNTOLD:
        return Verdict((Reason("unknown", "annex", _ASK),))
    campaign, proposal = dict(game.turn.campaign).get(planet.id), Proposal(kind="annex", planet=planet.id)
    target = Target(planet.id, planet.label, planet.annex_cost, campaign, planet.clout_slots)
    if by_card:
        at, have = position.position_of(game, player), symbols(game, player, "politics", leading=False)
        playing = may_play(game, player, cards.techs()[BY_CARD]).reasons
        verdict = _paid(replace(at, planets=(target,)), proposal, have, *playing)
    else:
        verdict = may_propose(game, player, proposal, target)
    return replace(verdict, reasons=(*verdict.reasons, *unless_unnamed(game, "changes that")))


def may_annex_any(game: Game, player: int) -> Verdict:
    """For a planet that has not been entered."""
    free = may_annex(game, player, Planet(annex=0))
    if free.mark == "no" or not free.sums:
        return Verdict((free.in_order[0],))
    have = free.sums[-1]
    granted = position.annex_cost(position.position_of(game, player), Target(0, "a planet"))
    which = "Only one with an Annex cost." if granted == NO_COST else f"Any planet, for {granted} at most."
    note = Reason("note", "annex", f"{which} You have {have.total} before playing any card.")
    return Verdict((note, *unless_unnamed(game, "changes that")), (cost_now(game, player, "annex", UNTOLD), have))


def _when(game: Game, player: int) -> Reason:
    turn = game.turn
    if game.politics is None and turn.player == player and turn.role == "politics" and turns.role_is_done(game):
        return Reason("no", "further-proposals", "Your Politics role is over for this turn.")
    return Reason("note", "pool", "Your cards and your followers' symbols add to that.")


def _to_lead_with(game: Game, player: int) -> Sum:
    have, role = symbols(game, player, "politics", leading=True), game.politics
    if role is None or role.leader != player:
        return have
    given = (
        ("Boost", role.boost - position.standing_symbols(game, player)),
        ("Followers", role.pool - role.card - role.boost),
    )
    return replace(have, parts=(*have.parts, *(part for part in given if part[1] > 0)))


def _paid(at: Position, proposal: Proposal, have: Sum, *others: Reason) -> Verdict:
    price, planet = position.price(at, proposal), position.target_of(at, proposal)
    if not isinstance(price, int):
        return Verdict((_NO_ANNEX_COST,))
    if proposal.kind == "annex" and planet:
        rule, cost = "annex", Sum("Annex cost", tuple(position.annex_parts(at, planet).items()))
    else:
        rule, cost = "pool", Sum("Cost", (("Where it lies", price),))
    return Verdict((paying(rule, cost, have), *others), (cost, have))


def _in_role(now: Resolution, as_it_lies: Proposal, planet: Target | None) -> Verdict:
    """Once a proposal is declared, the answer is whether any legal plan gets there from what the table shows."""
    if _has(now, as_it_lies):
        return Verdict((Reason("yes", "further-proposals", "It is part of this role already."),))
    proposal = once_bumped(now, as_it_lies, len(now.steps))
    if proposal is None:
        return Verdict((Reason("no", "agendas", "It is pushed off the row by then."),))
    # Only a Clout slot makes another planet's Annex a help.
    helpful = sorted((each for each in now.end.planets or () if each.clout_slots), key=lambda each: -each.clout_slots)
    at = replace(now.end, planets=(planet,) if planet else tuple(helpful[:2]))
    refusals = position.refusals(at, proposal)
    tried = plans(Plan(at)) if refusals else [Plan(at).then(position.offer(at, proposal))]
    ways = (plan for plan in tried if _has(plan, proposal))
    reasons = refused(each for each in refusals if each.rule not in ("pool", "annex"))
    if plan := min(ways, key=lambda each: (len(each.steps), each.tokens), default=None):
        at, proposal = plan.steps[-1][0], plan.proposals[-1]
        spending = f", spending {count(plan.tokens, 'Clout token')}" if plan.tokens else ""
        reasons = [Reason("yes", "further-proposals", f"You can {plan.words}{spending}.")]
    if proposal.bonus:
        return Verdict(tuple(reasons))
    have = Sum("Politics symbols", (("Left in the pool", at.pool), ("Clout tokens", at.tokens)))
    paid = _paid(at, proposal, have)
    return replace(paid, reasons=(*reasons, *paid.reasons))


def _has(plan: Plan, proposal: Proposal) -> bool:
    """Traditional Victory's Annex is as good as any."""
    return any(step_of(plan, each) is not None for each in (proposal, proposal.but(bonus=True)))
