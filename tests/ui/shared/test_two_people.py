"""Two people tell one event from two phones, up to 2 seconds apart."""

import os
import random
import re

import pytest

from companion.core.details import SetNames
from companion.twilight.rules import RULES as TWILIGHT
from companion.twilight.setup import Setup, opening
from companion.twilight.state import Options
from tests.oblivion.tables import ANN, BEN, CHO
from tests.twilight.tables import only
from tests.ui.games import at_table, guest, lan_venue
from tests.ui.headless import Headless

APART = pytest.mark.parametrize("ms", [0, 700, 2000])


async def two_screens(*taps):
    one = await at_table(at=lan_venue(), upcoming=[27, 28, 29, 30])
    await one.tap(*taps)
    return one, await Headless.open(one.venue, one.shell.route)


async def two_in_twilight(**options):
    at = lan_venue()
    game = await at.lobby.start(TWILIGHT, opening(Setup(names=("Ann", "Ben", "Cho"), options=Options(**options))))
    return [await Headless.open(at, f"/game/{game.id}") for _ in range(2)]


async def seats(*names):
    host = await at_table(at=lan_venue(), upcoming=[27, 28, 29, 30])
    return [await guest(host, name) for name in names]


async def both(one, other, name, ms):
    """At 0 ms the other screen has not yet been shown the first tap."""
    other.clock += 5000
    button = other.button(name)
    other.link.held = None if ms else []
    await one.tap(name)
    await other.press(other.button(name) if ms and other.has(name) else button, after_ms=ms)
    if not ms:
        other.link.release()
        await other.settle()


def led(screen):
    told = (screen.shell.table.logged(number + 1, None).headline for number in range(screen.shell.table.moves))
    return [headline for headline in told if " leads " in headline]


@APART
@pytest.mark.parametrize(
    ("before", "name", "holds"),
    [
        (["Trade"], "Cho trades 2", lambda game: game.players[CHO].influence == 2),
        (["Politics"], "Cho follows with 2", lambda game: game.politics.support[CHO] == 2),
        (["Politics"], "Draw Clout: Cho, for one more", lambda game: game.politics.support[CHO] == 1),
        (["Politics"], "Boost 1", lambda game: (game.politics.boost, game.politics.assumed) == (1, False)),
        (["Politics"], "Upcoming, cost 3", lambda game: game.politics.declared.slot == 2),
        (["Survey"], "Warfare", lambda game: (game.turn.player, game.turn.roles) == (BEN, ("warfare",))),
        (["Survey"], "Politics", lambda game: game.politics.leader == BEN),
        (["Survey"], "End turn", lambda game: game.turn.player == BEN),
        (["Survey"], "Tile", lambda game: len(game.clout.held(BEN)) == 1),
        ([], "Add Influence: Ann", lambda game: game.players[ANN].influence == 1),
        (["Survey", "Warfare"], "Undo", lambda game: game.turn.roles == ("survey",)),
    ],
)
async def test_it_counts_once_and_the_second_screen_says_so(before, name, holds, ms):
    one, other = await two_screens(*before)
    await both(one, other, name, ms)
    assert holds(other.game)
    assert "Another screen was first" in other.text


async def test_the_screen_names_who_was_first_and_one_tap_counts_it_again():
    ann, ben = await seats("Ann", "Ben")
    await both(ann, ben, "Add Influence: Cho", 700)
    assert "Ann was first: Cho takes 1 Influence" in ben.text
    await ben.tap("Count it again")
    assert ben.game.players[CHO].influence == 2


async def test_two_taps_on_each_phone_are_two_and_a_later_one_is_its_own():
    one, other = await two_screens()
    for screen in (one, one, other, other):
        await screen.tap("Add Influence: Ann", after_ms=500)
    assert one.game.players[ANN].influence == 2
    await one.tap("Add Influence: Ben")
    await other.tap("Add Influence: Ben", after_ms=4500)
    await one.tap("Add Influence: Cho", after_ms=100)
    assert [player.influence for player in one.game.players] == [2, 2, 1]


async def test_what_was_undone_can_be_told_again_at_once():
    one, other = await two_screens()
    await one.tap("Add Influence: Ann", "Undo", after_ms=500)
    await other.tap("Add Influence: Ann", after_ms=500)
    assert one.game.players[ANN].influence == 1


@APART
async def test_undoing_a_name_on_two_phones_takes_no_move_back(ms):
    one, other = await two_screens("Survey")
    await one.go(SetNames(names=("Anna", "Ben", "Cho")))
    await both(one, other, "Undo", ms)
    assert (other.game.names[ANN], other.game.turn.roles) == ("Ann", ("survey",))
    assert "Another screen was first" in other.text


async def test_only_its_maker_takes_an_entry_back_with_one_tap_however_late():
    one, other = await two_screens("Trade", "Cho trades 2", "Ben trades 1")
    await other.tap("Cho trades 2", "Cho trades 2", after_ms=60_000)
    assert one.game.turn.traded == (0, 1, 2)
    await other.tap("Take it back")
    await one.tap("Ben trades 1")
    assert one.game.turn.traded == (0, 0, 0)


@pytest.mark.parametrize("ms", [0, 300, 1900])
@pytest.mark.parametrize("role", ["Politics", "Trade"])
async def test_a_button_that_another_phone_has_just_put_there_does_nothing_and_says_so(role, ms):
    one, other = await two_screens(role)
    await one.tap("End turn")
    await other.tap("Add Influence: Ben", after_ms=ms)
    assert other.game.players[BEN].influence == 0
    assert "Another screen was quicker, so that tap was not counted" in other.text
    await other.tap("Add Influence: Ben", after_ms=500)
    assert other.game.players[BEN].influence == 1


async def test_a_button_that_has_not_moved_counts_at_once():
    one, other = await two_screens()
    await one.tap("Trade")
    await other.tap("Survey", after_ms=300)
    await other.tap("Add Influence: Ann")
    await one.tap("Draw Clout: Ben", after_ms=300)
    assert (led(one), len(one.game.clout.held(BEN))) == (["Ann leads Trade", "Ben leads Survey"], 1)


async def test_a_role_told_ahead_of_its_turn_is_one_question_and_each_has_their_own():
    ann, ben, cho = await seats("Ann", "Ben", "Cho")
    await ann.tap("Survey")
    await cho.tap("Research", "It is mine")
    await ben.tap("Warfare")
    await ann.tap("Colonize")
    assert led(ann) == ["Ann leads Survey", "Ben leads Warfare", "Cho leads Research", "Ann leads Colonize"]
    assert ann.game.turn.round == 2


async def test_the_question_gives_way_when_the_missing_role_comes_in():
    ann, ben, cho = await seats("Ann", "Ben", "Cho")
    await ann.tap("Survey")
    await cho.tap("Research")
    await ben.tap("Warfare")
    assert "Meanwhile: Ben leads Warfare" in cho.text
    await cho.tap("Go on")
    assert led(ann) == ["Ann leads Survey", "Ben leads Warfare", "Cho leads Research"]


async def test_a_seated_scribe_is_asked_once_for_each_player():
    (ann,) = await seats("Ann")
    await ann.tap("Survey", "Warfare", "It is Ben's", "Research", "It is Cho's", "Colonize", "Survey", "Warfare")
    assert led(ann)[3:] == ["Ann leads Colonize", "Ben leads Survey", "Cho leads Warfare"]


@pytest.mark.parametrize(("declared", "finish"), [(["Upcoming, cost 2"], "Activate"), ([], "End turn")])
async def test_the_leader_hears_of_a_follower_who_is_still_waiting(declared, finish):
    ann, ben = await seats("Ann", "Ben")
    await ann.tap("Politics", *declared, finish)
    assert "Ben has not followed or dissented yet" in ann.text
    assert ben.game.politics is not None
    await ann.tap("Go on without them")
    assert ben.game.politics is None


async def test_on_one_phone_a_repeated_role_counts_and_one_tap_says_that_it_was_twice():
    phone = await at_table()
    await phone.tap("Survey", "Warfare", after_ms=1000)
    assert not phone.has("That was twice")
    await phone.tap("Warfare", after_ms=1000)
    assert phone.game.turn.player == CHO
    await phone.tap("That was twice")
    assert led(phone) == ["Ann leads Survey", "Ben leads Warfare"]


@APART
async def test_a_point_a_step_and_a_die_count_once_in_twilight(ms):
    one, other = await two_in_twilight(dealt=True, mix=only(defense=1))
    await both(one, other, "Give a point to Ben", ms)
    for screen in (one, other):
        await screen.tap("Details of Cho")
    await both(one, other, "More: Points", ms)
    assert [player.points for player in one.game.players] == [0, 1, 1]
    await other.tap("Close")
    await one.tap("Close", "Ann explores", "1 planet", "Go there", "Land on", "Land 3")
    await both(one, other, "Rolled 7", ms)
    assert one.game.encounter.dice == (7,)
    await other.tap("Count it again")
    assert "Die 1 was 7. The table rolls 7." in other.text


@pytest.mark.parametrize("seed", range(int(os.environ.get("COMPANION_RANDOM_GAMES", "1"))))
@pytest.mark.parametrize("screens", [two_screens, two_in_twilight])
async def test_whatever_two_screens_both_tap_counts_once(screens, seed):
    rng, (one, other) = random.Random(seed), await screens()
    table, home, twice = one.shell.table, one.shell.route, []
    for _ in range(100):
        theirs = dict(other.buttons())
        shared = [(name, button) for name, button in one.buttons() if name in theirs and not name.startswith("Home")]
        if not shared or one.shell.table is not table or rng.random() < 0.15:
            for screen in (one, other):
                await screen.go(home)
            continue
        (name, button), before = rng.choice(shared), table.revision
        in_step = list(theirs) == list(dict(one.buttons()))
        other.clock += 5000
        await one.press(button)
        told = table.revision
        # After 2 seconds people have seen what is there, and tap only what is still the same button.
        now = {re.sub(", (on|off)$", "", name): button for name, button in other.buttons()}
        same = now.get(re.sub(", (on|off)$", "", name))
        await other.press(same or theirs[name], after_ms=rng.choice([300, 1900, 3500] if same else [300, 1900]))
        if in_step and before != told != table.revision:
            twice.append(name)
    assert table.revision > 5
    assert twice == []


async def test_an_annexed_planet_is_one_planet_though_two_screens_record_it_in_different_ways():
    one, other = await two_screens("Politics", "Annex a planet", "Annex", "Later")
    other.clock += 5000
    await one.tap("Annexed which?", "Another planet")
    await other.tap("Annexed which?")
    await one.tap("Worth 4")
    await other.tap("Add planet: Prestige 4")
    assert [each.influence for each in one.game.players[ANN].planets if each.up] == [4]
