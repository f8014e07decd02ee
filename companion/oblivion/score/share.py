"""A result for other people and other apps."""

import json
from urllib.parse import quote

from companion.oblivion.model.settings import Options
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import OPTION_NAMES, TITLE
from companion.oblivion.score import scoring, telling

BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
BGG_ID = 68425


def option_names(options: Options) -> list[str]:
    return [name for option, name in OPTION_NAMES.items() if getattr(options, option)]


def as_text(game: Game, day: str) -> str:
    sheet, names = scoring.sheet_of(game), [player.name for player in game.players]
    told = [
        ", ".join((TITLE, *option_names(game.options), day)),
        f"{telling.headline(names, sheet)}. {telling.reason(names, sheet)}",
    ]
    if sheet.outcome != "points":
        return "\n".join((*told, f"Players: {', '.join(names)}"))
    places = scoring.ranks(sheet.lines)
    for player in sorted(game.seats, key=places.__getitem__):
        line = sheet.lines[player]
        made_of = ", ".join(f"{scoring.LABELS[part].lower()} {n}" for part, n in line.parts.items() if n)
        told.append(f"{places[player]}. {names[player]} {line.total}" + (f" ({made_of})" if made_of else ""))
    return "\n".join(told)


def bg_stats_link(game: Game, game_id: str, played: str, minutes: int) -> str:
    """`played` is UTC as yyyy-MM-dd HH:mm:ss. The ids are stable, so BG Stats knows a play or a player again."""
    sheet, names = scoring.sheet_of(game), [player.name for player in game.players]
    places, on_points = scoring.result_of(sheet).ranks, sheet.outcome == "points"
    players = [
        {
            "name": name,
            "sourcePlayerId": name.casefold(),
            "startPlayer": seat == game.first and not game.scored_only,
            "winner": places is not None and places[seat] == 1,
            **({"rank": places[seat]} if places else {}),
            **({"score": sheet.lines[seat].total} if on_points else {}),
        }
        for seat, name in enumerate(names)
    ]
    play = {
        "sourceName": "Oblivion Companion",
        "sourcePlayId": game_id,
        "playDate": played,
        "durationMin": minutes,
        # There is no field for expansions.
        "board": ", ".join(("Oblivion", *option_names(game.options))),
        "comments": f"{telling.headline(names, sheet)}. {telling.reason(names, sheet)}",
        "location": "",
        "game": {
            "name": "Eminent Domain",
            "sourceGameId": "eminent-domain",
            "bggId": BGG_ID,
            "highestWins": True,
            "noPoints": not on_points,
        },
        "players": players,
    }
    return BG_STATS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
