import random
import re
from itertools import islice

import pytest

from companion.core.reference import SOURCES
from companion.oblivion.helper import this_table
from companion.oblivion.helper.overview import overview
from companion.oblivion.helper.reference import reference_for
from companion.oblivion.model.box import Box
from companion.oblivion.model.state import Planet
from companion.oblivion.model.view import view
from companion.twilight.reference import reference as twilight
from tests.oblivion.random_play import play_randomly, random_table
from tests.oblivion.tables import ANN, Table

OBLIVION = reference_for(Box())
both = pytest.mark.parametrize("known", [OBLIVION, twilight()], ids=["oblivion", "twilight"])


def first(query, known=OBLIVION):
    return next((each.question for each in known.look_up(query).answers), None)


@both
def test_every_answer_has_an_entry_and_a_source_and_a_question_of_its_own(known):
    assert [each for each in known.answers if each.rule not in known.by_key or each.source not in SOURCES] == []
    assert len({each.question for each in known.answers}) == len(known.answers)


@both
def test_a_written_answer_is_short_and_begins_with_yes_or_no_if_it_can(known):
    written = [each for each in known.answers if not each.whole and each.here != "tech_bought"]
    closed = [each for each in written if re.match(r"(May|Must|Can|Do|Does|Is|Are) ", each.question)]
    assert [each.question for each in closed if not re.match(r"(Yes|No)\b", each.answer)] == []
    assert [each.question for each in written if len(re.findall(r"[.?](?: |$)", each.answer)) > 3] == []


@both
def test_every_question_finds_itself(known):
    assert [each.question for each in known.answers if first(each.question, known) != each.question] == []


def test_every_answer_can_be_put_to_any_table():
    games = (Table(5, escalation=True, traditional=True).lead("politics").game, Table(2, turns=False).game)
    told = {each.here for game in games for each in OBLIVION.answers if this_table.answer_here(game, ANN, each)}
    assert {"turn", "annex", "tech_bought", "bag"} <= told


@pytest.mark.parametrize("seed", range(4))
def test_no_moment_of_a_random_game_leaves_an_answer_or_a_line_unfinished(seed):
    rng = random.Random(seed)
    table, here = random_table(rng), [each for each in OBLIVION.answers if each.here]
    for _ in islice(play_randomly(rng, table, 300), 0, None, 10):
        game, player = view(table.game, None), rng.choice(table.game.seats)
        said = [this_table.answer_here(game, player, each) or "." for each in rng.sample(here, 30)]
        said += [line.said for lines in overview(game, player).values() for line in lines]
        assert [each for each in said if not each.endswith((".", "?")) or re.search(r"None\b|untold", each)] == []


CASES = [
    ("nobody helped me, can I just let my proposal fail and keep my tokens", "May I let my proposal fail"),
    ("Am I FORCED to spend my chits??", "Must I spend Clout"),
    ("could my wife and I both follow with only planet icons", "May I follow with only the symbols"),
    ("the pile is gone so is the game over right now", "Is the game over as soon as"),
    ("does a law only help the guy who passed it", "Does an Agenda work only for"),
    ("whats the tiebreak", "Who wins a tie"),
    ("how do you anex", "How do I annex"),
    ("can i play executive order", "What does Executive Order do"),
    ("how much is data network", "What does Data Network"),
    ("You may trade Clout tokens as if", "What does Agenda 8"),
    ("agenda 21", "What does Agenda 21"),
    ("filibu", "What does Filibuster do"),
]


@pytest.mark.parametrize(("query", "question"), CASES)
def test_players_words_find_the_question(query, question):
    assert first(query).startswith(question)


def test_two_swapped_letters_seldom_change_the_answer():
    chance, same = random.Random(1), []
    for question in (each.question for each in OBLIVION.answers[:300]):
        word = max(question.split(), key=len)
        at = chance.randrange(1, max(2, len(word) - 2))
        same.append(first(question.replace(word, word[:at] + word[at + 1] + word[at] + word[at + 2 :])) == question)
    assert sum(same) >= 285


@pytest.mark.parametrize(
    "query", ["how do I castle in chess", "can we order pizza", "who is the president", "hello", "?!", "", "蛋糕", "🙂"]
)
def test_nothing_fits_what_is_about_something_else(query):
    assert first(query) is None


@pytest.mark.parametrize(
    ("query", "question"),
    [
        ("can i invade after i scouted it", "May I land on a planet that I have just probed?"),
        ("can my dread bombard the natives", "May I bombard Hostile Locals?"),
        ("what guards mecatol", "What guards Mecatol Rex?"),
        ("space pirats", "What does Space Pirates do?"),
        ("is clout wild", None),
    ],
)
def test_twilight_has_its_own_questions_and_words(query, question):
    assert first(query, twilight()) == question


def test_a_planet_of_my_box_is_answered_for():
    box = Box().with_planet(Planet(name="Senate (old)", type="prestige", influence=4, annex=5))
    assert reference_for(box).look_up("senate old").answers[0].answer == "Prestige, 4 Influence. Annex for 5."


def test_a_second_box_leaves_the_ways_of_asking_as_they_were():
    other = reference_for(Box(influence_at_3=1))
    assert [each.asked for each in OBLIVION.answers] == [each.asked for each in other.answers]
