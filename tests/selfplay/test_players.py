import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

import pytest

from selfplay import match
from selfplay.engine.turns import new_game
from selfplay.players.planner import at_random
from selfplay.players.tastes import STRATEGIES


def selfplay(*arguments):
    command = [sys.executable, "-m", "selfplay", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2], check=False)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_beats_a_random_player(strategy):
    def wins(seed):
        seats = [*match.seated(seed, match.tastes(seed, 1, [strategy])), at_random(Random(seed))]
        return match.finish(new_game(Random(seed), 2), seats).winners == [0]

    assert sum(map(wins, range(30))) >= 27


def test_mixed_games_look_like_real_ones_and_no_strategy_rules_them():
    games, won = [match.play(seed, 4) for seed in range(150)], Counter()
    for seed, game in enumerate(games):
        for seat, taste in enumerate(match.tastes(seed, 4)):
            won[taste.strategy] += seat in game.winners
    assert all(0 < won[strategy] <= len(games) / 2 for strategy in STRATEGIES)
    assert 10 <= median(game.round for game in games) <= 14
    assert 28 <= median(max(game.scores) for game in games) <= 45
    assert {game.ended_by for game in games} == {"supply", "stacks"}
    assert median(len(game.supports) for game in games) >= 4


def test_the_command_repeats_itself_and_seats_the_advice():
    arguments = ("--games", "3", "--players", "3", "--seed", "7", "--politics", "advice,plain,own", "--json")
    lines = selfplay(*arguments).stdout.splitlines()
    assert [list(json.loads(line)) for line in lines] == [
        ["scores", "winners", "turns", "ended_by", "politics_roles"]
    ] * 3
    assert selfplay(*arguments).stdout.splitlines() == lines


@pytest.mark.parametrize("arguments", ["--players 6", "--games 0", "--politics plain", "--politics a,b,c,d"])
def test_bad_input_gets_one_line(arguments):
    done = selfplay(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert arguments.split()[0] in done.stderr
