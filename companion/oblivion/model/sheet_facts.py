"""What can happen to the score. As in `facts.py`, a kind or a field never changes its meaning."""

from collections.abc import Iterable
from typing import TypeVar, cast

from companion.core.model import put
from companion.core.moves import Fact, Setter
from companion.oblivion.model.sheet import Conclusion, Result, ScoreLine
from companion.oblivion.model.state import Game, Planet, Player, Tech

Owned = TypeVar("Owned", bound=Planet | Tech)
LINE = tuple(ScoreLine.model_fields)


def with_line(player: Player, line: ScoreLine, parts: Iterable[str] = LINE) -> Player:
    """The Empire that has these parts of a score. A card that it has already stays as it is."""
    planets, techs = _worth(player.planets, line.planets, Planet(up=True)), _worth(player.techs, line.techs, Tech())
    whole = dict(line, planets=planets, techs=techs)
    return player.but(**{"influence" if part == "tokens" else part: whole[part] for part in parts if part in whole})


def _worth(owned: tuple[Owned, ...], values: Iterable[int], blank: Owned) -> tuple[Owned, ...]:
    wanted, kept = list(values), list[Owned]()
    for card in owned:
        if card.influence in wanted and getattr(card, "up", True):
            wanted.remove(card.influence or 0)
        elif card.influence and getattr(card, "up", True):
            continue
        kept.append(card)
    first = max((card.id for card in owned), default=0) + 1
    return (*kept, *(cast(Owned, blank.but(id=id, influence=value)) for id, value in enumerate(wanted, first) if value))


class SheetSet(Setter):
    sheet: Conclusion | None


class PartEntered(Fact):
    player: int
    part: str
    """Empty for the whole line."""
    line: ScoreLine
    """As it is afterwards."""

    def apply(self, game: Game) -> Game:
        own, usual = game.players[self.player], game.settings.usual_influence
        if self.part in ("", "techs"):
            valued = (each.but(influence=usual(each.cost)) if each.influence is None else each for each in own.techs)
            own = own.but(techs=tuple(valued))
        player = with_line(own, self.line, (self.part,) if self.part else LINE)
        return game.but(players=put(game.players, self.player, player))


class ResultSet(Fact):
    """A recorded result follows a correction of the score."""

    result: Result
    named: tuple[int, ...] | None = None

    def apply(self, game: Game) -> Game:
        assert game.sheet is not None
        return game.but(sheet=game.sheet.but(result=self.result, named=self.named))
