"""What the Log needs to edit a game: where a move goes, what else it might have been, and what that changes."""

from collections.abc import Callable, Iterator, Mapping

from companion.core.changes import Change
from companion.core.moves import Move
from companion.core.rules import Line
from companion.core.text import count, listed, tidy
from companion.core.timeline import Timeline
from companion.twilight.activation import Activate, CrossRift, Deactivate, Land
from companion.twilight.battle import SIDES
from companion.twilight.corrections import AddPlanet
from companion.twilight.encounters import Fight, PickSettler, Roll
from companion.twilight.galaxy import Chart, HoldPlanet, HoldSystem, numbered, place_names
from companion.twilight.narration import how_it_lies, standing
from companion.twilight.state import Counter, Game
from companion.twilight.units import USUAL_TROOPS
from companion.twilight.victory import Score

_REST: dict[str, Callable[[Game], object]] = {
    "The galaxy's places change": lambda game: (game.systems, [each.name for each in game.planets], len(game.counters)),
    "The activation under way changes": lambda game: game.activation,
    "A player's last fleet changes": lambda game: [each.fleet for each in game.players],
}
"""All of a game that `compare` does not tell piece by piece."""


def place(timeline: Timeline[Game], move: Move, at: int) -> Change:
    """A place that gets a number for its name takes none that another has ever had, so the Log tells them apart."""
    taken = (name for game in timeline.states for name in place_names(game))
    if isinstance(move, Chart) or (isinstance(move, Activate) and move.system is None):
        move = move.but(new=move.new.with_names(set(taken)))
    elif isinstance(move, AddPlanet):
        move = move.but(name=tidy(move.name) or next(numbered("Planet", set(taken))))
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
    old = dict(zip(before.ids("counter"), before.counters, strict=True))
    kept = {at: old[name] for at, name in enumerate(after.ids("counter")) if name in old}
    if turned := [after.place_of(at) for at, was in kept.items() if after.counters[at].face_up > was.face_up]:
        # This is read before the edit is made, and whatever followed would tell the face.
        return Line(f"The counter at {listed(turned)} is turned over, with what follows from it")
    lines = [*standing(before, after), *_planets(before, after), *_counters(kept, after)]
    lines += [Line(words) for words, part in _REST.items() if part(before) != part(after)]
    rescored = (seat for seat in after.seats if after.score(seat) != before.score(seat))
    todos = [f"Move {after.who(seat)}'s marker to {after.score(seat)}" for seat in rescored]
    return Line(". ".join(line.text for line in lines), ". ".join(todos + [line.todo for line in lines if line.todo]))


def _planets(before: Game, after: Game) -> Iterator[Line]:
    old, new = (dict(zip(game.ids("planet"), game.planets, strict=True)) for game in (before, after))
    if gone := [planet.name for name, planet in old.items() if name not in new]:
        yield Line(f"The app no longer knows {listed(gone)}")
    for name, planet in new.items():
        was, holder = old[name].holder if name in old else None, after.who(planet.holder)
        if planet.holder is None and was is not None:
            yield Line(f"{planet.name} is neutral", f"Put the card of {planet.name} back")
        elif planet.holder != was:
            yield Line(f"{holder} holds {planet.name}", f"Give {holder} the card of {planet.name}")


def _counters(kept: Mapping[int, Counter], after: Game) -> Iterator[Line]:
    """`kept` is how each lay before."""
    for at, was in kept.items():
        now, where = after.counters[at], after.place_of(at)
        if how_it_lies(after, was) != how_it_lies(after, now) and not (was.gone and now.gone):
            side = "up" if now.face_up else "down"
            todo = f"Take the counter off {where}" if now.gone else f"Put the counter back at {where}, face {side}"
            by_hand = (was.gone, was.face_up) != (now.gone, now.face_up) and not after.options.dealt
            yield Line(f"The counter at {where} is {how_it_lies(after, now)}", todo if by_hand else "")
