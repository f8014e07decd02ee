import asyncio
import random

import pytest

from companion import remembered
from companion.oblivion.model.box import Box
from companion.oblivion.model.settings import Costs
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.politics import Answer, Boost, Declare, FinishPolitics
from companion.oblivion.rules import RULES
from companion.ui.kit.actions import Route
from tests.oblivion.tables import ANN, BEN, Table, numbers
from tests.ui.headless import Headless, venue

DEAREST = Proposal(kind="activate", slot=0)


async def showing(table, page):
    at = venue()
    live = await at.lobby.start(RULES, table.game)
    return await Headless.open(at, f"/game/{live.id}/{page}")


def board(**choices):
    return Table(upcoming=[27, 28, 13, 8], active=[17, 9, 22, None], **choices)


async def test_declare_this_leads_politics_with_the_boost_and_returns_to_the_table():
    app = await showing(board().give_planet(ANN, type="fertile", up=True), "advice")
    await app.tap(*["More: Your Politics symbols"] * 3)
    assert "Declare Most Fertile: it needs 1 from anyone" in app.text
    assert "Most Fertile pays you" not in app.text
    await app.tap("Why")
    assert "Most Fertile pays you" in app.text and "between programs" in app.text
    await app.tap("Close", "Declare this: activate Most Fertile")
    assert (app.game.politics.declared, app.game.politics.pool) == (DEAREST, 4)
    assert app.shell.route == f"/game/{app.shell.table.id}"


async def test_a_followers_advice_answers_for_them_and_looking_changes_nothing():
    app = await showing(board().lead("politics").play(Declare(proposal=DEAREST), Boost(symbols=2)), "")
    await app.tap("Suggest", "For Ben")
    assert "you have a Politics card" in app.text
    await app.tap("More: Your Politics symbols", "More: Your Politics symbols")
    assert app.shell.table.moves == 0
    await app.tap("Do this: follow with 2")
    assert app.game.politics.support == (None, 2, None)


async def test_after_support_a_plan_is_taken_with_one_tap():
    table = board().lead("politics").play(Declare(proposal=DEAREST), Boost(symbols=5), Answer(player=BEN, symbols=1))
    app = await showing(table, "")
    await app.tap("Suggest", "Do this: activate Most Fertile, then dismiss Annex costs +1")
    await app.shell.perform(FinishPolitics())
    assert numbers(app.game.board.active) == [27, 17, 9, None]


async def test_an_untold_boost_is_what_the_table_shows_until_the_leader_says_less():
    app = await showing(board().lead("politics").play(Declare(proposal=DEAREST)), "advice")
    assert "With 5 in the pool and 0 Clout, the proposal to activate Most Fertile passes" in app.text
    await app.tap("Less: Ann's symbols from cards", "Do this: activate +2 Produce")
    assert (app.game.politics.pool, app.game.politics.fallback) == (4, Proposal(kind="activate", slot=2))


async def test_undoing_a_suggested_annex_names_it():
    table = board().give_planet(ANN, name="Styku", annex=2, influence=5).play(DrawClout(player=ANN, count=2))
    app = await showing(table, "advice")
    await app.tap("Declare this: annex Styku", "Undo")
    assert "Undone: Ann proposes to annex Styku" in app.text
    await app.shell.perform(Declare(proposal=Proposal(kind="activate", slot=3)))
    await app.tap("Suggest", "Do this: activate Trade Clout like Resources, then annex Styku", "Undo")
    assert "Undone: Ann will activate Trade Clout like Resources, then annex Styku" in app.text


async def test_the_calculator_plans_the_rulebooks_example_without_a_game():
    app = await Headless.open(route="/calculator")
    await app.tap("Upcoming, cost 5", "Most Fertile", "Planets and tile", "Add a planet with Annex cost 4", "Done")
    await app.tap(*["More: Symbols in the pool"] * 2, "More: Leader's Clout", "Declare this: activate Most Fertile")
    assert "Annex Planet 1: it takes 1 of your Clout." in app.text
    await app.tap("More: Leader's Clout")
    assert "Activate Most Fertile: nothing else is allowed, and it takes 2 of your Clout." in app.text
    await app.tap("Upcoming, cost 5", "Empty")
    assert "Declared" not in app.text


async def test_the_chance_to_win_shows_only_on_request_and_never_with_totals_hidden():
    app = await showing(board(), "advice")
    assert "%" not in app.text
    await app.tap("Chance to win")
    assert app.text.count("%") >= 3
    assert not (await showing(board(totals=False), "advice")).has("Chance to win")


async def test_what_can_i_buy_marks_its_pick_and_looks_two_research_ahead():
    table = board().give_planet(ANN, type="advanced", up=True).give_planet(ANN, type="advanced", up=True)
    app = await showing(table, "buy")
    await app.tap("3 Research")
    assert sum(name.endswith("Suggested") for name, _ in app.buttons()) == 1
    assert "Symbols: Survey and Trade, or Survey and Research" in app.text
    assert "With 2 more Research" in app.text and app.has("About Data Network")


async def test_the_calculator_has_my_boxs_costs():
    app = await Headless.open()
    await remembered.change_box(app.venue.lobby.preferences, lambda _: Box(small_board=Costs(upcoming=(6, 5, 4, 3, 2))))
    await app.go("/calculator")
    assert app.has("Upcoming, cost 6")


async def test_the_calculators_cards_keep_their_costs_when_a_slot_is_added_and_the_declaration_goes():
    app = await Headless.open(route="/calculator")
    await app.tap("Upcoming, cost 2", "Most Fertile", "Declare this: activate Most Fertile")
    await app.tap("Slot costs", "More: Upcoming slot 4", "Done")
    assert "It costs 3, so it cannot be paid for" in app.text
    await app.tap("Slot costs", "More: Upcoming slots", "Done")
    assert app.has("Upcoming, cost 3: Most Fertile") and app.has("Upcoming, cost 6") and "Declared" not in app.text


async def test_the_calculator_knows_traditional_victory():
    app = await Headless.open(route="/calculator")
    await app.tap("Slot costs", "Traditional Victory Upcoming", *["Less: Traditional Victory's cost"] * 7, "Done")
    await app.tap("Planets and tile", "Add a planet with Annex cost none", "Done")
    assert "Declare Traditional Victory: it needs no help, and you can go on to annex Planet 1 as its bonus" in app.text


async def test_a_long_search_lets_other_work_through_and_then_answers():
    table = board(traditional=True)
    for cost in range(2, 8):
        table.give_planet(ANN, annex=cost, influence=cost)
    app = await showing(table.play(DrawClout(player=ANN, count=25)), "")
    await app.shell.perform(Route(f"/game/{app.shell.table.id}/advice"))
    assert "Working it out" in app.text
    async with asyncio.timeout(30):
        while "Working it out" in app.text:
            await asyncio.sleep(0)
    assert app.has("Declare this")


@pytest.mark.parametrize("page", ["rules", "advice", "calculator"])
@pytest.mark.parametrize("tracked", [True, False])
async def test_random_taps_break_nothing(page, tracked):
    table = board(players=5, traditional=True, turns=tracked)
    app = await showing(table.give_planet(ANN, type="prestige", annex=4).give_tech(ANN, "Party Whip"), page)
    route, chance = "/calculator" if page == "calculator" else app.shell.route, random.Random(page)
    for _ in range(40):
        if app.shell.route != route:
            await app.go(route)
        staying = [control for name, control in app.buttons() if not name.endswith(" tab") and name != "Back"]
        await app.press(chance.choice(staying))
        assert "did not work" not in app.text
