"""What an edit changes, from the whole difference of two views, and what the real table should then show."""

from collections.abc import Callable, Iterator

from companion.core.rules import Line
from companion.core.text import capital, continued, listed
from companion.oblivion.model.state import Game, Player
from companion.oblivion.model.words import ROWS, STACKS, title
from companion.oblivion.play import agendas, empires, ending
from companion.oblivion.score.telling import result_change

Said = Iterator[Line]
"""Each difference, with what the real table should show."""


def compare(before: Game, after: Game) -> Line:
    lines: list[Line] = []
    for field in dict.fromkeys((*_TELLERS, *Game.model_fields)):
        if getattr(before, field) != getattr(after, field) and field not in _BOOKKEEPING:
            teller = _TELLERS.get(field)
            lines += teller(before, after) if teller else [Line(f"a change in the {field.replace('_', ' ')}")]
    shown = listed(line.todo for line in lines if line.todo)
    text = "; ".join(dict.fromkeys(line.text for line in lines))
    return Line(capital(text), shown and f"Check the real table for {shown}")


def _end(before: Game, after: Game) -> Said:
    last = ending.last_round(after)
    if last != ending.last_round(before):
        yield Line(f"the game now ends after round {last}" if last else "the end is not triggered after all")
    if after.ending.over != before.ending.over:
        yield Line("the game is over" if after.ending.over else "play goes on")
    if after.ending.logistics != before.ending.logistics:
        yield Line("the extra last turn of Logistics changes hands")


def _turn(before: Game, after: Game) -> Said:
    was, turn = before.turn, after.turn
    if (turn.round, turn.player) != (was.round, was.player):
        yield Line(f"it {'was' if after.ending.over else 'is'} {after.name(turn.player)}'s turn in round {turn.round}")
    elif turn.roles != was.roles:
        yield Line(f"{after.name(turn.player)} has led {listed(map(title, turn.roles)) or 'no role'} in this turn")


def _players(before: Game, after: Game) -> Said:
    for was, now in zip(before.players, after.players, strict=True):
        name = now.name
        if by := now.influence - was.influence:
            yield Line(
                f"{name} {'takes' if by > 0 else 'returns'} {abs(by)} Influence",
                f"{name} with {now.influence} Influence",
            )
        if now.improved != was.improved:
            side = "improved" if now.improved else "plain"
            yield Line(f"{name}'s tile is {side}", f"{name}'s tile {side} side up")
        old, new = _cards(was), _cards(now)
        if gained := listed(label for card, label in new.items() if card not in old):
            yield Line(f"{name} has {gained}")
        if lost := listed(label for card, label in old.items() if card not in new):
            yield Line(f"{name} is without {lost}")
        told = {"influence", "improved", "planets", "techs", "led"}
        if was.model_dump(exclude=told) != now.model_dump(exclude=told):
            yield Line(f"{name}'s Empire changes")


def _cards(player: Player) -> dict[object, str]:
    planets: dict[object, str] = {each: f"{each.label}, face {'up' if each.up else 'down'}" for each in player.planets}
    return {**planets, **{each: empires.tech_name(each) for each in player.techs}}


def _supply(before: Game, after: Game) -> Said:
    taken = sum(now.influence - was.influence for was, now in zip(before.players, after.players, strict=True))
    if before.supply - after.supply != taken:
        yield Line(f"the supply has {after.supply} Influence", f"{max(0, after.supply)} Influence in the supply")


def _clout(before: Game, after: Game) -> Said:
    real = not after.tracking.app_bag
    for player in after.seats:
        name, held = after.name(player), len(after.clout.held(player))
        if by := held - len(before.clout.held(player)):
            yield Line(f"{name} {'draws' if by > 0 else 'returns'} {abs(by)} Clout", f"{name} with {held} Clout" * real)
    if len(after.clout.discards) != len(before.clout.discards):
        yield Line(f"the bag has {after.bag} Clout and the discards {len(after.clout.discards)}")


def _stacks(before: Game, after: Game) -> Said:
    for stack in STACKS:
        if by := after.left(stack) - before.left(stack):
            words = f"{title(stack)} has {abs(by)} {'more' if by > 0 else 'fewer'}"
            yield Line(words, f"{after.left(stack)} {title(stack)} in the stack")


def _board(before: Game, after: Game) -> Said:
    for row in ROWS:
        if (cards := after.board.row(row)) != before.board.row(row):
            lying = ", ".join(agendas.label(card) if card else "a gap" for card in cards)
            real = not after.tracking.app_deck
            yield Line(
                f"the {title(row)} row changes" if real else f"{title(row)} is {lying}",
                f"{title(row)} as {lying}" * real,
            )
    if after.board.victory != before.board.victory:
        yield Line(f"Traditional Victory is {after.board.victory or 'out of the game'}")
    if len(after.board.bottom) != len(before.board.bottom):
        yield Line("other Agendas lie under the deck")


def _politics(before: Game, after: Game) -> Said:
    yield Line("the Politics role under way changes" if after.politics else "no Politics role is under way")


def _chores(before: Game, after: Game) -> Said:
    if [(each.source, each.player) for each in before.chores] != [(each.source, each.player) for each in after.chores]:
        yield Line("the reminders change")


def _result(before: Game, after: Game) -> Said:
    yield Line(continued(result_change(before, after)) or "the score sheet changes")


_TELLERS: dict[str, Callable[[Game, Game], Said]] = {
    "ending": _end,
    "turn": _turn,
    "players": _players,
    "supply": _supply,
    "clout": _clout,
    "stacks": _stacks,
    "board": _board,
    "politics": _politics,
    "chores": _chores,
    "sheet": _result,
}
"""A field without one is still named."""
_BOOKKEEPING = {"activated", "supports", "questions", "seen", "slips", "trades", "round_began"}
"""The app's own tallies of the entries, which lie on no table."""
