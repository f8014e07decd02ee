"""What a counter does once it is face up. This is the one place where effects are read."""

from companion.twilight import piles
from companion.twilight.counters import (
    FACES,
    Face,
    Lasting,
)
from companion.twilight.facts import Asked, Befell, FleetChanged, Outcome, PlayerSet, Removed, SystemHeld, Turned
from companion.twilight.galaxy import hand_over
from companion.twilight.moves import Play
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
ASKS: dict[str, Step] = {
    "battle": "battle",
    "pirates": "pirates",
    "defense": "dice",
    "survivors": "keep",
    "factory": "factory",
    "ransom": "ransom",
    "look": "look",
}


def ask(play: Play, counter: int, step: Step, troops: int = 0) -> None:
    play.record(Asked(encounter=Encounter(counter=counter, step=step, troops=troops)))


def befall(play: Play, outcome: Outcome, face: Face | None = None, number: int = 0) -> None:
    player = play.state.active.player
    play.record(Befell(outcome=outcome, player=player, face=face.id if face else None, number=number))


def change_fleet(play: Play, fleet: Force, *, owner_picks: bool = False) -> None:
    if lined_up(fleet) != lined_up(play.state.active.fleet):
        play.record(FleetChanged(fleet=dict(fleet), owner_picks=owner_picks))


def face_of(game: Game, counter: int) -> Face:
    return FACES[game.counters[counter].face or ""]


def advance(play: Play, planet: int | None, troops: int) -> None:
    """Meet the next counter on a planet or in space. With none left, the planet is taken."""
    game = play.state
    obstacles = game.obstacles(game.active.system, planet)
    if not obstacles:
        if planet is not None:
            hand_over(play, planet, game.active.player)
    elif face := piles.see(play, obstacles[0]):
        meet(play, obstacles[0], face, troops)
    else:
        ask(play, obstacles[0], "face", troops)


def meet(play: Play, counter: int, face_id: str, troops: int) -> None:
    if not play.state.counters[counter].face_up:
        play.record(Turned(counter=counter, face=face_id))
    effect = FACES[face_id].effect
    if effect.kind in ASKS:
        ask(play, counter, ASKS[effect.kind], troops)
    elif effect.kind == "hazard":
        press_on(play, counter, troops, effect.kills)
    elif effect.kind == "settlers":
        befall(play, "aboard", number=troops)
        ask(play, counter, "dice")
    elif effect.feature:
        _settle_in(play, effect.feature)
        advance(play, play.state.counters[counter].planet, troops)
    else:
        overcome(play, counter, troops)


def overcome(play: Play, counter: int, troops: int) -> None:
    """The counter gives its reward, if it has one, and leaves."""
    if (face := face_of(play.state, counter)).todo:
        befall(play, "reward", face)
    play.record(Removed(counter=counter))
    advance(play, play.state.counters[counter].planet, troops)


def press_on(play: Play, counter: int, troops: int, lost: int) -> None:
    """The landing loses Ground Forces, and goes on if any are left."""
    if lost:
        befall(play, "troops-lost", number=min(lost, troops))
    if lost < troops:
        overcome(play, counter, troops - lost)
        return
    face = face_of(play.state, counter)
    befall(play, "repelled", face)
    if face.kind.after != "guards":
        play.record(Removed(counter=counter))
    elif face.enemy:
        befall(play, "recovered", face)


def _settle_in(play: Play, feature: Lasting) -> None:
    active = play.state.active
    if feature == "supernova":
        change_fleet(play, {})
    elif feature == "station" and any(ship.id != "fighter" for ship in lined_up(active.fleet)):
        play.record(SystemHeld(system=active.system, holder=active.player))


def take_fire(play: Play, encounter: Encounter, hits: int) -> None:
    """The owner picks the ships that are lost. The app takes the cheapest off its own list."""
    cheapest_first = sorted(lined_up(play.state.active.fleet), key=lambda ship: ship.cost)
    change_fleet(play, mustered(cheapest_first[hits:]), owner_picks=True)
    press_on(play, encounter.counter, encounter.troops, hits)


def settle(play: Play, counter: int, player: int) -> None:
    effect, planet = face_of(play.state, counter).effect, play.state.counters[counter].planet
    assert planet is not None
    play.record(Befell(outcome="settled", player=player, number=effect.troops))
    play.record(Removed(counter=counter))
    hand_over(play, planet, player)


def factory_orders(resources: float, ships: tuple[str, ...] = tuple(SHIPS)) -> list[dict[str, int]]:
    """Every way to spend exactly these resources on ships."""
    if not ships:
        return [] if resources else [{}]
    cost = SHIPS[ships[0]].cost
    return [
        {ships[0]: number, **rest} if number else rest
        for number in range(int(resources / cost) + 1)
        for rest in factory_orders(resources - number * cost, ships[1:])
    ]


def find_lazax(play: Play, counter: int, face: str, player: int) -> None:
    """A probe has found the Lazax Survivors."""
    play.record(Turned(counter=counter, face=face))
    play.record(Removed(counter=counter))
    play.record(Befell(outcome="lazax-probed", player=player))
    add_points(play, player, 1)


def answer_for_razing(play: Play, counter: int, face: str | None) -> None:
    """The razed counter is shown, or said not to be the Lazax Survivors."""
    if face is not None:
        play.record(Turned(counter=counter, face=face))
    if face is not None and FACES[face].is_lazax:
        befall(play, "lazax-razed")
        play.record(PlayerSet(player=play.state.active.player, field="vote_lost", value=1))
    else:
        ask(play, counter, "outrage")
