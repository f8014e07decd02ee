"""What a counter does once it is face up. This is the one place where effects are read."""

from companion.core.rules import Draft
from companion.twilight import piles
from companion.twilight.counters import FACES, Battle, Defense, Face, Factory, Feature, Hazard, Settlers, Survivors
from companion.twilight.facts import Asked, Befell, FleetChanged, Outcome, PlayerSet, Removed, SystemHeld, Turned
from companion.twilight.galaxy import hand_over
from companion.twilight.state import Encounter, Game, Step
from companion.twilight.units import SHIPS, Force, lined_up, mustered
from companion.twilight.victory import add_points

RAZE_TABLE: dict[int, Outcome] = {
    **dict.fromkeys(range(1, 8), "unnoticed"),
    8: "cards-lost",
    9: "cards-lost",
    10: "uproar",
}
RIFT_SAFE = 6
"""The least roll with which a ship gets out of a Gravity Rift."""


def ask(draft: Draft[Game], counter: int, step: Step, troops: int = 0) -> None:
    draft.record(Asked(encounter=Encounter(counter=counter, step=step, troops=troops)))


def befall(draft: Draft[Game], outcome: Outcome, face: Face | None = None, number: int = 0) -> None:
    player = draft.state.active.player
    draft.record(Befell(outcome=outcome, player=player, face=face.id if face else None, number=number))


def change_fleet(draft: Draft[Game], fleet: Force) -> None:
    if lined_up(fleet) != lined_up(draft.state.active.fleet):
        draft.record(FleetChanged(fleet=dict(fleet)))


def face_of(game: Game, counter: int) -> Face:
    return FACES[game.counters[counter].face or ""]


def advance(draft: Draft[Game], planet: int | None, troops: int) -> None:
    """Meet the next counter on a planet or in space. With none left, the planet is taken."""
    game = draft.state
    obstacles = game.obstacles(game.active.system, planet)
    if not obstacles:
        if planet is not None:
            hand_over(draft, planet, game.active.player)
    elif face := piles.dealt_face(game, obstacles[0]):
        meet(draft, obstacles[0], face, troops)
    else:
        ask(draft, obstacles[0], "face", troops)


def meet(draft: Draft[Game], counter: int, face_id: str, troops: int) -> None:
    if not draft.state.counters[counter].face_up:
        draft.record(Turned(counter=counter, face=face_id))
    face = FACES[face_id]
    match effect := face.effect:
        case Hazard():
            press_on(draft, counter, troops, effect.toll(troops))
        case Battle():
            ask(draft, counter, "pirates" if effect.kind == "pirates" else "battle", troops)
        case Defense():
            ask(draft, counter, "dice", troops)
        case Settlers():
            befall(draft, "aboard", number=troops)
            ask(draft, counter, "dice")
        case Feature():
            _settle_in(draft, effect)
            advance(draft, draft.state.counters[counter].planet, troops)
        case Survivors():
            ask(draft, counter, "keep", troops)
        case Factory():
            ask(draft, counter, "factory", troops)
        case _ if effect.kind == "ransom":
            ask(draft, counter, "ransom", troops)
        case _ if effect.kind == "look":
            ask(draft, counter, "look", troops)
        case _:
            overcome(draft, counter, troops)


def overcome(draft: Draft[Game], counter: int, troops: int) -> None:
    """The counter gives its reward, if it has one, and leaves."""
    if (face := face_of(draft.state, counter)).todo:
        befall(draft, "reward", face)
    draft.record(Removed(counter=counter))
    advance(draft, draft.state.counters[counter].planet, troops)


def press_on(draft: Draft[Game], counter: int, troops: int, lost: int) -> None:
    """The landing loses Ground Forces, and goes on if any are left."""
    if lost:
        befall(draft, "troops-lost", number=min(lost, troops))
    if lost < troops:
        overcome(draft, counter, troops - lost)
        return
    face = face_of(draft.state, counter)
    befall(draft, "repelled", face)
    if face.kind.after != "guards":
        draft.record(Removed(counter=counter))
    elif face.enemy:
        befall(draft, "recovered", face)


def _settle_in(draft: Draft[Game], effect: Feature) -> None:
    active = draft.state.active
    if effect.feature == "supernova":
        change_fleet(draft, {})
    elif effect.feature == "station" and any(ship.id != "fighter" for ship in lined_up(active.fleet)):
        draft.record(SystemHeld(system=active.system, holder=active.player))


def take_fire(draft: Draft[Game], encounter: Encounter, hits: int) -> None:
    """The owner picks the ships that are lost. The app takes the cheapest off its own list."""
    cheapest_first = sorted(lined_up(draft.state.active.fleet), key=lambda ship: ship.cost)
    change_fleet(draft, mustered(cheapest_first[hits:]))
    press_on(draft, encounter.counter, encounter.troops, hits)


def settle(draft: Draft[Game], counter: int, player: int) -> None:
    effect, planet = face_of(draft.state, counter).effect, draft.state.counters[counter].planet
    assert isinstance(effect, Settlers) and planet is not None
    draft.record(Befell(outcome="settled", player=player, number=effect.troops))
    draft.record(Removed(counter=counter))
    hand_over(draft, planet, player)


def factory_orders(resources: float, ships: tuple[str, ...] = tuple(SHIPS)) -> list[dict[str, int]]:
    """Every way to spend exactly these resources on ships, in whole resources."""
    if not ships:
        return [] if resources else [{}]
    cost = SHIPS[ships[0]].cost
    return [
        {ships[0]: number, **rest} if number else rest
        for number in range(int(resources / cost) + 1)
        for rest in factory_orders(resources - number * cost, ships[1:])
    ]


def find_lazax(draft: Draft[Game], counter: int, face: str, player: int) -> None:
    """A probe has found the Lazax Survivors."""
    draft.record(Turned(counter=counter, face=face))
    draft.record(Removed(counter=counter))
    draft.record(Befell(outcome="lazax-probed", player=player))
    add_points(draft, player, 1)


def answer_for_razing(draft: Draft[Game], counter: int, face: str | None) -> None:
    """The razed counter is shown, or said not to be the Lazax Survivors."""
    if face is not None:
        draft.record(Turned(counter=counter, face=face))
    if face is not None and FACES[face].is_lazax:
        befall(draft, "lazax-razed")
        draft.record(PlayerSet(player=draft.state.active.player, field="vote_lost", value=1))
    else:
        ask(draft, counter, "outrage")
