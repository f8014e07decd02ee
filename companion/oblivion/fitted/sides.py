"""Each player as the fitted function sees them. Nothing here is secret, and any of it may be untold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.oblivion.model import cards
from companion.oblivion.model.effects import Most, Symbols
from companion.oblivion.model.state import Game, Planet
from companion.oblivion.model.words import FACES, ROLES
from companion.oblivion.play import empires, in_force

USUAL_PLANET = 3
"""The mean of the base game's, for a planet that was counted but given no value."""


@dataclass(frozen=True)
class Side:
    """The defaults are a player of whom nothing is known."""

    name: str
    later: float = 0
    """The turns still to begin."""
    playing: bool = False
    points: int = 0
    improved: bool = False
    traits: Mapping[str, float] = field(default_factory=lambda: {"one": 1})
    tallies: Mapping[str, int] = field(default_factory=dict)
    """What the "most ..." Agendas count."""
    slots: tuple[str, ...] = ()
    techs: tuple[str, ...] = ()
    wins_ties: bool = False
    slots_guessed: bool = False
    ready: Mapping[int, bool] = field(default_factory=dict)
    """Whether they could settle or attack for this Agenda's bonus, if they have said."""


Sides = tuple[Side, ...]


def sides_of(game: Game, later: Sequence[float], playing: int | None) -> Sides:
    mosts = [most for card in in_force.named((*game.board.upcoming, *game.board.active)) for most in card.having(Most)]
    return tuple(_side(game, seat, later[seat], seat == playing, mosts) for seat in game.seats)


def _side(game: Game, seat: int, later: float, playing: bool, mosts: list[Most]) -> Side:
    own, points, up = game.players[seat], empires.running_total(game, seat), in_force.face_up(game, seat)
    points += USUAL_PLANET * sum(planet.influence is None for planet in up)
    down, types = [planet for planet in own.planets if not planet.up], [planet.type for planet in up]
    slots = tuple(slot for planet in up for slot in _slots(planet))
    played = [tech for tech in own.techs if tech.key and not tech.permanent]
    symbols = [role for planet in up for role in planet.symbols]
    symbols += [each.role for card in in_force.own_cards(game, seat) for each in card.having(Symbols)]
    rounds = game.turn.round if own.led and game.tracking.turns else 0
    untold = not up and rounds > 3
    traits: dict[str, float] = {
        "one": 1,
        # Drawn toward an even share, so that a first turn or two says little.
        **{
            f"leads {role}": 4 * (own.led.count(role) - len(own.led) / len(ROLES)) / (len(own.led) + 3)
            for role in ROLES
        },
        **{f"{role} symbols": symbols.count(role) for role in FACES},
        "planets": len(up) / 3,
        "of a type": min(3, max(map(types.count, types), default=0)),
        "face down": min(2, len(down)),
        "annexable": min(2, sum(isinstance(planet.annex, int) for planet in down)),
        "slots": len(slots) / 2,
        "gold": symbols.count("politics"),
        "clout": min(8, len(game.clout.held(seat))) / 2,
        "permanents": in_force.tally(game, seat, "permanents"),
        "played techs": len(played),
        "cheap techs": sum(tech.cost == 3 for tech in played),
        "token pace": rounds and own.influence / (rounds + 2),
        "empire pace": rounds and (points - own.influence) / (rounds + 2),
        # An Empire that lags far behind the round has probably not all been told.
        "lag": max(0, rounds / 2 - len(up)),
        "untold": untold,
        **{f"untold, led {role}": own.led.count(role) / 2 for role in ROLES if untold},
    }
    tallies: dict[str, int] = {kind: types.count(kind) for kind in types if kind}
    tallies |= {most.of: in_force.tally(game, seat, most.of) for most in mosts}
    keys = tuple(tech.key for tech in own.techs if tech.key)
    ties, guessed = game.settings.ties_pay, any(planet.name not in cards.planets() for planet in up)
    return Side(own.name, later, playing, points, own.improved, traits, tallies, slots, keys, ties, guessed)


def _slots(planet: Planet) -> tuple[str, ...]:
    """Most planets of the standard types have one."""
    if planet.name in cards.planets():
        return cards.planets()[planet.name].slots
    usual = {"advanced": ("silicon",), "metallic": ("iron",), "fertile": ("food or water",)}
    return usual.get(planet.type or "", ())
