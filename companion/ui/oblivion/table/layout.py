"""How the table screen shares out its room."""

from typing import NamedTuple

from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Role
from companion.ui.kit import theme as t

LINE = t.TARGET + t.TIGHT
CAPTION = 20
"""The height of the line that says what the keys count."""
FAR_TEXT = 20
"""What can be read from a metre away."""
LEAST_ROW, TRADING_ROW, MOST_ROW = 89, 70, 160
"""The height of a row of Agendas: with their bonuses, while traders need the room, and at its best."""
CARD_LINES: dict[Role | None, int] = {"colonize": 2, "warfare": 2, "research": 1}
"""Of keys, for the card that a role may bring."""
WIDEST = 1400
ONE_LINE = 7 * t.TARGET + 6
"""The width that the seven roles need, with hardly a gap. A phone of 360 pixels has it."""


class Layout(NamedTuple):
    width: float
    """Of the board, and of the players below or beside it."""
    scale: float
    """How much the browser enlarges text."""
    far: bool
    """A tablet or a laptop, which stands in the middle of the table."""
    row: float
    role: float
    """The height of a role card."""
    pinned: bool
    """The roles stay under the thumb. On a short screen they scroll with the rest."""
    keys_below: bool
    """A Trade role's amounts have a line of their own under each player."""
    card_keys: bool = False
    """The cards that the role may have brought are under its Leader."""

    @property
    def room(self) -> float:
        """The width, as text of the usual size would find it."""
        return self.width / self.scale


def layout(game: Game, size: tuple[float, float], scale: float) -> Layout:
    (across, down), players = size, len(game.players)
    trading = game.turn.traded is not None and not game.politics
    if across >= t.TWO_COLUMNS and down >= 600:
        lying = across > down
        row, least = (down - (354 if lying else 610)) / 2, 130 if trading else 200
        if game.politics and lying:
            # The players' rows lie in two columns, which grow by a line for every two players.
            row, least = row - (CAPTION + LINE * ((players - 1) // 2)) / 2, 130
        pinned = scale < 1.5 and not (game.politics and row < (least if lying else 260))
        row = min(340, max(least, row - LINE if trading else row))
        return Layout(min(across, WIDEST) - 2 * t.GAP, scale, True, row, 64, pinned, True)
    width = min(across / 2 if across >= t.TWO_COLUMNS else across, t.COLUMN) - 2 * t.GAP
    role = t.TARGET if down < 800 else 68 if players > 3 else 84
    roles = role + t.TIGHT if width / scale >= ONE_LINE else 2 * LINE
    # The heading, a notice, the turn's buttons and the tabs; then the band, and the proposal or the supply.
    rest: float = LINE * (4 + players) + t.GAP + 26 + (76 if game.politics else 26)
    rest += roles if game.tracking.turns else 80 if game.politics else 24
    spare = (down / scale - rest) / 2 - 2
    pinned = spare >= (LEAST_ROW if game.politics else TRADING_ROW)
    spare -= CAPTION / 2 if game.politics or trading else 0
    lines = 0 if game.politics or game.ending.over or not game.tracking.turns else CARD_LINES.get(game.turn.role, 0)
    card_keys = lines > 0 and width / scale >= 7 * t.TARGET and spare - lines * LINE / 2 >= TRADING_ROW
    below = trading and not card_keys and (spare - players * LINE / 2 >= TRADING_ROW or width / scale < 374)
    keys = lines if card_keys else players if below else int(trading)
    row = max(TRADING_ROW if keys else LEAST_ROW, spare - keys * LINE / 2)
    row -= max(0, row - LEAST_ROW) / 4  # Cards with room to spare leave some for a long notice or proposal.
    return Layout(width, scale, False, scale * min(MOST_ROW, row), role, pinned, below, card_keys)
