"""What a player takes in a Research role: one technology, or one tile's upgrade."""

from companion.core.text import listed
from companion.oblivion.model import cards
from companion.oblivion.model.cards import OtherTile
from companion.oblivion.model.effects import ExtraPurchase
from companion.oblivion.model.facts import Used
from companion.oblivion.model.state import Game, Tech
from companion.oblivion.play import clout, empires, in_force
from companion.oblivion.play.moves import ByPlayer, Play


def _owned(game: Game, player: int) -> dict[str, str]:
    """The name of each thing that can be bought, by the mark that buying it in this role leaves."""
    things = {str(tech.id): empires.tech_name(tech) for tech in game.players[player].techs}
    things |= {card.key: card.name for card in in_force.own_cards(game, player) if card.key in cards.tiles()}
    return {f"role {len(game.turn.roles)}: {player} buys {thing}": name for thing, name in things.items()}


def too_many(game: Game, player: int) -> str | None:
    """Why the player may buy no more in this role. A card entered by mistake and removed again does not count."""
    bought = [name for mark, name in _owned(game, player).items() if mark in game.turn.used]
    extra = player == game.turn.player and bool(in_force.effects(game, player, ExtraPurchase))
    if len(bought) <= extra:
        return None
    return f"{game.name(player)} has bought {listed(bought)} in this role, which allows no more."


class Buy(ByPlayer):
    """With neither a technology nor a tile, it upgrades Political Influence."""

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
        for mark in _owned(play.state, player).keys() - _owned(game, player).keys() if counts else ():
            play.record(Used(player=player, source="", mark=mark))
