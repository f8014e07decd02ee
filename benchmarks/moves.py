"""What a move and opening a game cost, early and very late."""

import asyncio
import itertools
import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from companion.core.changes import Change
from companion.core.timeline import Stamp
from companion.core.turns import turns_of
from companion.games import rules_for
from companion.live.echoes import Tap
from companion.live.lobby import Lobby
from companion.oblivion.mending import turn_edits
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DiscardClout, DrawClout
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.politics import Declare, FinishPolitics
from companion.oblivion.play.turns import LeadRole
from companion.oblivion.rules import RULES
from companion.store.files import FileBackend
from tests.oblivion.tables import Table


def endless_table():
    """Five players, with stacks and a supply deep enough for thousands of moves."""
    return Table(5, app_bag=True, app_deck=True, stacks=(999,) * 6, supply=5000)


def _played(moves):
    rng, table = random.Random(0), endless_table()
    while table.journal.cursor < moves:
        player = rng.randrange(5)
        clout = DiscardClout(player=player) if table.held(player) > 2 else DrawClout(player=player)
        role = LeadRole(role=rng.choice(["survey", "warfare", "colonize", "produce", "research", "politics"]))
        fresh_politics = table.game.politics and not table.game.politics.declared
        activate = Declare(proposal=Proposal(kind="activate", slot=rng.randrange(4)))
        table.play(activate if fresh_politics else rng.choice([role, clout, AddInfluence(player=player)]))
    return table.journal


def _timed(moves, folder):
    journal, run, taps = _played(moves), asyncio.new_event_loop().run_until_complete, itertools.count()
    backend = FileBackend(Path(folder, str(moves)))
    saved = run(Lobby(backend, rules_for).library.create(RULES, journal.states[0], 0))
    run(saved.save(journal, 0))
    opening = median_ms(lambda: run(Lobby(backend, rules_for).open(saved.header.id)))
    table, move = run(Lobby(backend, rules_for).open(saved.header.id)), LeadRole(role="survey")

    def whole():
        run(table.submit(move, Tap(f"timed {next(taps)}", table.revision)))
        table.view(0)

    alone = median_ms(lambda: RULES.view(journal.play(move).state, 0), 301)
    return median_ms(whole, 31), alone, opening


def _edit_ms(moves, folder):
    """A forgotten Influence is added before the first move and then undone, so that each run is the same."""
    journal, run, times = _played(moves), asyncio.new_event_loop().run_until_complete, []
    lobby = Lobby(FileBackend(Path(folder, "edit")), rules_for)
    saved = run(lobby.library.create(RULES, journal.states[0], 0))
    run(saved.save(journal, 0))
    table, change = run(lobby.open(saved.header.id)), Change({0: (AddInfluence(player=0),)})
    for number in range(15):
        began = time.perf_counter()
        run(table.submit(change, Tap(f"edit {number}", table.revision)))
        table.view(0)
        times.append(1000 * (time.perf_counter() - began))
        assert table.moves == len(journal.entries) + 1
        run(table.submit("undo", Tap(f"undo {number}", table.revision)))
    return statistics.median(times)


def _growth(folder):
    """Bytes and time to open of a 36-turn game, before and after 100 early insertions and removals of a turn."""
    rng, table = random.Random(0), Table(3, app_bag=True, app_deck=True, stacks=(99,) * 6, supply=99)
    for turn in range(36):
        table.play(DrawClout(player=turn % 3)).lead("politics" if turn % 6 == 5 else rng.choice(["survey", "trade"]))
        if table.game.politics:
            table.play(Declare(proposal=Proposal(kind="activate", slot=3)), FinishPolitics())
        table.play(AddInfluence(player=turn % 3), DiscardClout(player=turn % 3))
    edited = table.journal
    for number in range(100):
        turn = turns_of(edited.timeline)[1]
        timeline = edited.timeline
        change = turn_edits.removed(timeline, turn) if number % 2 else turn_edits.inserted(timeline, turn, "survey")
        edited = edited.change(change, Stamp(f"{number:012}", 1_800_000_000.123), anyway=True)
    run = asyncio.new_event_loop().run_until_complete
    for journal in (table.journal, edited):
        backend = FileBackend(Path(folder, f"growth {journal.cursor}"))
        saved = run(Lobby(backend, rules_for).library.create(RULES, journal.states[0], 0))
        run(saved.save(journal, 0))
        game = saved.header.id
        yield len(run(backend.read(f"games/{game}")))
        yield median_ms(lambda backend=backend, game=game: run(Lobby(backend, rules_for).open(game)), 31)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        (early, alone, short), (late, alone_late, long) = _timed(300, folder), _timed(3000, folder)
        edit = _edit_ms(300, folder)
        size, time_ms, edited_size, edited_ms = _growth(folder)
    for what, ratio in (("size", edited_size / size), ("time to open", edited_ms / time_ms)):
        yield Figure(f"A 36-turn game after 100 edits: {what}", f"{ratio:.1f} times", "at most 3 times", ratio <= 3)
    yield Figure("A move decided, saved and viewed, at move 300", f"{early:.1f} ms", "under 15 ms", early < 15)
    yield Figure("The same at move 3,000", f"{late:.1f} ms", "under 75 ms", late < 75)
    yield Figure("An edit at the start of a 300-move game", f"{edit:.0f} ms", "under 100 ms", edit < 100)
    flat = alone_late < 2 * alone
    yield Figure(
        "Deciding and viewing at move 3,000", f"{alone_late:.2f} ms", "does not grow", flat, f"{alone:.2f} ms at 300"
    )
    yield Figure("Opening a 300-move game", f"{short:.0f} ms", "under 50 ms", short < 50)
    ratio = long / short
    yield Figure(
        "Opening a 3,000-move game",
        f"{long:.0f} ms, {ratio:.1f} times",
        "at most 12 times",
        ratio <= 12,
        f"{short:.0f} ms",
    )
