"""Whatever two or three devices do, exchanging backups leaves the same games and people on each.

`COMPANION_DEVICE_RUNS=500` lengthens the test.
"""

import contextlib
import itertools
import os
import random
import time

import pytest

from companion.core.details import SetDetails, SetNames
from companion.core.errors import BadInput
from companion.core.refusal import Refused
from companion.live import arrivals
from companion.live.renaming import take_back
from companion.live.restore import restore
from companion.oblivion.importing.plays import read_plays
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.rules import RULES
from companion.store.backup import read_backup
from tests.oblivion.importing import exports
from tests.oblivion.tables import opening
from tests.store.backups import export
from tests.store.past_games import finished, new_lobby, play, rename, tap, tokens

NAMES = ("Ann", "Ben", "Cho", "Dev", "Annie")
ANSWERS = ("here", "backup", "both")
FILES = (
    b"Date,Ann,Ben\n2025-01-11,28,31\n2025-01-12,20,10",
    b"Date,Ben,Ann\n2025-01-11,31,28\n2025-01-12,10,21",
    exports.export(exports.play(1, [(exports.ANN, "28"), (exports.BEN, "31")], [1])),
)


class Group:
    """The devices, and what their users have done, which is all that the checks go by."""

    def __init__(self, seed, monkeypatch):
        self.rng = random.Random(seed)
        self.devices = [new_lobby() for _ in range(2 + seed % 2)]
        self.old_backups, self.words = [], (f"word{number}x" for number in itertools.count())
        self.given_up = set()
        """The moves, notes and places that someone undid, wrote over or deleted for good."""
        self.asked = set()
        self.evenings = 0
        """How many games there may be: those started, and the second copies that someone wanted."""
        self.files = set()
        self.now = 1_800_000_000.0
        monkeypatch.setattr(time, "time", lambda: self.now)

    async def act(self):
        rng, device = self.rng, self.rng.choice(self.devices)
        self.now += rng.choice([1, 60, 60, -86_400])
        games = sorted((await device.library.listing()).games, key=lambda game: (game.started, game.clock))
        table = await device.open(rng.choice(games).id) if games else None
        on_a_game = [self.play_on] * 5 + [self.annotate] * 3 + [self.undo, self.delete, self.rename, self.rename_here]
        acts = [self.restart, *[self.exchange] * 4, *(on_a_game if table else ())]
        # Few games, so that the devices often work on the same one.
        acts += [self.start, self.import_plays] if len(games) < 2 or rng.random() < 0.2 else []
        with contextlib.suppress(Refused, BadInput):
            await rng.choice(acts)(device, table)

    def answer(self):
        answer = self.rng.choice(ANSWERS)
        self.evenings += answer == "both"
        return answer

    async def start(self, device, _):
        self.evenings += 1
        if self.rng.random() < 0.5:
            await finished(device, {name: self.rng.randrange(40) for name in self.rng.sample(NAMES, 2)})
        else:
            await device.start(RULES, opening())

    async def restart(self, device, _):
        self.devices[self.devices.index(device)] = new_lobby(device.library.backend)

    async def play_on(self, device, table):
        before = await self.told(device, table.id)
        over = table.summary.status != "playing"
        await play(table, tokens(self.rng.randrange(2), self.rng.randrange(99)) if over else AddInfluence(player=0))
        self.given_up |= before - await self.told(device, table.id)

    async def undo(self, device, table):
        before = await self.told(device, table.id)
        for _ in range(self.rng.choice([1, 1, 3])):
            with contextlib.suppress(Refused):
                await table.submit(self.rng.choice(["undo", "undo", "redo"]), tap(table))
        self.given_up |= before - await self.told(device, table.id)

    async def annotate(self, device, table):
        details, field = table.view(None).details, self.rng.choice(["note", "place", "ignored"])
        value = not details.ignored if field == "ignored" else self.rng.choice([next(self.words)] * 3 + [""])
        before = await self.told(device, table.id)
        await play(table, SetDetails(details=details.but(**{field: value})))
        self.given_up |= before - await self.told(device, table.id)

    async def delete(self, device, table):
        if table.deleted and self.rng.random() < 0.5:
            self.given_up |= await self.told(device, table.id)
            await device.erase(table.id)
        else:
            self.evenings += table.deleted
            await table.set_deleted(not table.deleted)

    async def rename(self, device, table):
        if device.library.roster.renamings and self.rng.random() < 0.3:
            await take_back(device, self.rng.choice(device.library.roster.renamings))
        elif not (old := self.rng.choice(table.summary.players).name).endswith(")"):
            await rename(device, old, self.rng.choice([*NAMES, "Zoë", "Eli"]))

    async def rename_here(self, device, table):
        await play(table, SetNames(names=(self.rng.choice(NAMES), *table.view(None).names[1:])))

    async def import_plays(self, device, _):
        content = self.rng.choice(FILES)
        self.files.add(content)
        arrival = await arrivals.survey(device, await read_plays("plays", content))
        await arrival.add()
        for conflict in list(arrival.conflicts):
            await arrival.settle(conflict, self.answer())
        again = await arrivals.survey(device, await read_plays("plays", content))
        assert (again.new, again.conflicts) == ([], [])

    async def exchange(self, device, _):
        """Sometimes with a backup of long ago, and sometimes leaving its questions open."""
        self.old_backups.append(await export(self.rng.choice(self.devices)))
        content = self.rng.choice([self.old_backups[-1]] * 4 + [self.rng.choice(self.old_backups)])
        await self.bring(device, content, answering=self.rng.random() < 0.8)

    async def bring(self, device, content, *, answering=True):
        report = await restore(device, read_backup("b.json", content))
        while answering and report.conflicts:
            conflict = report.conflicts[0]
            ours, theirs = (await device.library.load(conflict.id)).copy, conflict.copy
            sides = frozenset(
                (tuple(copy.moves), repr(sorted(copy.header.versions.items()))) for copy in (ours, theirs)
            )
            question = (id(device.library.backend), theirs.root, sides)
            assert question not in self.asked
            assert conflict.here != conflict.backup
            self.asked.add(question)
            await report.settle(conflict, self.answer())
        if answering:
            assert not (await restore(device, read_backup("b.json", content))).conflicts
        assert not report.games["unreadable"] + report.games["blocked"]

    async def told(self, device, game_id):
        journal = (await device.library.load(game_id)).journal
        details = journal.state.details
        words = f"{details.note} {details.place}".replace("/", " ").split()
        return {*(told.id for told in journal.told[: journal.cursor]), *words}

    async def everything(self, device):
        return {each for game_id in await device.library.ids() for each in await self.told(device, game_id)}

    async def shown(self, device):
        """As after a restart."""
        library = new_lobby(device.library.backend).library
        listing = await library.listing()
        assert not listing.damaged
        games = {game.id: await library.load(game.id) for game in listing.games}
        assert all(game.summary == games[game.id].header.summary for game in listing.games)
        states = {key: (game.header.deleted, game.journal.state, game.copy.moves) for key, game in games.items()}
        return states, library.roster.people


@pytest.mark.parametrize("seed", range(int(os.environ.get("COMPANION_DEVICE_RUNS", 8))))
async def test_copies_converge_with_nothing_lost_or_doubled_and_no_question_asked_twice(seed, monkeypatch):
    group = Group(seed, monkeypatch)
    for _ in range(60):
        await group.act()
    there_was = {each for device in group.devices for each in await group.everything(device)}

    for _ in range(6):
        before = [await group.shown(device) for device in group.devices]
        pairs = list(itertools.permutations(group.devices, 2))
        for source, device in group.rng.sample(pairs, len(pairs)):
            await group.bring(device, await export(source))
        after = [await group.shown(device) for device in group.devices]
        if after == before:
            break
    assert after == before
    assert all(shown == after[0] for shown in after)
    assert not there_was - group.given_up - await group.everything(group.devices[0])
    played = [tuple(moves) for deleted, _, moves in after[0][0].values() if not deleted and len(moves) > 1]
    assert len(played) == len(set(played))
    # The three files have two plays, and two readings of the second.
    imported = (len(group.files) > 0) + len(group.files & set(FILES[:2]))
    assert sum(not deleted for deleted, _, _ in after[0][0].values()) <= group.evenings + imported
