from collections import Counter

import pytest

from companion.core import journal
from companion.core.chance import Chance
from companion.core.refusal import Refused
from companion.oblivion.play.clout import Reshuffle, SetTile
from companion.oblivion.score.filling import Abandon, Finish, SetCount
from tests.oblivion.looking import set_clout
from tests.oblivion.tables import Table


def test_the_revision_rises_through_undo_and_a_new_move_drops_the_redo():
    table = Table().lead("survey", "warfare")
    table.journal = table.journal.step("undo")
    table.lead("research")
    assert (table.journal.revision, table.game.turn.roles) == (4, ("research",))
    with pytest.raises(Refused, match="nothing to redo"):
        table.journal.step("redo")


def test_a_move_that_changes_nothing_is_not_an_entry():
    assert Table().play(SetTile(player=0, improved=False)).journal.entries == ()


def test_an_overruled_refusal_is_on_record():
    table = Table().play(set_clout(player=None, tokens=1), Reshuffle(), anyway=True)
    assert [entry.overruled for entry in table.journal.entries] == [(), ("reshuffle",)]


@pytest.mark.parametrize("end", [Finish(), Abandon()])
def test_a_game_at_the_limit_of_moves_takes_no_more_play_but_can_be_ended(monkeypatch, end):
    monkeypatch.setattr(journal, "MAX_MOVES", 2)
    table = Table().lead("survey", "survey")
    with pytest.raises(Refused, match="2 moves at most"):
        table.lead("survey")
    assert table.play(SetCount(player=0, part="tokens", count=3), end).game.sheet.final


def test_a_bag_gives_no_more_than_it_holds():
    assert Counter(Chance("seed").deal("aac", 9)) == {"a": 2, "c": 1}
