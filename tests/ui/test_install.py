import pytest

from companion.ui.app.device import Installation
from tests.ui.headless import Headless, venue

FRESH = Installation("https://games.example/oblivion/", installed=False, offered=False, kept=False)


async def installing(look=FRESH, platform="android", **after):
    async def installer(job):
        return look if job == "look" else after[job]

    app = await Headless.open(venue(installer=installer, qr=lambda address: f"QR of {address}"))
    app.session.apply_page_patch({"platform": platform})
    await app.tap("Put it on a phone")
    return app


async def test_the_served_app_has_nothing_to_install():
    app = await Headless.open(route="/install")
    assert app.has("New game")
    assert not app.has("Put it on a phone")


async def test_the_next_player_scans_the_apps_own_address():
    app = await installing()
    assert "QR of https://games.example/oblivion/" in [getattr(each, "src", None) for each in app.controls()]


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
