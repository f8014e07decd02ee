"""May I probe, raze or land? The buttons, the refusals and the advice all ask here."""

from collections.abc import Iterator

from companion.core.refusal import Refusal
from companion.twilight.state import Game


def probe_targets(game: Game) -> list[int]:
    system = game.active.system
    return [
        at for at, each in enumerate(game.counters) if each.system == system and each.in_the_way and not each.face_up
    ]


def against_probing(game: Game) -> Iterator[Refusal]:
    active, targets = game.active, probe_targets(game)
    if not targets:
        yield Refusal("probing", "No face-down counter is here to probe.", possible=False)
    if any(game.counters[at].planet is None for at in targets):
        yield Refusal("space-counters", "A space counter cannot be probed.")
    if not active.fleet.get("fighter"):
        yield Refusal("probing", "Probing takes a Fighter in the system.")
    if active.landed or active.razes:
        yield Refusal("probing", "Probing comes straight after movement, before any razing or landing.")
    if active.probed:
        yield Refusal("probing", "This system has been probed in this activation.")


def against_razing(game: Game, counter: int) -> Iterator[Refusal]:
    active, found = game.active, game.counters[counter]
    if found.system != active.system or not found.in_the_way or found.face_up:
        yield Refusal("razing", "Only a face-down counter in the activated system can be razed.", possible=False)
    if found.planet is None:
        yield Refusal("space-counters", "A space counter cannot be razed.")
    if not active.razers:
        used_up = "Each Dreadnought or War Sun razes one counter, and none is left to do it."
        yield Refusal("razing", used_up if active.razes else "Razing takes a Dreadnought or a War Sun in the system.")
    if active.landed:
        yield Refusal("razing", "Razing comes before the first landing.")


def may_invade(game: Game, planet: int) -> bool:
    """Whether the explorer can still take it from another player. Not after landing there, as for the Settlers."""
    return game.planets[planet].holder not in (None, game.active.player) and planet not in game.active.landed


def against_landing(game: Game, planet: int) -> Iterator[Refusal]:
    active, found = game.active, game.planets[planet]
    if found.system != active.system:
        yield Refusal("landing", f"{found.name} is not in the activated system.", possible=False)
    if any(game.counters[at].planet == planet for at in active.probed):
        yield Refusal("probing", f"{found.name} was probed, so nobody lands there in this activation.")
    if planet in active.landed:
        yield Refusal("landing", f"All the Ground Forces for {found.name} land together, once in an activation.")
    if found.holder is not None:
        yield Refusal("landing", f"{game.who(found.holder)} holds {found.name}: it is explored already.")
