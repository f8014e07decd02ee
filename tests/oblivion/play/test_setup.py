import pytest

from companion.core.chance import Chance
from companion.core.errors import BadInput
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Costs, Options, Settings
from companion.oblivion.model.state import Planet
from companion.oblivion.play import agendas
from companion.oblivion.play.corrections import SetSettings
from companion.oblivion.play.setup import Setup, open_game
from tests.oblivion.tables import NAMES, Table, numbers, opening


@pytest.mark.parametrize(
    ("players", "extended", "stacks", "supply"),
    [
        (2, False, (12, 12, 12, 8, 12, 16), 24),
        (3, False, (14, 13, 14, 10, 14, 14), 24),
        (3, True, (12, 12, 12, 8, 12, 14), 24),
        (4, False, (12, 12, 12, 8, 12, 12), 24),
        (5, False, (14, 15, 14, 10, 14, 14), 32),
    ],
)
def test_the_board_holds_the_printed_stacks_less_the_decks(players, extended, stacks, supply):
    game = opening(players, extended=extended)
    assert (game.stacks, game.supply, game.options.escalation) == (stacks, supply, players == 5)


def test_politics_cards_may_come_from_outside_the_stack():
    assert opening(2, politics_from_stack=False).left("politics") == 20


@pytest.mark.parametrize(("escalation", "exotica", "size"), [(0, 0, 31), (1, 0, 33), (0, 1, 34), (1, 1, 36)])
def test_promo_agendas_join_the_deck_with_their_expansions(escalation, exotica, size):
    assert len(agendas.deck_numbers(Options(escalation=escalation, exotica=exotica, traditional=True))) == size


def test_a_scenario_changes_the_stacks_and_starts_an_empire():
    setup = Setup(players=2, options=Options(escalation=True), scenarios=("Fertile Ground", None))
    game = open_game(setup, Chance(""))
    assert game.stacks == (14, 13, 11, 8, 12, 17)
    assert (game.players[0].planets[0].name, game.players[0].planets[0].up) == ("Drawde", False)
    assert [tech.key for tech in game.players[0].techs] == ["tech:fertile-ground"]


def test_every_scenario_can_be_dealt():
    options = Options(escalation=True, exotica=True)
    games = [
        open_game(Setup(players=2, options=options, scenarios=(name, None)), Chance("")) for name in cards.scenarios()
    ]
    assert len({game.players[0].scenario for game in games}) == 32


def test_a_random_start_can_fall_on_anyone():
    assert {open_game(Setup(players=4, first=None), Chance(str(seed))).turn.player for seed in range(40)} == {
        0,
        1,
        2,
        3,
    }


@pytest.mark.parametrize(
    ("names", "message"),
    [(("Ann", " \t"), "Seat 2 needs a name"), (("Zoë", "ZOE\u0308 "), "Two players"), (("Ann", "x" * 25), "too long")],
)
def test_bad_names_are_refused(names, message):
    with pytest.raises(BadInput, match=message):
        open_game(Setup(players=2, names=(*names, *NAMES[2:])), Chance(""))


def test_settings_changed_in_mid_game_resize_the_rows_and_stacks():
    table = Table(4, upcoming=[27, 28, 29, 30], active=[13, None, 14, 15]).lead("politics")
    settings = table.game.settings.with_costs(4, Costs(upcoming=(6, 5, 4, 3, 2), active=(4, 3, 2)))
    table.play(SetSettings(settings=settings.but(politics_stacks={"4": 22}), options=Options(traditional=True)))
    board = table.game.board
    assert (numbers(board.upcoming), numbers(board.active)) == ([0, 27, 28, 29, 30], [13, 14, 15])
    assert (table.game.left("politics"), board.victory) == (13, "upcoming")


def test_a_game_opens_with_the_start_players_turn_a_face_down_planet_each_and_no_active_agenda():
    game = open_game(Setup(first=2), Chance(""))
    assert (game.names, game.first, game.turn.player) == (("Player 1", "Player 2", "Player 3"), 2, 2)
    assert [player.planets for player in game.players] == [(Planet(id=id, start=True),) for id in (1, 2, 3)]
    assert (numbers(game.board.upcoming), game.board.active, game.board.victory) == ([0] * 4, (None,) * 4, None)


def test_a_remembered_start_player_or_scenario_that_is_not_at_the_table_is_passed_over():
    game = open_game(Setup(players=2, first=2, scenarios=("Warmonger", "Explorer", "Mobilized")), Chance(""))
    assert (game.first, [player.scenario for player in game.players]) == (0, [None, None])
    assert open_game(Setup(scenarios=("Mobilized",)), Chance("")).players[0].scenario == "Mobilized"


@pytest.mark.parametrize(("extra", "left"), [(False, 20 - 3 - 2), (True, 20 - 4 - 2)])
def test_a_scenario_gets_a_second_politics_card_only_by_the_setting(extra, left):
    setup = Setup(players=2, scenarios=("Mobilized",), settings=Settings(scenario_extra_politics=extra))
    assert open_game(setup, Chance("")).left("politics") == left


def test_the_starting_decks_may_take_a_whole_stack_but_no_more():
    assert opening(4, politics_stacks={"4": 8}).left("politics") == 0
    with pytest.raises(BadInput, match="1 more Politics"):
        opening(4, politics_stacks={"4": 7})


def test_a_scenarios_cards_are_its_players_own():
    setup = Setup(scenarios=("Battlecruiser", "Abundance"), options=Options(escalation=True))
    ann, ben, _ = open_game(setup, Chance("")).players
    assert (ann.battlecruiser, ben.battlecruiser, [tech.id for tech in ben.techs]) == (True, False, [1, 2])
    assert [(planet.id, planet.name) for planet in (*ann.planets, *ben.planets)] == [(1, "Kaeth"), (2, "Wiesbaden")]


@pytest.mark.parametrize("choice", [{"players": 1}, {"players": 6}, {"first": -1}, {"first": 5}])
def test_a_table_seats_two_to_five(choice):
    with pytest.raises(ValueError, match="should be"):
        Setup(**choice)


def test_the_first_seat_starts_unless_the_table_chooses():
    assert open_game(Setup(), Chance("")).first == 0
