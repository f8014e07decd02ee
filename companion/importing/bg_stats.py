"""A BG Stats export or play file. Only Eminent Domain's plays are looked into, and nothing about the user is kept."""

import re
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from companion.core.errors import BadInput
from companion.core.model import first_problem
from companion.core.rules import MAX_NOTE, MAX_PLACE, Details
from companion.core.text import quoted, tidy
from companion.importing import figures
from companion.importing.dates import FIRST_YEAR, LAST_YEAR
from companion.importing.headings import is_eminent_domain, options_in
from companion.importing.log import MOST_PLAYERS, Log
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.score.bg_stats import BGG_ID
from companion.oblivion.score.past import UNKNOWN, PastGame, PastPlayer

Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
Flag = bool | None


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


class _Named(_Record):
    """A game, a player or a place."""

    name: Text = ""
    bggName: Text = ""
    bggId: int | None = None
    isAnonymous: Flag = None


class _Score(_Record):
    playerRefId: int
    score: Text = ""
    winner: Flag = None
    startPlayer: Flag = None
    rank: int | None = None
    seatOrder: int | None = None
    startPosition: Text = ""
    anonymousName: Text = ""


class _OfGame(_Record):
    gameRefId: int


class _Play(_OfGame):
    uuid: Text = ""
    playDate: datetime
    durationMin: int | None = None
    ignored: Flag = None
    locationRefId: int | None = None
    comments: Text = ""
    board: Text = ""
    metaData: Annotated[str, BeforeValidator(str)] = ""
    expansionPlays: list[_OfGame] | None = None
    playerScores: list[_Score] = Field(max_length=MOST_PLAYERS)


def is_bg_stats(found: object) -> bool:
    return isinstance(found, dict) and all(isinstance(found.get(key), list) for key in ("games", "players", "plays"))


def read_bg_stats(found: dict[str, Any]) -> Log:
    """A play that cannot be read is reported, and the others come in."""
    file, log = _File(found), Log()
    ours = {number for number, game in file.games.items() if _is_ours(game)}
    for number, raw in enumerate(found["plays"], 1):
        try:
            if (game := _OfGame.model_validate(raw).gameRefId) not in file.games:
                raise BadInput("its game is not in the file")
            if game in ours:
                log.games.append(file.past_game(_Play.model_validate(raw), log))
            else:
                log.other_games += 1
        except (BadInput, ValidationError) as error:
            why = first_problem(error) if isinstance(error, ValidationError) else error
            log.left_out.append(f"play {number} is left out: {why}.")
    return log


def _is_ours(game: _Named) -> bool:
    """Other games are called Oblivion too, so an expansion goes by its whole name."""
    titles = (title for title in (game.name, game.bggName) if re.search(r"(?i)eminent\W*domain", title))
    return game.bggId == BGG_ID or any(map(is_eminent_domain, titles))


class _File:
    def __init__(self, found: dict[str, Any]) -> None:
        self.games, self.players, self.places = (_by_id(found.get(key)) for key in ("games", "players", "locations"))

    def past_game(self, play: _Play, log: Log) -> PastGame:
        if not FIRST_YEAR <= play.playDate.year <= LAST_YEAR:
            raise BadInput(f"its date is in the year {play.playDate.year}")
        scores = play.playerScores
        players = [self._player(score, play, log.warnings) for score in scores]
        place, day = self.places.get(play.locationRefId), play.playDate.date()
        sent = re.search(r"sourcePlayId\W++([0-9a-fA-F-]{36})", play.metaData)
        details = Details(
            played=play.playDate.timestamp(),
            minutes=play.durationMin if 0 < (play.durationMin or 0) < 100_000 else None,
            place=log.cut(tidy(place.name), MAX_PLACE, f"{day}: the place") if place else "",
            note=log.cut(tidy(play.comments), MAX_NOTE, f"{day}: the comment"),
            order=_turn_order(scores),
            source=(sent[1] if sent else play.uuid[:100]).lower(),
            ignored=bool(play.ignored),
        )
        boxes = (self.games.get(each) for each in (play.gameRefId, *(e.gameRefId for e in play.expansionPlays or ())))
        # The link that the app sends names the expansions in the board.
        options = options_in(play.board, *(title for box in boxes if box for title in (box.name, box.bggName)))
        return PastGame(players, [seat for seat, score in enumerate(scores) if score.winner], options, details)

    def _player(self, score: _Score, play: _Play, warnings: list[str]) -> PastPlayer:
        person = self.players.get(score.playerRefId)
        name = tidy(score.anonymousName if person is None or person.isAnonymous else person.name) or None
        line, trouble = _total(score.score)
        if trouble:
            whose = f"{play.playDate:%Y-%m-%d}, {(name or 'a guest')[:40]}"
            warnings.append(f"{whose}: {quoted(tidy(score.score))} {trouble}.")
        return PastPlayer(name, line, score.rank if 0 < (score.rank or 0) <= len(play.playerScores) else None)


def _turn_order(scores: list[_Score]) -> tuple[int, ...]:
    """Round the seats from the start player. Where they have no numbers, the players are listed as they sat."""
    numberings = ([each.seatOrder or 0 for each in scores], [figures.place(each.startPosition) or 0 for each in scores])
    seats = next((numbers for numbers in numberings if len(set(numbers)) == len(scores)), None)
    order = sorted(range(len(scores)), key=seats.__getitem__ if seats else None)
    first = next((at for at, seat in enumerate(order) if scores[seat].startPlayer), 0 if seats else None)
    return () if first is None else (*order[first:], *order[:first])


def _total(written: str) -> tuple[ScoreLine, str]:
    """With what is wrong, if anything."""
    try:
        terms = figures.terms(written)
    except ValueError as error:
        return UNKNOWN, f"{error}. The score is kept as not known"
    total = int(sum(terms))
    return ScoreLine(alone=total) if terms else UNKNOWN, "" if total == sum(terms) else f"is taken as {total}"


def _by_id(records: object) -> dict[int | None, _Named]:
    """Those that cannot be read are left out, which only matters to a play that refers to one."""
    found: dict[int | None, _Named] = {}
    for record in records if isinstance(records, list) else ():
        try:
            found[int(record["id"])] = _Named.model_validate(record)
        except (ValueError, LookupError, TypeError, OverflowError):
            continue
    return found
