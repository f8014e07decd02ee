"""What nobody has told the app is asked for, or left open. It is never taken for nothing."""

import pytest

from companion.oblivion.model.state import Planet
from companion.oblivion.play.clout import DrawClout
from tests.oblivion.tables import ANN, Table
from tests.ui.games import at_table


@pytest.mark.parametrize(
    ("planet", "annex", "colonize"),
    [
        (Planet(start=True), "untold", "untold"),
        (Planet(type="prestige"), "untold", "untold"),
        (Planet(type="prestige", annex="none", colonize=3), "none", 3),
        (Planet(type="fertile"), "none", "untold"),
        (Planet(type="prestige", name="Janus", colonize=2), "none", 2),
        (Planet(type="fertile", name="Odonata"), "none", "none"),
    ],
)
def test_a_planets_cost_is_a_figure_none_or_untold(planet, annex, colonize):
    assert (planet.annex_cost, planet.colonize_cost) == (annex, colonize)


@pytest.mark.parametrize(("cost", "row"), [(12, "active"), (17, "upcoming")])
async def test_traditional_victorys_cost_is_asked_for_when_it_is_declared(cost, row):
    app = await at_table(players=5, traditional=True)
    await app.tap("Politics", *["Boost one more"] * 12)
    assert app.game.politics.pool == 15
    await app.tap("Upcoming, cost ?", f"It costs {cost}")
    assert f"15 symbols, needs {cost}" in app.text
    await app.tap("Survey")
    assert app.game.board.victory == row


async def test_a_cost_that_is_put_off_is_still_asked_for_and_nothing_is_short():
    app = await at_table(players=5, traditional=True)
    await app.tap("Politics", "Boost 2", "Upcoming, cost ?", "Later")
    assert "What does it cost?" in app.text
    assert "short" not in app.text
    await app.tap("The proposal", "It costs 10")
    assert "7 short" in app.text


async def test_annexing_a_planet_of_untold_cost_asks_for_it_and_forces_clout_by_it():
    app = await at_table(Table().give_planet(ANN, type="prestige").play(DrawClout(player=ANN, count=2)))
    await app.tap("Politics", "Boost 2", "Annex a planet")
    assert "No Annex cost" not in app.text
    await app.tap("Prestige planet", "Annex cost 4")
    assert "must spend 1 Clout" in app.text


async def test_suggest_asks_for_the_costs_that_it_lacks():
    app = await at_table(Table().give_planet(ANN, id=1, type="prestige", start=True))
    await app.tap("Politics", "Suggest", "Annex cost 3")
    assert app.game.players[ANN].planets[0].annex == 3
    assert not app.has("Annex cost")


async def test_the_rules_tab_asks_for_the_costs_that_it_lacks_and_the_game_keeps_them():
    app = await at_table(Table(5, traditional=True).give_planet(ANN, type="prestige"))
    await app.tap("Rules tab")
    assert "no Annex cost" not in app.text
    await app.tap("Annex Prestige planet: Its cost has not been entered", "Annex cost 5")
    await app.tap("Activate Traditional Victory: Its cost has not been entered", "It costs 10")
    assert app.has("Annex Prestige planet: 5. With 4 more") and app.has("Activate Traditional Victory: 10. With 9 more")
    assert (app.game.players[ANN].planets[-1].annex, app.game.settings.large_victory_cost) == (5, 10)
