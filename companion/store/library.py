"""All the saved games of one data folder or phone."""

import contextlib
import re
import secrets
import uuid
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from companion.core.journal import Journal
from companion.core.model import Frozen
from companion.core.rules import Rules, Summary
from companion.store.backend import Backend, StoreError
from companion.store.pace import Pace, no_collecting
from companion.store.record import Damaged, Record, parse
from companion.store.saved import GAME_ID, Header, RulesFor, SavedGame, known_rules, read_header, read_journal


class Listed(Frozen):
    """A game as lists show it."""

    id: str
    kind: str
    started: float
    updated: float
    deleted: bool
    summary: Summary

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


class Library:
    def __init__(self, backend: Backend, rules_for: RulesFor) -> None:
        self.backend = backend
        self.rules_for = rules_for
        self._index: dict[str, tuple[str, Listed]] | None = None
        self._behind: set[str] = set()
        """The games that changed since the index was stored."""
        self._unplayable: dict[str, tuple[str | None, str]] = {}

    async def create(self, rules: Rules[Any], opening: Frozen, at: float) -> SavedGame:
        journal: Journal[Any] = Journal.replay(rules, secrets.token_hex(16), opening)
        header = Header(
            kind=rules.kind,
            id=str(uuid.uuid4()),
            seed=journal.seed,
            revision=0,
            cursor=0,
            started=at,
            updated=at,
            summary=rules.summarize(opening),
        )
        record = Record(self.backend, f"games/{header.id}")
        record.set_only("opening", opening.model_dump(mode="json"))
        game = SavedGame(record, header, journal)
        await game.save(journal, at)
        return game

    async def load(self, game_id: str) -> SavedGame:
        name = f"games/{game_id}"
        if not re.fullmatch(GAME_ID, game_id):
            raise Missing
        try:
            record, header = await self.read(name)
            return SavedGame(record, header, read_journal(record, header, self.rules_for))
        except Damaged as error:
            # Only now is the whole folder listed, so opening a sound game costs the same among thousands.
            self._unplayable[name] = ((await self.backend.stamps("games")).get(name), str(error))
            raise Damaged(f"{name}.json cannot be opened: {error}. It is kept as it is.") from error

    async def listing(self, *, write_index: bool = True) -> Listing:
        """Reads only the games that changed since the index was written. Saving a move never touches the index."""
        known = self._index if self._index is not None else await self._read_index()
        index: dict[str, tuple[str, Listed]] = {}
        damaged: dict[str, str] = {}
        pace = Pace()
        for name, stamp in (await self.backend.stamps("games")).items():
            if name in self._unplayable and self._unplayable[name][0] == stamp:
                damaged[name] = self._unplayable[name][1]
            elif name in known and known[name][0] == stamp:
                index[name] = known[name]
            else:
                try:
                    _, header = await self.read(name)
                    known_rules(header, self.rules_for)
                except StoreError as error:
                    damaged[name] = str(error)
                    continue
                index[name] = (stamp, Listed(**{field: getattr(header, field) for field in Listed.model_fields}))
                self._behind.add(name)
                await pace.breathe()
        self._index = index
        # A few games are quicker to read again at the next start than a long index is to write.
        if write_index and len(self._behind) > len(index) // 200:
            self._behind.clear()
            with contextlib.suppress(StoreError):  # It is only a cache.
                await self.backend.write("index", _INDEX.dump_json(index))
        return Listing(sorted((game for _, game in index.values()), key=lambda game: -game.updated), damaged)

    async def read(self, name: str) -> tuple[Record, Header]:
        """A game's record and header, without replaying its moves."""
        content = await self.backend.read(name)
        if content is None:
            raise Missing
        record = Record(self.backend, name, parse(content))
        header = read_header(record)
        if name != f"games/{header.id}":
            raise Damaged(f"it is a copy of {header.id} under another name")
        return record, header

    async def _read_index(self) -> dict[str, tuple[str, Listed]]:
        try:
            content = await self.backend.read("index")
            with no_collecting():
                return _INDEX.validate_json(content or b"{}")
        except (StoreError, ValidationError):
            return {}
