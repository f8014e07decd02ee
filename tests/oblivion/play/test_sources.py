"""What a card brings about is booked to that card, so the Log names it and tells the table what to do."""

import pytest

from companion.oblivion.looking import looks
from companion.oblivion.model.state import Planet
from companion.oblivion.play.abilities import Claim, OrderAgenda
from companion.oblivion.play.clout import DiscardClout, DrawClout, Recon
from companion.oblivion.play.corrections import SetTrigger
from companion.oblivion.play.empires import SetPlanet
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.play.politics import Answer, Declare, FinishPolitics
from companion.oblivion.play.raids import Raid
from companion.oblivion.play.turns import EndTurn, LeadRole
from tests.oblivion.looking import leads, set_clout
from tests.oblivion.tables import ANN, BEN, Table, active, annex, use


def to_do(table):
    return [line.todo for line in table.last_lines() if line.todo]


def lines(table):
    return [line.text for line in table.last_lines()]


@pytest.mark.parametrize(
    ("before", "move", "told"),
    [
        (Table, use(ANN, "Targeted Lobbying"), ["Ann: draw 2 Clout (Targeted Lobbying)"]),
        (Table, use(ANN, "Improved Trade"), ["Ann: take 1 Influence (Improved Trade)"]),
        (Table, DrawClout(player=ANN), []),
        (Table, AddInfluence(player=ANN), []),
        (lambda: Table().play(DrawClout(player=ANN)), DiscardClout(player=ANN), []),
        (
            lambda: Table().play(DrawClout(player=ANN)),
            use(ANN, "Free Trade Agreement"),
            ["Ann: discard 1 Clout", "Ann: take 1 Influence (Free Trade Agreement)"],
        ),
        (lambda: active(26), use(ANN, "Campaign Trail"), ["Ann: take 1 Influence (3-cost tech pays Influence)"]),
        (
            lambda: Table(escalation=True).play(AddInfluence(player=BEN)),
            use(ANN, "Industrial Espionage"),
            ["Ben: return 1 Influence (Industrial Espionage)", "Ann: take 1 Influence (Industrial Espionage)"],
        ),
        (
            lambda: Table(escalation=True).play(use(ANN, "Annex")),
            Raid(player=ANN, victim=BEN),
            ["Ben: take 2 Influence (Annex)"],
        ),
        (
            lambda: Table().give_tech(BEN, "Filibuster").lead("survey"),
            Claim(player=BEN, source="tech:filibuster"),
            ["Ben: draw 1 Clout (Filibuster)"],
        ),
        (
            lambda: Table().give_tech(ANN, "Political Clout"),
            SetPlanet(player=ANN, planet=Planet(up=True, clout_slots=1)),
            ["Ann: draw 1 Clout for a planet's slot", "Ann: draw 1 Clout (Political Clout)"],
        ),
    ],
)
def test_the_table_is_told_to_do_what_a_card_did_and_not_what_it_said_itself(before, move, told):
    assert to_do(before().play(move)) == told


def test_an_activation_by_executive_order_and_its_bonus_name_their_cards():
    table = Table(upcoming=[27, 28, 29, 1]).play(use(ANN, "Executive Order"), OrderAgenda(player=ANN, slot=3))
    assert lines(table) == [
        "Ann activates +1 Politics (Executive Order)",
        "Ann's Political Influence tile is improved (+1 Politics)",
    ]


def test_a_most_that_pays_is_named():
    assert "Ann takes 1 Influence (Most Fertile)" in lines(active(27).play(leads(ANN), EndTurn()))


@pytest.mark.parametrize(
    ("move", "by_hand"),
    [
        (DrawClout(player=ANN), True),
        (DrawClout(player=ANN, exactly=True), True),
        (use(ANN, "tile:plain"), True),
        (use(ANN, "Targeted Lobbying"), False),
        (Recon(player=ANN), False),
        (set_clout(ANN, 1), False),
        (set_clout(None, 1), False),
    ],
)
def test_only_a_draw_by_hand_or_by_the_tile_shows_that_the_table_tells_its_clout(move, by_hand):
    assert looks.tells_clout(Table().play(move).game) == by_hand


@pytest.mark.parametrize(
    ("before", "move", "word"),
    [
        (lambda: Table().lead("trade"), Trade(player=BEN, amount=2), "trades"),
        (lambda: Table().lead("politics"), Answer(player=BEN, symbols=2), "Ben follows"),
        (lambda: Table().lead("politics").play(Declare(proposal=annex(printed=4))), FinishPolitics(), "annexes"),
        (lambda: Table().play(DrawClout(player=ANN)), DiscardClout(player=ANN), "discards"),
        (lambda: Table(stacks=(1, 9, 9, 9, 9, 9)), LeadRole(role="survey"), "Survey ran out"),
        (lambda: Table(supply=1), AddInfluence(player=ANN), "supply ran out"),
        (Table, SetTrigger(round=1), "the table said so"),
    ],
)
def test_the_log_says_what_kind_of_thing_happened(before, move, word):
    assert word in " ".join(lines(before().play(move)))
