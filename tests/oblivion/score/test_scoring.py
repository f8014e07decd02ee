import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.refusal import Refused
from companion.oblivion.model import cards
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.play import empires, in_force
from companion.oblivion.play.empires import SetBattlecruiser, running_total
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.score import race, scoring, telling
from companion.oblivion.score.filling import (
    Abandon,
    AddOther,
    DeclareVictory,
    Finish,
    Reopen,
    SetCount,
)
from companion.oblivion.summary import summarize
from tests.oblivion.looking import add_planet, leads
from tests.oblivion.tables import ANN, BEN, CHO, NAMES, Table


def line(total, resources=None, fighters=None):
    return ScoreLine(tokens=total, resources=resources, fighters=fighters)


def totals(table):
    return [each.total for each in scoring.sheet_of(table.game).lines]


def standings(table):
    return [(player.score, player.rank) for player in summarize(table.game).players]


def test_a_tie_goes_to_the_most_resources_plus_fighters():
    assert scoring.ranks([line(30, 0, 4), line(30, 2, 0), line(30, 0, 0)]) == [1, 2, 3]


def test_players_who_are_still_level_share_a_rank_and_fighters_never_beat_a_point():
    assert scoring.ranks([line(30, 3, 0), line(30, 1, 2), line(29, 9, 9)]) == [1, 1, 3]


def test_a_tie_is_not_broken_until_everyone_in_it_has_counted():
    lines = [line(30, 3, 0), line(30), line(2)]
    assert (scoring.ranks(lines), scoring.uncounted(lines)) == ([1, 1, 3], (ANN, BEN))


def test_face_down_planets_and_clout_score_nothing_and_an_escalation_seven_scores_three():
    sevens = {card.box: card.name for card in cards.techs().values() if card.cost == 7}
    table = Table(escalation=True).give_tech(ANN, sevens["base"], sevens["escalation"])
    table.play(AddInfluence(player=ANN, amount=9), SetBattlecruiser(player=ANN, held=True))
    for influence in (2, 3, 4):
        table.give_planet(ANN, up=True, influence=influence, clout_slots=2)
    table.give_planet(ANN, up=False, influence=5)
    assert table.held(ANN) == 6
    assert list(empires.line_of(table.game, ANN).parts.values()) == [9, 9, 5 + 3, 2, 0]
    assert totals(table)[ANN] == running_total(table.game, ANN) == 28


@given(st.lists(st.builds(line, st.integers(0, 2), st.none() | st.integers(0, 2)), min_size=2, max_size=5))
def test_ranks_follow_totals_and_count_those_ahead(lines):
    ranks = scoring.ranks(lines)
    for own, rank in zip(lines, ranks, strict=True):
        assert rank == 1 + sum(other < rank for other in ranks)
        assert all(other < rank for each, other in zip(lines, ranks, strict=True) if each.tokens > own.tokens)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            [ScoreLine(tokens=9, planets=(2,)), ScoreLine(tokens=3, planets=(7, 5))],
            "Ben wins. 15 Influence, 4 ahead of Ann. Planets made the most difference: 12 against 2.",
        ),
        (
            [line(9, 1, 1), line(9, 2, 0)],
            "Ann and Ben share the win. Level on 9 Influence, and on Resources plus Fighters with 2 each.",
        ),
        (
            [line(9), line(9)],
            "Ann and Ben share the win. Level on 9 Influence. Resources and Fighters have not been counted.",
        ),
    ],
)
def test_the_result_says_why(lines, told):
    sheet = ScoreSheet(lines=lines)
    assert f"{telling.headline(NAMES[:2], sheet)}. {telling.reason(NAMES[:2], sheet)}" == told


def test_the_sheet_is_the_empire_and_goes_on_with_the_game():
    table = Table().play(add_planet(ANN, 4), SetCount(player=BEN, part="tokens", count=7))
    table.play(AddInfluence(player=ANN, amount=2), AddInfluence(player=BEN, amount=1))
    assert (totals(table), table.game.supply) == ([6, 8, 0], 14)


def test_a_recorded_result_follows_what_is_told_after_it():
    table = Table().play(AddInfluence(player=ANN, amount=2), Finish(), AddInfluence(player=BEN, amount=5))
    assert standings(table) == [(2, 2), (5, 1), (0, 3)]
    table.play(Reopen())
    assert (summarize(table.game).status, totals(table)) == ("playing", [2, 5, 0])


def test_a_planet_that_was_only_counted_is_given_its_value_and_not_added_twice():
    table = Table().play(leads(BEN, "fertile", 2))
    assert race.freshness(table.game, BEN) == "2 planets without a value"
    table.play(add_planet(BEN, 3, "fertile"), add_planet(BEN, 4, "metallic"), add_planet(BEN, 3, "fertile"))
    assert (race.freshness(table.game, BEN), totals(table)[BEN], len(in_force.face_up(table.game, BEN))) == ("", 10, 3)


def test_near_the_end_the_race_says_who_could_start_it_and_the_turns_that_each_would_have():
    assert list(race.endings(Table().game)) == []
    # Three cards are more than Ann can take in one turn. Everyone then has this round's turn and one more.
    assert list(race.endings(Table(stacks=(3, 9, 9, 9, 9, 9)).game)) == [
        "Ben or Cho could start the end in round 1 by taking the last of Survey. "
        "Turns from now would be: Ann 2, Ben 2, Cho 2."
    ]


def test_moves_that_change_nothing_are_not_recorded():
    table = Table(scored_only=True).play(SetCount(player=ANN, part="tokens", count=0))
    assert table.play(Reopen()).game.sheet is None
    assert table.play(add_planet(ANN, 2), Finish(), Finish()).journal.cursor == 2


def test_no_winner_is_recorded_on_a_blank_sheet_or_before_each_total_is_confirmed():
    with pytest.raises(Refused, match="No score"):
        Table().play(Finish())
    table = Table().play(add_planet(ANN, 2)).confirmed().play(add_planet(BEN, 3))
    with pytest.raises(Refused, match=r"confirm their total: Ben\."):
        table.journal.play(Finish())


def test_anything_else_may_take_points_away():
    assert totals(Table().play(AddOther(player=CHO, by=-1), AddOther(player=CHO, by=-1))) == [0, 0, -2]


@pytest.mark.parametrize(
    "move",
    [
        SetCount(player=ANN, part="tokens", count=-1),
        SetCount(player=3, part="tokens", count=1),
        add_planet(ANN, 1000),
        DeclareVictory(player=-1),
    ],
)
def test_what_no_table_could_hold_is_refused_outright(move):
    with pytest.raises(Refused):
        Table().play(move, anyway=True)


def test_an_active_traditional_victory_forbids_an_alternate_one_unless_the_table_insists():
    table = Table(traditional=True)
    table.journal = table.journal.replay(
        table.journal.rules, "seed", table.game.but(board=table.game.board.but(victory="active"))
    )
    with pytest.raises(Refused, match="Traditional Victory is active"):
        table.play(DeclareVictory(player=BEN))
    assert standings(table.play(DeclareVictory(player=BEN), anyway=True)) == [(None, 2), (None, 1), (None, 2)]


def test_an_abandoned_game_has_neither_scores_nor_ranks():
    table = Table().play(AddInfluence(player=ANN), Abandon())
    assert (summarize(table.game).status, standings(table)) == ("abandoned", [(None, None)] * 3)


def test_the_ban_on_an_alternate_victory_is_an_effect_that_any_active_agenda_may_have(monkeypatch):
    ban = cards.agendas()[cards.TRADITIONAL_VICTORY].effects
    monkeypatch.setitem(cards.agendas(), 27, cards.agendas()[27].but(effects=ban))
    with pytest.raises(Refused, match="Most Fertile is active"):
        Table(active=[27, None, None, None]).play(DeclareVictory(player=BEN))
