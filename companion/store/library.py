"""All the saved games of one data folder or phone."""

import contextlib
import re
import secrets
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from companion.core.journal import Journal
from companion.core.model import GAME_ID, Frozen
from companion.core.people import People
from companion.core.rules import Rules
from companion.pace import paced
from companion.store.backend import Backend, StoreError
from companion.store.copy import Copy
from companion.store.header import Header, Label
from companion.store.record import Damaged, Tables, as_tables, digest, parse
from companion.store.rows import RulesFor, replayed, tables_of, up_to_date
from companion.store.saved import SavedGame
from companion.store.shelf import Shelf

MOST_REPLAYED = 100
"""Of the ended games that a listing finds changed. Any more are checked when they are opened."""


class Listed(Label):
    format: int  # No default, so that the index of an earlier release is made anew.
    digest: str
    """Of its record, to tell whether a backup holds the game as it is."""


@dataclass(frozen=True, repr=False)
class Listing:
    games: list[Listed]
    """Latest change first, deleted games included."""
    damaged: dict[str, str]
    """What is wrong with each record that cannot be read."""


class Missing(StoreError):
    def __init__(self) -> None:
        super().__init__("There is no such game here.")


Catalogue = dict[str, tuple[str, Listed]]
"""By the name of each record: its stamp, and its game."""
_CATALOGUE = TypeAdapter(Catalogue)


class Library(Shelf):
    def __init__(self, backend: Backend, rules_for: RulesFor) -> None:
        super().__init__(backend)
        self.rules_for = rules_for
        self._index: Catalogue = {}
        self._stored: Catalogue = {}
        """The index as it was last read or written."""
        self._suspect: set[str] = set()
        """The games that could not be opened."""

    async def ids(self) -> list[str]:
        await self.people()
        return sorted(name.removeprefix("games/") for name in await self.backend.stamps("games"))

    async def create(self, rules: Rules[Any], opening: Frozen, at: float) -> SavedGame:
        if not self._index:
            await self.listing(write_index=False)  # For the clock.
        journal = Journal.replay(rules, secrets.token_hex(16), opening)
        copy = Copy.new(str(uuid.uuid4()), journal, at, await self.people(), rules.summarize(opening))
        await self.add([copy.but(clock=self.tick(at))])
        return await self.load(copy.header.id)

    async def add(self, games: Iterable[Copy]) -> None:
        """Games whose ids are not here yet."""
        if records := {f"games/{game.header.id}": to_json(tables_of(game)) for game in games}:
            await self.backend.write_all(records)

    async def remove(self, game_id: str) -> None:
        await self.backend.remove(f"games/{game_id}")
        # The index has its names and its note.
        await self.backend.remove("index")

    async def load(self, game_id: str) -> SavedGame:
        name = f"games/{game_id}"
        if not re.fullmatch(GAME_ID, game_id):
            raise Missing
        try:
            tables, header, rules, _ = await self.read(name)
            return SavedGame(self, tables, replayed(tables, header, rules))
        except Damaged as error:
            self._suspect.add(name)
            error.args = (f"This game cannot be opened: {error}. It is kept as it is, in {name}.json.",)
            raise

    async def copy(self, game_id: str) -> Copy:
        """As it is stored, to be read only."""
        return (await self.load(game_id)).copy

    def checked(self, game: object, people: People) -> Copy:
        """A game from a backup, replayed from its first move. Raises Damaged."""
        return replayed(*self._today(as_tables(game), people))

    async def listing(self, *, write_index: bool = True) -> Listing:
        """Reads only the games that changed since the index was written. Saving a move never touches the index."""
        people = await self.people()
        if not self._index:
            self._index = self._stored = await self._read_index()
        stamps, damaged = await self.backend.stamps("games"), dict[str, str]()
        index = {
            name: each
            for name, each in self._index.items()
            if each[0] == stamps.get(name) and name not in self._suspect
        }
        async for number, name in paced(enumerate(sorted(stamps.keys() - index.keys()))):
            try:
                index[name] = stamps[name], await self._listed(name, replay=number < MOST_REPLAYED)
            except StoreError as error:
                damaged[name] = str(error).removesuffix(".")
        self._index = index
        self._suspect &= damaged.keys()
        if write_index:
            await self._write_index(index)
        games = sorted((game.respelled(people) for _, game in index.values()), key=lambda game: -game.clock)
        self._latest = max([self._latest, *(game.clock for game in games[:1])])
        return Listing(games, damaged)

    async def read(self, name: str) -> tuple[Tables, Header, Rules[Any], str]:
        """A game's tables, header, rules and digest, without replaying its moves."""
        people, content = await self.people(), await self.backend.read(name)
        if content is None:
            raise Missing
        tables, header, rules = self._today(parse(content), people)
        if name != f"games/{header.id}":
            raise Damaged(f"it is a copy of {header.id} under another name")
        return tables, header, rules, digest(content)

    def _today(self, tables: Tables, people: People) -> tuple[Tables, Header, Rules[Any]]:
        """In today's format, and with today's names."""
        tables, header, rules = up_to_date(tables, self.rules_for)
        if people.spellings.keys() & header.people:
            header = header.respelled(people)
            tables["header"] = {"1": header.model_dump(mode="json")}
            with contextlib.suppress(LookupError, TypeError):  # Replaying it will say what is wrong.
                for player, standing in zip(tables["opening"]["1"]["players"], header.summary.players, strict=False):
                    player["name"] = standing.name
        return tables, header, rules

    async def _listed(self, name: str, *, replay: bool) -> Listed:
        tables, header, rules, mark = await self.read(name)
        # The app may open an unfinished game by itself.
        if replay or name in self._suspect or header.summary.status == "playing":
            header = replayed(tables, header, rules).header
        return Listed(digest=mark, **{field: getattr(header, field) for field in Label.model_fields})

    async def _read_index(self) -> Catalogue:
        """Empty unless it is just as it was written."""
        try:
            content = await self.backend.read("index") or b""
            games = content.partition(b'"games":')[2][:-1]
            return _CATALOGUE.validate_json(games) if content == _sealed(games) else {}
        except (StoreError, ValidationError):
            return {}

    async def _write_index(self, index: Catalogue) -> None:
        """A game or two is quicker to read again at the next start than a long index is to write."""
        stored = self._stored
        changed = [name for name in index.keys() | stored.keys() if stored.get(name) is not index.get(name)]
        # What was erased must not stay in it.
        erased = (
            name not in index or index[name][1].summary.details != stored[name][1].summary.details
            for name in stored.keys() & changed
        )
        if len(changed) > len(index) // 1000 or any(erased):
            self._stored = index
            with contextlib.suppress(StoreError):  # It is only a cache.
                await self.backend.write("index", _sealed(_CATALOGUE.dump_json(index)))


def _sealed(games: bytes) -> bytes:
    return b'{"digest":"%s","games":%s}' % (digest(games).encode(), games)
