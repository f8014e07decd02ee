"""A result for the BG Stats app, as a link or as a play file. Ids are stable, so it knows a play or a player again.

Times are written as `TIME` says: in UTC for the link, and in local time for the file. 0 minutes are unknown.
"""

import json
import uuid
from typing import Any
from urllib.parse import quote

from companion.core.moves import Viewer
from companion.core.people import is_guest
from companion.oblivion.model.state import Game
from companion.oblivion.score import scoring, telling
from companion.oblivion.score.share import option_names

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
BGG_ID = 68425
GAME = "Eminent Domain"
TIME = "%Y-%m-%d %H:%M:%S"
_IDS = uuid.UUID("5b0c1c0e-7d0a-4f5e-9a57-3f6f0b1d6c42")
_LINKED_NOTE = 300
"""A whole note could make the address too long for a browser."""


def link(game: Game, id: str, played: str, minutes: int) -> str:
    sheet = scoring.sheet_of(game)
    players = [
        {"name": game.name(player), "sourcePlayerId": game.name(player).casefold(), **placing}
        for player, placing in _placings(game).items()
    ]
    others = option_names(game.options)
    play = {
        "sourceName": "Oblivion Companion",
        "sourcePlayId": id,
        "playDate": played,
        "durationMin": minutes,
        # There is no field for expansions.
        "board": ", ".join(others if game.options.base_game else ("Oblivion", *others)),
        "comments": f"{telling.verdict(game, sheet)}\n{game.details.note[:_LINKED_NOTE]}".strip(),
        "location": game.details.place,
        "game": {
            "name": GAME,
            "sourceGameId": "eminent-domain",
            "bggId": BGG_ID,
            "highestWins": True,
            "noPoints": sheet.outcome != "points",
        },
        "players": players,
    }
    return ADDRESS + quote(_compact(play), safe="")


def play_file(game: Game, id: str, played: str, minutes: int, sender: Viewer, changed: str) -> bytes:
    """`changed` is when the game last was."""
    details, sheet = game.details, scoring.sheet_of(game)

    def record(kind: str, number: int, name: str, **fields: object) -> dict[str, Any]:
        stable = uuid.uuid5(_IDS, f"{kind}/{name.casefold()}")
        return {"uuid": str(stable).upper(), "id": number, "name": name, "modificationDate": changed, **fields}

    def box(number: int, name: str, *, base: bool) -> dict[str, Any]:
        scored = {"cooperative": False, "highestWins": True, "noPoints": False, "usesTeams": False}
        known = {"bggId": BGG_ID if base else 0, "bggName": name, "isBaseGame": int(base), "isExpansion": int(not base)}
        return record("game", number, name, **scored, **known)

    # BG Stats has one anonymous player, who may fill several seats.
    names = ["Anonymous player" if is_guest(name) else name for name in game.names]
    players = {
        name: record("player", number, name, isAnonymous=is_guest(game.name(names.index(name))))
        for number, name in enumerate(dict.fromkeys(names), 1)
    }
    used = {
        "Oblivion": not game.options.base_game,
        "Escalation": game.options.escalation,
        "Exotica": game.options.exotica,
    }
    expansions = [box(number, f"{GAME}: {name}", base=False) for number, name in enumerate(used, 2) if used[name]]
    scores = [
        {"playerRefId": players[names[player]]["id"], "rank": 0, "newPlayer": False, **placing}
        | {"score": str(placing["score"]) if "score" in placing else None}
        | {"seatOrder": seat if scoring.turn_order(game) else 0}
        for seat, (player, placing) in enumerate(_placings(game).items(), 1)
    ]
    play = {
        "uuid": _play_id(details.source, id).upper(),
        "playDate": played,
        "playDateYmd": int(played[:10].replace("-", "")),
        "entryDate": played,
        "modificationDate": changed,
        "durationMin": minutes,
        "gameRefId": 1,
        "bggId": 0,
        "expansionPlays": [{"gameRefId": each["id"], "bggId": 0} for each in expansions],
        "ignored": details.ignored or sheet.outcome == "abandoned",
        "manualWinner": sheet.outcome != "points" or sheet.named is not None or bool(scoring.ties(sheet.lines)),
        "usesTeams": False,
        "rounds": 0,
        "rating": 0,
        "scoringSetting": 0,
        "comments": details.note or telling.verdict(game, sheet),
        "playerScores": scores,
        **({"locationRefId": 1} if details.place else {}),
    }
    whole = {
        "about": "A play from Oblivion Companion. Open this file with the BG Stats app to add it there.",
        "players": list(players.values()),
        "locations": [record("place", 1, details.place)] if details.place else [],
        "games": [box(1, GAME, base=True), *expansions],
        "plays": [play],
        "userInfo": {} if sender is None else {"meRefId": players[names[sender]]["id"]},
    }
    return _compact(whole).encode()


def _placings(game: Game) -> dict[int, dict[str, object]]:
    """By player, in turn order where that is known."""
    order, result = scoring.turn_order(game), scoring.result_of(scoring.sheet_of(game))
    return {
        player: {
            "startPlayer": order[:1] == (player,),
            "winner": player in result.winners,
            **({"rank": result.ranks[player]} if result.ranks[player] else {}),
            **({} if result.totals[player] is None else {"score": result.totals[player]}),
        }
        for player in order or game.seats
    }


def _play_id(source: str, id: str) -> str:
    """A play that came from BG Stats goes back under its own id."""
    try:
        return str(uuid.UUID(source))
    except ValueError:
        return id


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
