import json

import pytest

from companion.live.seats import Visitor
from companion.oblivion.play.setup import Setup
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import Abandon
from companion.store import backup
from companion.ui.shared import sharing
from tests.oblivion.tables import opening
from tests.store.past_games import finished, play
from tests.ui.headless import Headless, venue


@pytest.fixture
def files(monkeypatch):
    """What the app saved, by name. The picker hands back the last one."""
    saved = {}

    async def save_file(shell, name, content):
        saved[name] = content
        return True

    async def pick_file(shell):
        return list(saved.items())[-1]

    monkeypatch.setattr(sharing, "save_file", save_file)
    monkeypatch.setattr(sharing, "pick_file", pick_file)
    return saved


async def group():
    at = venue()
    await finished(at.lobby, {"Ann": 30, "Ben": 20}, activated=(22, 22, 1))
    await finished(at.lobby, {"Ann": 21, "Ben": 25, "Cho": 9}, escalation=True, activated=(22,))
    await finished(at.lobby, {"Annie": 40, "Cho": 10})
    return at


async def names(at):
    games = (await at.lobby.library.listing()).games
    return sorted(player.name for game in games for player in game.summary.players)


async def test_an_empty_history_says_what_to_do_on_every_tab():
    phone = await Headless.open(route="/history")
    assert phone.has("Score a game")
    for tab in ("Players tab", "Agendas tab"):
        await phone.tap(tab)
        assert "Nothing to count yet" in phone.text
    await phone.tap("Backup tab", "Back up everything")
    assert "There are no games to back up" in phone.text


async def test_every_kind_of_game_is_listed_and_a_finished_one_opens_at_its_result():
    at = await group()
    await at.lobby.start(RULES, opening())
    await play(await at.lobby.start(RULES, opening()), Abandon())
    await at.lobby.library.backend.write("games/broken", b"{")
    phone = await Headless.open(at, "/history")
    for words in ("Ben won. Ben 25 · Ann 21 · Cho 9", "Unfinished: round 1", "Abandoned", "games/broken.json"):
        assert words in phone.text
    await phone.tap("Ben won")
    assert "Ben wins" in phone.text


async def test_a_twilight_game_is_listed_with_the_others():
    phone = await Headless.open(route="/twilight")
    await phone.tap("Start")
    await phone.go("/history")
    assert "Twilight Imperium 3" in phone.text
    await phone.tap("More: Unfinished")
    assert (phone.has("Go on"), phone.has("Score it")) == (True, False)


async def test_a_rematch_sets_up_the_players_and_expansion_of_that_game():
    phone = await Headless.open(await group(), "/history")
    await phone.tap("More: Ben won", "Rematch", "Start")
    assert [player.name for player in phone.game.players] == ["Ann", "Ben", "Cho"]
    assert (phone.game.options.escalation, phone.shell.table.moves) == (True, 0)


async def test_a_long_history_is_shown_a_page_at_a_time():
    at = venue()
    for score in range(1, 24):
        await finished(at.lobby, {"Ann": score, "Ben": 0})
    phone = await Headless.open(at, "/history")
    assert phone.text.count("Ann won. ") == 20
    await phone.tap("Show more")
    assert phone.text.count("Ann won. ") == 23


async def test_a_deleted_game_leaves_the_statistics_and_can_be_brought_back():
    phone = await Headless.open(await group(), "/history")
    await phone.tap("More: Annie won", "Delete")
    assert phone.has("Bring back")
    await phone.tap("Players tab")
    assert "Annie" not in phone.text
    await phone.tap("Games tab", "1 deleted game", "Bring back", "Back", "Players tab")
    assert phone.has("Annie: 1 win in 1 game")


async def test_a_deleted_game_is_deleted_for_good_only_after_a_question_and_is_in_no_later_backup(files):
    phone = await Headless.open(await group(), "/history")
    await phone.tap("More: Annie won", "Delete", "Delete for good", "Keep")
    assert "Annie" in await names(phone.venue)
    await phone.tap("Delete for good: Annie won", "Yes, delete", "Backup tab", "Back up everything")
    (content,) = files.values()
    assert (len(json.loads(content)["games"]), b"Annie" in content) == (2, False)


async def test_players_have_wins_average_and_best_by_player_count_and_expansion():
    at = await group()
    await finished(at.lobby, {"Ann": 99, "Ben": 0}, sample=True)
    phone = await Headless.open(at, "/history/players")
    await phone.tap("Ann: 1 win in 2 games, average 25.5, best 30")
    assert "3 players: 0 wins in 1 game, average 21.0, best 21" in phone.text
    assert "Oblivion only: 1 win in 1 game, average 30.0, best 30" in phone.text
    await phone.tap("Close", "Escalation")
    assert phone.has("Ben: 1 win in 1 game")
    await phone.tap("2 players")
    assert "0 finished games" in phone.text


async def test_agendas_are_counted_once_a_game_among_the_games_that_tracked_them():
    phone = await Headless.open(await group(), "/history/agendas")
    shares = [label.partition(": activated in ")[2] for label, _ in phone.buttons() if "activated in" in label]
    assert shares == ["2 of 2", "1 of 2"]
    assert phone.has("+1 Politics: activated in 1 of 2")


async def test_renaming_changes_every_game_and_the_next_setup_but_not_which_game_was_last():
    at = await group()
    await at.lobby.preferences.set("oblivion", Setup(names=("Ann", "Ben", "C", "D", "E")))
    before = [(game.id, game.updated) for game in (await at.lobby.library.listing()).games]
    phone = await Headless.open(at, "/history/players")
    await phone.tap("Ben:", "Rename or merge")
    await phone.type("New name", " Benji ")
    await phone.tap("Rename")
    assert phone.has("Benji: 1 win in 2 games")
    assert (await at.lobby.preferences.get("oblivion", Setup)).names[1] == "Benji"
    assert [(game.id, game.updated) for game in (await at.lobby.library.listing()).games] == before


async def test_merging_two_names_adds_up_their_games_and_can_be_undone():
    at = await group()
    before = await names(at)
    phone = await Headless.open(at, "/history/players")
    await phone.tap("Annie:", "Rename or merge")
    assert not phone.has("Merge with Cho")
    await phone.tap("Merge with Ann", "Merge")
    assert phone.has("Ann: 2 wins in 3 games, average 30.3, best 40")
    await phone.tap("Undo")
    assert await names(at) == before


@pytest.mark.parametrize(("typed", "message"), [("ben", "played 2 games together"), (" ", "A name needs 1 to 24")])
async def test_a_name_that_cannot_be_given_changes_nothing(typed, message):
    at = await group()
    before = await names(at)
    phone = await Headless.open(at, "/history/players")
    await phone.tap("Ann:", "Rename or merge")
    await phone.type("New name", typed)
    await phone.tap("Rename")
    assert message in phone.text
    assert await names(at) == before


async def test_a_backup_made_on_one_device_is_imported_on_another_once(files):
    first = await Headless.open(await group(), "/history")
    await first.tap("No backup yet", "Back up everything")
    assert "Last backup today" in first.text
    second = await Headless.open(route="/history")
    await second.tap("Import a backup")
    assert "3 games added." in second.text
    await second.tap("OK", "Backup tab", "Import a backup")
    assert "3 games already here." in second.text
    assert await names(second.venue) == await names(first.venue)


async def test_one_game_and_the_results_are_exported_without_counting_as_a_backup(files):
    phone = await Headless.open(await group(), "/history")
    await phone.tap("More: Annie won", "Export this game", "Backup tab", "Results as CSV")
    game, results = files.values()
    assert len(json.loads(game)["games"]) == 1
    assert len(results.splitlines()) == 1 + 7
    assert (await backup.backed_up(phone.venue.lobby.library.backend)).at is None


async def test_a_game_in_play_with_a_seated_phone_is_left_out_of_exports(files):
    at = await group()
    table = await at.lobby.start(RULES, opening(app_bag=True))
    await at.lobby.seats.take(table.id, "a phone", 1)
    phone = await Headless.open(at, "/history")
    await phone.tap("More: Unfinished", "Export this game")
    assert not files
    await phone.tap("OK", "Backup tab", "Back up everything")
    assert "Left out: 1 game in play" in phone.text
    (content,) = files.values()
    assert table.id.encode() not in content
    assert at.lobby.seats.guest_key(table.id).encode() not in content


async def test_a_guest_has_no_way_to_the_history_or_an_export():
    at = venue()
    table = await finished(at.lobby, {"Ann": 2, "Ben": 1})
    await at.lobby.seats.take(table.id, "a phone", 1)
    guest = await Headless.open(at, f"/game/{table.id}/score", Visitor("a phone", at.lobby.seats.guest_key(table.id)))
    await guest.tap("Share")
    assert "xport" not in guest.text
    await guest.go("/history/backup")
    assert guest.shell.route == f"/game/{table.id}"


async def test_a_cut_off_backup_is_refused_in_plain_words(files):
    phone = await Headless.open(await group(), "/history/backup")
    await phone.tap("Back up everything")
    files["half.json"] = next(iter(files.values()))[:3000]
    await phone.tap("Import a backup")
    assert "half.json: cut short" in phone.text
