"""What to declare: each proposal valued over the support that it may get, with what follows if it fails."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.oblivion.advice.moments import helped
from companion.oblivion.advice.ranking import TOSS_UP, Ranked
from companion.oblivion.advice.reasons import MOST_REASONS, reasons
from companion.oblivion.advice.search import Search
from companion.oblivion.advice.suggestion import Advice, Suggestion, likelihood
from companion.oblivion.advice.support import Chances, Stakes, average
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.play import position
from companion.oblivion.play.plans import Plan
from companion.oblivion.play.position import Position

_DECLARED = {"activate": "{}", "dismiss": "the dismissal of {}", "annex": "the Annex of {}"}


@dataclass(frozen=True)
class Declaration(Suggestion):
    """Its plan is the best with just enough support, and begins with the proposal."""

    name: str
    needs: int
    """The fewest symbols from followers with which it passes."""
    chance: float
    """That it passes."""
    levels: dict[int, Ranked]
    """The best plan for each amount of support that may come, and for what it needs."""


def declarations(
    start: Position, sides: Sides, support: Callable[[Stakes], Chances], whip: int = 0
) -> Work[Advice[Declaration]]:
    """Of all that could be declared. `whip` is the tokens that having a follower brings the Leader."""
    search, found = Search(start, sides), []
    for proposal in (each for each in position.proposals(start) if isinstance(position.price(start, each), int)):
        at = replace(start, declared=proposal)
        offer = position.offer(at, proposal)
        short = offer.price - at.means
        needs = max(1, short - (helped(at, 1, whip).tokens - at.tokens)) if short > 0 else 0
        # Where it passes anyway, nobody's answer is a vote on it.
        chances = support(partial(search.ranking.stake, Plan(at).then(offer) if needs else Plan(at)))
        amounts = sorted({*range(len(chances)), needs})
        best = yield from search.best([helped(at, given, whip) for given in amounts])
        levels = dict(zip(amounts, best, strict=True))
        passing, chance = levels[needs], sum(chances[needs:])
        odds = [f"It {likelihood(chance)} gets the support that it needs"] if needs else []
        declaration = Declaration(
            words=position.describe(at, proposal),
            terms=_terms(at, needs, passing.plan, levels[0].plan),
            why=reasons(passing)[: MOST_REASONS - len(odds)] + odds,
            plan=passing.plan,
            lead=average(chances, [ranked.lead for ranked in best]),
            name=_DECLARED[proposal.kind].format(position.subject(at, proposal)),
            needs=needs,
            chance=chance,
            levels=levels,
        )
        found.append(declaration)
    return _advice(sorted(found, key=lambda each: (-round(each.lead, 6), each.needs, -each.levels[each.needs].lead)))


def _terms(at: Position, needs: int, passing: Plan, unaided: Plan) -> str:
    """What it takes, and what comes of it if nobody helps."""
    forced = passing.steps[0][1].tokens
    if not needs:
        paid = f"it passes even if nobody helps, for {forced} of your Clout" if forced else "it needs no help"
        return f"{paid}, and you can go on to {', then '.join(passing.told[1:])}" if passing.steps[1:] else paid
    takes = f"it needs {needs} from anyone" + (f" and {forced} of your Clout" if forced else "")
    if unaided.steps:
        return f"{takes}, and if nobody helps you can still {unaided.words}"
    if cheapest := min(position.offers(at), key=lambda offer: offer.price, default=None):
        could = position.describe(at, cheapest.proposal)
        return f"{takes}, and if nobody helps you can still {could}, though it is better to do nothing"
    return f"{takes}, and nothing passes without help"


def _advice(found: Sequence[Declaration]) -> Advice[Declaration]:
    if not found:
        return Advice(found, "There is nothing to declare")
    best, *others = found
    passing, unaided = best.levels[best.needs], best.levels[0]
    if passing.lead < unaided.lead:
        terms = f"it is {best.needs} short, so you may {unaided.plan.words}"
        return Advice(found, f"Declare {best.name} and hope that it fails", terms)
    # A worthless proposal that is sure to fail leaves the best one as its fallback, which is no second choice.
    close = (
        other.name
        for other in others
        if other.lead > best.lead - TOSS_UP and other.levels[other.needs].lead > passing.lead - TOSS_UP
    )
    return Advice(found, f"Declare {best.name}", best.terms, next(close, ""))
