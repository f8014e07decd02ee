from functools import partial

from companion.oblivion.helper import reference
from companion.oblivion.model.box import Box
from tests.ui.headless import Headless


async def test_a_search_leads_to_an_entry_and_on_to_a_related_one():
    app = await Headless.open(route="/reference")
    await app.type("Search", "exective")
    await app.tap("Executive Order")
    assert "Our ruling" in app.text
    await app.tap("Activating an Agenda")
    assert "leftmost Active slot" in app.text


async def test_every_entry_opens():
    app = await Headless.open(route="/home")
    for entry in reference.reference_for(Box()).articles:
        await app.go(partial(app.shell.explain, entry.key))
        assert entry.text in app.text


async def test_a_refusal_about_a_setting_opens_that_setting():
    app = await Headless.open(route="/home")
    await app.go(partial(app.shell.explain, "setting:clout_mix"))
    assert "Clout tokens per role" in app.text


async def test_technologies_are_listed_with_their_figures_and_can_be_filtered():
    app = await Headless.open(route="/reference")
    await app.tap("Technologies")
    assert "Abundance. Cost 5 · Fertile · 2 Influence" in app.text
    await app.tap(*["Show more"] * 4)
    assert "War Path. Cost 5 · Metallic · 2 Influence" in app.text
    await app.tap("Filter", "Fertile", "Cost 7", "Show 3 cards")
    assert [app.has(name) for name in ("Bureaucracy", "Dissension", "Natural Order", "Logistics")] == [1, 1, 1, 0]
    await app.tap("Planets", "Filter", "Fertile", "Show")
    assert "Styku. Fertile · 3 Influence" in app.text
