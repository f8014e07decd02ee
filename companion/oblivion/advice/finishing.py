"""What to do with the pool, once the support is in."""

from collections.abc import Sequence

from companion.core.text import capital
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.ranking import Ranked
from companion.oblivion.advice.weights import TOSS_UP


def terms(plan: Plan) -> str:
    return f"it takes {plan.tokens} of your Clout" if plan.tokens else "it takes no Clout"


def answer(found: Sequence[Ranked]) -> str:
    """The advice in one sentence."""
    best, *others = found
    if not others:
        return f"{capital(best.plan.words)}: nothing else is allowed, and {terms(best.plan)}."
    # The same proposals in another order are no second choice.
    close = (other for other in others if other.lead > best.lead - TOSS_UP)
    second = next((other for other in close if sorted(other.plan.told) != sorted(best.plan.told)), None)
    if second:
        return f"It is a toss-up whether you {best.plan.words}, or {second.plan.words}."
    return f"{capital(best.plan.words)}: {best.reasons}."
