"""BG Stats files, written compactly. Every name and play is invented."""

import json
import uuid

ANYONE, ANN, BEN, CHO = range(1, 5)
BASE, OBLIVION, ESCALATION, MICROCOSM, AZUL = range(1, 6)


def play(number, scores, winners=(), day="2025-01-11 19:30:12", game=BASE, expansions=(OBLIVION,), **more):
    """`scores` are pairs of a player and the text of a score. `winners` are seats."""
    lines = [
        {"playerRefId": player, "score": score, "winner": seat in winners, "startPlayer": False, "rank": 0}
        for seat, (player, score) in enumerate(scores)
    ]
    boxes = [{"gameRefId": box} for box in expansions]
    known = {"uuid": str(uuid.UUID(int=0xABCDEF00000 + number)), "playDate": day, "entryDate": "2025-06-01 08:00:00"}
    return {**known, "gameRefId": game, "expansionPlays": boxes, "durationMin": 0, "playerScores": lines, **more}


def export(*plays):
    names = ["Anonymous player", "Ann", "Ben ", "Cho"]
    titles = ["EmDo", *(f"Eminent Domain: {box}" for box in ("Oblivion", "Escalation", "Microcosm")), "Azul"]
    games = [{"id": at, "name": name, "bggId": 68425 if at == BASE else 0} for at, name in enumerate(titles, 1)]
    return json.dumps(
        {
            "players": [{"id": at, "name": name, "isAnonymous": at == ANYONE} for at, name in enumerate(names, 1)],
            "games": games,
            "locations": [{"id": 1, "name": "The attic"}],
            "plays": plays,
            "userInfo": {"meRefId": ANN, "email": "private@example.org"},
        }
    ).encode()
