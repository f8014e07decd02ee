"""A game is one descriptor. This one is a race to three points, and nothing else in the app knows of it."""

from companion.core.model import Frozen, put
from companion.core.moves import Fact, Move
from companion.core.rules import Line, Rules
from companion.core.summary import Standing, Summary
from companion.games import GAMES
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.routes import AnyGame, Page
from companion.ui.app.screen import GameScreen, Screen
from companion.ui.kit import kit
from companion.ui.shared import chrome
from tests.store.memory import MemoryBackend
from tests.ui.headless import Headless, venue

NAMES = ("Hare", "Tortoise")


class Track(Frozen):
    points: tuple[int, int] = (0, 0)


class Scored(Fact):
    player: int

    def apply(self, track):
        return Track(points=put(track.points, self.player, track.points[self.player] + 1))


class Score(Move):
    player: int

    def play(self, draft):
        draft.record(Scored(player=self.player))


def summarize(track):
    won = max(track.points) >= 3
    players = tuple(
        Standing(name=name, score=points, rank=(1 if points >= 3 else 2) if won else None)
        for name, points in zip(NAMES, track.points, strict=True)
    )
    return Summary(status="finished" if won else "playing", progress=f"lap {sum(track.points)}", players=players)


RULES = Rules(
    kind="race",
    state=Track,
    facts={"scored": Scored},
    moves={"score": Score},
    view=lambda track, viewer: track,
    narrate=lambda track, facts, viewer: [Line(f"{NAMES[fact.player]} gains a length") for fact in facts],
    summarize=summarize,
)


class Outside(Page):
    NEW = "race"


class Start(Screen):
    async def load(self):
        return AnyGame.TABLE.of((await self.shell.lobby.start(RULES, Track())).id)


class Course(GameScreen):
    def build(self):
        menu = kit.button("Menu", lambda: chrome.open_menu(self))
        runners = [kit.button(name, Score(player=seat)) for seat, name in enumerate(NAMES)]
        return kit.frame(kit.top_bar("Race", None, *chrome.undo_redo(self), menu), runners)


class Race(Descriptor):
    kind, title, players, setup = "race", "The Race", range(2, 3), Outside.NEW()
    pages, game_pages = {Outside.NEW: f"{__name__}:Start"}, {AnyGame.TABLE: f"{__name__}:Course"}

    def rules(self):
        return RULES


async def opened(backend):
    return await Headless.open(venue(backend, (*GAMES, Race())))


async def test_it_is_offered_saved_undone_logged_and_kept_in_the_history():
    backend = MemoryBackend()
    phone = await opened(backend)
    await phone.tap("The Race", "Tortoise", "Hare", "Undo", "Tortoise")

    phone = await opened(backend)
    assert phone.game.points == (0, 2)
    await phone.tap("Menu", "Log")
    assert "Tortoise gains a length" in phone.text and "Hare gains" not in phone.text
    await phone.tap("Back", "Menu", "Home")
    assert "Twilight" not in phone.button("Go on: lap 2").content.label

    await phone.tap("Go on", "Tortoise", "Menu", "Home", "History")
    assert "The Race" in phone.button("Tortoise won").content.label
    await phone.tap("Players tab", "The Race")
    assert phone.has("Tortoise: 1 win in 1 game")


def test_every_page_of_every_game_names_a_screen():
    for game in GAMES:
        screens = [*map(game.page, game.pages), *map(game.game_page, (*AnyGame, *game.game_pages))]
        assert all(issubclass(screen, Screen) for screen in screens)
