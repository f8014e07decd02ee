"""Asking for advice on a table, as the screens do."""

from functools import partial

from companion.oblivion.advice import declaring, following, moments, support
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.search import ranked_plans
from companion.oblivion.advice.work import finish
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.politics import Boost, Declare
from tests.oblivion.tables import ANN

DEAREST, CHEAPEST = Proposal(kind="activate", slot=0), Proposal(kind="activate", slot=3)


def declared(table, proposal, boost):
    return table.lead("politics").play(Declare(proposal=proposal), Boost(symbols=boost))


def ranked(table, inquiry=None, **answers):
    game, inquiry = table.game, inquiry or Inquiry(answers)
    at = moments.position_in(game, moments.as_told(game, game.politics, inquiry), inquiry)
    return finish(ranked_plans(at, moments.sides_for(game, game.politics.leader, inquiry, own=True)))


def declarations(table, **answers):
    game, inquiry = table.game, Inquiry(answers)
    role = moments.opening(game, ANN, inquiry)
    at, sides = moments.position_in(game, role, inquiry), moments.sides_for(game, ANN, inquiry, own=True)
    chances = partial(support.estimate, support.yet_to_answer(game, role))
    return finish(declaring.declarations(at, sides, chances, moments.whip_tokens(game, ANN)))


def replies(table, player, **answers):
    return finish(following.replies(table.game, table.game.politics, player, Inquiry(answers)))
