import asyncio
from random import Random

import pytest

from companion import remembered
from companion.live.seats import Visitor
from companion.oblivion.model.box import Box
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DiscardClout, DrawClout, NameToken, Recon, SetTile
from companion.oblivion.play.politics import Answer, Declare
from companion.oblivion.rules import RULES
from tests.oblivion.tables import ANN, BEN, CHO, Table
from tests.ui.headless import Headless, venue

RESEARCH = "Need more Research"


async def sandbox(**options):
    return await Headless.open(route="/odds", **options)


async def live(table, page="odds", **options):
    at = venue()
    opened = await at.lobby.start(RULES, table.game)
    return await Headless.open(at, f"/game/{opened.id}/{page}", **options)


def ben_holds_research():
    return Table(app_bag=True).play(Recon(player=BEN, face="research"))


def politics(**choices):
    table = Table(upcoming=[27, 28, 29, 30], **choices).lead("politics")
    return table.play(Declare(proposal=Proposal(kind="activate", slot=3)))


async def until(app, words):
    async with asyncio.timeout(30):
        while words not in app.text:
            await asyncio.sleep(0.01)


async def test_three_symbols_for_two_research_takes_two_taps():
    app = await sandbox()
    await app.tap(RESEARCH, RESEARCH)
    assert "Chance: 6.7% to hold 2 Research after drawing 3 tokens. Exactly 11/164" in app.text
    assert "Draws needed for 50%: 10 tokens" in app.text
    assert "Chart of the chance by tokens drawn" in app.text


async def test_several_roles_are_needed_together_or_any_one_or_in_any_mix():
    app = await sandbox()
    await app.tap("Odds for 6", "Need more Survey", "Need more Survey", "Need more Warfare")
    assert "Exactly 56553/374699" in app.text
    await app.tap("Any one")
    assert "2 Survey or 1 Warfare" in app.text
    await app.tap("In any mix")
    assert "3 Survey or Warfare" in app.text


async def test_cards_change_the_answer():
    app = await sandbox()
    await app.tap("Need more Trade", "Political Clout")
    assert "after drawing 4 tokens" in app.text
    assert "Targeted Lobbying, Recon for the best one: 100%" in app.text
    await app.tap("Translate to Trade")
    assert "Chance: 100%" in app.text


async def test_tokens_are_drawn_spent_returned_and_reset():
    app = await sandbox()
    await app.tap("Try draws", "Recon", "Take Trade", "Recon", "Take Survey", "Spend Trade token")
    assert "Discards: 1 Trade" in app.text
    await app.tap("Return to bag", "Return Survey token", "Draw 3")
    assert "38 tokens in the bag" in app.text
    assert "4. Returned to the bag: 1 Survey" in app.text
    await app.tap("Undo the last try")
    assert "41 tokens in the bag" in app.text
    await app.tap("Reset")
    assert "42 tokens in the bag" in app.text
    assert "History" not in app.text


async def test_the_browsers_back_leads_from_the_trial_draws_to_the_odds():
    app = await sandbox()
    await app.tap("Try draws")
    assert await app.shell.back.diverted("/home")
    assert app.has("Simulate")


async def test_a_bag_is_set_up_by_hand():
    app = await sandbox()
    await app.tap("Set up", "More: Opponents hold", "In hand", "More: Survey", "More: Survey")
    await app.tap("Discards", "More: Survey", "More: Trade", "Done", "Odds for 1", "At least 1 Survey")
    assert "to hold 3 Survey after drawing 1 token. Exactly 2/19" in app.text


@pytest.mark.parametrize(
    ("kept", "size"),
    [("1,1,1,0,0,0;0,0,0,0,0,1;0,0,0,0,0,0;1", 2), ("1,1;x", 42), (7, 42), ("1,0,0,0,0,0;" * 3 + "5", 42)],
)
async def test_the_browser_remembers_the_bag_and_nonsense_is_passed_over(kept, size):
    app = await sandbox()
    app.link.answers["get"] = kept
    await app.go("/odds")
    assert f"{size} tokens in the bag" in app.text


async def test_a_seeded_run_repeats_and_is_shown_beside_the_exact_curve():
    app, results = await sandbox(), []
    await app.tap(RESEARCH, "Simulate", "1,000 trials")
    for taps in (["Run"], ["More: Seed", "Run"], ["Less: Seed", "Run"]):
        await app.tap(*taps)
        await until(app, "hits in 1,000 trials")
        results.append(next(line for line in app.text.splitlines() if line.startswith("Histogram of Research")))
    assert results[0] == results[2] != results[1]
    assert "Exact (line): 43.0%" in app.text


async def test_a_long_run_leaves_other_screens_working_and_can_be_cancelled():
    app = await sandbox()
    other = await sandbox(at=app.venue)
    await app.tap(RESEARCH, "Simulate", "1,000,000 trials", "Run")
    await other.tap(RESEARCH)
    assert "Chance: 43.0%" in other.text
    assert "of 1,000,000 trials" in app.text
    await app.tap("Cancel")
    assert "Cancelled." in app.text


async def test_leaving_or_changing_the_question_stops_a_run():
    app = await sandbox()
    await app.tap(RESEARCH, "Simulate", "1,000,000 trials")
    for way_out in ("Odds for 4", "Back"):
        await app.tap("Run", way_out)
        assert not [task for task in asyncio.all_tasks() if task.get_coro().__name__ == "_work"]


async def test_a_hand_counts_only_after_a_deliberate_tap():
    app = await live(ben_holds_research(), "odds/1")
    assert "In hand: 1 Unknown" in app.text
    await app.tap("As Ben", RESEARCH, "Try draws", "Draw 1", "Undo the last try", "Back")
    assert "In hand: 1 Research" in app.text
    assert "Chance: 100%" in app.text
    await app.tap("At least 1 Research")
    assert "to hold 2 Research" in app.text
    await app.tap("Hide")
    assert "In hand: 1 Unknown" in app.text
    assert "to hold" not in app.text


async def test_a_seat_taken_by_a_phone_is_that_phones_alone():
    host = await live(ben_holds_research(), "odds/1")
    await host.tap("As Ben", "Try draws", "Draw 1", "Undo the last try", "Spend Research token")
    await host.venue.lobby.seats.take(host.shell.table.id, "bens", BEN)
    await host.tap("Back")
    assert not host.has("As Ben")
    assert "Discards" not in host.text
    assert "In hand: 1 Unknown" in host.text
    game = host.shell.table.id
    own = await Headless.open(host.venue, f"/game/{game}/odds", Visitor("bens", host.venue.lobby.seats.guest_key(game)))
    assert "In hand: 1 Research" in own.text


async def test_trying_things_out_never_changes_the_game():
    app = await live(ben_holds_research())
    before = (app.shell.table.revision, app.shell.table.view(BEN))
    await app.tap("Try draws", "Draw 1", "Recon", "Take Trade", "Spend Trade token")
    assert (app.shell.table.revision, app.shell.table.view(BEN)) == before


async def test_the_odds_follow_the_game_until_something_is_being_tried():
    app = await live(Table())
    await app.shell.perform(DrawClout(player=BEN, count=2))
    assert f"{app.game.bag} tokens in the bag" in app.text
    await app.tap("Try draws", "Draw 1")
    await app.shell.perform(DrawClout(player=BEN, count=5))
    assert "The game has moved on" in app.text
    await app.tap("Reset")
    assert f"{app.game.bag} tokens in the bag" in app.text


async def test_physical_tokens_can_be_named_for_the_odds_alone():
    app = await live(Table().play(DrawClout(player=ANN)))
    await app.tap("Name 1 token", "Name Research", RESEARCH)
    assert "Chance: 100%" in app.text
    assert app.shell.table.view(ANN).clout.held(ANN)[0].face is None


async def test_a_game_with_over_a_thousand_tokens_is_refused_with_the_reason():
    assert "1,000 tokens at most" in (await live(Table(clout_mix=(999,) * 6))).text


@pytest.mark.parametrize("rest", ["9", "x/y", "-1/0/politics/2", "0/²/trade/999", "0/1/trade/1/more"])
async def test_a_mistyped_route_still_opens(rest):
    assert "Ann's odds" in (await live(Table(), f"odds/{rest}")).text


async def test_a_follower_has_the_odds_for_their_symbols_and_goes_back_to_the_table():
    table = politics().play(DrawClout(player=CHO), Answer(player=BEN, symbols=2))
    table.play(NameToken(token=table.game.clout.held(CHO)[0].id, face="research"))
    app = await live(table.play(Answer(player=CHO, symbols=3)), "")
    await app.tap("Suggest", "For Cho", "Odds for Cho")
    assert "Following with 3 symbols" in app.text and "each role among 3 tokens drawn" in app.text
    assert "After others have drawn 2 tokens" in app.text
    # 6 of the 41 other tokens are Research: 1 - (35*34*33*32) / (41*40*39*38).
    await app.tap("As Cho", "Odds for 4", "At least 1 Research: 48%")
    assert "From what Cho has seen" in app.text
    assert "Chance: 48.3% to hold 2 Research after drawing 4 tokens" in app.text
    assert app.game.politics.support[CHO] == 3
    await app.shell.perform(app.shell.reload)
    assert "From what everyone has seen" in app.text
    await app.tap("Back")
    assert app.has("Cho follows with 3")


async def test_my_odds_carry_on_a_look_at_the_hand_but_the_address_does_not():
    app = await live(ben_holds_research(), "odds/1/own")
    assert "In hand: 1 Research" in app.text
    await app.shell.perform(app.shell.reload)
    assert "In hand: 1 Unknown" in app.text
    await app.tap("As Ben", "Another player", "Cho")
    assert "Cho's odds" in app.text and "From what everyone has seen" in app.text


async def test_the_odds_open_on_the_draw_at_hand():
    app = await live(Table().play(SetTile(player=ANN, improved=True)))
    assert "The tile's Action\nChance: 30.9% for the role that you want, among 2 tokens drawn" in app.text
    assert "At least 1 of a given role: 31%" in app.text and not app.has("At least 1 Survey")
    app = await live(politics().play(Answer(player=BEN, symbols=3)), "odds/1")
    assert "Following with 3 symbols\nChance: 43.0%" in app.text


async def test_practice_draws_stay_out_of_the_bag_that_is_set_and_remembered():
    app = await sandbox()
    await app.tap("Try draws", "Draw 3", "Set up", "Less: Survey", "Done")
    assert "41 tokens in the bag" in app.text
    assert "In hand" not in app.text


async def test_the_bag_on_home_has_my_boxs_split():
    app = await sandbox()
    await remembered.change_box(app.venue.lobby.preferences, lambda _: Box(clout_mix=(9, 5, 7, 7, 7, 7)))
    await app.go("/odds")
    await app.tap("Set up", "Less: Trade", "Full bag")
    assert "Survey: 9" in app.text and "Warfare: 5" in app.text


async def test_real_tokens_keep_their_names_through_reset_and_the_games_moves():
    app = await live(Table().play(DrawClout(player=ANN)))
    await app.tap("Name 1 token", "Name Research", "Try draws", "Draw 1", "Reset")
    await app.shell.perform(DrawClout(player=BEN))
    assert "In hand: 1 Research" in app.text
    await app.tap("Forget the names")
    assert "In hand: 1 Unknown" in app.text


async def test_the_clout_tab_pictures_what_is_likely_left():
    table = Table()
    assert "Every role is as likely: 7 of each" in (await live(table, "clout")).text
    table.play(DrawClout(player=ANN, count=6), *[DiscardClout(player=ANN, face="trade")] * 2)
    said = (await live(table, "clout")).text
    # 36 of the 40 unseen tokens are in the bag.
    assert "An estimate, with 4 tokens drawn but unseen. Of 36 tokens in the bag: Survey about 6.3" in said
    assert "Trade about 4.5" in said
    unseen = Table().play(DrawClout(player=ANN, count=6))
    assert "Every role is as likely: about 6 of each" in (await live(unseen, "clout")).text


async def test_in_a_politics_role_the_odds_open_for_the_follower_who_is_to_answer():
    assert "Cho's odds" in (await live(politics().play(Answer(player=BEN, symbols=1)))).text


async def test_a_translators_roles_are_not_the_headline():
    app = await live(Table(active=[9, None, None, None]))
    assert "Chance: 16.7% for the role that you want, on the next token" in app.text


@pytest.mark.parametrize(("seed", "size"), [(1, (320, 568)), (2, (1024, 768))])
async def test_no_run_of_taps_breaks_a_small_bag(seed, size):
    table = Table(app_bag=True, clout_mix=(2, 2, 1, 1, 0, 1)).play(DrawClout(player=BEN, count=3))
    app, chance = await live(table, size=size), Random(seed)
    for _ in range(70):
        await app.press(
            chance.choice([control for name, control in app.buttons() if name != "Back" or not app.has("Simulate")])
        )
        assert "went wrong" not in app.text
    app.shell.close()
