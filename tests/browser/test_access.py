"""Screen readers and keyboards, with the accessibility tree as Flutter makes it."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PATIENCE
from tests.browser.positions import save
from tests.oblivion.looking import set_stack
from tests.oblivion.tables import Table, opening

NAME = "(node) => node.getAttribute('aria-label') || node.textContent"
COVERED = f"""() => [...document.querySelectorAll('flt-semantics[role=button]')].filter((node) => {{
    const box = node.getBoundingClientRect();
    return !node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}}).map({NAME})"""

# An announcement stays in the page for a moment only.
LISTEN = """() => {
    window.announced = "";
    for (const region of document.querySelectorAll("[aria-live]")) {
        new MutationObserver(() => { announced += region.textContent; }).observe(region, {childList: true});
    }
}"""


def enabled(phone):
    return set(phone.page.get_by_role("button", disabled=False).evaluate_all(f"(nodes) => nodes.map({NAME})"))


def focused(phone):
    return phone.page.evaluate(f"() => ({NAME})(document.activeElement)")


def tab(phone):
    """Returns the name of what has the focus then."""
    before = phone.page.evaluate_handle("document.activeElement")
    phone.page.keyboard.press("Tab")
    phone.page.wait_for_function("(before) => document.activeElement !== before", arg=before, timeout=10_000)
    return focused(phone)


def lap(phone):
    """Every stop until one comes again, but for the page itself, which may take one when a sheet has closed."""
    stops = []
    while (name := tab(phone)) not in stops:
        if not phone.page.evaluate("document.activeElement.matches('body, flutter-view')"):
            stops.append(name)
    return set(stops)


def test_every_button_is_found_by_touch_and_by_tab_and_a_sheet_takes_the_focus(new_phone, server):
    save(server.data, opening())
    phone = new_phone().open(server.url)
    phone.sees("End turn")
    for name, then in (("Survey", phone.sees), ("Rules tab", phone.misses), ("Table tab", phone.sees)):
        phone.button(name).click()
        then("Survey, 13 left")
        phone.page.wait_for_timeout(400)
    assert len(enabled(phone)) > 25
    assert phone.page.evaluate(COVERED) == []

    phone.page.evaluate(LISTEN)
    phone.tap("Menu")
    expect(phone.page.get_by_role("heading", name="Menu")).to_be_focused(timeout=PATIENCE)
    phone.page.wait_for_function("announced.includes('Menu')")
    assert phone.page.evaluate(COVERED) == []

    phone.page.keyboard.press("Tab")
    expect(phone.button("Close")).to_have_attribute("tabindex", "0")
    assert lap(phone) == {"Menu", *enabled(phone)}
    phone.page.keyboard.press("Escape")
    phone.sees("End turn")
    assert lap(phone) == enabled(phone)

    while focused(phone) != "Menu":
        tab(phone)
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_role("heading", name="Menu")).to_be_focused(timeout=PATIENCE)


def test_the_buttons_are_found_by_touch_while_the_trigger_is_announced(new_phone, server):
    save(server.data, Table().play(set_stack("survey", 1)).game)
    phone = new_phone().open(server.url)
    phone.tap("Survey")
    phone.sees("The end is triggered. Survey ran out")
    assert phone.page.evaluate(COVERED) == []


def test_a_keyboard_alone_shows_where_it_is(new_phone, server):
    phone = new_phone()
    phone.page.goto(server.url)
    expect(phone.page.locator("#splash")).to_have_count(0, timeout=PATIENCE)
    phone.page.keyboard.press("Tab")
    expect(phone.button("New game")).to_have_attribute("tabindex", "0", timeout=PATIENCE)
    while not focused(phone).startswith("New game") or phone.page.locator(".focused").is_hidden():
        tab(phone)
        phone.page.wait_for_timeout(200)
    assert phone.page.locator(".focused").bounding_box() == pytest.approx(
        phone.button("New game").bounding_box(), abs=1
    )
    phone.page.keyboard.press("Enter")
    phone.sees("3 players")
