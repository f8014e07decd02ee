import json
from urllib.parse import parse_qs, urlsplit

from companion.core.details import with_values
from companion.core.summary import Details
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.score import bg_stats
from companion.oblivion.score.filling import DeclareVictory, Finish
from companion.oblivion.score.past import PastGame, PastPlayer, finished_game
from tests.oblivion.tables import ANN, BEN, Table

ID = "0f0e0d0c-0b0a-4908-8706-050403020100"


def linked(game):
    link = urlsplit(bg_stats.link(game, ID, "2026-01-02 03:04:05", 61))
    assert (link.netloc, link.path, link.fragment) == ("app.bgstatsapp.com", "/createPlay.html", "")
    (data,) = parse_qs(link.query).values()
    return json.loads(data[0])


def filed(game, sender=None):
    return json.loads(bg_stats.play_file(game, ID, "2026-01-02 03:04:05", 61, sender, "2026-03-04 05:06:07"))


def test_the_link_carries_any_name_as_text():
    table = Table(2, escalation=True).play(AddInfluence(player=BEN, amount=3), Finish())
    play = linked(with_values(table.game, {"seat 1": 'Zoë & "A+B" #1'}))
    assert [(p["name"], p["score"], p["rank"], p["winner"], p["startPlayer"]) for p in play["players"]] == [
        ('Zoë & "A+B" #1', 0, 2, False, True),
        ("Ben", 3, 1, True, False),
    ]
    assert (play["sourcePlayId"], play["playDate"], play["durationMin"]) == (ID, "2026-01-02 03:04:05", 61)
    assert [play["game"][field] for field in ("bggId", "highestWins", "noPoints")] == [68425, True, False]


def test_the_link_has_no_points_for_an_alternate_victory_and_no_guess_at_a_start_player():
    play = linked(Table(2, scored_only=True).play(DeclareVictory(player=ANN)).game)
    assert play["game"]["noPoints"]
    assert [(p["winner"], p["startPlayer"], "score" in p) for p in play["players"]] == [
        (True, False, False),
        (False, False, False),
    ]


def test_the_file_carries_expansions_place_seat_order_and_guests():
    table = Table(exotica=True).play(AddInfluence(player=ANN, amount=9), AddInfluence(player=BEN, amount=4), Finish())
    details = Details(place="Attic", note="Close", order=(1, 2, 0))
    whole = filed(
        with_values(table.game.but(details=details), {"seat 1": "Zoë", "seat 2": "Player 2", "seat 3": "Player 3"})
    )
    (play,) = whole["plays"]
    games, players = ({each["id"]: each for each in whole[kind]} for kind in ("games", "players"))
    assert (play["uuid"], play["comments"], games[play["gameRefId"]]["bggId"]) == (ID.upper(), "Close", 68425)
    assert [games[each["gameRefId"]]["name"] for each in play["expansionPlays"]] == [
        "Eminent Domain: Oblivion",
        "Eminent Domain: Exotica",
    ]
    assert [(each["id"], each["name"]) for each in whole["locations"]] == [(play["locationRefId"], "Attic")]
    assert [
        (players[each["playerRefId"]]["isAnonymous"], each["score"], each["winner"], each["startPlayer"])
        for each in play["playerScores"]
    ] == [(True, "4", False, True), (True, "0", False, False), (False, "9", True, False)]


def test_an_imported_play_goes_back_under_its_own_id_and_without_invented_scores():
    source = "a1a2a3a4-b1b2-4c1c-8d1d-e1e2e3e4e5e6"
    game = finished_game(PastGame([PastPlayer("Ann"), PastPlayer("Ben")], [1], details=Details(source=source)))
    (play,) = filed(game)["plays"]
    assert play["uuid"] == source.upper()
    assert [(each["score"], each["winner"]) for each in play["playerScores"]] == [(None, False), (None, True)]


def test_the_file_is_written_as_bg_stats_writes_its_own():
    game = Table().play(AddInfluence(player=ANN, amount=1), Finish()).game.but(details=Details(order=(2, 0, 1)))
    whole = filed(game, BEN)
    (play,), names = whole["plays"], {each["id"]: each["name"] for each in whole["players"]}
    assert (play["playDateYmd"], play["modificationDate"]) == (20260102, "2026-03-04 05:06:07")
    seats = {each["seatOrder"]: names[each["playerRefId"]] for each in play["playerScores"]}
    assert seats == {1: game.name(2), 2: game.name(0), 3: game.name(1)}
    assert all(each["uuid"].isupper() for each in (play, *whole["players"], *whole["games"]))
    assert (names[whole["userInfo"]["meRefId"]], filed(game)["userInfo"]) == (game.name(BEN), {})
