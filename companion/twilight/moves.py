"""What all of the exploration moves share."""

from collections.abc import Collection
from typing import ClassVar, Literal, Self, get_args

from companion.core.model import Frozen
from companion.core.moves import Draft, Move
from companion.twilight.facts import WinStands, Won
from companion.twilight.state import Game, Index, ids_of

Play = Draft[Game]
PieceKind = Literal["system", "planet", "counter"]


class Footing(Frozen):
    """What a move was made on, by id. An edit shifts the lists, and must not turn the move on something else."""

    named: dict[PieceKind, int] = {}
    activated: int | None = None
    asked: int | None = None
    """The counter that waited for an answer."""
    explorer: Index | None = None
    within_reach: tuple[int, ...] = ()
    """The counters that it could bring to light."""


class TwilightMove(Move):
    """Any move may win the game."""

    corrects: ClassVar[bool] = False
    """True if it puts a figure right, and so can show that a win was none."""
    footing: Footing = Footing()

    def make(self, play: Play) -> None:
        raise NotImplementedError

    def with_names(self, taken: Collection[str]) -> Self:
        """With a name for each new place that was given none."""
        return self

    def in_full(self, state: Game) -> Self:
        ids = _ids(state)
        named = {kind: ids[kind][at] for kind, at in self._places().items() if at < len(ids[kind])}
        reach = tuple(name for at, name in enumerate(ids["counter"]) if self._reaches(state, at))
        return self.but(footing=Footing(named=named, within_reach=reach))

    def _places(self) -> dict[PieceKind, int]:
        return {kind: at for kind in get_args(PieceKind) if (at := getattr(self, kind, None)) is not None}

    def _reaches(self, game: Game, counter: int) -> bool:
        places, found = self._places(), game.counters[counter]
        return counter == places.get("counter") or (found.planet == places.get("planet", -1) and not found.gone)

    def play(self, play: Play) -> None:
        before = play.state
        self._on_its_footing(play).make(play)
        self._keep_secrets(play, before)
        self._mind_the_win(play)

    def _on_its_footing(self, play: Play) -> Self:
        """A sheet can also outlive what it was about, when another phone undoes it."""
        ids, places = _ids(play.state), dict[str, int]()
        for kind in self._places():
            if self.footing.named.get(kind) not in ids[kind]:
                play.impossible("", f"There is no such {kind}.")
            places[kind] = ids[kind].index(self.footing.named[kind])
        player = getattr(self, "player", None)
        if player is not None and player not in play.state.seats:
            play.impossible("", "There is no such player.")
        return self.but(**places)

    def _keep_secrets(self, play: Play, before: Game) -> None:
        """Decided again after an edit, a move shows no counter that it did not, nor to anyone new."""
        for name, was, now in zip(ids_of(before.counters), before.counters, play.state.counters, strict=False):
            lookers = set(now.seen_by) - set(was.seen_by) if was.face else set()
            if (now.face_up > was.face_up or lookers) and name not in self.footing.within_reach:
                play.impossible("", "It would now show a counter that it did not show then.")
            if self.footing.explorer is not None and lookers - {self.footing.explorer}:
                play.impossible("", f"It was {before.players[self.footing.explorer].name} who saw the counter.")

    def _mind_the_win(self, play: Play) -> None:
        game = play.state
        if game.winner is not None and (game.win_stands or game.has_enough(game.winner)):
            return
        if game.winner is not None and not self.corrects:
            play.record(WinStands())
            return
        winner = max(filter(game.has_enough, game.seats), key=game.score, default=None)
        if winner != game.winner:
            play.record(Won(player=winner))


class InActivation(TwilightMove):
    """A move within an activation. It belongs to that system, and an answer belongs to the counter that asked."""

    def in_full(self, state: Game) -> Self:
        move = super().in_full(state)
        if state.activation is None:
            return move
        activated, asked = _situation(state)
        return move.but(footing=move.footing.but(activated=activated, asked=asked, explorer=state.active.player))

    def _reaches(self, game: Game, counter: int) -> bool:
        found, active = game.counters[counter], game.activation
        asked = game.encounter is not None and game.encounter.counter == counter
        here = active is not None and found.system == active.system and not found.gone
        return asked or here or super()._reaches(game, counter)

    def play(self, play: Play) -> None:
        if play.state.activation is None:
            play.impossible("", "No system is activated. Choose who explores first.")
        if _situation(play.state)[0] != self.footing.activated:
            play.impossible("", "That was in another system.")
        super().play(play)

    def answers(self, game: Game) -> bool:
        return game.encounter is not None and _situation(game)[1] == self.footing.asked


def _ids(game: Game) -> dict[PieceKind, list[int]]:
    return {"system": ids_of(game.systems), "planet": ids_of(game.planets), "counter": ids_of(game.counters)}


def _situation(game: Game) -> tuple[int, int | None]:
    asked = ids_of(game.counters)[game.encounter.counter] if game.encounter else None
    return ids_of(game.systems)[game.active.system], asked
