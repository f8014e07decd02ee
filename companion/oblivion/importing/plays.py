"""From a file that is not a backup to games that can be stored."""

import re
import uuid
from collections import Counter

from companion.core.errors import BadInput
from companion.core.files import UNSAID, Reading, is_json
from companion.core.model import GAME_ID, Frozen
from companion.core.moves import Move
from companion.core.plays import Plays
from companion.core.text import MAX_NAME, listed, quoted
from companion.days import day_of
from companion.oblivion.importing.reading import read_log
from companion.oblivion.model.settings import Options
from companion.oblivion.model.state import Game
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import NameWinners, SetTotal
from companion.oblivion.score.past import PastGame, finished_game
from companion.oblivion.score.scoring import sheet_of
from companion.oblivion.summary import summarize
from companion.pace import paced

_IMPORTED = uuid.UUID("6f0c1d5e-8a4b-4c57-9d0e-68425ed0b11e")


async def read_plays(name: str, content: bytes, reading: Reading = UNSAID) -> Plays:
    """Raises BadInput, whose words follow the file's name."""
    log = read_log(name, content, reading)
    games, alike = dict[str, Frozen](), Counter[str]()
    is_log = is_json(name, content)
    async for past in paced(log.games):
        for person in filter(None, (player.name for player in past.players)):
            log.cut(person, MAX_NAME, f"the name {quoted(person)}")
        try:
            game = finished_game(past)
        except BadInput as error:
            log.left_out.append(f"the game of {_about(past)} is left out. {error}")
        else:
            # In our own results an id is the game's, and does not make it a play of a log.
            games[_game_id(game, alike)] = game if is_log else game.but(details=game.details.but(source=""))
    if log.left_out and not games:
        raise BadInput(log.left_out[0])
    return Plays(
        RULES,
        games,
        log.other_games,
        log.left_out + list(dict.fromkeys(log.warnings)),
        log.code_page,
        _keeping,
        _correcting,
    )


def _keeping(play: Game, game: Game) -> Game:
    """Most sheets do not name the expansions."""
    return play.but(options=game.options) if play.options == Options() else play


def _correcting(play: Game, game: Game) -> list[Move]:
    told, now = ({each.name.casefold(): each for each in summarize(one).players} for one in (play, game))
    if told.keys() != now.keys() or any(one.sheet is None or one.sheet.outcome != "points" for one in (play, game)):
        return []
    scores = {
        seat: told[name].score for seat, name in enumerate(now) if told[name].score not in (None, now[name].score)
    }
    winners = tuple(seat for seat, name in enumerate(now) if told[name].rank == 1)
    return [*(SetTotal(player=seat, alone=score) for seat, score in scores.items()), NameWinners(winners=winners)]


def _game_id(game: Game, alike: Counter[str]) -> str:
    """The same on every import and every device. A play that this app wrote comes back under its game's own id."""
    key = game.details.source
    if re.fullmatch(GAME_ID, key):
        return key
    if not key:
        scores = sorted(
            f"{each.name.casefold()} {line.score}"
            for each, line in zip(game.players, sheet_of(game).lines, strict=True)
        )
        key = f"{day_of(game.details) or ''} {scores}"
        alike[key] += 1
    return str(uuid.uuid5(_IMPORTED, f"{key} {alike[key]}"))


def _about(past: PastGame) -> str:
    names = listed((player.name or "a guest")[:40] for player in past.players[:6]) or "nobody"
    return names + (f" on {played}" if (played := day_of(past.details)) else "")
