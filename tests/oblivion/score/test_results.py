"""A recorded result is a fact."""

import pytest

from companion.core.changes import Change
from companion.oblivion.model import sheet as sheet_module
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.play.empires import SetBattlecruiser
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.score import scoring, telling
from companion.oblivion.score.filling import Finish, SetCount
from tests.oblivion.looking import add_planet
from tests.oblivion.tables import ANN, BEN, CHO, Table
from tests.store.past_games import finished, new_lobby, play
from tests.store.test_format_1 import opened


def result(table):
    return table.game.sheet.result


async def test_a_later_change_to_the_scoring_changes_no_stored_winner(monkeypatch):
    lobby = new_lobby()
    table = await play(await finished(lobby, {"Ann": 9, "Ben": 8}), SetBattlecruiser(player=BEN, held=True))
    monkeypatch.setattr(sheet_module, "BATTLECRUISER", 0)
    journal = (await lobby.library.load(table.id)).journal
    assert [(each.score, each.rank) for each in journal.rules.summarize(journal.state).players] == [(9, 2), (10, 1)]


async def test_nor_one_of_format_1(monkeypatch):
    monkeypatch.setattr(scoring, "tie_break", lambda line: 0)
    table, stored, _ = await opened("tie_break")
    ranks = [each["rank"] for each in stored["header"]["1"]["summary"]["players"]]
    assert [each.rank for each in table.rules.summarize(table.view(None)).players] == ranks
    assert ranks.count(1) == 1


def edited(table, amount):
    """The first entry becomes this much Influence for Ben. Returns what that does to the result, in words."""
    before = table.game
    table.journal = table.journal.change(Change(replace={0: AddInfluence(player=BEN, amount=amount)}))
    return telling.result_change(before, table.game)


def test_an_edit_of_an_earlier_turn_reaches_the_result_and_one_undo_takes_it_back():
    table = Table(2).play(AddInfluence(player=BEN), AddInfluence(player=ANN, amount=3), Finish())
    assert edited(table, 5) == "The result changes: Ben wins; Ben scores 5, not 1"
    assert table.journal.step("undo").state.sheet.result.ranks == (1, 2)


def test_it_leaves_alone_what_was_counted_by_hand():
    table = Table(2).play(AddInfluence(player=BEN), AddInfluence(player=ANN, amount=3))
    table.play(SetCount(player=BEN, part="tokens", count=2), Finish())
    assert (edited(table, 5), result(table).totals) == ("", (3, 2))


def test_a_tie_that_it_makes_is_asked_about_and_not_shared():
    table = Table().play(AddInfluence(player=BEN), AddInfluence(player=ANN, amount=3), AddInfluence(player=CHO))
    table.play(Finish(asked=(BEN, CHO)))
    assert edited(table, 3).startswith("The result changes: Ann and Ben are level")
    assert (result(table).ranks, result(table).waiting) == ((None, None, 3), (ANN, BEN))


@pytest.mark.parametrize(
    ("held", "told"),
    [
        ((1, 4, 2), "Ben wins. Level with Cho and Ann on 9 Influence, but more Resources plus Fighters: 4 to 2 and 1."),
        (
            (4, 4, 2),
            "Ann and Ben share the win. Level on 9 Influence. Resources plus Fighters: Ann 4, Ben 4 and Cho 2.",
        ),
    ],
)
def test_the_reason_for_a_tie_of_three_names_all_three(held, told):
    sheet = ScoreSheet(lines=[ScoreLine(tokens=9, resources=each, fighters=0) for each in held])
    assert telling.verdict(Table().game, sheet) == told


async def test_the_log_says_what_changed_on_the_sheet():
    table = await finished(new_lobby(), {"Ann": 9, "Ben": 8})
    await play(table, add_planet(BEN, 4))
    assert [line.text for number in (1, 3, 4) for line in table.logged(number, None).lines] == [
        "Ann's Influence corrected to 9",
        "The result is recorded: Ann wins",
        "Ben flips a planet, 4 Influence",
        "Now Ben wins",
    ]
