"""What to do with the pool, once the support is in."""

from collections.abc import Sequence

from companion.core.text import capital
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.ranking import TOSS_UP, Ranked
from companion.oblivion.advice.sentence import Sentence


def terms(plan: Plan) -> str:
    return f"it takes {plan.tokens} of your Clout" if plan.tokens else "it takes no Clout"


def answer(found: Sequence[Ranked]) -> Sentence:
    best, *others = found
    if not others:
        return Sentence(capital(best.plan.words), f"nothing else is allowed, and {terms(best.plan)}")
    # The same proposals in another order are no second choice.
    close = (other for other in others if other.lead > best.lead - TOSS_UP)
    second = next((other for other in close if sorted(other.plan.told) != sorted(best.plan.told)), None)
    return Sentence(capital(best.plan.words), terms(best.plan), f"“{second.plan.words}”" if second else "")
