"""The weights of the terms: a ridge regression of each player's final points, less the table's mean.

It is solved twice. First the players' tastes and hands are allowed for, which the app cannot see, so that a choice is
credited only with what it causes. Then the Empires' terms are fitted again without them, since they must predict alone.
"""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import numpy as np

from companion.core.model import put
from companion.oblivion.fitted import outcome, standings
from companion.oblivion.fitted.outcome import Term
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model import cards, state
from companion.oblivion.model.words import FACES, ROLES
from selfplay.engine import empire, events, symbols
from selfplay.engine.cards import AGENDAS
from selfplay.engine.table import Game
from selfplay.fit import games
from selfplay.players.tastes import Taste
from selfplay.told import Gaps, ready, row, told

LEADS = tuple(f"leads {role}" for role in ROLES)
HOLDS = ("planets", "face down", "annexable", "slots", "gold", "clout", "permanents", "played techs", "cheap techs")
MORE = (*(f"{role} symbols" for role in FACES), *(f"untold, led {role}" for role in ROLES))
TRAITS = ("one", *LEADS, *HOLDS, *MORE, "of a type", "token pace", "empire pace", "lag", "untold")
UNSEEN = tuple(f"unseen {number}" for number in range(18))
PLACE = {name: place for place, name in enumerate((*TRAITS, *UNSEEN))}
FAMILIES = {
    # By a key's first word: the traits that its weight may depend on, and how hard those are drawn toward 0.
    "empire": (TRAITS, 30),
    "unseen": (UNSEEN, 30),
    "active": ((*LEADS, *HOLDS), 800),
    "resource": (("one", "leads trade", "leads produce"), 600),
    "most": (("one", "leads politics"), 600),
    "bonus": (("one", "face down", "slots", *LEADS), 1200),
    "clout": (("one", "leads politics", "gold", "clout", "annexable"), 300),
    "annex": (("one", "leads politics", "leads colonize", "leads warfare", "face down"), 300),
    "tech:": (("one", "slots", "gold", "face down", *LEADS), 800),
    "tile:": (("one", "leads politics", "face down"), 300),
    "owns": (("one",), 600),
}
TRADING = ("leads trade", "leads produce", "slots")
CONCERNS: dict[tuple[object, ...], tuple[str, ...]] = {
    # The traits on which a card's text bears. Others may still tell, but must show it more clearly.
    (1, 22): ("leads politics", "annexable"),
    (2, 15, 17, 20): ("leads colonize", "leads warfare", "face down"),
    (3, 4, 5, 6, 7, 13, 19, "resources"): TRADING,
    (8, 9, 10, 11, 12, "arrows"): ("clout", "gold", "leads politics", "leads warfare", "leads trade"),
    (14, 21): ("leads survey",),
    (16, 24, 25): ("permanents", "leads research"),
    (18, 23, 26): ("leads research", "played techs", "cheap techs"),
}
PLAIN_RIDGE, UNCONCERNED, SLIGHT = 60, 12, 0.015
COLUMNS, ROWS = 2800, 2000
END, POINTS = 0, 1


def _family(key: str) -> tuple[tuple[str, ...], int]:
    traits, ridge = next((family for word, family in FAMILIES.items() if key.startswith(word)), (("one",), 0))
    # How a card suits a player is learnt once for each card, and not again for each span of time.
    once = key.startswith(("bonus", "tech:")) and not key.endswith("later")
    if once:
        traits = (
            ("one", "face down", "leads colonize", "leads warfare")
            if key.startswith("bonus") and not key.endswith("soon")
            else ("one",)
        )
    return traits, ridge


def concerns() -> dict[str, list[str]]:
    """By the Agenda's number. The app gives no other trait as a reason."""
    return {
        str(n): [trait for numbers, traits in CONCERNS.items() if n in numbers for trait in traits] for n in AGENDAS
    }


def _ridge(key: str, trait: str) -> float:
    if trait == "one" and not key.startswith(("owns", "resource ")):
        return PLAIN_RIDGE
    family, number, *_ = (*key.split(), "")
    concerns = any(number in map(str, numbers) and trait in traits for numbers, traits in CONCERNS.items())
    return _family(key)[1] * (UNCONCERNED if family == "active" and not concerns else 1)


@dataclass
class Moment:
    sides: Sides
    unseen: list[list[float]]
    terms: list[Term] = field(default_factory=list)


class Regression:
    """Keeps only the sums of products, so that any number of games fits in memory."""

    def __init__(self) -> None:
        self.names: list[tuple[str, str]] = [("end", ""), ("points", "one")]
        self._places: dict[str, tuple[int, Any]] = {"points": (POINTS, np.array([0]))}
        self.products = np.zeros((COLUMNS, COLUMNS))
        self._rows, self._used = np.zeros((ROWS, COLUMNS), dtype=np.float32), 0

    def add(self, moment: Moment, ends: list[int]) -> None:
        if self._used + len(ends) > ROWS:
            self.flush()
        rows = self._rows[self._used : self._used + len(ends)]
        seen = ([side.traits.get(name, 0) for name in TRAITS] for side in moment.sides)
        traits = np.array([[*own, *unseen] for own, unseen in zip(seen, moment.unseen, strict=True)])
        for seat, key, size in moment.terms:
            if size:
                start, places = self._places.get(key) or self._place(key)
                rows[seat, start : start + len(places)] += size * traits[seat, places]
        rows[:, END] = ends
        rows -= rows.mean(axis=0)
        self._used += len(ends)

    def _place(self, key: str) -> tuple[int, Any]:
        traits = _family(key)[0]
        self._places[key] = len(self.names), np.array([PLACE[name] for name in traits])
        self.names += [(key, name) for name in traits]
        return self._places[key]

    def flush(self) -> None:
        width = len(self.names)
        rows = np.ascontiguousarray(self._rows[: self._used, :width])
        self.products[:width, :width] += rows.T @ rows
        self._rows[:], self._used = 0, 0

    def solve(self) -> dict[str, dict[str, float]]:
        self.flush()
        width, keys = len(self.names), [key for key, _ in self.names]
        products, weights = self.products[:width, :width], np.zeros(width)
        ridge = np.array([_ridge(*name) for name in self.names])
        weights[POINTS] = 1

        def refit(free: Any) -> None:
            weights[free] = 0
            wanted = products[free, END] - products[free] @ weights
            weights[free] = np.linalg.solve(products[np.ix_(free, free)] + np.diag(ridge[free]), wanted)

        # A player's pace so far includes what the Agendas have paid, and would take their credit.
        refit(np.flatnonzero([key not in ("end", "points") and trait != "token pace" for key, trait in self.names]))
        weights[[key.startswith("unseen") for key in keys]] = 0
        refit(np.flatnonzero([key.startswith(("empire", "owns", "moment")) for key in keys]))
        found: dict[str, dict[str, float]] = {}
        for (key, trait), weight in sorted(zip(self.names, weights, strict=True)):
            if not key.startswith(("end", "unseen", "moment")):
                found.setdefault(key, {}).update({trait: weight} if abs(weight) >= SLIGHT else {})
        return found


def _unseen(game: Game, seat: int, taste: Taste, told_points: int) -> list[float]:
    player = game.players[seat]
    near = sum(max(0, 1 - empire.colonies_missing(game, seat, each) / 4) * each.influence for each in player.down)
    goods = [len(player.resources), len(player.empty), min(player.fighters, 8), len(player.techs), len(player.up)]
    hand = [len(player.hand), len(symbols.means(game, seat, "politics").cards)]
    down = [len(player.down), sum(each.influence for each in player.down), near]
    return [*taste.roles.values(), *goods, *hand, *down, player.score - told_points]


class Watcher:
    """Notes what a Politics role or a purchase changes, in the terms by which the app will value such a choice."""

    def __init__(self, seed: int) -> None:
        self.tastes, self.moments = games.table(seed), list[Moment]()
        self._rng, self._gaps = Random(f"watch {seed}"), Gaps()
        self._role: Moment | None = None
        self._purchase: tuple[Moment, state.Game] | None = None

    def _look(self, game: Game) -> tuple[Moment, state.Game]:
        self._gaps = games.gaps(self._rng)
        view = told(game, game.turn, self._gaps)
        sides = standings.sides_now(view)
        if self._rng.random() < 0.5:
            sides = put(sides, game.turn, replace(sides[game.turn], ready=ready(game, game.turn)))
        unseen = [_unseen(game, seat, taste, sides[seat].points) for seat, taste in enumerate(self.tastes)]
        terms = [
            term for seat in view.seats for term in (Term(seat, "unseen", 1), *outcome.gained(sides, seat, "unseen"))
        ]
        return Moment(sides, unseen, terms), view

    def __call__(self, event: events.Event, game: Game) -> None:
        if self._role:
            self._in_politics(self._role, event, game)
        elif isinstance(event, events.Declared) and self._rng.random() < 0.7:
            self._role, _ = self._look(game)
            self._clout, self._annexed = [len(player.clout) for player in game.players], list[str]()
            self._resources = dict(game.agenda_resources)
        elif isinstance(event, events.TurnBegan) and self._rng.random() < 0.04:
            moment, view = self._look(game)
            self._keep(moment, moment.sides, view.board.active, view.board.upcoming)
        elif isinstance(event, events.Boosted | events.Followed) and event.role == "research":
            buys = empire.within_reach(game, event.seat, event.play.symbols + (event.seat == game.turn))
            self._purchase = self._look(game) if buys and self._rng.random() < 0.8 else None
        elif isinstance(event, events.TechGained | events.TileFlipped) and event.why == "role" and self._purchase:
            (moment, view), tech = self._purchase, event.tech if isinstance(event, events.TechGained) else None
            key = cards.tech_key(tech.name) if tech else outcome.TILE
            moment.terms += outcome.bought(moment.sides, event.seat, key, tech.influence if tech else 0)
            moment.terms += outcome.gained(moment.sides, event.seat, "moment of buying")
            after = outcome.with_more(moment.sides, event.seat, ["permanents"] if tech and tech.permanent else [])
            self._keep(moment, after, view.board.active, view.board.upcoming)

    def _in_politics(self, moment: Moment, event: events.Event, game: Game) -> None:
        sides, seat = moment.sides, event.seat
        match event:
            case events.Followed():
                moment.terms += outcome.gained(sides, seat, "cards given", event.play.cards)
            case events.Dissented():
                moment.terms += outcome.gained(sides, seat, "card")
            case events.Carried(proposal=events.Proposal(planet=planet)) if planet:
                moment.terms += outcome.annexed(sides, seat, planet.influence if self._gaps.in_full else None)
                self._annexed.append(planet.type)
            case events.Carried(proposal=events.Proposal(kind="activate", agenda=number)):
                moment.terms += outcome.bonus(sides, seat, None if number in self._gaps.unnamed else number)
            case events.RoleEnded():
                moment.terms += [Term(seat, "moment of leading", 1), *outcome.gained(sides, seat, "moment of leading")]
                for each, player in enumerate(game.players):
                    moment.terms += outcome.gained(sides, each, "clout", len(player.clout) - self._clout[each])
                # A plan is valued before its Agenda's Resource has been chosen.
                active = row(game, game.active, self._gaps)
                active = tuple(card and card.but(resource=self._resources.get(card.number or 0)) for card in active)
                self._keep(
                    moment, outcome.with_more(sides, seat, self._annexed), active, row(game, game.upcoming, self._gaps)
                )
                self._role = None

    def _keep(self, moment: Moment, sides: Sides, active: state.Row, upcoming: state.Row) -> None:
        moment.terms += outcome.standing(sides, active, upcoming)
        self.moments.append(moment)


def watch(regression: Regression, seed: int) -> None:
    watcher = Watcher(seed)
    ends = games.play(seed, watcher.tastes, watcher, explore=True).scores
    for moment in watcher.moments:
        regression.add(moment, ends)
