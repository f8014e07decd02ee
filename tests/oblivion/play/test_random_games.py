import random
from collections import Counter

import pytest

from companion.core.changes import Change
from companion.core.timeline import evolve
from companion.games import rules_for
from companion.oblivion.model.words import FACES
from companion.oblivion.play import agendas
from companion.oblivion.rules import RULES
from companion.store.library import Library
from tests.oblivion.random_play import play_randomly, random_table
from tests.store.memory import MemoryBackend

SEEDS = range(25)


@pytest.mark.parametrize("seed", SEEDS)
def test_tokens_agendas_and_influence_are_conserved(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    influence = table.game.supply
    for _ in play_randomly(rng, table, 300):
        game, board = table.game, table.game.board
        assert game.supply + sum(table.influence()) == influence
        assert min(*game.stacks, *table.influence(), game.bag) >= 0

        tokens = game.clout.tokens
        assert len({token.id for token in tokens}) == len(tokens) == 42 - game.bag
        assert game.politics or not any(token.place == "play" for token in tokens)
        drawn = Counter(token.face for token in tokens if not token.searched)
        assert all(drawn[face] <= 7 for face in FACES)

        named = [card.number for card in (*board.upcoming, *board.active, *board.bottom) if card and card.number]
        assert len(set(named)) == len(named)
        assert set(named) <= set(agendas.deck_numbers(game.options))
        assert agendas.unseen(game) >= 0
        assert (len(board.upcoming), len(board.active)) == (len(game.costs.upcoming), len(game.costs.active))


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_and_redo_restore_the_exact_state_and_every_move_has_a_line(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    for before in play_randomly(rng, table, 150):
        undone = table.journal.step("undo")
        assert undone.state == before
        facts = (fact for entry in table.journal.entries for fact in entry.facts)
        assert evolve(table.journal.states[0], facts) == undone.step("redo").state == table.game
        assert table.last_lines()[0].text


@pytest.mark.parametrize("seed", SEEDS[:10])
async def test_saving_and_loading_change_nothing(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    library = Library(MemoryBackend(), rules_for)
    saved = await library.create(RULES, table.game, 0)
    table.journal = saved.journal
    for _ in play_randomly(rng, table, 200):
        for _ in range(min(table.journal.cursor, rng.choice([0] * 9 + [3]))):
            table.journal = table.journal.step("undo")
        await saved.save(table.journal, 1)
    assert (await library.load(saved.header.id)).journal == table.journal


@pytest.mark.parametrize("seed", SEEDS)
def test_deciding_a_whole_game_again_changes_nothing(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    list(play_randomly(rng, table, 150))
    journal = table.journal
    assert journal.change(Change(replace={0: journal.entries[0].move}), anyway=True) is journal
