"""Adding finished games from a play log or a score sheet. A play comes in once, and a corrected one is offered."""

import time
import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from companion.core.details import TEXTS, seat
from companion.core.journal import Journal
from companion.core.model import Frozen
from companion.core.moves import Move
from companion.core.rules import Rules, Summary
from companion.core.text import count
from companion.core.timeline import Stamp
from companion.live.differences import Conflict, contrast, named, scored
from companion.live.lobby import Lobby
from companion.live.twins import Twins, day_of, from_other_files, results
from companion.pace import Pace
from companion.store.copies import Keep
from companion.store.copy import Copy, result_mark, sources_of
from companion.store.header import Label
from companion.store.library import Library
from companion.store.saved import SavedGame

BATCH = 100


@dataclass
class Plays:
    """What a file holds."""

    rules: Rules[Any]
    games: dict[str, Frozen] = field(repr=False)
    """Each finished game's state, by an id that is the same whenever the file is read."""
    other_games: int = 0
    warnings: list[str] = field(default_factory=list)
    code_page: str = ""
    """The one that was taken, where another would have given other letters."""
    keeping: Callable[[Any, Any], Frozen] = lambda play, game: play
    """A play with whatever its file does not tell taken from the game that it corrects."""
    correcting: Callable[[Any, Any], Sequence[Move]] = lambda play, game: ()
    """The moves that give a game a play's result, so that it keeps its Log. Empty if they cannot."""


@dataclass
class Arrival:
    """What importing a file would do."""

    plays: Plays
    new: list[Copy] = field(default_factory=list)
    corrections: list[Conflict] = field(default_factory=list)
    """The plays that seem to correct a game that is here."""
    twins: dict[str, Copy] = field(default_factory=dict)
    """The plays that are here from elsewhere, by the id of that game."""
    same: int = 0
    deleted: int = 0
    added: int = 0
    answers: Counter[Keep] = field(default_factory=Counter)

    def done(self) -> list[str]:
        told = {"corrected": self.answers["backup"], "kept as here": self.answers["here"]}
        answered = [f"{count(number, 'game')} {what}." for what, number in told.items() if number]
        added = self.added + self.answers["both"]
        return [f"{count(added, 'game')} added.", *answered] if added or not answered else answered

    def passed_over(self) -> list[str]:
        told = {
            f"{count(self.same, 'game')} already here.": self.same,
            f"{count(self.deleted, 'game')} deleted here, and not brought back.": self.deleted,
            f"{count(self.plays.other_games, 'play')} of other games passed over.": self.plays.other_games,
        }
        return [sentence for sentence, number in told.items() if number]

    def found(self, game: Label, correction: Copy | None = None) -> None:
        if game.deleted:
            self.deleted += 1
        elif correction is None:
            self.same += 1
        else:
            about = f"{named(game)}. {contrast(game, correction.header)}".strip()
            self.corrections.append(Conflict(game.id, about, scored(game), scored(correction.header), correction))


async def survey(library: Library, plays: Plays) -> Arrival:
    """Only reads."""
    listing, arrival, pace, now = await library.listing(), Arrival(plays), Pace(), time.time()
    games: list[Label] = [game for game in listing.games if game.kind == plays.rules.kind]
    known = {key: game for game in sorted(games, key=lambda game: not game.deleted) for key in (game.id, *game.sources)}
    unknown, met = list[Copy](), set[str]()
    for game_id, state in plays.games.items():
        play = _copy(library, plays.rules, game_id, state, now)
        if game := known.get(wording := play.header.sources[1]) or known.get(game_id):
            met.add(game.id)
            arrival.found(game, None if wording in game.sources or await _agrees(library, game, play) else play)
        elif library.roster.lost(game_id):
            arrival.deleted += 1
        elif f"games/{game_id}" in listing.damaged:
            plays.warnings.append(f"games/{game_id}.json is here already but cannot be read, and is kept as it is.")
        else:
            unknown.append(play)
        await pace.breathe()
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
    return arrival


async def add(lobby: Lobby, arrival: Arrival) -> int:
    """Returns how many were added. Running it again after a failure goes on where it stopped."""
    library, pace = lobby.library, Pace()
    async with lobby.importing:
        here = set(await library.ids())
        new = [play for play in arrival.new if play.header.id not in here]
        for start in range(0, len(new), BATCH):
            await library.add(new[start : start + BATCH])
            await pace.breathe()
        for game_id, play in arrival.twins.items():
            async with (await lobby.open(game_id)).held() as saved:
                await saved.become(_also_from(saved.copy, play))
            await pace.breathe()
        arrival.added = len(new)
    return len(new)


async def settle(lobby: Lobby, arrival: Arrival, conflict: Conflict, keep: Keep) -> None:
    """Whatever the answer, the play is remembered, so it is not offered again."""
    library, play = lobby.library, conflict.copy
    async with lobby.importing:
        if conflict not in arrival.corrections:
            return
        async with (await lobby.open(conflict.id)).held() as saved:
            ours = saved.copy
            if keep == "here":
                await saved.become(_also_from(ours, play))
            elif keep == "both":
                game_id, wording = play.header.sources
                if game_id in (ours.header.id, *ours.header.sources):
                    game_id = str(uuid.uuid5(uuid.UUID(game_id), wording))
                await library.add([play.but(id=game_id, sources=(game_id, wording))])
            else:
                await _correct(library, saved, play, arrival.plays)
        arrival.corrections.remove(conflict)
        arrival.answers[keep] += 1


async def _correct(library: Library, saved: SavedGame, play: Copy, plays: Plays) -> None:
    """By moves where they can do it, so that the game keeps its Log. Otherwise the play takes its place."""
    ours, journal = _also_from(saved.copy, play), saved.journal
    if journal.told and (moves := plays.correcting(play.journal.state, journal.state)):
        for number, move in enumerate(moves):
            # Two devices that take one correction make the same moves.
            journal = journal.play(move, Stamp(f"{play.header.sources[1]} {number}", time.time()), anyway=True)
        await saved.save(journal, time.time(), sources=ours.header.sources)
        await saved.amend({} if _on_its_day(ours, play) else {"played": play.values["played"]})
    else:
        opening = plays.keeping(play.journal.state, journal.state)
        play = Copy(play.header, Journal.replay(journal.rules, play.journal.seed, opening))
        corrected = _corrected(ours, play, library.tick(0, ours.header.clock))
        await library.add([] if corrected.holds(ours) else [ours.set_aside()])
        await saved.become(corrected)


async def undouble(lobby: Lobby) -> int:
    """Two devices may each have imported one play from a file of their own. Both delete the same one of the two."""
    library, twins, doubled = lobby.library, Twins(), 0
    games = [game for game in (await library.listing(write_index=False)).games if not game.deleted]
    # A game that was tracked comes first, then one from a log, since a sheet tells least.
    for game in sorted(games, key=lambda game: (game.id in game.sources, not game.summary.details.source, game.id)):
        first = twins.claim(game, partial(from_other_files, game)) if game.id in game.sources else None
        if first is None:
            twins.add(game)
        elif not (copy := (await library.load(game.id)).copy).seen("deleted"):  # Unless someone brought it back.
            async with (await lobby.open(first.id)).held() as saved:
                await saved.become(_also_from(saved.copy, copy))
                await saved.amend({each: copy.values[each] for each in TEXTS if _untold(saved.copy, each)})
            await (await lobby.open(game.id)).set_deleted(True)
            doubled += 1
    return doubled


def _copy(library: Library, rules: Rules[Any], game_id: str, state: Frozen, now: float) -> Copy:
    # The id is the seed, so that two devices that import one play hold the same game.
    journal: Journal[Any] = Journal.replay(rules, game_id, state)
    summary: Summary = rules.summarize(state)
    sources = sources_of(game_id, summary, (day_of(summary), results(summary), result_mark(summary)))
    # Or an old play would count as the game last played.
    at = min(now, summary.details.played or now)
    return Copy.new(game_id, journal, at, library.roster.people, summary, sources)


async def _agrees(library: Library, game: Label, play: Copy) -> bool:
    """Of a play that is known by its id. What was changed here since the file was made is no correction."""
    ours, theirs = game.summary, play.header.summary
    names = [{player.name.casefold() for player in each.players} for each in (ours, theirs)]
    level = result_mark(ours) == result_mark(theirs)
    if level and names[0] == names[1] and results(ours) != results(theirs):
        return False
    if level and (ours.details.played is None or day_of(theirs) in (None, day_of(ours))):
        return True
    copy = (await library.load(game.id)).copy
    return bool(copy.seen("played")) if level else copy.knows(play)


def _untold(copy: Copy, field: str) -> bool:
    return not (copy.values[field] or copy.seen(field))


def _also_from(game: Copy, play: Copy) -> Copy:
    own = {game.header.id} - set(game.header.sources)  # Only a game that was imported is its own source.
    return game.but(sources=tuple(sorted({*game.header.sources, *play.header.sources} - own)))


def _on_its_day(game: Copy, play: Copy) -> bool:
    return day_of(play.header.summary) in (None, game.header.day)


def _corrected(ours: Copy, play: Copy, clock: int) -> Copy:
    """The play's result, players and day in place of the game's. What else was told of the game stays."""
    kept = {each: ours.values[each] for each in (*TEXTS, "minutes", "source", "ignored") if not _untold(ours, each)}
    if _on_its_day(ours, play):
        kept["played"] = ours.header.played if ours.values["played"] or play.values["played"] else None
    seats = {play.values[seat(number)].casefold(): number for number in range(len(play.people))}
    order = [seats.get(ours.values[seat(number)].casefold()) for number in ours.header.summary.details.order]
    if len(order) == len(seats) and None not in order:
        kept["order"] = order
    dropped = (*ours.header.dropped, *ours.line)
    header = ours.header.but(seed=play.journal.seed, cursor=0, clock=clock, dropped=dropped, people=play.header.people)
    return Copy(header, play.journal).holding(kept, {})
