import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.refusal import Refused
from companion.oblivion.advice import leading
from companion.oblivion.advice.position_file import plan_json, read_position
from companion.oblivion.advice.search import ranked_plans
from companion.oblivion.advice.work import finish
from companion.oblivion.helper import proposing
from companion.oblivion.model.state import Proposal
from companion.oblivion.play import agendas, position
from companion.oblivion.play.clout import DrawClout, SetTile
from companion.oblivion.play.plans import Plan, plans
from companion.oblivion.play.politics import Answer, Boost, Declare, FinishPolitics, PlanAhead
from companion.oblivion.play.resolution import resolution
from tests.oblivion.looking import set_clout
from tests.oblivion.tables import ANN, BEN, Table

CASES = sorted(Path(__file__).with_name("politics_cases").glob("*.json"))
FIELDS = ("proposals", "clout", "active", "upcoming")


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_worked_case_has_exactly_its_plans(path):
    case = json.loads(path.read_text())
    at, sides, _ = read_position(json.dumps(case["position"]).encode())
    found = map(plan_json, finish(ranked_plans(at, sides)))

    def unordered(many):
        return sorted(json.dumps([plan[field] for field in FIELDS]) for plan in many)

    assert unordered(found) == unordered(case["plans"])


@st.composite
def declared_roles(draw):
    """A role whose support is entered but not closed. The Agendas that change what may follow come up often."""
    numbers = draw(st.permutations([1, 8, 22, 27, 30, 14, 17, 9, 3]))
    gaps = draw(st.lists(st.booleans(), min_size=4, max_size=4))
    empires, clout = draw(st.booleans()), draw(st.booleans())
    active = [None if gap else number for gap, number in zip(gaps, numbers[4:], strict=False)]
    table = Table(upcoming=numbers[:4], active=active, traditional=draw(st.booleans()))
    table.play(SetTile(player=ANN, improved=draw(st.booleans())))
    if empires:
        table.give_planet(ANN, id=1, type="fertile", start=True)
        for annex in draw(st.lists(st.sampled_from(["none", 3, 4]), max_size=2)):
            table.give_planet(ANN, type="prestige", annex=annex, clout_slots=draw(st.integers(0, 1)))
        if clout:
            table.give_tech(ANN, *draw(st.sets(st.sampled_from(["Party Whip", "Political Clout"]))))
    tokens = draw(st.integers(0, 3))
    if clout and tokens:
        table.play(DrawClout(player=ANN, count=tokens))
    at = position.position_of(table.lead("politics").game, ANN)
    declarable = [each for each in position.proposals(at) if not position.target_refusals(at, each)]
    table.play(Declare(proposal=draw(st.sampled_from(declarable))), Boost(symbols=draw(st.integers(0, 11))))
    table.play(Answer(player=BEN, symbols=draw(st.integers(0, 2))))
    return table if clout else table.play(set_clout(0, tokens))


def accepts(journal, move):
    try:
        return journal.play(move)
    except Refused:
        return None


def conceivable(game):
    planets = [None, 99, *(planet.id for player in game.players for planet in player.planets)]
    yield from (Proposal(kind=kind, slot=slot) for kind in ("activate", "dismiss") for slot in (*range(5), None))
    yield from (Proposal(kind="annex", planet=planet, bonus=bonus) for planet in planets for bonus in (False, True))
    yield Proposal(kind="annex", printed=position.USUAL_ANNEX_COST)


def accepted_plans(journal):
    """Every plan that the table's own moves accept, trying all that could be tapped at each step."""
    game = journal.state
    if resolution(game, game.politics).standing == "fails":
        wanted = [PlanAhead(), *(PlanAhead(fallback=each) for each in conceivable(game))]
        yield from filter(None, (accepts(journal, move) for move in wanted))
        return
    yield journal
    for each in conceivable(game):
        if then := accepts(journal, PlanAhead(further=(*game.politics.further, each))):
            yield from accepted_plans(then)


@settings(max_examples=25, deadline=None)
@given(declared_roles())
def test_the_suggestions_the_table_and_may_i_agree(table):
    game, role = table.game, table.game.politics
    suggested = {tuple(plan.proposals): plan for plan in plans(Plan(resolution(game, role).start))}
    played = {tuple(resolution(each.state, each.state.politics).proposals) for each in accepted_plans(table.journal)}
    assert played == set(suggested)

    for plan in list(suggested.values())[::5]:
        finished = table.journal
        for move in (*leading.moves(game, role, plan), FinishPolitics()):
            finished = finished.play(move)
        assert finished.state.board.active == plan.end.active
        assert finished.state.players[ANN].improved == plan.end.improved
        slid = agendas.slide(plan.end.upcoming)[0]
        assert all(card in (None, real) for card, real in zip(slid, finished.state.board.upcoming, strict=True))

    done = {position.describe(at, offer.proposal) for plan in suggested.values() for at, offer in plan.steps}
    start = position.position_of(game, ANN)
    for proposal in position.proposals(start, ("activate", "dismiss")):
        allowed = proposing.may_propose(game, ANN, proposal).mark == "yes"
        assert allowed == (position.describe(start, proposal) in done)
    annexed = {each.planet for proposals in suggested for each in proposals}
    for planet in game.players[ANN].planets if start.planets else ():
        assert (proposing.may_annex(game, ANN, planet).mark == "yes") == (planet.id in annexed)


def test_traditional_victorys_annex_comes_on_top_of_the_roles_own():
    table = Table(upcoming=[27, 28, 29, 30], traditional=True).give_planet(ANN, name="Capital", annex=4)
    table.lead("politics").play(Declare(proposal=Proposal(kind="activate")), Boost(symbols=11))
    words = [plan.words for plan in plans(Plan(position.position_of(table.game, ANN)))]
    assert "activate Traditional Victory, then annex Start planet as its bonus, then annex Capital" in words
