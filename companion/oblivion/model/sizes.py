"""The row of the setup table that a game uses."""

from companion.oblivion.model import cards
from companion.oblivion.model.settings import Options


def table_key(players: int, options: Options) -> str:
    return "extended" if options.extended else str(players)


def table_size(players: int, options: Options) -> cards.TableSize:
    return cards.setup_tables().table[table_key(players, options)]
