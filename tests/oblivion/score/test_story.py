from companion.core.timeline import Stamp
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DiscardClout
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.politics import Answer, Declare
from companion.oblivion.play.turns import EndTurn, LeadRole
from companion.oblivion.score import story
from companion.oblivion.score.filling import Abandon, Finish, SetCount
from tests.oblivion.looking import add_planet, add_tech
from tests.oblivion.tables import ANN, BEN, Table

MOST_FERTILE, MOST_METALLIC = 27, 28


def told(table):
    return story.story_of(table.journal.timeline, 0)


def test_it_tells_roles_agendas_payouts_and_clout():
    table = Table(2, upcoming=[MOST_FERTILE, MOST_METALLIC, 29, 30])
    table.give_planet(BEN, up=True, type="fertile", influence=2).lead("politics")
    table.play(Declare(proposal=Proposal(kind="activate", slot=0)), Answer(player=BEN, symbols=3), EndTurn())
    table.play(LeadRole(role="survey"), DiscardClout(player=BEN), EndTurn())
    table.play(LeadRole(role="warfare"), EndTurn(), LeadRole(role="survey"), EndTurn(), Finish())
    game = told(table)
    ann, ben = game.careers
    assert (ann.roles, ben.roles) == ({"politics": 1, "warfare": 1}, {"survey": 2})
    assert (ann.words, ben.words) == ("Passed Most Fertile.", "Gave 3 symbols of support. Drew 3 Clout and spent 1.")
    assert game.payouts == "Most Fertile paid Ben 2."


def test_a_table_that_tapped_no_clout_is_not_told_that_it_spent_none():
    table = Table(2, upcoming=[MOST_FERTILE, MOST_METALLIC, 29, 30]).lead("politics")
    table.play(Declare(proposal=Proposal(kind="activate", slot=0)), Answer(player=BEN, symbols=3), EndTurn())
    assert told(table).careers[BEN].words == "Gave 3 symbols of support."


def test_it_tells_where_the_lead_changed_and_who_came_through_in_the_final_count():
    table = Table(2)
    for ann, ben in ((4, 3), (3, 3), (3, 5), (3, 3)):
        for player, worth in ((ANN, ann), (BEN, ben)):
            table.play(LeadRole(role="colonize"), add_planet(player, worth), EndTurn())
    table.play(add_planet(ANN, 5), Finish())
    assert told(table).leads == "Ann led from round 1, then Ben from round 3, then Ann from round 5."


def test_it_names_no_leader_by_tokens_alone():
    table = Table(2)
    for _ in range(6):
        table.play(LeadRole(role="research"), AddInfluence(player=BEN), LeadRole(role="survey"))
    table.play(*[add_planet(ANN, 5)] * 3, Finish())
    assert told(table).leads == ""


def test_the_turning_point_is_the_round_that_raised_the_winners_chance_most():
    table = Table(2).play(AddInfluence(player=ANN, amount=4))
    for round_ in range(1, 7):
        for player in (ANN, BEN):
            table.lead("survey" if round_ % 2 else "colonize").give_planet(player, up=True, type="fertile", influence=2)
        table.play(*[AddInfluence(player=BEN, amount=14)] * (round_ == 4))
    table.play(Finish(), anyway=True)
    assert told(table).turning_point.startswith("It turned in round 4: Ben's chance to win rose from ")
    untold = Table(2).lead(*["survey"] * 10).play(AddInfluence(player=BEN), Finish(), anyway=True)
    assert told(untold).turning_point == ""


def test_tokens_that_are_found_in_the_final_count_are_no_comeback():
    table = Table(2).play(AddInfluence(player=ANN, amount=4))
    for player in (ANN, BEN) * 6:
        table.lead("survey").give_planet(player, up=True, type="fertile", influence=2)
    table.play(SetCount(player=BEN, part="tokens", count=14), Finish(), anyway=True)
    assert (told(table).leads, told(table).turning_point) == ("", "")


def test_a_night_s_break_and_a_later_correction_add_no_time():
    table, night = Table(2), 36_000
    moves = [(EndTurn(), at) for at in (90, 180, 270, 270 + night, 360 + night)]
    for move, at in (*moves, (Abandon(), 420 + night), (add_tech(ANN, 2), 900 + night)):
        table.journal = table.journal.play(move, Stamp(str(at), at), anyway=True)
    assert told(table).pace == "7 minutes in all; 1 min 30 s for a typical turn."


def test_a_game_that_was_only_scored_has_nothing_to_tell():
    game = told(Table(scored_only=True, turns=False).play(add_planet(ANN, 2), Finish()))
    assert (game.leads, game.payouts, game.pace) == ("", "", "")
