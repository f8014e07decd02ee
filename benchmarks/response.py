"""From a tap to what it shows, served and offline, taking turns with a Flet page of one button."""

import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import compared, late_game, one_button
from tests.browser.harness import ROOT, Phone, Server, launch
from tests.browser.offline import Host, OwnPhone, built
from tests.browser.positions import save

ROUNDS = 11
REST_MS = 1000
"""Until the last tap's ripple has faded."""
POINT, ROLE, PLAIN = "+1 Influence", "a role, passing the turn", "one button"

# From the tap until the new words are in the accessibility tree and the next frame has begun.
_TIME_A_TAP = """(button, words) => new Promise((done, failed) => {
    const tree = button.closest('flt-semantics-host');
    if (tree.innerHTML.includes(words)) return failed(new Error(`"${words}" is there before the tap`));
    setTimeout(() => failed(new Error(`"${words}" never came`)), 60000);
    const watch = new MutationObserver(() => {
        if (!tree.innerHTML.includes(words)) return;
        watch.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    });
    watch.observe(tree, {subtree: true, childList: true, attributes: true, characterData: true});
    const began = performance.now();
    button.click();
})"""


def steps(done):
    """One round: what is timed, the button, and words that show its result. The moves leave every tab out of date."""
    return [
        (POINT, "Add Influence: Ann", f"Ann, {done + 1} Influence"),
        (ROLE, "Survey", f"Survey, {59 - done} left"),
        ("changing to the Clout tab", "Clout tab", "In the bag"),
        ("changing to the Rules tab", "Rules tab", "In force"),
        ("changing to the Score tab", "Score tab", "The race"),
        ("changing to the Table tab", "Table tab", "End turn"),
        ("opening a sheet, the Menu", "Menu", "Dark or light"),
        ("closing that sheet", "Close", "End turn"),
        ("opening the Agenda picker", "Upcoming, cost 5", "Which Agenda?"),
        ("closing the picker", "Close", "End turn"),
    ]


def tap_ms(phone, name, words):
    phone.page.wait_for_timeout(REST_MS)
    return phone.button(name).evaluate(_TIME_A_TAP, words)


def _figures(where, phone, plain, most):
    """The first round, in which each screen is imported and first drawn, is reported apart."""
    times = defaultdict(list)
    for done in range(ROUNDS + 1):
        times[PLAIN].append(tap_ms(plain, "Tapped", f"Tapped {done + 1}"))
        for what, name, words in steps(done):
            times[what].append(tap_ms(phone, name, words))
    usual = {what: statistics.median(taken[1:]) for what, taken in times.items()}
    for what, _, _ in steps(0):
        if what in (POINT, ROLE):
            yield compared(f"{where}: {what}, beside one button", usual[what], usual[PLAIN], (".0f", "ms"), most)
        else:
            yield compared(f"{where}: {what}, beside +1", usual[what], usual[POINT], (".0f", "ms"), 3)
    first = max(taken[0] for what, taken in times.items() if what.endswith(" tab"))
    yield compared(f"{where}: the slowest first opening of a tab, beside +1", first, usual[POINT], (".0f", "ms"), 6)


def import_and_open(phone, host, backup):
    phone.open(host.url).tap("History")
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Import a backup")
    chooser.value.set_files(backup)
    phone.sees("1 game added")
    phone.wait_for_snapshot()
    phone.restart(host.url).sees("End turn")


def measure():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, one_button() as baseline:
        data, backup = Path(folder, "data"), Path(folder, "backup.json")
        save(data, late_game())
        export = [sys.executable, "-m", "companion", "export", backup, "--data", data]
        subprocess.run(export, cwd=ROOT, check=True, capture_output=True)
        browser = launch(playwright)
        with Server(data) as app:
            phone = Phone(browser).open(app.url)
            yield from _figures("Served", phone, Phone(browser).open(baseline.url), 1.5)
            phone.close()
        with Host(built().files) as host, OwnPhone(playwright, Path(folder, "profile")) as phone:
            import_and_open(phone, host, backup)
            yield from _figures("Offline", phone, Phone(browser).open(baseline.url), 3)
        browser.close()
