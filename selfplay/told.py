"""The table in the app's terms: what one seat's phone would hold if everything in sight had been told."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from zlib import crc32

from companion.oblivion.model import cards, state
from selfplay.engine import empire
from selfplay.engine.cards import Card, Planet
from selfplay.engine.events import Proposal
from selfplay.engine.table import Game


@dataclass(frozen=True)
class Gaps:
    """What nobody has told the app."""

    in_full: bool = True
    """Otherwise a planet is only a type and a value, a technology only a value, and nothing face down is known."""
    share: float = 1
    """Of those, how many are told at all."""
    salt: int = 0
    roles: bool = True
    unnamed: Collection[int] = ()

    def keeps(self, name: str) -> bool:
        return crc32(name.encode(), self.salt) % 97 < 97 * self.share


NO_GAPS = Gaps()


def planet_id(planet: Planet) -> int:
    return crc32(planet.name.encode())


@lru_cache(4096)
def _planet(planet: Planet, up: bool, front: bool) -> state.Planet:
    fields: dict[str, Any] = {name: getattr(planet, name) for name in ("type", "start", "warfare", "colonize")}
    fields["annex"] = planet.annex or "none"
    if front:
        fields |= {"influence": planet.influence, "symbols": planet.symbols, "hand": planet.hand}
        fields |= {"name": None if planet.stand_in else planet.name, "clout_slots": int(planet.clout_slot)}
    return state.Planet(id=planet_id(planet), up=up, **fields)


@lru_cache(64)
def _by_value(kind: str, influence: int) -> state.Planet:
    return state.Planet.model_validate({"type": kind, "influence": influence, "up": True})


@lru_cache(256)
def _tech(tech: Card) -> state.Tech:
    return state.Tech(key=cards.tech_key(tech.name), cost=tech.cost, influence=tech.influence, permanent=tech.permanent)


def proposal_of(proposal: Proposal) -> state.Proposal:
    if proposal.planet:
        return state.Proposal(kind="annex", planet=planet_id(proposal.planet))
    return state.Proposal(kind=proposal.kind, slot=proposal.slot)


def _player(game: Game, seat: int, viewer: int | None, gaps: Gaps) -> state.Player:
    player = game.players[seat]
    if gaps.in_full:
        planets = [_planet(each, True, True) for each in player.up]
        planets += [_planet(each, False, seat == viewer) for each in player.down]
        techs = list(map(_tech, player.techs))
    else:
        kept = [each for each in player.up if gaps.keeps(each.name)]
        planets = [_by_value(each.type, each.influence) for each in kept]
        techs = [
            state.Tech(influence=each.influence) for each in player.techs if each.influence and gaps.keeps(each.name)
        ]
        # Whoever asks for advice says what they could annex.
        planets += [_planet(each, False, False) for each in player.down if seat == viewer and each.annex]
    return state.Player(
        name="ABCDE"[seat],
        influence=player.influence,
        improved=player.improved,
        planets=tuple(planets),
        techs=tuple(techs),
    ).but(led=tuple(role for leader, role in game.roles if leader == seat and gaps.roles))


def agenda(game: Game, number: int, gaps: Gaps) -> state.Agenda:
    fields = {} if number in gaps.unnamed else {"number": number, "resource": game.agenda_resources.get(number)}
    return state.Agenda.model_validate(fields)


def row(game: Game, numbers: list[int | None], gaps: Gaps) -> state.Row:
    return tuple(agenda(game, number, gaps) if number else None for number in numbers)


def ready(game: Game, seat: int) -> dict[int, bool]:
    """Whether the player could use the bonus of each Agenda that settles or attacks."""
    missing = min((empire.colonies_missing(game, seat, planet) for planet in game.players[seat].down), default=9)
    return {2: missing <= 1, 17: bool(empire.can_attack(game, seat)), 20: missing <= 0}


def told(game: Game, viewer: int | None = None, gaps: Gaps = NO_GAPS) -> state.Game:
    seats, role = range(len(game.players)), game.politics
    owners = [seat for seat in seats for _ in game.players[seat].clout]
    fields: dict[str, Any] = {
        "players": [_player(game, seat, viewer, gaps) for seat in seats],
        "first": game.first,
        "stacks": tuple(game.stacks.values()),
        "supply": game.supply,
        "board": {"upcoming": row(game, game.upcoming, gaps), "active": row(game, game.active, gaps)},
        "clout": {"tokens": [{"id": id, "owner": owner} for id, owner in enumerate(owners, 1)]},
        "turn": {
            "round": game.round,
            "player": game.turn,
            "extra": "extra" in game.marks,
            "roles": [led for _, led in game.roles[game.turns - 1 :]],
        },
        "supports": [[given.get(seat) for seat in seats] for given in game.supports],
    }
    if game.last_round:
        fields["ending"] = {"trigger": {"cause": game.ended_by, "round": game.last_round - 1, "player": game.turn}}
    if trail := game.marks.get("Campaign Trail"):
        fields["turn"]["campaign"] = [(planet_id(trail), 4)]
    if role:
        support = [role.given.get(seat) for seat in seats]
        given = sum(role.given.values())
        fields["politics"] = {
            "leader": role.leader,
            "declared": proposal_of(role.declared),
            "support": support,
            "boost": role.pool - 1 - given,
            # Party Whip's tokens are in the Leader's hand already.
            "closed": len(role.given) == len(seats) - 1,
        }
    return state.Game.model_validate(fields)
