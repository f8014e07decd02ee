"""Adding finished games from a play log or a score sheet. A play comes in once, and a corrected one is offered."""

import math
import time
import uuid
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from companion.core.details import TEXTS, seat
from companion.core.journal import Journal
from companion.core.model import Frozen
from companion.core.people import People
from companion.core.plays import Plays
from companion.core.rules import Rules
from companion.core.text import count
from companion.core.timeline import Stamp
from companion.days import day_of
from companion.live.differences import Conflict, contrast, named, scored
from companion.live.lobby import Lobby
from companion.live.report import ANSWERED, OUTCOMES, Report
from companion.live.twins import Twins, from_other_files, results
from companion.pace import paced
from companion.store.copies import Keep
from companion.store.copy import Copy, result_mark, sources_of
from companion.store.header import Label
from companion.store.saved import SavedGame

BATCH = 100


@dataclass(repr=False)
class Arrival(Report):
    """What importing a file's plays would do, and then what it did. Its conflicts seem to correct a game here."""

    plays: Plays
    new: list[Copy] = field(default_factory=list)
    twins: dict[str, Copy] = field(default_factory=dict)
    """The plays that are here from elsewhere, by the id of that game."""
    words = OUTCOMES | {
        "replaced": "corrected",
        "kept": "kept as here",
        "both": "added beside the one here",
        "different": "with a possible correction, not made yet",
    }

    def found(self, game: Label, correction: Copy | None = None) -> None:
        if correction and not game.deleted:
            about = f"{named(game)}. {contrast(game, correction.header)}".strip()
            self.conflicts.append(Conflict(game.id, about, scored(game), scored(correction.header), correction))
        else:
            self.games["deleted" if game.deleted else "same"].append(game.id)

    async def add(self) -> None:
        """Running it again after a failure goes on where it stopped."""
        async with self.lobby.importing:
            here = set(await self.lobby.library.ids())
            new = [play for play in self.new if play.header.id not in here]
            async for start in paced(range(0, len(new), BATCH)):
                await self.lobby.library.add(new[start : start + BATCH])
            async for game_id, play in paced(self.twins.items()):
                async with (await self.lobby.open(game_id)).held() as saved:
                    await saved.become(_also_from(saved.copy, play))
            self.games["added"] = [play.header.id for play in new]

    async def _answer(self, conflict: Conflict, keep: Keep) -> None:
        """Whatever it is, the play is remembered, so it is not offered again."""
        play = conflict.copy
        async with (await self.lobby.open(conflict.id)).held() as saved:
            if keep == "here":
                await saved.become(_also_from(saved.copy, play))
            elif keep == "both":
                game_id, wording = play.header.sources
                if game_id in (saved.header.id, *saved.header.sources):
                    game_id = str(uuid.uuid5(uuid.UUID(game_id), wording))
                await self.lobby.library.add([play.but(id=game_id, sources=(game_id, wording))])
            else:
                await self._correct(saved, play)
        self.conflicts.remove(conflict)
        self.games[ANSWERED[keep]].append(conflict.id)

    async def _correct(self, saved: SavedGame, play: Copy) -> None:
        """By moves where they can do it, so that the game keeps its Log. Otherwise the play takes its place."""
        library, ours, journal = self.lobby.library, _also_from(saved.copy, play), saved.journal
        if journal.told and (moves := self.plays.correcting(play.journal.state, journal.state)):
            for number, move in enumerate(moves):
                # Two devices that take one correction make the same moves.
                journal = journal.play(move, Stamp(f"{play.header.sources[1]} {number}", time.time()), anyway=True)
            await saved.save(journal, time.time(), sources=ours.header.sources)
            await saved.amend({} if _on_its_day(ours.header, play) else {"played": play.values["played"]})
        else:
            opening = self.plays.keeping(play.journal.state, journal.state)
            play = Copy(play.header, Journal.replay(journal.rules, play.journal.seed, opening))
            corrected = _corrected(ours, play, library.tick(0, ours.header.clock))
            await library.add([] if corrected.holds(ours) else [ours.set_aside()])
            await saved.become(corrected)


async def survey(lobby: Lobby, plays: Plays) -> Arrival:
    """Only reads."""
    library, arrival, listing = lobby.library, Arrival(lobby, plays), await lobby.library.listing()
    games: list[Label] = [game for game in listing.games if game.kind == plays.rules.kind]
    known = {key: game for game in sorted(games, key=lambda game: not game.deleted) for key in (game.id, *game.sources)}
    unknown, met = list[Copy](), set[str]()
    async for game_id, state in paced(plays.games.items()):
        play = _copy(library.roster.people, plays.rules, game_id, state)
        if game := known.get(wording := play.header.sources[1]) or known.get(game_id):
            met.add(game.id)
            arrival.found(game, None if wording in game.sources or await _agrees(lobby, game, play) else play)
        elif library.roster.lost(game_id):
            arrival.games["deleted"].append(game_id)
        elif f"games/{game_id}" in listing.damaged:
            plays.warnings.append(f"games/{game_id}.json is here already but cannot be read, and is kept as it is.")
        else:
            unknown.append(play)
    twins, rest = Twins(game for game in games if unknown and game.id not in met), list[Copy]()
    for play in unknown:
        if game := twins.claim(play.header):
            arrival.found(game)
            arrival.twins[game.id] = play
        else:
            rest.append(play)
    for play in rest:
        if game := twins.claim_near(play.header, again=bool(met or arrival.twins)):
            arrival.found(game, play)
        else:
            arrival.new.append(play)
    if plays.other_games:
        arrival.notes.append(f"{count(plays.other_games, 'play')} of other games passed over.")
    return arrival


async def undouble(lobby: Lobby) -> int:
    """Two devices may each have imported one play from a file of their own. Both delete the same one of the two."""
    library, twins, doubled = lobby.library, Twins(), 0
    games = [game for game in (await library.listing(write_index=False)).games if not game.deleted]
    # A game that was tracked comes first, then one from a log, since a sheet tells least.
    for game in sorted(games, key=lambda game: (game.id in game.sources, not game.summary.details.source, game.id)):
        first = twins.claim(game, partial(from_other_files, game)) if game.id in game.sources else None
        if first is None:
            twins.add(game)
        elif not (copy := await library.copy(game.id)).seen("deleted"):  # Unless someone brought it back.
            async with (await lobby.open(first.id)).held() as saved:
                await saved.become(_also_from(saved.copy, copy))
                await saved.amend({each: copy.values[each] for each in TEXTS if _untold(saved.copy, each)})
            await (await lobby.open(game.id)).set_deleted(True)
            doubled += 1
    return doubled


def _copy(people: People, rules: Rules[Any], game_id: str, state: Frozen) -> Copy:
    # The id is the seed, so that two devices that import one play hold the same game.
    journal: Journal[Any] = Journal.replay(rules, game_id, state)
    summary = rules.summarize(state)
    sources = sources_of(game_id, summary, (day_of(summary.details), results(summary), result_mark(summary)))
    # Or an old play would count as the game last played.
    at = min(time.time(), summary.details.played or math.inf)
    return Copy.new(game_id, journal, at, people, summary, sources)


async def _agrees(lobby: Lobby, game: Label, play: Copy) -> bool:
    """Of a play that is known by its id. What was changed here since the file was made is no correction."""
    ours, theirs = game.summary, play.header.summary
    if result_mark(ours) != result_mark(theirs):
        return (await lobby.library.copy(game.id)).knows(play)
    was, now = ({player.name.casefold() for player in each.players} for each in (ours, theirs))
    if was == now and results(ours) != results(theirs):
        return False
    same_day = ours.details.played is None or _on_its_day(game, play)
    return same_day or bool((await lobby.library.copy(game.id)).seen("played"))


def _untold(copy: Copy, field: str) -> bool:
    return not (copy.values[field] or copy.seen(field))


def _also_from(game: Copy, play: Copy) -> Copy:
    own = {game.header.id} - set(game.header.sources)  # Only a game that was imported is its own source.
    return game.but(sources=tuple(sorted({*game.header.sources, *play.header.sources} - own)))


def _on_its_day(game: Label, play: Copy) -> bool:
    return day_of(play.header.summary.details) in (None, game.day)


def _corrected(ours: Copy, play: Copy, clock: int) -> Copy:
    """The play's result, players and day in place of the game's. What else was told of the game stays."""
    kept = {each: ours.values[each] for each in (*TEXTS, "minutes", "source", "ignored") if not _untold(ours, each)}
    if _on_its_day(ours.header, play):
        kept["played"] = ours.header.played if ours.values["played"] or play.values["played"] else None
    seats = {play.values[seat(number)].casefold(): number for number in range(len(play.people))}
    order = [seats.get(ours.values[seat(number)].casefold()) for number in ours.header.summary.details.order]
    if len(order) == len(seats) and None not in order:
        kept["order"] = order
    dropped = (*ours.header.dropped, *ours.line)
    header = ours.header.but(seed=play.journal.seed, cursor=0, clock=clock, dropped=dropped, people=play.header.people)
    return Copy(header, play.journal).holding(kept, {})
