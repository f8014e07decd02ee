"""May I annex this planet, and at what cost?"""

from dataclasses import replace

from companion.core.text import count
from companion.oblivion.advice import moments
from companion.oblivion.advice.plans import plans
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import symbols
from companion.oblivion.helper.answers import Reason, Verdict, paying, refused
from companion.oblivion.helper.legality import playable
from companion.oblivion.helper.modifiers import source_name
from companion.oblivion.helper.symbols import Sum
from companion.oblivion.model import cards
from companion.oblivion.model.effects import Ability
from companion.oblivion.model.state import Agenda, Game, Planet, Proposal
from companion.oblivion.play import in_force, position
from companion.oblivion.play.position import PRINTED_ANNEX_COSTS, Position, Target

_ANNEX_WAYS = ("Leading Politics", "Political Annexation", "A planet's Action")
_NO_ANNEX_COST = Reason(
    "no", "annex", "This planet has no Annex cost.", "an Annex cost, from the improved tile or Campaign Trail"
)


def may_annex(game: Game, player: int, planet: Planet | None, inquiry: Inquiry) -> Verdict:
    """With no planet, its back is asked about."""
    way = _ANNEX_WAYS[inquiry.choice("way", "By", _ANNEX_WAYS, 0) or 0]
    at, leading = position.position_of(game, player), way == _ANNEX_WAYS[0]
    target = next((each for each in at.planets or () if planet and each.id == planet.id), None) or _told(inquiry)
    if position.annex_cost(at, target) is None and not game.tracking.clout:
        at = replace(at, improved=inquiry.whether("improved", "Is your tile improved?"))
    if leading and at.declared:
        return _annex_in_role(game, player, at, target, inquiry)
    reasons = playable(game, player, cards.techs()["tech:political-annexation"]) if way == _ANNEX_WAYS[1] else []
    costs = _annex_cost(at, target)
    if costs is None:
        return Verdict((*reasons, _NO_ANNEX_COST))
    have = symbols.enough(game, player, "politics", costs.total, inquiry, leading=leading)
    if leading and "hand:politics" in inquiry.asked and (given := inquiry.number("support", "Symbols from followers")):
        have = Sum(have.title, (*have.parts, ("Followers", given)))
    return Verdict((*reasons, paying("annex", costs, have, "Politics symbol")), (costs, have))


def _told(inquiry: Inquiry) -> Target:
    options = [str(cost or "None") for cost in PRINTED_ANNEX_COSTS]
    usual = PRINTED_ANNEX_COSTS.index(position.USUAL_ANNEX_COST)
    printed = PRINTED_ANNEX_COSTS[inquiry.choice("printed", "Printed Annex cost", options, usual) or 0]
    trail = cards.techs()["tech:campaign-trail"]
    cost = trail.having(Ability)[0].steps[0].count
    played = (printed is None or printed > cost) and inquiry.whether("trail", f"{trail.name} played on it?")
    return Target(0, "this planet", printed, cost if played else None)


def _annex_cost(at: Position, target: Target) -> Sum | None:
    price = position.annex_cost(at, target)
    if price is None:
        return None
    base = price - in_force.annex_surcharge(at.active)
    label = {target.campaign: "Campaign Trail", target.printed: "Printed cost"}.get(base, cards.tile(True).name)
    raised = [
        (source_name(card), in_force.annex_surcharge((Agenda(number=card.number),)))
        for card in in_force.named(at.active)
    ]
    return Sum("Annex cost", ((label, base), *(part for part in raised if part[1])))


def _annex_in_role(game: Game, player: int, at: Position, target: Target, inquiry: Inquiry) -> Verdict:
    """Once a proposal is declared, the answer is whether any legal plan gets there."""
    assert game.politics is not None
    if not game.tracking.clout:
        at = replace(at, tokens=inquiry.number("clout", "Your Clout tokens", at.tokens))
    at = moments.at_close(game, game.politics, at)
    if at.planets is None:
        proposal = Proposal(kind="annex", printed=target.campaign or target.printed)
        at = replace(at, untracked=(proposal.printed,))
    else:
        proposal = Proposal(kind="annex", planet=target.id)
        at = replace(at, planets=(target, *(other for other in at.planets if other is not target)))
    bonus = Proposal(kind="annex", planet=proposal.planet, bonus=True)
    ways = [plan for plan in plans(at) if plan.proposals[-1:] in ((proposal,), (bonus,))]
    if ways:
        plan = min(ways, key=lambda each: (len(each.steps), each.tokens))
        at, last = plan.steps[-1]
        spending = f", spending {count(plan.tokens, 'Clout token')}" if plan.tokens else ""
        reasons = [Reason("yes", "further-proposals", f"You can {plan.words}{spending}.")]
        if last.proposal.bonus:
            return Verdict(tuple(reasons))
    else:
        if at.declared and position.must_do_declared(at):
            at = position.after(at, position.offer(at, at.declared))
        reasons = refused(each for each in position.refusals(at, proposal) if each.rule not in ("pool", "annex"))
    costs = _annex_cost(at, target)
    if costs is None:
        return Verdict((*reasons, _NO_ANNEX_COST))
    have = Sum("Left for it in this role", (("The pool", at.pool), ("Clout tokens", at.tokens)))
    return Verdict((*reasons, paying("pool", costs, have, "Politics symbol")), (costs, have))
