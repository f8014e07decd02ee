"""What an edit changes, in a sentence, and what the real table should then show."""

from companion.core.rules import Line
from companion.core.text import capital, continued, listed
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import ROWS, STACKS, RowName, title
from companion.oblivion.play import agendas, ending
from companion.oblivion.score.telling import result_change


def compare(before: Game, after: Game) -> Line:
    said, shown = _turns(before, after), []
    for player in after.seats:
        name, was, now = after.name(player), before.players[player], after.players[player]
        if by := now.influence - was.influence:
            said.append(f"{name} {'takes' if by > 0 else 'returns'} {abs(by)} Influence")
            shown.append(f"{name} with {now.influence} Influence")
        held = len(after.clout.held(player))
        if by := held - len(before.clout.held(player)):
            said.append(f"{name} {'draws' if by > 0 else 'returns'} {abs(by)} Clout")
            if not after.tracking.app_bag:
                shown.append(f"{name} with {held} Clout")
        if now.improved != was.improved:
            shown.append(f"{name}'s tile {'improved' if now.improved else 'plain'} side up")
            said.append(f"{name}'s tile is {'improved' if now.improved else 'plain'}")
    for stack in STACKS:
        if by := after.left(stack) - before.left(stack):
            said.append(f"{title(stack)} has {abs(by)} {'more' if by > 0 else 'fewer'}")
            shown.append(f"{after.left(stack)} {title(stack)} in the stack")
    for row in ROWS:
        if _moved(before, after, row):
            said.append(f"the {title(row)} row changes")
            cards = ", ".join(agendas.label(card) if card else "a gap" for card in after.board.row(row))
            shown.append(f"{title(row)} as {cards}")
    if result := result_change(before, after):
        said.append(continued(result))
    text = "; ".join(said)
    return Line(capital(text), f"Check the real table for {listed(shown)}" if shown else "")


def _turns(before: Game, after: Game) -> list[str]:
    said = []
    last = ending.last_round(after)
    if last != ending.last_round(before):
        said.append(f"the game now ends after round {last}" if last else "the end is not triggered after all")
    if after.ending.over != before.ending.over:
        said.append("the game is over" if after.ending.over else "play goes on")
    turn = after.turn
    if (turn.round, turn.player) != (before.turn.round, before.turn.player) and not after.ending.over:
        said.append(f"it is {after.name(turn.player)}'s turn in round {turn.round}")
    return said


def _moved(before: Game, after: Game, row: RowName) -> bool:
    """Naming one card moves nothing."""
    pairs = zip(before.board.row(row), after.board.row(row), strict=False)
    differing = [pair for pair in pairs if pair[0] != pair[1]]
    return len(differing) > 1 or any(None in pair for pair in differing)
