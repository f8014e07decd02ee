import pytest

from companion.oblivion.model import cards
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DrawClout, NameToken
from companion.oblivion.play.politics import Answer, Boost, Declare
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, CHO, Table
from tests.ui.games import at_table


def board(**choices):
    return Table(upcoming=[27, 28, 13, 8], active=[17, 9, 22, None], **choices)


async def rules_tab(table):
    app = await at_table(table)
    await app.tap("Rules tab")
    return app


async def test_one_list_has_what_is_in_force_and_what_things_cost_and_asks_for_no_hand():
    app = await rules_tab(
        board().give_planet(ANN, name="Styku", annex=4, colonize=3).play(DrawClout(player=ANN, count=2))
    )
    for line in (
        "Colonize costs 2 more",
        "Settle Styku: 5. With 5 Colonies.",
        "Settle a planet: printed +2",
        "Activate +2 Produce: 3. Yes",
        "Buy a 5-cost technology: 5. With 4 more Research symbols and 2 planets of its type.",
        "Hand size: 5",
    ):
        assert app.has(line), line
    await app.tap("Annex Styku: 5. With 2 more Politics symbols.")
    assert "Annex cost 5: Printed cost 4, Agenda: Annex costs +1 +1" in app.text
    assert "Politics symbols 3: Leading 1, Clout tokens +2" in app.text
    assert not app.has("More")
    await app.tap("It takes 5, and you have 3")
    assert "Flip a face-down planet of yours" in app.text


async def test_each_card_in_force_is_listed_in_its_own_words_with_how_a_most_agenda_stands():
    table = Table(active=[27, 4, None, None]).give_planet(BEN, type="fertile", up=True).give_tech(BEN, "Filibuster")
    table.give_planet(ANN, name="Senate", up=True, clout_slots=1, symbols=("politics",))
    app = await rules_tab(table.give_planet(ANN, name="Hidden", hand=1).give_tech(ANN, "Survey Team"))
    for line in (
        "Most Fertile planets earns Influence. Most Fertile pays Ben. As entered: Ann 0, Ben 1, Cho 0.",
        "Trade role with the Agenda's Resource: +1 Influence",
        "Survey Team. Action: take the top planet",
        "Senate. Type Not Entered · gold Politics · 1 Clout slot",
    ):
        assert app.has(line), line
    assert not app.has("Filibuster") and not app.has("Hidden")


async def test_a_card_whose_text_is_not_known_says_so():
    app = await rules_tab(holding(cards.tech_key("Cult of the New")))
    assert app.has("Cult of the New. The app does not have this card's text")


async def test_it_opens_on_the_player_who_leads_next_and_counts_them_as_leader():
    app = await rules_tab(board().lead("survey", "survey", "research"))
    await app.tap("Upgrade your tile: 3. With 2 more Research symbols.")
    assert "That is leading Research" in app.text
    await app.tap("For Ben")
    assert app.has("Upgrade your tile: 3. With 3 more")


async def test_it_moves_on_with_the_turn_whoever_was_looked_at():
    app = await rules_tab(board().give_tech(BEN, "Fertile Ground"))
    await app.tap("For Cho", "Table tab", "Survey", "Rules tab", "Fertile Ground. You have a Colonize")
    assert "Permanent Technology from the base game" in app.text


async def test_nothing_is_promised_while_an_active_agenda_is_unnamed():
    app = await rules_tab(Table().enact(Proposal(kind="activate", slot=3)))
    assert app.has("Play a technology: Unless the unnamed Agenda bans it.")
    assert app.has("Upgrade your tile: 3. With 2 more Research symbols. Unless the unnamed Agenda changes that.")
    assert (await rules_tab(board())).has("Play a technology: Yes")


async def test_a_secret_token_is_not_counted_on_a_screen_that_everyone_reads():
    table = board().play(DrawClout(player=ANN))
    app = await rules_tab(table.play(NameToken(token=table.game.clout.held(ANN)[0].id, face="research")))
    await app.tap("Upgrade your tile: 3. With 2 more")
    assert "not seen here" in app.text


async def test_a_question_takes_the_lists_place_and_a_near_one_can_be_chosen():
    app = await rules_tab(board())
    await app.type("Search", "can i lead reserch and buy nothing")
    assert "May I lead Research and buy nothing? Yes. You still take" in app.text and not app.has("For Ann")
    await app.tap("May I buy a technology when I follow Research?")
    assert "Yes, at the same cost" in app.text and app.has("May I lead Research and buy nothing?")
    await app.type("Search", "is it going to rain")
    assert "No answer fits" in app.text
    await app.tap("Clear the question", "Reference", "Agendas")
    assert app.has("+1 Politics (Agenda 1)")


def declared(tokens, boost, *support):
    table = board().play(*[DrawClout(player=ANN)] * tokens).lead("politics")
    table.play(Declare(proposal=Proposal(kind="activate", slot=1)), *([] if boost is None else [Boost(symbols=boost)]))
    return table.play(*(Answer(player=player, symbols=each) for player, each in zip((BEN, CHO), support, strict=False)))


def most_fertile(*owners):
    table = Table(active=[27, None, None, None])
    for player in owners:
        table.give_planet(player, type="fertile", up=True)
    return table


def last_survey_card():
    return Table(stacks=(2, 9, 9, 9, 9, 9)).lead("survey", "survey")


MUST, KEEP = "do I have to spend my clout", "can I let it fail and keep my tokens"


@pytest.mark.parametrize(
    ("table", "question", "answer"),
    [
        (lambda: declared(1, 1, 1, 0), MUST, "Yes. Ann has 1 Clout and the pool is 1 short, so it must be spent. "),
        (lambda: declared(3, 1, 0, 0), KEEP, "No. Ann has 3 Clout and the pool is 2 short, so 2 of it must be spent."),
        (lambda: declared(1, 1, 0, 0), MUST, "No. Ann has 1 Clout and the pool is 2 short, so the proposal fails"),
        (lambda: declared(1, 1, 0, 0), KEEP, "Yes. Ann has 1 Clout"),
        (lambda: declared(1, 1, 2), MUST, "No. The pool of 4 pays the 4"),
        (
            lambda: declared(2, 1, 0),
            MUST,
            "Yes. Ann has 2 Clout and the pool is 2 short, so all of it must be spent. "
            "That is with no support from Cho.",
        ),
        (lambda: declared(3, None), MUST, "That depends on Ann's cards"),
        (
            lambda: declared(0, 1, 0, 0),
            "we came up short, what now",
            "If the app has Ann's Clout right: "
            "Ann has no Clout and the pool is 2 short, so the proposal fails and no Clout is forced out. "
            "Ann may activate Trade Clout like Resources.",
        ),
        (lambda: board().lead("survey"), "whose turn is it", "Ben leads next."),
        (last_survey_card, "how many turns are left", "4, beginning with Cho's: Ann 1, Ben 1 and Cho 2."),
        (lambda: board().give_planet(BEN, up=True, influence=3), "who's ahead", "As entered: Ben 3, Ann 0 and Cho 0."),
        (lambda: board(totals=False), "am i winning", "This table hides the totals"),
        (lambda: declared(0, 1, 0, 0), MUST, "If the app has Ann's Clout right: No."),
        (board, "is this my last turn", "The end has not been triggered."),
        (
            lambda: most_fertile(BEN, BEN, CHO),
            "who gets the star",
            "Most Fertile pays Ben. As entered: Ann 0, Ben 2, Cho 1.",
        ),
        (
            lambda: most_fertile(BEN, CHO),
            "we're tied for most fertile",
            "No. This table does not pay ties.\nMost Fertile pays nobody.",
        ),
        (board, "how many colonies does ben need to settle", "For Ben:\nSettle a planet: printed +2."),
        (board, "what does agenda 22 do", "It is Active, and costs 3 to dismiss."),
        (
            lambda: board().give_tech(BEN, "Lobbyist"),
            "can I buy political clout",
            "May Ann buy it? No. It, or its other side",
        ),
        (
            lambda: Table(active=[23, None, None, None]),
            "can i play survey team",
            "May Ann use it now? No. Technology cards cannot",
        ),
    ],
)
async def test_a_question_is_answered_for_this_table(table, question, answer):
    app = await rules_tab(table())
    await app.type("Search", question)
    assert f"At this table: {answer}" in app.text


async def test_with_no_proposal_on_the_table_there_is_only_the_rule():
    app = await rules_tab(board())
    await app.type("Search", MUST)
    assert "Must I spend Clout to pass my proposal? Yes, if" in app.text and "At this table" not in app.text
