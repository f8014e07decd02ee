"""What to declare: each proposal valued over the support that it may get, with what follows if it fails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.oblivion.advice.moments import helped
from companion.oblivion.advice.outlook import Outlook
from companion.oblivion.advice.plans import Plan, agenda_of
from companion.oblivion.advice.ranking import Ranked, figure
from companion.oblivion.advice.search import Search
from companion.oblivion.advice.sentence import Sentence
from companion.oblivion.advice.support import Chances, average
from companion.oblivion.advice.weights import TOSS_UP
from companion.oblivion.advice.work import Work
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
        if self.fallback is None:
            return f"{needs}, and if nobody helps you get nothing"
        at, first = self.fallback.steps[0]
        card = agenda_of(at, first.proposal)
        if card and first.proposal.kind == "activate":
            return f"{needs}, and if nobody helps you still get {card.name}"
        return f"{needs}, and if nobody helps you can still {self.fallback.words}"

    @property
    def why(self) -> str:
        expected = f"About {figure(self.expected)} Influence"
        if not self.needs:
            return f"{expected}. With no help it is {figure(self.passing.lead)}: {self.passing.reasons}."
        passes = f"It passes {self.chance:.0%} of the time, for {figure(self.passing.lead)} with {self.needs} given"
        return f"{expected}. {passes}: {self.passing.reasons}. With no help it is {figure(self.levels[0].lead)}."


def declarations(position: Position, outlook: Outlook, support: Chances, whip: int = 0) -> Work[list[Declaration]]:
    """All that could be declared, best first. `whip` is the tokens that having a follower brings the Leader."""
    search, found = Search(position, outlook), []
    for proposal in rules.proposals(position):
        if not isinstance(rules.price(position, proposal), int):
            continue
        at = replace(position, declared=proposal)
        short = rules.offer(at, proposal).price - at.means
        needs = max(1, short - (helped(at, 1, whip).tokens - at.tokens)) if short > 0 else 0
        amounts = sorted({*range(len(support)), needs})
        best = yield from search.best([helped(at, given, whip) for given in amounts])
        levels, passing = tuple(best[: len(support)]), best[amounts.index(needs)]
        expected = average(support, [ranked.lead for ranked in levels])
        found.append(Declaration(at, proposal, needs, sum(support[needs:]), passing, levels, expected))
    return sorted(found, key=_order)


def _order(declaration: Declaration) -> tuple[float, ...]:
    over_all_levels = sum(ranked.lead for ranked in declaration.levels)
    return -round(declaration.expected, 6), -round(over_all_levels, 6), declaration.needs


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
