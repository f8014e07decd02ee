"""A cost that is read off a card. "It has none" is an answer, and "nobody has told us" is a question."""

from typing import Final, Literal

NoCost = Literal["none"]
Untold = Literal["untold"]
Cost = int | NoCost | Untold

NO_COST: Final = "none"
UNTOLD: Final = "untold"
