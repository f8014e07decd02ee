import json

import pytest
import segno

from companion.ui.app.device import Installation
from companion.ui.oblivion.pages import InGame
from companion.ui.shared import sharing
from tests.store.past_games import finished
from tests.ui.headless import Headless, venue

FRESH = Installation("https://games.example/oblivion/", installed=False, offered=False, kept=False)


async def opened(look=FRESH, platform="android", **after):
    async def installer(job):
        return look if job == "look" else after[job]

    app = await Headless.open(venue(installer=installer))
    app.session.apply_page_patch({"platform": platform})
    return app


async def installing(*given, **after):
    app = await opened(*given, **after)
    await app.tap("Put it on a phone")
    return app


async def test_the_served_app_has_nothing_to_install():
    app = await Headless.open(route="/install")
    assert app.has("New game")
    assert not app.has("Put it on a phone")


async def test_the_next_player_scans_the_apps_own_address():
    app = await installing()
    code = segno.make("https://games.example/oblivion/", error="m").png_data_uri(scale=8, border=3)
    assert code.partition(",")[2] in [getattr(each, "src", None) for each in app.controls()]


@pytest.mark.parametrize(("platform", "words"), [("android", "browser's menu"), ("ios", "Safari's Share button")])
async def test_a_browser_that_offers_no_install_gets_its_own_steps(platform, words):
    app = await installing(platform=platform)
    assert words in app.text
    assert not app.has("Install it")


@pytest.mark.parametrize(("accepted", "words"), [(True, "It is on the home screen"), (False, "browser's menu")])
async def test_the_browsers_offer_is_a_button(accepted, words):
    app = await installing(FRESH._replace(offered=True), install=FRESH._replace(installed=accepted))
    await app.tap("Install it")
    assert words in app.text


@pytest.mark.parametrize(("kept", "words"), [(True, "will keep your games"), (False, "The browser said no")])
async def test_the_browsers_answer_about_keeping_the_games_is_told(kept, words):
    app = await installing(keep=FRESH._replace(kept=kept))
    assert "may clear your games" in app.text
    await app.tap("Keep my games")
    assert words in app.text


@pytest.mark.parametrize(
    ("look", "offered"), [(FRESH, True), (FRESH._replace(installed=True), False), (FRESH._replace(kept=True), False)]
)
async def test_installing_is_offered_before_the_first_game_where_games_may_be_cleared(look, offered):
    app = await opened(look)
    assert bool(app.has("Install it first")) == offered
    await finished(app.venue.lobby, {"Ann": 3, "Ben": 2})
    await app.tap("History", "Back")
    assert app.has("New game")
    assert not app.has("Install it first")


async def test_that_offer_installs_in_one_tap_or_shows_the_steps():
    app = await opened(FRESH._replace(offered=True), install=FRESH._replace(installed=True))
    await app.tap("Install it first")
    assert app.has("New game")
    assert not app.has("Install it first")
    app = await opened(platform="ios", install=FRESH)
    await app.tap("Install it first")
    assert "Add to Home Screen" in app.text


@pytest.mark.parametrize("taken", [True, False])
async def test_a_result_offers_a_backup_of_everything_in_one_tap(monkeypatch, taken):
    files = []

    async def save_file(shell, name, content):
        files.append(json.loads(content))
        return taken

    monkeypatch.setattr(sharing, "save_file", save_file)
    app = await opened(FRESH._replace(installed=True))
    tables = [await finished(app.venue.lobby, {"Ann": score, "Ben": 2}) for score in (3, 4)]
    await app.go(InGame.SCORE.of(tables[1].id))
    await app.tap("Back up your games")
    assert [len(file["games"]) for file in files] == [2]
    assert ("Your games are backed up" in app.text, bool(app.has("Back up your games"))) == (taken, not taken)


async def test_no_backup_is_offered_where_games_are_kept():
    for app in (await opened(FRESH._replace(kept=True)), await Headless.open()):
        await app.go(InGame.SCORE.of((await finished(app.venue.lobby, {"Ann": 3, "Ben": 2})).id))
        assert "Ann wins" in app.text
        assert not app.has("Back up your games")


async def test_a_game_of_twilight_offers_a_backup_once_it_is_won(monkeypatch):
    files = []

    async def save_file(shell, name, content):
        files.append(json.loads(content))
        return True

    monkeypatch.setattr(sharing, "save_file", save_file)
    app = await opened(FRESH._replace(installed=True))
    await app.tap("Twilight Imperium 3 exploration", "Start")
    while "Player 1 wins" not in app.text:
        assert not app.has("Back up your games")
        await app.tap("Give a point to Player 1")
    await app.tap("Back up your games")
    assert [game["header"]["1"]["kind"] for file in files for game in file["games"]] == ["twilight"]
    assert "Your games are backed up" in app.text
