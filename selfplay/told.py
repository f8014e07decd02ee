"""The table in the app's terms: what one seat's phone would hold if everything in sight had been told."""

from functools import lru_cache
from typing import Any
from zlib import crc32

from companion.oblivion.model import cards, state
from selfplay.engine.cards import Card, Planet
from selfplay.engine.events import Proposal
from selfplay.engine.table import Game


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


@lru_cache(256)
def _tech(tech: Card) -> state.Tech:
    return state.Tech(key=cards.tech_key(tech.name), cost=tech.cost, influence=tech.influence, permanent=tech.permanent)


def _proposal(proposal: Proposal) -> state.Proposal:
    if proposal.planet:
        return state.Proposal(kind="annex", planet=planet_id(proposal.planet))
    return state.Proposal(kind=proposal.kind, slot=proposal.slot)


def _row(game: Game, row: list[int | None]) -> list[dict[str, Any] | None]:
    return [{"number": number, "resource": game.agenda_resources.get(number)} if number else None for number in row]


def told(game: Game, viewer: int) -> state.Game:
    seats, role = range(len(game.players)), game.politics
    owners = [seat for seat in seats for _ in game.players[seat].clout]
    fields: dict[str, Any] = {
        "players": [
            state.Player(
                name="ABCDE"[seat],
                influence=player.influence,
                improved=player.improved,
                planets=(
                    *(_planet(planet, True, True) for planet in player.up),
                    *(_planet(planet, False, seat == viewer) for planet in player.down),
                ),
                techs=tuple(map(_tech, player.techs)),
            )
            for seat, player in enumerate(game.players)
        ],
        "first": game.first,
        "stacks": tuple(game.stacks.values()),
        "supply": game.supply,
        "board": {"upcoming": _row(game, game.upcoming), "active": _row(game, game.active)},
        "clout": {"tokens": [{"id": id, "owner": owner} for id, owner in enumerate(owners, 1)]},
        "turn": {"round": game.round, "player": game.turn, "roles": ("politics",)},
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
            "declared": _proposal(role.declared),
            "support": support,
            "boost": role.pool - 1 - given,
            "done": [_proposal(each) for each in role.done],
            # Party Whip's tokens are in the Leader's hand already.
            "spending": len(role.given) == len(seats) - 1,
        }
    return state.Game.model_validate(fields)
