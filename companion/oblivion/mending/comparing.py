"""What an edit changes, from the whole difference of two views, and what the real table should then show."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.core.rules import Line
from companion.core.text import capital, continued, listed
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import ROWS, STACKS, title
from companion.oblivion.play import agendas, empires, ending
from companion.oblivion.score.telling import result_change

_TOLD = {"ending", "turn", "players", "supply", "clout", "stacks", "board", "politics", "chores", "sheet"}
_BOOKKEEPING = {"activated", "supports", "questions", "seen", "slips", "trades", "round_began"}
"""The app's own tallies of the entries, which lie on no table. Any other field is at least named."""


class Shown(NamedTuple):
    """One thing that players can see."""

    value: object
    says: str
    todo: str = ""
    fewer: str = ""
    """For a count that has gone down. In both, `{by}` is by how much."""


def compare(before: Game, after: Game) -> Line:
    said, todo = [], []
    for was, now in zip(_shown(before), _shown(after), strict=True):
        if was.value != now.value:
            by = now.value - was.value if isinstance(was.value, int) and isinstance(now.value, int) else 0
            said.append((now.fewer if by < 0 and now.fewer else now.says).replace("{by}", str(abs(by))))
            todo += [now.todo] * bool(now.todo)
    if before.sheet != after.sheet:
        said.append(continued(result_change(before, after)) or "the result is worked out again")
    rest = (field for field in Game.model_fields if field not in _TOLD | _BOOKKEEPING)
    said += [f"a change in the {field}" for field in rest if getattr(before, field) != getattr(after, field)]
    return Line(capital("; ".join(said)), f"Check the real table for {listed(todo)}" if todo else "")


def _shown(game: Game) -> Iterator[Shown]:
    turn, last, name = game.turn, ending.last_round(game), game.name(game.turn.player)
    yield Shown(last, f"the game now ends after round {last}" if last else "the end is not triggered after all")
    yield Shown(game.ending.over, "the game is over" if game.ending.over else "play goes on")
    yield Shown(game.ending.logistics, "the extra last turn of Logistics changes hands")
    yield Shown((turn.round, turn.player), f"it is {name}'s turn in round {turn.round}")
    yield Shown(turn.roles, f"{name} has led {listed(map(title, turn.roles)) or 'no role yet'}")
    for player in game.seats:
        yield from _of_player(game, player)
    taken = sum(player.influence for player in game.players)
    yield Shown(game.supply + taken, f"the supply has {game.supply}", f"{max(0, game.supply)} Influence in the supply")
    discards = len(game.clout.discards)
    yield Shown(discards, f"the bag has {game.bag} Clout and the discards {discards}")
    for stack, left in zip(map(title, STACKS), game.stacks, strict=True):
        yield Shown(left, f"{stack} has {{by}} more", f"{left} {stack} in the stack", f"{stack} has {{by}} fewer")
    for row in ROWS:
        lying = ", ".join(agendas.label(card) if card else "a gap" for card in game.board.row(row))
        words = (
            (f"{title(row)} is {lying}", "")
            if game.tracking.app_deck
            else (f"the {title(row)} row changes", f"{title(row)} as {lying}")
        )
        yield Shown(game.board.row(row), *words)
    yield Shown(game.board.victory, f"Traditional Victory is {game.board.victory}")
    yield Shown(len(game.board.bottom), "other Agendas lie under the deck")
    yield Shown(
        game.politics, "the Politics role under way changes" if game.politics else "no Politics role is under way"
    )
    yield Shown([(each.source, each.player) for each in game.chores], "the reminders change")


def _of_player(game: Game, player: int) -> Iterator[Shown]:
    own, held = game.players[player], len(game.clout.held(player))
    name, side = own.name, "improved" if own.improved else "plain"
    yield Shown(
        own.influence,
        f"{name} takes {{by}} Influence",
        f"{name} with {own.influence} Influence",
        f"{name} returns {{by}} Influence",
    )
    real = "" if game.tracking.app_bag else f"{name} with {held} Clout"
    yield Shown(held, f"{name} draws {{by}} Clout", real, f"{name} returns {{by}} Clout")
    yield Shown(side, f"{name}'s tile is {side}", f"{name}'s tile {side} side up")
    cards = [*(each.label for each in own.planets if each.up), *map(empires.tech_name, own.techs)]
    yield Shown(
        own.model_dump(exclude={"influence", "improved", "led"}), f"{name} has {listed(cards) or 'no card face up'}"
    )
