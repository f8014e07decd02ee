"""What is learnt from games played in earnest: the pace, how sure a lead is, and who gives support."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor

from companion.oblivion.advice import support
from companion.oblivion.advice.ranking import Ranking
from companion.oblivion.fitted import forecast, outcome, standings
from companion.oblivion.model import state
from companion.oblivion.play import position
from companion.oblivion.play.plans import Plan
from selfplay.engine import events
from selfplay.engine.table import Game
from selfplay.fit import games
from selfplay.told import told

HIDDEN = (48, 24)
CAUSE_WEIGHT = 2
"""Beside an error of one round."""
MOST_EXTRA = 4


@dataclass
class Seen:
    pace: list[list[float]] = field(default_factory=list)
    ends: list[list[float]] = field(default_factory=list)
    """For each of those, the rounds that were left, and a 1 for the cause."""
    races: list[tuple[state.Game, list[int]]] = field(default_factory=list)
    """A position and who won."""
    answers: list[tuple[state.Game, int, int]] = field(default_factory=list)
    """A Politics role, an opponent, and what they gave."""


def watch(seen: Seen, seed: int) -> None:
    rng, paces, races, causes, roles = Random(f"watch {seed}"), [], [], [], []

    def listen(event: events.Event, game: Game) -> None:
        if isinstance(event, events.TurnBegan | events.RoleEnded) and rng.random() < 0.6 / len(game.players):
            view = told(game, gaps=replace(games.gaps(rng), roles=True))
            if not game.ended_by:
                paces.append((forecast.pace_figures(view), game.round))
            if rng.random() < 0.2:
                races.append(view)
        elif isinstance(event, events.EndTriggered):
            causes.append("supply" if event.cause == "supply" else emptied[-1])
        elif isinstance(event, events.RoleLed | events.CardTaken):
            emptied.extend(stack for stack, left in game.stacks.items() if not left and stack not in emptied)
        elif isinstance(event, events.Boosted) and game.politics and rng.random() < 0.15:
            roles.append((told(game, gaps=games.gaps(rng)), len(game.supports)))

    emptied: list[str] = []
    game = games.play(seed, games.table(seed), listen, explore=False)
    for figures, round_ in paces:
        seen.pace.append(figures)
        seen.ends.append([game.round - round_, *(cause == causes[0] for cause in forecast.CAUSES)])
    seen.races += [(view, game.winners) for view in races]
    seen.answers += [(view, seat, given) for view, role in roles for seat, given in game.supports[role].items()]


def pace(seen: Seen, seed: int) -> list[list[list[float]]]:
    figures, ends = np.array(seen.pace), np.array(seen.ends, dtype=float)
    mean, spread = figures.mean(axis=0), np.maximum(figures.std(axis=0), 0.1)
    scale = np.array([1, *[CAUSE_WEIGHT] * len(forecast.CAUSES)])
    net = MLPRegressor(hidden_layer_sizes=HIDDEN, alpha=0.3, batch_size=512, tol=1e-3, random_state=seed)
    net.fit((figures - mean) / spread, ends * scale)
    layers = [np.vstack([constants, slopes]) for constants, slopes in zip(net.intercepts_, net.coefs_, strict=True)]
    # The scaling of what goes in and comes out is folded into the layers.
    layers[0][1:] /= spread[:, None]
    layers[0][0] -= mean @ layers[0][1:]
    layers[-1] /= scale
    return [layer.T.tolist() for layer in layers]


def spread(seen: Seen) -> dict[str, float]:
    ends, won, figures = np.full((len(seen.races), 5), -1e6), np.zeros((len(seen.races), 5)), []
    for at, (view, winners) in enumerate(seen.races):
        sides = standings.sides_now(view)
        ends[at, : len(sides)] = standings.ends(view, sides)
        won[at, winners] = 1 / len(winners)
        figures.append(outcome.spread_figures(sides))
    table = np.array([list(each.values()) for each in figures])

    def surprise(weights: Any) -> Any:
        odds = ends / (table @ weights)[:, None]
        return (logsumexp(odds, axis=1) - (odds * won).sum(axis=1)).mean()

    bounds = [(0.5, None), *[(0, None)] * (table.shape[1] - 1)]
    return dict(zip(figures[0], minimize(surprise, np.ones(table.shape[1]), bounds=bounds).x, strict=True))


def following(seen: Seen) -> dict[str, Any]:
    figures, followed, extras = [], [], np.ones((2, MOST_EXTRA + 1))
    for view, seat, given in seen.answers:
        role = view.politics
        assert role and role.declared
        at, follower = position.position_of(view, role.leader), support.follower(view, seat)
        ranking, offer = Ranking(standings.sides_now(view), at), position.offer(at, role.declared)
        if position.exists(at, role.declared):
            stake = ranking.stake(Plan(at).then(offer), seat) if offer.price > at.means else 0
            figures.append(follower.figures(stake))
            followed.append(given > 0)
            if given:
                extras[int(follower.gold > 0), max(0, min(MOST_EXTRA, given - follower.gold))] += 1
    fitted = LogisticRegression(fit_intercept=False).fit([list(each.values()) for each in figures], followed)
    extras[0, 0] = 0
    without_gold, with_gold = (extras / extras.sum(axis=1, keepdims=True)).tolist()
    return {"follows": dict(zip(figures[0], fitted.coef_[0], strict=True)), "gives": without_gold, "adds": with_gold}
