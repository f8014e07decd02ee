"""`python3 run.py selfplay`"""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NoReturn

from selfplay.engine.cards import TABLES
from selfplay.match import play, tastes
from selfplay.players.politicians import Politician, plain

POLITICIANS = ("own", "plain", "advice")
MOST_GAMES, BATCH = 1_000_000, 50


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"selfplay: {message}\n")


def _politician(name: str) -> Politician | None:
    if name == "advice":
        # The app is loaded only for a seat that asks it.
        from selfplay.advised import advised

        return advised
    return plain if name == "plain" else None


def _line(players: int, politics: list[str], as_json: bool, seed: int) -> str:
    game = play(seed, players, [_politician(name) for name in politics])
    roles = sum(player.led["politics"] for player in game.players)
    if as_json:
        result = {"scores": game.scores, "winners": game.winners, "turns": game.turns, "ended_by": game.ended_by}
        return json.dumps({**result, "politics_roles": roles})
    seats = ", ".join(
        f"{taste.strategy} {score}{' (wins)' * (seat in game.winners)}"
        for seat, (taste, score) in enumerate(zip(tastes(seed, players), game.scores, strict=True))
    )
    return f"{seats}; {game.turns} turns, ended by the {game.ended_by}, Politics led {roles} times"


def main() -> None:
    parser = Parser(prog="run.py selfplay", description="Plays games between programs, and prints a line for each.")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--players", type=int, choices=list(TABLES), default=4)
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same games")
    parser.add_argument("--politics", metavar="WHO,WHO,...", help=f"for each seat, one of {', '.join(POLITICIANS)}")
    parser.add_argument("--json", action="store_true", help="a JSON object on each line")
    given = parser.parse_args()
    politics = [] if given.politics is None else [name.strip() for name in given.politics.split(",")]
    if not 1 <= given.games <= MOST_GAMES:
        parser.error(f"--games: from 1 to {MOST_GAMES:,}")
    if given.seed < 0:
        parser.error("--seed: 0 or more")
    if politics and (len(politics) != given.players or not set(politics) <= set(POLITICIANS)):
        parser.error(f"--politics: name one of {', '.join(POLITICIANS)} for each of the {given.players} seats")
    seeds = range(given.seed * MOST_GAMES, given.seed * MOST_GAMES + given.games)
    line = partial(_line, given.players, politics, given.json)
    pool = ProcessPoolExecutor()
    try:
        for each in pool.map(line, seeds, chunksize=BATCH) if given.games > BATCH else map(line, seeds):
            print(each, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
