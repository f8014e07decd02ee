import pytest

from companion.core.errors import BadInput
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.score.past import UNKNOWN, PastGame, PastPlayer, finished_game
from companion.oblivion.summary import summarize


def past(totals, winners=None, ranks=(None,) * 3):
    lines = [UNKNOWN if total is None else ScoreLine(alone=total) for total in totals]
    return finished_game(PastGame([PastPlayer(*each) for each in zip("ABC", lines, ranks, strict=True)], winners))


@pytest.mark.parametrize(
    ("totals", "winners", "ranks"),
    [
        ((28, 31, -2), None, [2, 1, 3]),
        ((30, 30, 23), None, [1, 1, 3]),
        ((30, 30, 23), [1], [2, 1, 3]),
        ((30, 20, 25), [1], [2, 1, 3]),
        ((None, None, None), [0], [1, None, None]),
        ((12, None, 9), None, [None, None, None]),
        ((11, 9, 3), [], [None, None, None]),
    ],
)
def test_the_recorded_winner_is_trusted_and_an_unknown_score_is_not_nothing(totals, winners, ranks):
    summary = summarize(past(totals, winners))
    assert summary.status == "finished"
    assert [(each.score, each.rank) for each in summary.players] == list(zip(totals, ranks, strict=True))


def test_ranks_that_were_kept_without_scores_stay():
    assert past((None,) * 3, [2], ranks=(3, 2, 1)).sheet.result.ranks == (3, 2, 1)


def test_long_repeated_and_missing_names_are_made_to_fit():
    names = ("Sam ", None, "sam", "Wolfeschlegelsteinhausenbergerdorff", "Player 2")
    game = finished_game(PastGame([PastPlayer(name) for name in names]))
    assert game.names == ("Sam", "Player 1", "sam (3)", "Wolfeschlegelsteinhausen", "Player 2")


@pytest.mark.parametrize("players", [0, 1, 6])
def test_a_table_that_the_game_does_not_have_is_refused(players):
    with pytest.raises(BadInput, match="2 to 5 players"):
        finished_game(PastGame([PastPlayer(None)] * players))
