"""What all of the exploration moves share."""

from typing import ClassVar, Self, get_args

from companion.core.model import Frozen
from companion.core.moves import Draft, Move
from companion.twilight.facts import WinStands, Won
from companion.twilight.state import Game, Index, PieceKind

Play = Draft[Game]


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

    def in_full(self, state: Game) -> Self:
        places = self._places()
        named = {kind: state.ids(kind)[at] for kind, at in places.items() if at < len(state.ids(kind))}
        reach = tuple(
            name
            for at, (name, each) in enumerate(zip(state.ids("counter"), state.counters, strict=True))
            if at == places.get("counter") or (each.planet == places.get("planet", -1) and not each.gone)
        )
        return self.but(footing=Footing(named=named, within_reach=reach))

    def _places(self) -> dict[PieceKind, int]:
        return {kind: at for kind in get_args(PieceKind) if (at := getattr(self, kind, None)) is not None}

    def play(self, play: Play) -> None:
        before, named = play.state, self.footing.named
        # A sheet can also outlive what it was about, when another phone undoes it.
        if lost := [kind for kind in self._places() if named.get(kind) not in before.ids(kind)]:
            play.impossible("", f"There is no such {lost[0]}.")
        if getattr(self, "player", None) not in (None, *before.seats):
            play.impossible("", "There is no such player.")
        self.but(**{str(kind): before.ids(kind).index(named[kind]) for kind in self._places()}).make(play)
        self._keep_secrets(play, before)
        self._mind_the_win(play)

    def _keep_secrets(self, play: Play, before: Game) -> None:
        """Decided again after an edit, a move shows no counter that it did not, nor to anyone new."""
        for name, was, now in zip(before.ids("counter"), before.counters, play.state.counters, strict=False):
            lookers = set(now.seen_by) - set(was.seen_by) if was.face else set()
            if (now.face_up > was.face_up or lookers) and name not in self.footing.within_reach:
                play.impossible("", "It would now show a counter that it did not show then.")
            if self.footing.explorer is not None and lookers - {self.footing.explorer}:
                play.impossible("", f"It was {before.who(self.footing.explorer)} who saw the counter.")

    def _mind_the_win(self, play: Play) -> None:
        game = play.state
        if game.winner is not None:
            doubted = self.corrects and game.players[game.winner].points < game.stood_on
            if game.has_enough(game.winner) or (game.win_stands and not doubted):
                return
        first = max(filter(game.has_enough, game.seats), key=game.score, default=None)
        if first != game.winner:
            play.record(Won(player=first) if game.winner is None or self.corrects else WinStands())


class InActivation(TwilightMove):
    """A move within an activation. It belongs to that system, and an answer belongs to the counter that asked."""

    def in_full(self, state: Game) -> Self:
        move, active, ids = super().in_full(state), state.activation, state.ids("counter")
        if active is None:
            return move
        asked = ids[active.encounter.counter] if active.encounter else None
        here = {ids[at] for at, each in enumerate(state.counters) if each.system == active.system and not each.gone}
        footing = move.footing.but(
            activated=state.ids("system")[active.system],
            asked=asked,
            explorer=active.player,
            within_reach=tuple(name for name in ids if name in (asked, *here, *move.footing.within_reach)),
        )
        return move.but(footing=footing)

    def play(self, play: Play) -> None:
        if play.state.activation is None:
            play.impossible("", "No system is activated. Choose who explores first.")
        if play.state.ids("system")[play.state.active.system] != self.footing.activated:
            play.impossible("", "That was in another system.")
        super().play(play)

    def answers(self, game: Game) -> bool:
        return game.encounter is not None and game.ids("counter")[game.encounter.counter] == self.footing.asked
