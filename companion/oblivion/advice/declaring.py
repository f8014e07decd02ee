"""What to declare: each proposal valued over the support that it may get, with what follows if it fails."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.oblivion.advice.moments import helped
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.ranking import TOSS_UP, Ranked
from companion.oblivion.advice.reasons import MOST_REASONS, reasons
from companion.oblivion.advice.search import Search
from companion.oblivion.advice.sentence import Sentence, likelihood
from companion.oblivion.advice.support import Chances, Stakes, average
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.state import Proposal
from companion.oblivion.play import position as rules
from companion.oblivion.play.position import Position


@dataclass(frozen=True)
class Declaration:
    at: Position
    """Before anyone has answered."""
    proposal: Proposal
    needs: int
    """The fewest symbols from followers with which it passes."""
    chance: float
    """That it passes."""
    passing: Ranked
    """The best plan with just that support."""
    levels: tuple[Ranked, ...]
    """The best plan with no support, with 1 symbol, and so on."""
    expected: float

    @property
    def words(self) -> str:
        return rules.describe(self.at, self.proposal)

    @property
    def fallback(self) -> Plan | None:
        """What to do instead if nobody helps. None if it passes even then, or nothing else is worth doing."""
        plan = self.levels[0].plan
        return plan if self.needs and plan.steps else None

    @property
    def terms(self) -> str:
        """What it takes, and what comes of it if nobody helps."""
        forced = self.passing.plan.steps[0][1].tokens
        if not self.needs:
            more = Plan(self.passing.plan.steps[1:], self.passing.plan.end)
            paid = f"it passes even if nobody helps, for {forced} of your Clout" if forced else "it needs no help"
            return f"{paid}, and you can go on to {more.words}" if more.steps else paid
        needs = f"it needs {self.needs} from anyone"
        if forced:
            needs += f" and {forced} of your Clout"
        if self.fallback:
            return f"{needs}, and if nobody helps you can still {self.fallback.words}"
        if cheapest := min(rules.offers(self.at), key=lambda offer: offer.price, default=None):
            could = rules.describe(self.at, cheapest.proposal)
            return f"{needs}, and if nobody helps you can still {could}, though it is better to do nothing"
        return f"{needs}, and nothing passes without help"

    @property
    def why(self) -> list[str]:
        odds = [f"It {likelihood(self.chance)} gets the support that it needs"] if self.needs else []
        return reasons(self.passing)[: MOST_REASONS - len(odds)] + odds


def declarations(
    position: Position, sides: Sides, support: Callable[[Stakes], Chances], whip: int = 0
) -> Work[list[Declaration]]:
    """All that could be declared, best first. `whip` is the tokens that having a follower brings the Leader."""
    search, found = Search(position, sides), []
    for proposal in rules.proposals(position):
        if not isinstance(rules.price(position, proposal), int):
            continue
        at = replace(position, declared=proposal)
        offer = rules.offer(at, proposal)
        short = offer.price - at.means
        needs = max(1, short - (helped(at, 1, whip).tokens - at.tokens)) if short > 0 else 0
        # Where it passes anyway, nobody's answer is a vote on it.
        chances = support(partial(search.ranking.stake, Plan.nothing(at).then(offer) if needs else Plan.nothing(at)))
        amounts = sorted({*range(len(chances)), needs})
        best = yield from search.best([helped(at, given, whip) for given in amounts])
        levels, passing = tuple(best[: len(chances)]), best[amounts.index(needs)]
        expected = average(chances, [ranked.lead for ranked in levels])
        found.append(Declaration(at, proposal, needs, sum(chances[needs:]), passing, levels, expected))
    return sorted(found, key=_order)


def _order(declaration: Declaration) -> tuple[float, ...]:
    return -round(declaration.expected, 6), declaration.needs, -declaration.passing.lead


def answer(found: Sequence[Declaration]) -> Sentence:
    if not found:
        return Sentence("There is nothing to declare")
    best, *others = found
    if best.needs and best.passing.lead < best.levels[0].lead:
        instead = best.fallback.words if best.fallback else "do nothing"
        terms = f"it is {best.needs} short, so you may {instead}"
        return Sentence(f"Declare {_named(best)} and hope that it fails", terms)
    # A worthless proposal that is sure to fail leaves the best one as its fallback, which is no second choice.
    close = (
        other
        for other in others
        if other.expected > best.expected - TOSS_UP and other.passing.lead > best.passing.lead - TOSS_UP
    )
    second = next(close, None)
    return Sentence(f"Declare {_named(best)}", best.terms, _named(second) if second else "")


def _named(declaration: Declaration) -> str:
    name = rules.subject(declaration.at, declaration.proposal)
    return {"activate": name, "dismiss": f"the dismissal of {name}", "annex": f"the Annex of {name}"}[
        declaration.proposal.kind
    ]
