"""What stays on the board: wormholes, the rift, the Supernova, the station and Artifacts."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.twilight.activation import CrossRift
from companion.twilight.counters import faces_in
from companion.twilight.galaxy import HoldPlanet, HoldSystem, NameArtifact, artifacts_to_turn
from companion.twilight.state import Counter, Game
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.looks import die_picker, face_disc, face_picker, player_picker
from companion.ui.twilight.tabs import TwilightScreen


def lasting_parts(screen: TwilightScreen) -> Parts:
    items = [_item(screen, at, each) for at, each in enumerate(screen.game.counters) if each.feature]
    return [kit.heading("On the board"), *items] if items else []


def _item(screen: TwilightScreen, index: int, counter: Counter) -> ft.Control:
    game, face = screen.game, counter.shown
    assert face is not None
    detail = game.place_of(index)
    action: kit.Action = partial(screen.shell.explain, face.kind.id)
    if counter.feature == "rift":
        detail, action = f"{detail} · tap to roll for a ship", partial(open_rift, screen, counter.system)
    elif counter.feature in ("station", "artifact"):
        holder = game.holder_at(counter.system, counter.planet)
        detail += f" · held by {'nobody' if holder is None else game.players[holder].name}"
        action = partial(
            screen.sheet,
            f"Who holds {game.place_of(index)}?",
            lambda: [holder_picker(screen.game, counter.system, counter.planet)],
            lambda now: index < len(now.counters),
        )
    return kit.item(face.name, detail, action, lead=face_disc(face))


def holder_picker(game: Game, system: int, planet: int | None) -> ft.Control:
    place = game.name_at(system, planet)
    hold: Callable[..., kit.Action] = (
        partial(HoldSystem, system=system) if planet is None else partial(HoldPlanet, planet=planet)
    )
    holder = game.holder_at(system, planet)
    chips = player_picker(game, game.seats, holder, lambda seat: hold(player=seat), f"{{}} holds {place}")
    return kit.wrap(
        [kit.chip("Nobody", hold(player=None), holder is None, name=f"Nobody holds {place}"), *chips], t.TIGHT
    )


def open_rift(screen: TwilightScreen, system: int) -> None:
    def body() -> Parts:
        rolls = (screen.table.logged(number, None).lines for number in range(screen.shell.moves.place, opened_at, -1))
        return [
            kit.note("One roll for each ship that leaves or crosses. 1 to 5 destroys it, with its cargo."),
            die_picker(partial(CrossRift, system=system), "Roll for one ship"),
            *(kit.item(lines[0].text, lines[-1].text) for lines in rolls if lines and lines[0].mark.startswith("rift")),
        ]

    opened_at = screen.shell.moves.place
    screen.sheet("Gravity Rift", body, lambda game: game.has(system, "rift"), stay=True)


def artifact_prompts(screen: TwilightScreen) -> Parts:
    """A reminder that blocks nothing."""

    def ask(counter: int) -> None:
        picker = partial(face_picker, faces_in("artifact"), lambda face: NameArtifact(counter=counter, face=face))
        screen.shell.sheet(f"The token on {screen.game.place_of(counter)}", lambda: [picker()])

    return [
        kit.item(
            f"Turn over the Artifact token on {screen.game.place_of(counter)}",
            "Tap to say what it is",
            partial(ask, counter),
            lead=ft.Icons.DIAMOND,
            color=t.GOLD_SOFT,
        )
        for counter in artifacts_to_turn(screen.game)
    ]
