"""What the Log needs to edit a game: where a move goes, what else it might have been, and what that changes."""

from collections.abc import Callable, Iterator, Mapping

from companion.core.changes import Change
from companion.core.moves import Move
from companion.core.rules import Line
from companion.core.text import count, listed
from companion.core.timeline import Timeline
from companion.twilight.activation import Activate, CrossRift, Deactivate, Land
from companion.twilight.battle import SIDES
from companion.twilight.encounters import Fight, PickSettler, Roll
from companion.twilight.galaxy import HoldPlanet, HoldSystem, place_names
from companion.twilight.moves import TwilightMove
from companion.twilight.state import Game, ids_of
from companion.twilight.units import USUAL_TROOPS
from companion.twilight.victory import Score

_REST: dict[str, Callable[[Game], object]] = {
    "The rules in play change": lambda game: game.options,
    "The galaxy's places change": lambda game: (game.systems, [each.name for each in game.planets], len(game.counters)),
    "The activation under way changes": lambda game: game.activation,
    "A player's last fleet or combat bonus changes": lambda game: [
        (each.fleet, each.modifier) for each in game.players
    ],
    "Whether the game has ended changes": lambda game: game.ended,
}
"""All of a game that `compare` does not tell piece by piece."""


def place(timeline: Timeline[Game], move: Move, at: int) -> Change:
    """A place that gets a number for its name takes none that a later place has."""
    if isinstance(move, TwilightMove):
        move = move.with_names({name for game in timeline.states[at:] for name in place_names(game)})
    if isinstance(move, Activate | Deactivate):
        return Change({at: (move,)})
    began = (each for each in reversed(range(at)) if isinstance(timeline.entries[each].move, Activate))
    return timeline.fitting(move, at, since=next(began, 0))


def variants(game: Game, move: Move) -> Mapping[str, Move]:
    """The app's own rolls have none: they stay as they fell."""
    others: dict[str, Move] = {}
    match move:
        case Activate() | Score() | HoldPlanet() | HoldSystem() | PickSettler(player=int()):
            others = {f"It was {each.name}": move.but(player=seat) for seat, each in enumerate(game.players)}
        case Land():
            others = {count(troops, "Ground Force"): move.but(troops=troops) for troops in range(1, USUAL_TROOPS + 1)}
        case Roll(die=int()) | CrossRift(die=int()):
            others = {f"Rolled {die}": move.but(die=die) for die in range(1, SIDES + 1)}
        case Fight(won=bool()):
            others = {"Won": move.but(won=True), "Lost": move.but(won=False)}
    return {label: other for label, other in others.items() if other != move}


def compare(before: Game, after: Game) -> Line:
    hidden = {name for name, each in zip(ids_of(before.counters), before.counters, strict=True) if not each.face_up}
    turned = [at for at, name in enumerate(ids_of(after.counters)) if name in hidden and after.counters[at].face_up]
    if turned:
        # This is read before the edit is made, and whatever followed would tell the face.
        return Line(f"The counter at {listed(map(after.place_of, turned))} is turned over, with what follows from it")
    lines = [*_players(before, after), *_planets(before, after), *_counters(before, after)]
    lines += [Line(words) for words, part in _REST.items() if part(before) != part(after)]
    return Line(". ".join(line.text for line in lines), ". ".join(line.todo for line in lines if line.todo))


def _players(before: Game, after: Game) -> Iterator[Line]:
    if before.winner != after.winner:
        yield Line("Nobody has won" if after.winner is None else f"{after.players[after.winner].name} wins")
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        if (score := after.score(seat)) != before.score(seat):
            yield Line(f"{now.name} has {count(score, 'victory point')}", f"Move {now.name}'s marker to {score}")
        if after.target(seat) != before.target(seat):
            yield Line(f"{now.name} needs {after.target(seat)} to win")
        if was.lazax != now.lazax:
            yield Line(f"{now.name} has {now.extra_votes} extra votes")
        if was.vote_lost != now.vote_lost:
            yield Line(f"{now.name} {'may not' if now.vote_lost else 'may'} vote on the next agenda")


def _planets(before: Game, after: Game) -> Iterator[Line]:
    old, new = (dict(zip(ids_of(game.planets), game.planets, strict=True)) for game in (before, after))
    if gone := [planet.name for name, planet in old.items() if name not in new]:
        yield Line(f"The app no longer knows {listed(gone)}")
    for name, planet in new.items():
        if planet.holder == (old[name].holder if name in old else None):
            continue
        if planet.holder is None:
            yield Line(f"{planet.name} is neutral", f"Put the card of {planet.name} back")
        else:
            holder = after.players[planet.holder].name
            yield Line(f"{holder} holds {planet.name}", f"Give {holder} the card of {planet.name}")


def _counters(before: Game, after: Game) -> Iterator[Line]:
    old = dict(zip(ids_of(before.counters), before.counters, strict=True))
    for at, (name, now) in enumerate(zip(ids_of(after.counters), after.counters, strict=True)):
        was, where = old.get(name), after.place_of(at)
        if was is None or (was.gone and now.gone):
            continue
        if now.gone:
            text, todo = f"The counter at {where} is out of play", f"Take the counter off {where}"
        elif (was.gone, was.face_up) != (now.gone, now.face_up):
            side = "face up" if now.face_up else "face down"
            text, todo = f"The counter at {where} lies {side}", f"Put the counter back at {where}, {side}"
        elif was.seen_by != now.seen_by and not now.face_up:
            who = listed(after.players[seat].name for seat in now.seen_by) or "nobody"
            text, todo = f"The counter at {where} was seen by {who}", ""
        else:
            continue
        yield Line(text, "" if after.options.dealt else todo)
