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
from companion.core.model import Frozen
from companion.core.rules import Rules, Summary
from companion.store.backend import Backend, StoreError
from companion.store.copies import twin_id
from companion.store.header import GAME_ID, Header
from companion.store.pace import Pace, no_collecting
from companion.store.record import Damaged, Record, digest, parse
from companion.store.rows import RulesFor, tables_of, up_to_date
from companion.store.saved import SavedGame, header_for

MOST_REPLAYED = 100
"""Of the ended games that a listing finds changed. Any more are checked when they are opened."""


class Listed(Frozen):
    """A game as lists show it."""

    id: str
    kind: str
    started: float
    updated: float
    deleted: bool
    summary: Summary
    digest: str
    """Of its record, to tell whether a backup holds the game as it is."""

    @classmethod
    def of(cls, header: Header, digest: str = "") -> "Listed":
        return cls(digest=digest, **{field: value for field, value in header if field in cls.model_fields})

    @property
    def played(self) -> float:
        """The game's date, which can be corrected. `started` is when its record was made."""
        played = self.summary.details.played
        return self.started if played is None else played


@dataclass(frozen=True)
class Listing:
    games: list[Listed]
    """Latest change first, deleted games included."""
    damaged: dict[str, str]
    """What is wrong with each record that cannot be read."""


class Missing(StoreError):
    def __init__(self) -> None:
        super().__init__("There is no such game here.")


_INDEX = TypeAdapter(dict[str, tuple[str, Listed]])
_SEALED = b'{"digest":"%s","games":%s}'


class Library:
    def __init__(self, backend: Backend, rules_for: RulesFor) -> None:
        self.backend = backend
        self.rules_for = rules_for
        self._index: dict[str, tuple[str, Listed]] | None = None
        self._behind: set[str] = set()
        """The games that changed since the index was stored."""
        self._suspect: set[str] = set()
        """Those that could not be opened."""

    async def create(self, rules: Rules[Any], opening: Frozen, at: float) -> SavedGame:
        journal: Journal[Any] = Journal.replay(rules, secrets.token_hex(16), opening)
        header = header_for(str(uuid.uuid4()), journal, at)
        game = SavedGame(Record(self.backend, f"games/{header.id}"), header, journal)
        await game.write(header, journal)
        return game

    async def add(self, games: Iterable[tuple[Header, Journal[Any]]]) -> None:
        """Games whose ids are not here yet."""
        await self.backend.write_all({f"games/{game[0].id}": to_json(tables_of(*game)) for game in games})

    async def has(self, game_id: str) -> bool:
        return await self.backend.read(f"games/{game_id}") is not None

    async def keep_twin(self, game: SavedGame, *, deleted: bool) -> bool:
        """Keep a copy of a game as a game of its own. False if that was done before."""
        if await self.has(twin := twin_id(game)):
            return False
        await self.add([(game.header.but(id=twin, deleted=deleted), game.journal)])
        return True

    async def load(self, game_id: str) -> SavedGame:
        name = f"games/{game_id}"
        if not re.fullmatch(GAME_ID, game_id):
            raise Missing
        try:
            record, header, _ = await self.read(name)
            return SavedGame.read(record, header, self.rules_for)
        except Damaged as error:
            self._suspect.add(name)
            error.args = (f"This game cannot be opened: {error}. It is kept as it is, in {name}.json.",)
            raise

    async def listing(self, *, write_index: bool = True) -> Listing:
        """Reads only the games that changed since the index was written. Saving a move never touches the index."""
        known = self._index if self._index is not None else await self._read_index()
        index: dict[str, tuple[str, Listed]] = {}
        damaged: dict[str, str] = {}
        pace, read = Pace(), 0
        for name, stamp in (await self.backend.stamps("games")).items():
            if name in known and known[name][0] == stamp and name not in self._suspect:
                index[name] = known[name]
                continue
            read += 1
            try:
                index[name] = (stamp, await self._listed(name, replay=read <= MOST_REPLAYED or name in self._suspect))
            except StoreError as error:
                damaged[name] = str(error)
                self._suspect.add(name)
            else:
                self._suspect.discard(name)
                self._behind.add(name)
            await pace.breathe()
        self._index = index
        # A game or two is quicker to read again at the next start than a long index is to write.
        if write_index and (len(self._behind) > len(index) // 1000 or damaged.keys() & known.keys()):
            self._behind.clear()
            games = _INDEX.dump_json(index)
            with contextlib.suppress(StoreError):  # It is only a cache.
                await self.backend.write("index", _SEALED % (digest(games).encode(), games))
        return Listing(sorted((game for _, game in index.values()), key=lambda game: -game.updated), damaged)

    async def read(self, name: str) -> tuple[Record, Header, str]:
        """A game's record, header and digest, without replaying its moves."""
        content = await self.backend.read(name)
        if content is None:
            raise Missing
        tables, header = up_to_date(parse(content), self.rules_for)
        record = Record(self.backend, name, tables)
        if name != f"games/{header.id}":
            raise Damaged(f"it is a copy of {header.id} under another name")
        return record, header, digest(content)

    async def _listed(self, name: str, *, replay: bool) -> Listed:
        record, header, mark = await self.read(name)
        # The app may open an unfinished game by itself.
        if replay or header.summary.status == "playing":
            header = SavedGame.read(record, header, self.rules_for).header
        return Listed.of(header, mark)

    async def _read_index(self) -> dict[str, tuple[str, Listed]]:
        """Empty unless it is just as it was written."""
        try:
            content = await self.backend.read("index") or b""
            games = content.partition(b'"games":')[2][:-1]
            with no_collecting():
                return _INDEX.validate_json(games) if content == _SEALED % (digest(games).encode(), games) else {}
        except (StoreError, ValidationError):
            return {}
