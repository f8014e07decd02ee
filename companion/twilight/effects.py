"""What a counter does once it is face up, until it needs an answer."""

from itertools import combinations_with_replacement

from companion.twilight import battle, piles
from companion.twilight.counters import FACES, Face
from companion.twilight.facts import (
    Asked,
    Befell,
    FleetChanged,
    Outcome,
    PlayerSet,
    Removed,
    Rolled,
    SystemHeld,
    Turned,
)
from companion.twilight.galaxy import hand_over
from companion.twilight.moves import Play
from companion.twilight.state import Encounter, Step
from companion.twilight.units import SHIPS, Force, lined_up, mustered, worth
from companion.twilight.victory import Score

RAZE_TABLE: dict[int, Outcome] = {
    **dict.fromkeys(range(1, 8), "unnoticed"),
    8: "cards-lost",
    9: "cards-lost",
    10: "uproar",
}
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


def d10(play: Play) -> int:
    return play.chance.below(battle.SIDES) + 1


def roll(play: Play, die: int | None, dice: int = 1) -> tuple[int, ...]:
    """One die from the table or, without one, so many from the app."""
    rolled = (die,) if die else tuple(d10(play) for _ in range(dice))
    play.record(Rolled(dice=rolled, by_app=die is None))
    return rolled


def change_fleet(play: Play, fleet: Force, *, owner_picks: bool = False) -> None:
    if lined_up(fleet) != lined_up(play.state.active.fleet):
        play.record(FleetChanged(fleet=dict(fleet), owner_picks=owner_picks))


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
    face, active = FACES[face_id], play.state.active
    match face.effect:
        case effect if effect in ASKS:
            ask(play, counter, ASKS[effect], troops)
        case "hazard":
            press_on(play, counter, troops, face.troops)
        case "settlers":
            befall(play, "aboard", number=troops)
            ask(play, counter, "dice")
        case "supernova":
            change_fleet(play, {})
        case "station" if any(ship.id != "fighter" for ship in lined_up(active.fleet)):
            play.record(SystemHeld(system=active.system, holder=active.player))
        case "nothing" | "gift":
            overcome(play, counter, troops)
    if face.after == "stays":
        advance(play, play.state.counters[counter].planet, troops)


def overcome(play: Play, counter: int, troops: int) -> None:
    """The counter gives its reward, if it has one, and leaves."""
    if (face := play.state.face_of(counter)).todo:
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
    face = play.state.face_of(counter)
    befall(play, "repelled", face)
    if face.after != "guards":
        play.record(Removed(counter=counter))
    elif face.enemy:
        befall(play, "recovered", face)


def settle(play: Play, counter: int, player: int) -> None:
    planet = play.state.counters[counter].planet
    assert planet is not None
    play.record(Befell(outcome="settled", player=player, number=play.state.face_of(counter).troops))
    play.record(Removed(counter=counter))
    hand_over(play, planet, player)


def factory_orders(resources: int) -> list[dict[str, int]]:
    """Every way to spend exactly these resources on ships, of which the cheapest costs half of one."""
    orders = (each for n in range(2 * resources + 1) for each in combinations_with_replacement(SHIPS.values(), n))
    return [order for order in map(mustered, orders) if worth(order) == resources]


def find_lazax(play: Play, counter: int, face: str, player: int) -> None:
    """A probe has found the Lazax Survivors."""
    play.record(Turned(counter=counter, face=face))
    play.record(Removed(counter=counter))
    play.record(Befell(outcome="lazax-probed", player=player))
    Score(player=player).make(play)


def answer_for_razing(play: Play, counter: int, face: str | None) -> None:
    """The razed counter is shown, or said not to be the Lazax Survivors."""
    if face is not None:
        play.record(Turned(counter=counter, face=face))
    if face is not None and FACES[face].is_lazax:
        befall(play, "lazax-razed")
        play.record(PlayerSet(player=play.state.active.player, field="vote_lost", value=1))
    else:
        ask(play, counter, "outrage")
