"""What a player takes in a Research role: one technology, or one tile's upgrade."""

from companion.core.moves import Move
from companion.core.text import listed
from companion.oblivion.model import cards
from companion.oblivion.model.cards import OtherTile
from companion.oblivion.model.effects import ExtraPurchase
from companion.oblivion.model.facts import Used
from companion.oblivion.model.state import Game, Tech
from companion.oblivion.play import clout, empires, in_force
from companion.oblivion.play.moves import Play


def _mark(game: Game, player: int, key: str | None) -> str:
    return f"role {len(game.turn.roles)}: {player} buys {key}"


def too_many(game: Game, player: int) -> str | None:
    """Why the player may buy no more in this role. A card entered by mistake and removed again does not count."""
    owned = {card.key: card.name for card in in_force.own_cards(game, player)}
    bought = [name for key, name in owned.items() for mark in game.turn.used if mark == _mark(game, player, key)]
    extra = player == game.turn.player and bool(in_force.effects(game, player, ExtraPurchase))
    if len(bought) <= extra:
        return None
    return f"{game.name(player)} has bought {listed(bought)} in this role, which allows no more."


class Buy(Move):
    """With neither a technology nor a tile, it upgrades Political Influence."""

    player: int
    tech: Tech | None = None
    tile: OtherTile | None = None

    def play(self, play: Play) -> None:
        game, player = play.state, self.player
        gift = self.tech and any(chore.player == player and chore.task == "tech" for chore in game.chores)
        counts = game.turn.role == "research" and not gift
        if counts and (why := too_many(game, player)):
            play.refuse("research", why)
        if self.tech:
            empires.AddTech(player=player, tech=self.tech).play(play)
        elif self.tile:
            empires.SetOtherTile(player=player, tile=self.tile).play(play)
        else:
            clout.SetTile(player=player, improved=True).play(play)
        if counts:
            key = self.tech.key if self.tech else self.tile or cards.tile(True).key
            play.record(Used(player=player, source="", mark=_mark(game, player, key)))
