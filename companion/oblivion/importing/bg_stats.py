"""A BG Stats export or play file. Only Eminent Domain's plays are looked into, and nothing about the user is kept."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from companion.core.errors import BadInput
from companion.core.model import first_problem
from companion.core.summary import MAX_NOTE, MAX_PLACE, Details
from companion.core.text import quoted, tidy
from companion.dates import EARLIEST, LATEST
from companion.oblivion.importing import figures
from companion.oblivion.importing.headings import is_eminent_domain, options_in
from companion.oblivion.importing.log import MOST_RANKED, PlayLog
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.score.bg_stats import BGG_ID
from companion.oblivion.score.past import UNKNOWN, PastGame, PastPlayer

BlankIfNull = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
Flag = bool | None


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


class _Named(_Record):
    """A game, a player or a place."""

    name: BlankIfNull = ""
    bggName: BlankIfNull = ""
    bggId: int | None = None
    isAnonymous: Flag = None


class _Score(_Record):
    playerRefId: int
    score: BlankIfNull = ""
    winner: Flag = None
    startPlayer: Flag = None
    rank: int | None = None
    seatOrder: int | None = None
    startPosition: BlankIfNull = ""
    anonymousName: BlankIfNull = ""


class _OfGame(_Record):
    gameRefId: int


class _Play(_OfGame):
    uuid: BlankIfNull = ""
    playDate: Annotated[datetime, Field(ge=EARLIEST, lt=LATEST)]
    durationMin: int | None = None
    ignored: Flag = None
    locationRefId: int | None = None
    comments: BlankIfNull = ""
    board: BlankIfNull = ""
    metaData: Annotated[str, BeforeValidator(str)] = ""
    expansionPlays: list[_OfGame] | None = None
    playerScores: list[_Score] = Field(max_length=MOST_RANKED)


_Records = dict[int | None, _Named]


def read_bg_stats(found: Any) -> PlayLog:
    """A play that cannot be read is reported, and the others come in."""
    if not (isinstance(found, dict) and all(isinstance(found.get(key), list) for key in ("games", "players", "plays"))):
        raise BadInput("not a backup from this app, nor a file from BG Stats.")
    log, (games, people, places) = PlayLog(), (_by_id(found.get(key)) for key in ("games", "players", "locations"))
    # Other games are called Oblivion too, so an expansion goes by its whole name.
    ours = {at for at, game in games.items() if game.bggId == BGG_ID or _is_ours(f"{game.name} {game.bggName}")}
    for number, raw in enumerate(found["plays"], 1):
        try:
            if (game := _OfGame.model_validate(raw).gameRefId) in ours:
                log.games.append(_past_game(_Play.model_validate(raw), games, people, places, log))
            elif game in games:
                log.other_games += 1
            else:
                log.left_out.append(f"play {number} is left out: its game is not in the file.")
        except ValidationError as error:
            log.left_out.append(f"play {number} is left out: {first_problem(error)}.")
    return log


def _is_ours(titles: str) -> bool:
    return bool(re.search(r"(?i)eminent\W*domain", titles)) and is_eminent_domain(titles)


def _past_game(play: _Play, games: _Records, people: _Records, places: _Records, log: PlayLog) -> PastGame:
    scores, day = play.playerScores, play.playDate.date()
    sent = re.search(r"sourcePlayId\W++([0-9a-fA-F-]{36})", play.metaData)
    details = Details(
        played=play.playDate.timestamp(),
        minutes=play.durationMin if 0 < (play.durationMin or 0) < 100_000 else None,
        place=log.cut(tidy(places.get(play.locationRefId, _Named()).name), MAX_PLACE, f"{day}: the place"),
        note=log.cut(tidy(play.comments), MAX_NOTE, f"{day}: the comment"),
        order=_turn_order(scores),
        source=(sent[1] if sent else play.uuid[:100]).lower(),
        ignored=bool(play.ignored),
    )
    boxes = (games.get(each.gameRefId) for each in (play, *(play.expansionPlays or ())))
    # The link that the app sends names the expansions in the board.
    options = options_in(play.board, *(title for box in boxes if box for title in (box.name, box.bggName)))
    players = [_player(score, people.get(score.playerRefId), play, log) for score in scores]
    return PastGame(players, [seat for seat, score in enumerate(scores) if score.winner], options, details)


def _player(score: _Score, person: _Named | None, play: _Play, log: PlayLog) -> PastPlayer:
    name = tidy(score.anonymousName if person is None or person.isAnonymous else person.name) or None
    total = int(figures.value(score.score)) if figures.is_figure(score.score) else None
    if not figures.is_blank(score.score) and total != figures.value(score.score):
        whose, taken = f"{play.playDate.date()}, {(name or 'a guest')[:40]}", "not known" if total is None else total
        log.warnings.append(f"{whose}: {quoted(tidy(score.score))} is taken as {taken}.")
    rank = score.rank if 0 < (score.rank or 0) <= len(play.playerScores) else None
    return PastPlayer(name, UNKNOWN if total is None else ScoreLine(alone=total), rank)


def _turn_order(scores: list[_Score]) -> tuple[int, ...]:
    """Round the seats from the start player. Where they have no numbers, the players are listed as they sat."""
    numberings = ([each.seatOrder or 0 for each in scores], [figures.place(each.startPosition) or 0 for each in scores])
    seats = next((numbers for numbers in numberings if len(set(numbers)) == len(scores)), None)
    order = sorted(range(len(scores)), key=seats.__getitem__ if seats else None)
    first = next((at for at, seat in enumerate(order) if scores[seat].startPlayer), 0 if seats else None)
    return () if first is None else (*order[first:], *order[:first])


def _by_id(records: object) -> _Records:
    """Those that cannot be read are left out, which only matters to a play that refers to one."""
    found = _Records()
    for record in records if isinstance(records, list) else ():
        with suppress(ValueError, LookupError, TypeError, OverflowError):
            found[int(record["id"])] = _Named.model_validate(record)
    return found
