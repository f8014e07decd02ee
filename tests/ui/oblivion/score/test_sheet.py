import asyncio
import json
import re
from urllib.parse import unquote

from companion.core import journal
from companion.live.echoes import Tap
from companion.live.seats import Visitor
from companion.oblivion.model.state import Ending, Planet, Tech
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.setup import Setup
from companion.oblivion.play.turns import LeadRole
from companion.oblivion.rules import RULES
from companion.oblivion.score import scoring
from companion.ui.shared import sharing
from tests.oblivion.looking import set_stack, set_supply
from tests.oblivion.tables import BEN, Table, opening
from tests.ui.games import at_table
from tests.ui.headless import Headless, venue

OVER = Ending(over=True)


def with_tokens(game, *tokens):
    return game.but(players=tuple(each.but(influence=n) for each, n in zip(game.players, tokens, strict=True)))


async def at_the_sheet(game, at=None):
    at = at or venue()
    table = await at.lobby.start(RULES, game)
    return await Headless.open(at, f"/game/{table.id}/score")


async def confirm_all(phone):
    if phone.has("End the game"):
        await phone.tap("End the game")
    for _ in phone.game.seats:
        await phone.tap("Right")


async def test_four_players_are_scored_from_nothing_within_the_tap_budget():
    phone = await Headless.open(route="/home")
    await phone.tap("Score a game", "4 players", "Escalation")
    await phone.type("Name 1", "Ann")
    await phone.tap("Start scoring")
    await phone.tap("9 tokens", "Add planet: Fertile 2", "Add planet: Fertile 3", "Add planet: Metallic 4")
    await phone.tap("Add technology: 5", "Add technology: 3", "Battlecruiser")
    assert phone.has("Ann, 28 points")
    assert "Tokens 9 + Planets 9 + Technologies 8 + Battlecruiser 2" in phone.text
    await phone.tap("Next", "More tokens", "23 tokens", "Add planet: Advanced 2")
    await phone.tap("Next", "7 tokens", "Add planet: Prestige 5", "Add technology: 2")
    await phone.tap("Next", "12 tokens", "Add planet: Metallic 5", "Show the winner")
    assert "Ann wins. 28 Influence, 3 ahead of Player 2." in phone.text
    assert [(p.score, p.rank) for p in phone.shell.table.summary.players] == [(28, 1), (25, 2), (14, 4), (17, 3)]
    assert phone.taps <= 9 + 4 * 4


async def test_the_sheet_reminds_of_what_people_miss_and_asks_for_no_fighters():
    phone = await at_the_sheet(opening(ending=OVER))
    for reminder in ("Clout and face-down planets score nothing", "deck and discards", "cost 7"):
        assert reminder in phone.text
    assert "Fighters" not in phone.text


async def test_a_repeated_name_is_refused_and_starts_no_game():
    phone = await Headless.open(route="/score")
    await phone.type("Name 1", "Ann")
    await phone.type("Name 2", " ann ")
    await phone.tap("Start scoring")
    assert "Two players are called" in phone.text
    assert (await phone.venue.lobby.library.listing()).games == []


async def test_two_taps_on_start_scoring_start_one_game():
    phone = await Headless.open(route="/score")
    start = phone.button("Start scoring")
    await asyncio.gather(phone.press(start), phone.press(start))
    assert len((await phone.venue.lobby.library.listing()).games) == 1


async def test_regulars_are_picked_without_the_keyboard():
    at = venue()
    await at.lobby.start(RULES, opening())
    phone = await Headless.open(at, "/score")
    await phone.tap("Pick seat 1", "Cho", "Pick seat 2", "Ann", "Pick seat 2", "Cho", "Start scoring")
    assert [player.name for player in phone.game.players] == ["Ann", "Cho", "Player 3"]


async def test_looking_in_mid_game_records_nothing_and_keeps_hidden_totals_hidden():
    phone = await at_the_sheet(with_tokens(opening(totals=False), 17, 3, 4))
    assert "17" not in phone.text
    await phone.tap("Show the scores")
    assert phone.has("Ann, 17 points")
    await phone.tap("Ben", "Cho")
    assert phone.shell.table.revision == 0


async def test_one_tap_a_player_shows_the_winner_when_everything_was_told():
    game = with_tokens(opening(ending=OVER), 5, 7, 1)
    ann = game.players[0].but(planets=(Planet(up=True, influence=4),), techs=(Tech(influence=2),))
    phone = await at_the_sheet(game.but(players=(ann, *game.players[1:])))
    await phone.tap("Table tab", "Final score", "Right: Ann has 11", "Right: Ben has 7")
    assert phone.shell.table.summary.status == "playing"
    await phone.tap("Right: Cho has 1")
    assert "Ann wins. 11 Influence, 4 ahead of Ben." in phone.text
    assert phone.shell.table.summary.status == "finished"


async def test_only_tied_players_are_asked_for_resources_and_fighters():
    phone = await at_the_sheet(with_tokens(opening(ending=OVER), 7, 7, 1))
    await confirm_all(phone)
    assert "Ann and Ben are level on 7" in phone.text
    assert not phone.has("1 Fighter for Cho")
    await phone.tap("2 Resources for Ann", "More Fighters for Ben", "9 Fighters for Ben", "Show the winner")
    assert "Ben wins. Level with Ann on 7 Influence, but more Resources plus Fighters: 9 to 2." in phone.text


async def test_any_card_can_be_taken_off_again():
    phone = await at_the_sheet(opening())
    await phone.tap("Ann", "Add planet: Fertile 3", "Add planet: Metallic 4", "Add technology: 2")
    await phone.tap("Fertile planet, 3 Influence", "Remove", "Technology, 2 Influence", "Remove")
    await phone.tap("Another planet", "Advanced", "Worth 7")
    assert (scoring.sheet_of(phone.game).lines[0].planets, phone.has("Ann, 11 points")) == ((4, 7), True)


async def test_phones_that_fill_in_their_lines_at_once_lose_no_tap():
    host = await at_the_sheet(opening(ending=OVER))
    seats, game = host.venue.lobby.seats, host.shell.table.id
    await seats.take(game, "ben", 1)
    ben = await Headless.open(host.venue, f"/game/{game}/score", Visitor("ben", seats.guest_key(game)))
    host.link.held, ben.link.held = [], []
    await asyncio.gather(host.tap("9 tokens", "Add planet: Fertile 3"), ben.tap("4 tokens", "Add planet: Fertile 5"))
    host.link.release(), ben.link.release()
    await host.settle()
    await confirm_all(host)
    assert "Ann wins. What you enter still counts." in ben.text
    await ben.tap("Add planet: Metallic 4", "Show the winner")
    assert [player.score for player in host.shell.table.summary.players] == [12, 13, 0]
    assert "Ben wins" in host.text
    assert host.has("Rematch")
    assert not ben.has("Rematch")


async def test_a_phone_that_has_confirmed_its_total_is_shown_the_result():
    host = await at_the_sheet(opening(2, ending=OVER))
    seats, game = host.venue.lobby.seats, host.shell.table.id
    await seats.take(game, "ben", 1)
    ben = await Headless.open(host.venue, f"/game/{game}/score", Visitor("ben", seats.guest_key(game)))
    await ben.tap("Add planet: Fertile 5", "Right: Ben has 5")
    await host.tap("Right: Ann has 0")
    await ben.settle()
    assert ben.has("Share")


async def test_a_result_can_be_corrected_and_stays_finished_meanwhile():
    phone = await at_the_sheet(with_tokens(opening(), 6, 5, 0))
    await confirm_all(phone)
    await phone.tap("Correct the score", "Ben", "Add planet: Fertile 2")
    assert phone.shell.table.summary.status == "finished"
    await phone.tap("Show the winner")
    assert "Ben wins" in phone.text


async def test_an_alternate_victory_survives_a_correction_and_an_abandoned_game_has_no_winner():
    phone = await at_the_sheet(with_tokens(opening(), 6, 5, 0))
    await phone.tap(
        "Menu", "Alternate Victory", "Cho", "Correct the score", "Ann", "Add planet: Fertile 2", "Show the winner"
    )
    assert "Cho wins. By an Alternate Victory." in phone.text
    await phone.tap("Menu", "Abandon the game")
    assert "Nobody wins" in phone.text
    assert phone.shell.table.summary.status == "abandoned"


async def test_a_result_can_be_taken_back():
    phone = await at_the_sheet(with_tokens(opening(ending=OVER), 6, 5, 0))
    await phone.tap("Add planet: Fertile 2")
    await confirm_all(phone)
    await phone.tap("Menu", "Reopen the game")
    assert phone.shell.table.summary.status == "playing"
    assert scoring.sheet_of(phone.game).lines[0].planets == (2,)


async def test_a_tracked_game_shows_influence_over_the_rounds():
    phone = await at_the_sheet(opening(2))
    table, lead = phone.shell.table, LeadRole(role="survey")
    moves = [lead, AddInfluence(player=0, amount=2), lead, lead, lead, AddInfluence(player=1, amount=3)]
    for number, move in enumerate(moves):
        await table.submit(move, Tap(str(number), table.revision))
    await phone.settle()
    await confirm_all(phone)
    assert "as far as they were entered. Ann: 2, 2; Ben: 0, 3" in phone.text


async def test_a_rematch_starts_from_the_players_of_that_game():
    phone = await at_the_sheet(with_tokens(opening(2, exotica=True, scored_only=True), 2, 1))
    await phone.tap("Show the winner", "Rematch")
    setup = await phone.venue.lobby.preferences.get("oblivion", Setup)
    assert (setup.names[: setup.players], setup.options.exotica) == (("Ann", "Ben"), True)
    assert phone.has("Start scoring")


async def test_a_result_is_shared_as_text_and_as_a_bg_stats_link(monkeypatch):
    sent = []

    async def send(shell, *words):
        sent.append(words[-1])

    monkeypatch.setattr(sharing, "open_link", send)
    monkeypatch.setattr(sharing, "share_text", send)
    phone = await at_the_sheet(with_tokens(opening(2), 2, 5))
    await confirm_all(phone)
    await phone.tap("Share", "Send to BG Stats", "Share", "As text")
    assert "1. Ben 5 (tokens 5)\n2. Ann 2 (tokens 2)" in sent[1]
    assert json.loads(unquote(sent[0].partition("?data=")[2]))["sourcePlayId"] == phone.shell.table.id


async def test_a_result_that_another_screen_has_undone_cannot_be_shared():
    phone = await at_the_sheet(with_tokens(opening(2), 2, 5))
    await confirm_all(phone)
    other = await Headless.open(phone.venue, phone.shell.route)
    await phone.tap("Share")
    await other.tap("Undo")
    await phone.settle()
    assert ("taken the result back" in phone.text, phone.has("As text")) == (True, False)


async def test_one_token_is_singular_on_the_score_sheet():
    app = await Headless.open(route="/score")
    await app.tap("2 players", "Start scoring")
    assert not re.search(r"\b1 tokens", app.text)


async def test_a_game_at_the_limit_of_moves_reaches_its_score(monkeypatch):
    table = Table(2, active=[27, None, None, None]).play(set_stack(stack="survey", cards=1))
    app = await at_table(table.lead("survey", "warfare", "warfare", "warfare"))
    await app.tap("End turn")
    monkeypatch.setattr(journal, "MAX_MOVES", 1)
    await app.tap("Final score", "3 tokens", "Add planet: Fertile 3", "Right", "Right")
    assert "Ann wins" in app.text


async def test_a_total_of_nothing_stays_nothing():
    phone = await at_the_sheet(opening(scored_only=True))
    await phone.tap("Only the total", "Save")
    assert phone.has("Ann, 0 points")


async def test_influence_that_a_look_found_gone_is_asked_after_until_the_players_have_counted_it():
    app = await at_table(Table(2).play(AddInfluence(player=BEN, amount=8), set_supply(supply=3)))
    await app.tap("Score tab", "End the game", "Who has 13 more Influence?", "4 tokens", "Right: Ann has 4")
    await app.tap("Who has 9 more Influence?", "17 tokens")
    assert (app.has("Who has"), app.has("Right: Ben has 17"), app.game.supply) == (False, True, 3)
