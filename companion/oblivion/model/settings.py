"""What a group chooses: expansions, what to track, and the figures that no source gives."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from companion.core.model import Frozen
from companion.oblivion.model.costs import UNTOLD, Untold

Count = Annotated[int, Field(ge=0, le=999)]
FEWEST_SLOTS, MOST_SLOTS = 3, 6
SlotCosts = Annotated[tuple[Count, ...], Field(min_length=FEWEST_SLOTS, max_length=MOST_SLOTS)]
PRINTED_VICTORY_COST = 8
"""Traditional Victory's side for two or three players."""
VICTORY_COSTS = range(6, 18)
"""What is offered for its other side."""
PRINTED_TOKENS = 42
TechStack = Literal["advanced", "fertile", "metallic", "prestige", "exotic", "diverse"]
MOST_RESEARCH, MOST_PLANETS, MOST_INFLUENCE = 12, 5, 20


def uses_large_board(players: int) -> bool:
    return players > 3


class Costs(Frozen):
    """One side of the board, left to right."""

    upcoming: SlotCosts = (5, 4, 3, 2)
    active: SlotCosts = (5, 4, 3, 2)


class TechCorrection(Frozen):
    """A technology's figures as its owner reads them off the card. None leaves ours."""

    cost: int | None = Field(default=None, ge=1, le=MOST_RESEARCH)
    influence: int | None = Field(default=None, ge=0, le=MOST_INFLUENCE)
    planets: int | None = Field(default=None, ge=0, le=MOST_PLANETS)
    stack: TechStack | None = None


class Printed(Frozen):
    """The settings that are read off the game's pieces, and so belong to My box."""

    small_board: Costs = Costs()
    large_board: Costs = Costs()
    clout_mix: tuple[Count, Count, Count, Count, Count, Count] = (7, 7, 7, 7, 7, 7)
    large_victory_cost: Count | None = None
    influence_at_3: Count = 0
    influence_at_5: Count = 2
    logistics_errata: bool = True
    bureaucracy_errata: bool = True
    corrections: dict[str, TechCorrection] = {}
    """By the technology's key. A game has its own copy, so a later correction leaves it as it was played."""

    def usual_influence(self, cost: int | None) -> int:
        """For a technology whose Influence no source gives."""
        return 0 if cost is None else self.influence_at_3 if cost <= 3 else self.influence_at_5


class Settings(Printed):
    politics_stacks: dict[str, Count] = {"extended": 20, "4": 20, "5": 24}
    politics_from_stack: bool = True
    scenario_extra_politics: bool = False
    ties_pay: bool = False
    empty_politics_symbols: Count = 1
    small_board_checked: bool = False
    large_board_checked: bool = False
    """The table has said that this side's costs are as the app has them."""

    def costs(self, players: int) -> Costs:
        return self.large_board if uses_large_board(players) else self.small_board

    def with_costs(self, players: int, costs: Costs) -> "Settings":
        return self.but(**{"large_board" if uses_large_board(players) else "small_board": costs})

    def costs_are_guessed(self, players: int) -> bool:
        checked = self.large_board_checked if uses_large_board(players) else self.small_board_checked
        return self.costs(players) == Costs() and not checked

    def with_costs_checked(self, players: int) -> "Settings":
        return self.but(**{"large_board_checked" if uses_large_board(players) else "small_board_checked": True})

    def victory_cost(self, players: int) -> int | Untold:
        if not uses_large_board(players):
            return PRINTED_VICTORY_COST
        return UNTOLD if self.large_victory_cost is None else self.large_victory_cost


class Tracking(Frozen):
    # Stored games and setups may have more switches than these.
    model_config = ConfigDict(extra="ignore")

    turns: bool = True
    totals: bool = True
    """Show each player's points on the table."""
    app_bag: bool = False
    app_deck: bool = False


class Options(Frozen):
    extended: bool = False
    escalation: bool = False
    exotica: bool = False
    traditional: bool = False
    base_game: bool = False
    """Played without Oblivion, so it can be scored but not tracked."""
