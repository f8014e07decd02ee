"""An edit does what its preview says, and no more."""

import re
from collections import Counter

import pytest

from companion.core.changes import Change
from companion.core.refusal import Refused
from companion.oblivion.model.settings import Costs
from companion.oblivion.play.clout import DiscardClout, DrawClout
from companion.oblivion.play.corrections import SetSettings
from tests.oblivion.tables import ANN, BEN, CHO, Table, numbers
from tests.ui.games import at_table, guest, lan_venue
from tests.ui.oblivion.test_log import DONE, led

REMOVE_FIRST = ("Log", re.compile(r"^Turn 1\."), "Remove this turn", "Apply")


def card(number):
    return re.compile(rf"\(Agenda {number}\)")


def faces(app):
    table = app.shell.table
    return [[token.face for token in table.view(seat).clout.held(seat)] for seat in app.game.seats]


async def joined(survey=3):
    """In round 4, with Ben to play."""
    app = await at_table()
    await app.tap("Menu", "Match the table", "Ben to play", *["More: Round"] * 3, *["Less: Survey"] * (14 - survey))
    await app.tap("Done")
    return app


async def test_the_names_of_agendas_outlive_the_turn_in_which_they_were_given():
    app = await at_table()
    await app.tap("Name them", *map(card, (2, 27, 17, 20)), "Survey", "Survey", *REMOVE_FIRST)
    assert (numbers(app.game.board.upcoming), app.game.left("survey")) == ([2, 27, 17, 20], 13)


async def test_a_name_for_a_card_that_was_never_dealt_displaces_no_other():
    app = await at_table(Table(upcoming=[2, 27, 17, 20]))
    await app.tap("Politics", "Upcoming, cost 2", "Activate", card(5), "Survey", *REMOVE_FIRST)
    assert numbers(app.game.board.upcoming) == [2, 27, 17, 20]


async def test_a_join_outlives_the_removal_of_the_first_turn():
    app = await joined(survey=9)
    await app.tap("Survey", "Warfare", "Colonize", "Log", re.compile("Ben: Survey"), "Remove this turn", "Apply", "Log")
    assert (app.game.turn.round, app.game.left("survey"), led(app)[-2:]) == (4, 9, ["Ben: Warfare", "Cho: Colonize"])


async def test_a_turn_inserted_after_a_join_counts():
    app = await joined()
    await app.tap("Survey", "Survey", "Warfare", "Log", re.compile("Ben: Survey"), "Insert a turn", "Survey", "Apply")
    assert (app.game.left("survey"), app.game.ending.trigger.round) == (0, 5)


async def test_settings_outlive_their_turn_even_if_a_guest_removes_it():
    table = Table().lead("survey")
    settings = table.game.settings.with_costs(3, Costs(upcoming=(6, 5, 4, 3)))
    table = await at_table(Table(), lan_venue())
    await table.tap("Survey")
    await table.shell.moves.play(SetSettings(settings=settings, options=table.game.options.but(exotica=True)))
    await table.tap("Warfare")
    await (await guest(table, "Ben")).tap(*REMOVE_FIRST)
    assert (table.game.costs.upcoming, table.game.options.exotica) == ((6, 5, 4, 3), True)


async def test_influence_stays_in_its_players_turn_when_one_is_inserted_before_it():
    app = await at_table(supply=1)
    await app.tap(*["Survey"] * 4, "Warfare", "Add Influence: Cho", "Colonize")
    await app.tap("Log", "Turn 5", "Insert a turn", "Research", "Apply", "Log")
    assert (app.game.ending.trigger.round, led(app)[-3:]) == (2, ["Ben: Research", "Cho: Warfare", "Ann: Colonize"])


@pytest.mark.parametrize(("answer", "last"), [("Yes", "Cho: Colonize"), ("No", "Ann: Colonize")])
async def test_an_agenda_named_late_asks_about_the_second_role_that_it_gave(answer, last):
    app = await at_table(escalation=True)
    await app.tap("Politics", "Upcoming, cost 2", "Activate", "Survey", "Warfare", "Colonize")
    await app.tap("Active, cost 5", card(35), answer, "Log")
    assert led(app)[-1] == last


@pytest.mark.parametrize("edit", [("Insert a turn", "Warfare"), ("Remove this turn",)])
@pytest.mark.parametrize("seed", "abc")
async def test_tokens_keep_their_faces_when_their_turns_go_to_other_players(edit, seed):
    app = await at_table(Table(app_bag=True))
    await app.tap("Survey", *("Tile", "Survey") * 3)
    drawn = [token.face for token in app.shell.table.read(lambda timeline: timeline.state).clout.tokens]
    await app.tap("Log", re.compile(r"^Turn 1\."), *edit, "Apply")
    assert [token.face for token in app.shell.table.read(lambda timeline: timeline.state).clout.tokens] == drawn


@pytest.mark.parametrize("again", ["Draw Clout: Ann", "Draw Clout: Cho", "Tile"])
async def test_a_draw_entered_anew_is_the_same_token(again):
    app = await at_table(Table(app_bag=True))
    await app.tap("Survey", "Draw Clout: Ann", "Survey", "Draw Clout: Ben")
    drawn = Counter(face for hand in faces(app) for face in hand)
    for _ in range(4):
        await app.tap("Log", re.compile(r"^Turn 1\."), re.compile(r"^\w+ (uses .*)?draws 1"), "Enter it anew", "Apply")
        await app.tap(again, DONE)
        assert Counter(face for hand in faces(app) for face in hand) == drawn


@pytest.mark.parametrize("seed", "abcdefgh")
@pytest.mark.parametrize("edit", ["insert", "remove"])
def test_the_bag_keeps_seven_of_each_face_when_an_edit_moves_its_reshuffle(seed, edit):
    table = Table(app_bag=True, seed=seed).play(DrawClout(player=ANN), DrawClout(player=BEN, count=30))
    table.play(*[DiscardClout(player=BEN)] * 12, DrawClout(player=CHO, count=15))
    change = Change({0: (DrawClout(player=ANN),)}) if edit == "insert" else Change(replace={0: None})
    edited = table.journal.change(change)
    assert not edited.timeline.misfits
    for seat in (BEN, CHO):
        assert [each.face for each in edited.state.clout.held(seat)] == [
            each.face for each in table.game.clout.held(seat)
        ]
    for game in edited.states:
        assert max(Counter(token.face for token in game.clout.tokens if token.face).values(), default=0) <= 7


def test_a_draw_for_which_no_token_was_left_is_refused():
    table = Table(app_bag=True, seed="a").play(DrawClout(player=BEN, count=41))
    table.play(DiscardClout(player=BEN), DrawClout(player=CHO, count=2))
    with pytest.raises(Refused, match="Draw it now"):
        table.journal.play(DrawClout(player=ANN), at=0)


async def test_a_preview_does_not_name_the_card_that_is_dealt_next():
    host = await at_table(Table(app_deck=True), lan_venue())
    await host.tap("Survey", "Survey")
    ben = await guest(host, "Ben")
    await ben.tap("Log", re.compile(r"^Turn 1\."), "Politics")
    assert "Upcoming is an unnamed Agenda, " in ben.text
    await ben.tap("Apply")
    assert all(numbers(host.game.board.upcoming))


async def test_a_screen_cannot_read_the_timeline():
    app = await at_table()
    with pytest.raises(TypeError):
        app.shell.table.read(type(app.shell.screen).build)
    assert not any(hasattr(app.shell.table, secret) for secret in ("timeline", "journal", "seed"))
