"""Playing on a phone that loaded the site once, and whose host has been stopped since."""

import json
import shutil
import subprocess
import sys

import pytest

from companion.host import fonts
from tests.browser.harness import ROOT
from tests.browser.offline import FIRST, SECOND, Host, OwnPhone, built, second_build
from tests.browser.twilight_play import explore, resume

# A headless browser has no screen to keep on and nothing to shake, so what it is asked for is noted.
WATCH_THE_DEVICE = """
    Object.assign(window, {awake: false, buzzes: 0});
    navigator.vibrate = () => Boolean(++window.buzzes);
    navigator.wakeLock.request = async () => {
        const lock = new EventTarget();
        window.dropLock = lock.release = () => { window.awake = false; lock.dispatchEvent(new Event("release")); };
        window.awake = true;
        return lock;
    };
    window.becomes = (state) => {
        Object.defineProperty(document, "visibilityState", {value: state, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    };
"""


@pytest.fixture(scope="module")
def loaded_once(playwright, tmp_path_factory):
    profile = tmp_path_factory.mktemp("loaded-once")
    with Host(built().files) as host, OwnPhone(playwright, profile) as phone:
        phone.open(host.url).sees("New game")
        phone.wait_for_bytecode()
    return host, profile


@pytest.fixture
def host(loaded_once):
    stopped, _ = loaded_once
    stopped.files = built().files
    yield stopped
    stopped.stop()


@pytest.fixture
def phone(playwright, loaded_once, tmp_path):
    """That phone, with its browser restarted."""
    with OwnPhone(playwright, shutil.copytree(loaded_once[1], tmp_path / "profile", symlinks=True)) as restarted:
        yield restarted


def companion(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def publish_second_build(phone, host):
    host.files = second_build().files
    with host:
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        phone.wait_for_update()


def test_a_whole_game_is_played_offline_and_outlives_restarts_and_an_update(phone, host):
    phone.open(host.url).tap("New game", "2 players", "Start", "Add Influence: Player 2")
    phone.tap(*(f"Warfare, {left} left" for left in range(12, 0, -1)))
    phone.tap("Survey, 12 left", "Survey, 11 left", "End turn", "Final score", "Planet worth 4", "Show the winner")
    phone.sees("Player 1 wins")

    phone.restart(host.url).tap("History")
    phone.sees("Player 1 4 · Player 2 1")
    assert phone.page.title() == FIRST

    publish_second_build(phone, host)
    phone.restart(host.url).tap("History")
    phone.sees("Player 1 4 · Player 2 1")
    assert phone.page.title() == SECOND


def test_an_update_waits_for_the_game_in_progress(phone, host):
    phone.open(host.url)
    explore(phone)
    publish_second_build(phone, host)
    resume(phone.restart(host.url))
    assert phone.page.title() == FIRST

    next_day = "Date.now = (now => () => now() + 13 * 3600e3)(Date.now)"
    assert not phone.page.evaluate(f"({next_day}, import('./updates.js').then(updates => updates.gameUnderWay()))")


def test_a_second_tab_and_a_full_phone_each_say_so_and_lose_nothing(phone, host):
    phone.limit_storage(host).open(host.url).tap("New game", "2 players", "Start", "Survey")
    phone.sees("Survey, 11 left")
    with phone.storage_full(host):
        phone.tap("Warfare")
        phone.sees("Not saved", "no room left")
    phone.tap("Close", "Warfare, 12 left")
    phone.sees("Warfare, 11 left")

    first, second = phone.page, phone.context.new_page()
    phone.page = second
    second.goto(host.url)
    phone.sees("The app is open in another tab")
    with second.expect_navigation():
        phone.tap("Use it here")
    phone.wake().tap("Survey, 11 left")
    phone.sees("Survey, 10 left", "Warfare, 11 left")
    phone.page = first
    phone.sees("The app is open in another tab")


def test_the_screen_stays_awake_moves_buzz_and_back_does_not_leave_by_accident(phone, host):
    phone.context.add_init_script(WATCH_THE_DEVICE)
    phone.open(host.url).tap("New game", "Start", "Survey")
    phone.wait_until("awake && buzzes === 1")
    phone.page.evaluate("becomes('hidden'); dropLock()")
    phone.page.evaluate("becomes('visible')")
    phone.wait_until("awake")

    table = phone.page.url
    phone.tap("Menu")
    phone.sees("Dark or light")
    phone.page.go_back()
    phone.misses("Dark or light")
    phone.page.wait_for_url(table)
    phone.page.go_back()
    phone.sees("Press Back again", "End turn")
    phone.tap("Menu", "Home")
    phone.wait_until("!awake")


def test_every_part_works_offline_and_backups_move_both_ways(phone, host, tmp_path):
    phone.open(host.url).tap("Try a sample game", "Rules tab", "Clout tab", "Menu", "Home", "Reference")
    phone.sees("Agendas")
    phone.tap("Back", "Plan Politics", "Back", "Clout odds")
    phone.tap("Back", "Score a game", "Back", "History", "Backup tab")

    with phone.page.expect_download() as download:
        phone.tap("Back up everything")
    download.value.save_as(tmp_path / "from-phone.json")
    phone.sees("Last backup")
    companion("import", tmp_path / "from-phone.json", "--data", tmp_path / "laptop")
    assert len(list((tmp_path / "laptop/games").iterdir())) == 1
