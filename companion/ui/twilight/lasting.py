"""What stays on the board: wormholes, the rift, the Supernova, the station and Artifacts."""

from functools import partial
from itertools import takewhile

import flet as ft

from companion.twilight.activation import CrossRift
from companion.twilight.galaxy import HoldPlanet, HoldSystem, NameArtifact, artifacts_to_turn
from companion.twilight.state import Game
from companion.ui.app.sheets import Titled
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.pieces import die_picker, face_disc, face_picker
from companion.ui.twilight.tabs import TwilightScreen, sheet_about, the_counter

MOST_ROLLS = 4
"""Shown at a Gravity Rift. The earlier ones are in the Log."""


def on_the_board(screen: TwilightScreen) -> ft.Control | None:
    lasting = (at for at, each in enumerate(screen.game.counters) if each.feature)
    return kit.section("On the board", (_item(screen, at) for at in lasting))


def _item(screen: TwilightScreen, index: int) -> ft.Control:
    game = screen.game
    counter, face, detail = game.counters[index], game.face_of(index), game.place_of(index)
    action: kit.Action = partial(screen.shell.explain, face.kind)
    if face.effect == "rift":
        detail, action = f"{detail} · tap to roll for a ship", partial(open_rift, screen, counter.system)
    elif face.effect in ("station", "artifact"):
        holder = game.holder_at(counter.system, counter.planet)
        detail += f" · held by {'nobody' if holder is None else game.who(holder)}"
        action = partial(_open_holders, screen, index)
    return kit.item(face.name, detail, action, lead=face_disc(face))


@sheet_about(the_counter)
def _open_holders(screen: TwilightScreen, index: int) -> Titled:
    game, counter = screen.game, screen.game.counters[index]
    return f"Who holds {game.place_of(index)}?", [holder_picker(game, counter.system, counter.planet)]


def holder_picker(game: Game, system: int, planet: int | None) -> ft.Control:
    def hold(player: int | None) -> kit.Action:
        return HoldSystem(system=system, player=player) if planet is None else HoldPlanet(planet=planet, player=player)

    name = f"{{}} holds {game.name_at(system, planet)}"
    return kit.wrap(kit.chips((None, *game.seats), game.holder_at(system, planet), hold, game.who, name), t.TIGHT)


@sheet_about(lambda screen, system: screen.game.has(system, "rift"), stay=True)
def open_rift(screen: TwilightScreen, system: int) -> Titled:
    place = screen.shell.moves.place
    latest = (screen.table.logged(number, None) for number in range(place, max(0, place - MOST_ROLLS), -1))
    rolls = [*takewhile(lambda entry: entry.kind is CrossRift and entry.lines, latest)]
    # A sheet grows upwards, so the keys stay under the finger only if they come last.
    return "Gravity Rift", [
        *(kit.item(roll.lines[0].text, roll.lines[-1].text) for roll in reversed(rolls)),
        kit.note("One roll for each ship that leaves or crosses. 1 to 5 destroys it, with its cargo."),
        die_picker(partial(CrossRift, system=system), "Roll for one ship"),
    ]


def artifact_prompts(screen: TwilightScreen) -> Parts:
    """A reminder that blocks nothing."""
    return [
        kit.item(
            f"Turn over the Artifact token on {screen.game.place_of(counter)}",
            "Tap to say what it is",
            partial(_open_token, screen, counter),
            lead=ft.Icons.DIAMOND,
            color=t.GOLD_SOFT,
        )
        for counter in artifacts_to_turn(screen.game)
    ]


@sheet_about(the_counter)
def _open_token(screen: TwilightScreen, counter: int) -> Titled:
    picker = face_picker("artifact", partial(NameArtifact, counter=counter))
    return f"The token on {screen.game.place_of(counter)}", [picker]
