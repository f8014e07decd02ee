"""Setting any tracked value directly. The table is the truth."""

from typing import Literal

from pydantic import ValidationError

from companion.core.model import first_problem
from companion.twilight import piles
from companion.twilight.counters import FaceId
from companion.twilight.facts import CounterSet, OptionsSet, PlayerSet, Renamed
from companion.twilight.galaxy import (
    NewPlanet,
    NewSystem,
    chart,
    drop_encounter,
    free_name,
    hand_over,
    place_artifact,
)
from companion.twilight.moves import Play, TwilightMove
from companion.twilight.state import Index, Options


class SetPlayer(TwilightMove):
    corrects = True
    player: Index
    field: Literal["points", "lazax", "vote_lost", "modifier"]
    value: int

    def make(self, play: Play) -> None:
        try:
            play.change(PlayerSet(player=self.player, field=self.field, value=self.value))
        except ValidationError as error:
            play.impossible("", f"{first_problem(error)}.")


class Rename(TwilightMove):
    """Renames the planet if one is given, or else the system."""

    name: str
    system: Index = 0
    planet: Index | None = None

    def make(self, play: Play) -> None:
        name = free_name(play.state, self.name, instead_of=play.state.name_at(self.system, self.planet))
        index = self.system if self.planet is None else self.planet
        play.change(Renamed(what="system" if self.planet is None else "planet", index=index, name=name))


class SetCounter(TwilightMove):
    """Say that a counter lies face up, face down or in the box. Nothing is resolved."""

    corrects = True
    counter: Index
    face: FaceId | None = None
    """Turns it face up as this."""
    face_down: bool = False
    gone: bool | None = None

    def make(self, play: Play) -> None:
        before = after = play.state.counters[self.counter]
        if self.face is not None:
            piles.claim(play, self.counter, self.face)
            after = after.but(face=self.face, face_up=True)
        elif self.face_down:
            after = after.but(face=after.face if play.state.options.dealt else None, face_up=False, not_lazax=False)
        if self.gone is not None:
            after = after.but(gone=self.gone)
        if after != before:
            play.record(CounterSet(counter=self.counter, to=after))
            drop_encounter(play, [self.counter])


class SetSeen(TwilightMove):
    """Say whether a player has looked at a face-down counter."""

    counter: Index
    player: Index
    seen: bool

    def make(self, play: Play) -> None:
        found = play.state.counters[self.counter]
        seen_by = {*found.seen_by, self.player} if self.seen else set(found.seen_by) - {self.player}
        if seen_by != set(found.seen_by):
            to = found.but(seen_by=tuple(sorted(seen_by)), not_lazax=found.not_lazax and bool(seen_by))
            play.record(CounterSet(counter=self.counter, to=to))


class AddCounter(TwilightMove):
    """A face-down counter that was left out when its place was named."""

    system: Index
    planet: Index | None = None
    pile: Literal["domain", "low-risk", "space", "artifact"]

    def make(self, play: Play) -> None:
        game = play.state
        if self.planet not in ([None] if self.pile == "space" else game.planets_in(self.system)):
            play.impossible("", "That counter cannot lie there.")
        if self.pile == "artifact" and self.planet is not None:
            place_artifact(play, self.planet)
            hand_over(play, self.planet, game.planets[self.planet].holder)
        elif game.obstacles(self.system, self.planet):
            play.impossible("", "A counter already lies there.")
        elif not piles.place(play, self.pile, self.system, self.planet):
            play.impossible("mix", "Every such counter in the mix has been dealt.")


class AddPlanet(TwilightMove):
    """A planet that was left out when its system was named."""

    system: Index
    name: str = ""

    def make(self, play: Play) -> None:
        outer = any(each.system == self.system and each.pile == "low-risk" for each in play.state.counters)
        chart(play, NewSystem(planets=(NewPlanet(name=self.name),), outer=outer), into=self.system)


class SetOptions(TwilightMove):
    """Counters that are already out stay as they are."""

    corrects = True
    options: Options

    def make(self, play: Play) -> None:
        if self.options.dealt != play.state.options.dealt:
            play.impossible("dealing", "Counters are physical or app-dealt for a whole game.")
        play.change(OptionsSet(options=self.options))
