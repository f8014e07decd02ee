"""Playing on a phone that loaded the site once, and whose host has been stopped since."""

import asyncio
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.core.chance import Chance
from companion.games import rules_for
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.rules import RULES
from companion.store.files import FileBackend
from companion.store.library import Library
from tests.browser.harness import ROOT
from tests.browser.offline import FIRST, SECOND, Host, OwnPhone, built, second_build

NAMES = ("星野", "Zoë", "Ben", "Cho", "Dev")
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
        phone.wait_for_snapshot()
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


def import_file(phone, path):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Import a backup")
    chooser.value.set_files(path)


def publish_second_build(phone, host):
    host.files = second_build().files
    with host:
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        phone.wait_for_update()


def test_a_double_tap_is_one_tap_and_an_update_waits_for_the_end_of_the_game(phone, host):
    phone.open(host.url).tap("New game", "2 players", "Start")
    phone.double_tap("Survey")
    phone.double_tap("Add Influence: Player 2")
    phone.sees("Player 2, 2 Influence", "Survey, 11 left")
    phone.double_tap("Menu")  # The second touch lands beside the sheet that the first has opened.
    phone.tap("Log")
    phone.sees("Turn 1")

    publish_second_build(phone, host)
    phone.restart(host.url).sees("Player 2, 2 Influence", "Survey, 11 left")
    assert phone.page.title() == FIRST
    phone.tap("Score tab", "End the game", "Add planet: Fertile 4", "Right: Player 1", "Right: Player 2")
    phone.sees("Player 1 wins")

    phone.restart(host.url).tap("History")
    phone.sees("Player 1: 4 · Player 2: 2")
    assert phone.page.title() == SECOND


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


def test_every_part_works_offline(phone, host):
    phone.open(host.url).tap("Clout odds", "Need more Survey")
    phone.sees("141/328", "Chart of the chance")
    phone.tap("Simulate", "1,000 trials", "Run 1,000 trials")
    phone.sees("hits in 1,000 trials", "Histogram of Survey")
    phone.tap("Back", "Back", "Reference")
    phone.sees("Agendas")
    phone.tap("Back", "Plan Politics", "Upcoming, cost 2", "Most Fertile", "More: Symbols")
    phone.sees("Declare this")
    phone.tap("Back", "Try a sample game", "Rules tab")
    phone.sees("Colonize costs +2")
    phone.tap("Table tab", "Menu", "Home", "Twilight Imperium 3 exploration")
    phone.tap("Start", "Player 1 explores", "2 planets", "Go there")
    phone.sees("Player 1 at Planet 1 / Planet 2")
    phone.tap("Menu", "Home", "History", "More", "Delete", "Delete for good", "Yes, delete")
    phone.wait_until(
        "import('./records.js').then(async ({ Records }) => (await new Records().stamps('games')).length < 2)"
    )


def test_backups_move_both_ways_and_a_font_is_kept_from_its_first_use(phone, host, tmp_path):
    laptop, up, down = (tmp_path / name for name in ("laptop", "from-phone.json", "from-laptop.json"))
    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop.
        game = Library(FileBackend(laptop), rules_for).create(RULES, open_game(Setup(names=NAMES), Chance("")), 1e9)
        thread.submit(asyncio.run, game).result()
    companion("export", down, "--data", laptop)

    phone.open(host.url).tap("Score a game", "2 players", "Start scoring", "Add planet: Fertile 4", "Show the winner")
    phone.tap("Share", "As text")
    phone.sees("Copy", "Player 1 wins")
    phone.page.goto(f"{host.url}#/history")
    phone.tap("No backup yet")
    with phone.page.expect_download() as download:
        phone.tap("Back up everything")
    download.value.save_as(up)
    phone.sees("Last backup")
    companion("import", up, "--data", laptop)
    assert len(list((laptop / "games").iterdir())) == 2

    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(300_000_000)
    import_file(phone, tmp_path / "film.mp4")
    phone.sees("film.mp4 is over 50 MB")
    phone.tap("OK")

    with host:
        import_file(phone, down)
        phone.sees("1 game added")
        phone.tap("OK", "Games tab")
        phone.sees(NAMES[0])
        font = built().fallback.get("notosanssc") or pytest.skip("No font for Chinese is installed")
        phone.wait_until(f"caches.match('{font}').then(Boolean)")
    size = "fetch('assets/fonts/notosanssc/v1/any.1.woff2').then(font => font.blob()).then(font => font.size)"
    assert phone.page.evaluate(size) == len(built().files[font])
    assert host.sent.count(font) == 1
