"""Seeded edits through the Log of both games. What the preview does not name stays as it was, chance included."""

import os
import random
import re
from collections import Counter

import pytest

from companion.oblivion.model.words import ROLES, ROWS, STACKS, title
from companion.twilight.activation import Deactivate
from tests.oblivion.tables import Table
from tests.ui.games import at_table
from tests.ui.headless import Headless, venue
from tests.ui.twilight import test_screens as twilight

SEEDS = range(int(os.environ.get("COMPANION_RANDOM_GAMES", 2)))
NO_EDIT = re.compile("Close|Add something|Change the Politics|Insert an activation|Enter it anew|Undo|Redo|Back")
COPIES = 2
"""Of each face, so that the bag is refilled often."""


def whole(app):
    return app.shell.table.read(lambda timeline: timeline.state)


async def tap_any(app, rng, pattern, unless=NO_EDIT):
    found = [control for name, control in app.buttons() if re.search(pattern, name) and not unless.match(name)]
    if found:
        await app.press(rng.choice(found))
    return bool(found)


async def edits(app, rng, count):
    """Each applied edit: the game before it, what its preview said, and the game after."""
    for _ in range(count):
        await app.go(f"/game/{app.shell.table.id}/log")
        before = whole(app)
        await tap_any(app, rng, r"^Turn \d")
        for _ in range(3):
            if app.has("Apply") or app.shell.open_sheet is None:
                break
            await tap_any(app, rng, r"^(?!Turn \d|Older)")
        assert whole(app) == before
        if app.has("Apply"):
            said = app.text[app.text.index(app.shell.open_sheet.build()[0]) :]
            await app.tap("Apply")
            yield before, said, whole(app)
        app.shell.close_sheet()


async def undone_redone_and_reopened(app, games):
    assert len(games) > 4
    for game in reversed(games[:-1]):
        await app.shell.moves.undo()
        assert whole(app) == game
    for _ in games[1:]:
        await app.shell.moves.step("redo")
    again = await Headless.open(venue(app.venue.lobby.library.backend), f"/game/{app.shell.table.id}")
    assert whole(again) == games[-1]


def on_the_table(game):
    """Each thing that players can see, by words that a preview must use if it changes."""
    shown = {f"{title(stack)} has": game.left(stack) for stack in STACKS}
    shown |= {f"{title(row)} is": game.board.row(row) for row in ROWS}
    for seat, player in enumerate(game.players):
        shown[rf"{player.name} \w+ \d+ Influence"] = player.influence
        shown[rf"{player.name} \w+ \d+ Clout"] = len(game.clout.held(seat))
        shown[f"{player.name}'s tile"] = player.improved
        shown[f"{player.name} (has|is without)"] = (player.planets, player.techs)
    shown["turn in round"] = (game.turn.round, game.turn.player)
    shown["ends after|not triggered"] = game.ending.trigger and game.ending.trigger.round
    shown["the discards"] = len(game.clout.discards)
    return shown | {"never": (game.names, game.settings, game.options, game.tracking, game.details)}


@pytest.mark.parametrize("seed", SEEDS)
async def test_oblivion(seed):
    rng = random.Random(seed)
    app = await at_table(Table(app_bag=True, app_deck=True, clout_mix=(COPIES,) * 6, upcoming=[8, 27, 1, 14]))
    for _ in range(12):
        await tap_any(app, rng, "^Tile")
        await app.tap(title(rng.choice([*ROLES, "politics"])))
        steps = ["^Upcoming", "follows with [12]", "^Activate"] if app.game.politics else ["trades [12]", "^Add Infl"]
        for step in (*steps, "^Draw Clout", "^Spend Clout"):
            await tap_any(app, rng, step)
            await tap_any(app, rng, "^(Discard|Spend) (?!Clout:)")
            app.shell.close_sheet()
            await app.go(f"/game/{app.shell.table.id}")
    games = [whole(app)]
    assert games[0].clout.shuffles
    async for before, said, after in edits(app, rng, 16):
        was, now = on_the_table(before), on_the_table(after)
        assert [words for words in was if was[words] != now[words] and not re.search(words, said, re.I)] == [], said
        seen = {token.id: token.face for token in before.clout.tokens if token.face}
        assert all(seen.get(token.id, token.face) == token.face for token in after.clout.tokens if token.face)
        for game in app.shell.table.read(lambda timeline: timeline.states):
            assert max(Counter(token.face for token in game.clout.tokens if token.face).values(), default=0) <= COPIES
        games.append(after)
    await undone_redone_and_reopened(app, games)


def in_the_galaxy(game):
    shown = {rf"{player.name}: \S+ now \d+ victory": game.score(seat) for seat, player in enumerate(game.players)}
    shown |= {rf"(holds|knows.*) {each.name}|{each.name} is neutral": each.holder for each in game.planets}
    for at, each in enumerate(game.counters):
        shown[f"(counter at|knows).* {game.place_of(at)}"] = each.gone or (each.face_up, each.seen_by)
    return shown | {"never": ([player.name for player in game.players], game.options, game.details)}


@pytest.mark.parametrize("seed", SEEDS)
async def test_twilight(seed):
    rng, app = random.Random(seed), await twilight.table(dealt=True)
    onward = "^Land|Raze|Probe|Turn it|Roll |Pay|Keep it|Do not look|Pick an opp|1 Cruiser|Give a point|Fighter"
    for _ in range(8):
        await app.tap(
            f"{rng.choice(['Ann', 'Ben', 'Cho'])} explores", rng.choice(["1 planet", "2 planets"]), "Go there"
        )
        for _ in range(5):
            await tap_any(app, rng, onward)
        app.shell.close_sheet()
        await app.shell.perform(Deactivate())
        if app.has("Do it anyway"):
            await app.tap("Do it anyway")
        await app.go(f"/game/{app.shell.table.id}")
    games = [whole(app)]
    async for before, said, after in edits(app, rng, 16):
        was, now = in_the_galaxy(before), in_the_galaxy(after)
        unsaid = [words for words in was if was[words] != now.get(words) and not re.search(words, said, re.I)]
        # What hangs on a hidden face or a new roll cannot be told beforehand, and the preview says so.
        assert unsaid == [] or "what follows" in said, said
        seen = {
            name: each.face
            for name, each in zip(before.ids("counter"), before.counters, strict=True)
            if each.face_up or each.seen_by
        }
        assert all(
            seen.get(name, each.face) == each.face
            for name, each in zip(after.ids("counter"), after.counters, strict=True)
            if each.face_up or each.seen_by
        )
        dealt = Counter(each.face for each in after.counters if each.face and each.pile != "custodian")
        assert all(copies <= after.options.mix[face] for face, copies in dealt.items())
        games.append(after)
    await undone_redone_and_reopened(app, games)
