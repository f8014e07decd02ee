from tests.ui.headless import Headless


async def test_an_unknown_route_leads_home():
    app = await Headless.open(route="/nowhere")
    assert app.shell.route == "/home"
    assert app.has("New game")


async def test_a_link_to_a_game_that_is_not_here_says_so():
    app = await Headless.open(route="/game/../keys")
    assert "no such game" in app.text
    await app.tap("Home")
    assert app.has("New game")
