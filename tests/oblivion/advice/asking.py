"""Asking for advice on a table, as the screens do."""

from companion.oblivion.advice import following, leading, moments, support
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
    _, at, sides = moments.leading(table.game, table.game.politics.leader, inquiry or Inquiry(answers), own=True)
    return finish(ranked_plans(at, sides))


def to_declare(table, **answers):
    role, at, sides = moments.leading(table.game, ANN, Inquiry(answers), own=True)
    followers = support.yet_to_answer(table.game, role)
    return finish(leading.advice(at, sides, followers, moments.whip_tokens(table.game, ANN)))


def declarations(table, **answers):
    return to_declare(table, **answers).choices


def replies(table, player, **answers):
    return finish(following.replies(table.game, table.game.politics, player, Inquiry(answers))).choices
