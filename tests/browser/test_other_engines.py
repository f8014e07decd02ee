"""A whole evening in WebKit, which is Safari's engine, or in Firefox: `pytest --engine firefox`."""

import json
import os

import pytest

from tests.browser.engines import PROGRAMS, Desk, Guest, Owner
from tests.browser.harness import Server
from tests.browser.offline import kept_by

# The system's own dialogs cannot be driven, so what reaches them is noted, and `choose` stands in for the picker.
DIALOGS = """
    HTMLAnchorElement.prototype.click = function () { window.download = this.href; };
    HTMLElement.prototype.click = (click => function () {
        if (this.type === "file") window.picker = new WeakRef(this);
        else click.call(this);
    })(HTMLElement.prototype.click);
    window.choose = (content) => {
        const chosen = new DataTransfer(), input = picker.deref();
        chosen.items.add(new File([content], "backup.json"));
        input.files = chosen.files;
        input.dispatchEvent(new Event("change"));
    };
    window.StorageManager && (StorageManager.prototype.persist = async () => !(window.askedToPersist = true));
"""
# The share sheet is dismissed the first time. The wake lock is WebKit's own.
IPHONE = """
    for (const [name, value] of Object.entries({platform: "iPhone", maxTouchPoints: 5, standalone: true})) {
        Object.defineProperty(navigator, name, {value});
    }
    navigator.canShare = () => true;
    navigator.share = async ({files: [file]}) => {
        if (!navigator.userActivation.isActive) throw new DOMException("No tap", "NotAllowedError");
        if (window.dismissed) return void (window.download = URL.createObjectURL(file));
        window.dismissed = true;
        throw new DOMException("Dismissed", "AbortError");
    };
    window.locks = [];
    const {request} = WakeLock.prototype;
    WakeLock.prototype.request = function (kind) {
        const asked = request.call(this, kind);
        asked.then(() => locks.push("held"), () => locks.push("refused"));
        return asked;
    };
"""


@pytest.fixture
def desk(request, tmp_path):
    engine = request.config.getoption("engine")
    if PROGRAMS[engine] is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{engine} is not installed; .ci/run installs it")
    with Desk(engine, tmp_path / "home") as ready:
        yield ready


def play_to_the_score(phone):
    phone.tap(*(f"Warfare, {left} left" for left in range(12, 0, -1)))
    phone.tap("Survey", "Survey", "End turn", "Final score", "Add planet: Fertile 4")
    phone.tap("Right: Player 1", "Right: Player 2")
    phone.sees("Player 1 wins")


def open_backups(phone):
    phone.run("() => { location.hash = '/history'; }")
    phone.tap("No backup yet")


def backup_taken(phone):
    phone.sees("Last backup today")
    content = phone.wait_until("window.download && (await fetch(download)).text()")
    assert len(json.loads(content)["games"]) == 1
    return content


def import_again(phone, content, *taps):
    phone.tap("Import a backup", *taps)
    phone.wait_until("Boolean(window.picker)")
    phone.run("(content) => choose(content)", content)
    phone.sees("1 game already here")


def test_a_served_game_outlives_its_host_and_is_scored_backed_up_and_imported(desk, tmp_path):
    phone = Guest(desk)
    with Server(tmp_path / "data") as server:
        phone.open(server.url).tap("New game", "2 players", "Start", "Survey", "Survey, 11 left")
        phone.sees("Survey, 10 left")
    phone.sees("Link lost")
    with server:
        phone.tap("Undo")
        phone.sees("Survey, 11 left")
        phone.reload().tap("Redo")
        phone.sees("Survey, 10 left")
        phone.run(f"() => {{ {DIALOGS} }}")
        play_to_the_score(phone)
        open_backups(phone)
        phone.tap("Back up everything")
        import_again(phone, backup_taken(phone))
    assert "Traceback" not in server.errors


def test_an_offline_game_outlives_lost_storage_and_a_restart_and_is_scored_backed_up_and_imported(desk):
    iphone = desk.engine == "webkit"
    phone = Owner(desk, DIALOGS + IPHONE if iphone else DIALOGS)
    phone.restart().tap("New game", "2 players", "Start", "Survey")
    phone.sees("Survey, 11 left")
    assert set(phone.host.sent) == {*kept_by(phone.site, "js"), "sw.js"}
    assert phone.host.missed == []
    assert phone.run("() => Boolean(window.askedToPersist)") == (iphone and phone.run("() => 'storage' in navigator"))

    phone.host.files = None
    phone.wait_until("Boolean(await caches.match('snapshot'))")
    if iphone:
        phone.lose_storage_process()
    phone.tap("Survey, 11 left")
    phone.sees("Survey, 10 left")

    phone.restart().sees("Survey, 10 left")
    if iphone:
        phone.wait_until("locks.includes('refused')")
        phone.tap("Undo", "Redo")
        phone.wait_until("locks.at(-1) === 'held'")
    play_to_the_score(phone)
    open_backups(phone)
    if iphone:
        phone.tap("Back up everything")
        phone.wait_until("window.dismissed")
        phone.sees("No backup yet")
    phone.tap("Back up everything")
    import_again(phone, backup_taken(phone), *(["Choose the file"] if iphone else []))
