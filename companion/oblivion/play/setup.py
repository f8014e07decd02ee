"""Laying out a game."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from companion.core.chance import Chance
from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.text import player_names
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Options, Settings, Tracking
from companion.oblivion.model.sizes import table_key, table_size
from companion.oblivion.model.state import Agenda, Board, Game, Planet, Player, Turn
from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS, STACKS, title
from companion.oblivion.play.agendas import deck_numbers
from companion.oblivion.play.empires import from_card, tech_from_card
from companion.oblivion.play.research import corrected

_NAMES = tuple(f"Player {seat + 1}" for seat in range(MOST_PLAYERS))
_NO_SCENARIOS = (None,) * MOST_PLAYERS


def _filled_from(usual: tuple[object, ...]) -> AfterValidator:
    return AfterValidator(lambda given: (*given, *usual[len(given) :])[:MOST_PLAYERS])


class Setup(Frozen):
    """What the setup screen asks, and remembers for the next game. All five seats keep their entries."""

    players: int = Field(default=3, ge=FEWEST_PLAYERS, le=MOST_PLAYERS)
    names: Annotated[tuple[str, ...], _filled_from(_NAMES)] = _NAMES
    first: int | None = Field(default=0, ge=0, lt=MOST_PLAYERS)
    """None picks at random."""
    scenarios: Annotated[tuple[str | None, ...], _filled_from(_NO_SCENARIOS)] = _NO_SCENARIOS
    options: Options = Options()
    tracking: Tracking = Tracking()
    settings: Settings = Settings()

    @property
    def in_effect(self) -> Options:
        return fitted(self.options, self.players)

    @property
    def chosen_scenarios(self) -> tuple[str | None, ...]:
        allowed = {scenario.name for scenario in scenarios_for(self.in_effect)}
        return tuple(name if name in allowed else None for name in self.scenarios[: self.players])


def fitted(options: Options, players: int) -> Options:
    """Five players need Escalation, and only three can play the extended game."""
    return options.but(escalation=options.escalation or players == 5, extended=options.extended and players == 3)


def scenarios_for(options: Options) -> list[cards.Scenario]:
    return [each for each in cards.scenarios().values() if each.box == "base" or getattr(options, each.box)]


def printed_stacks(players: int, options: Options, settings: Settings) -> tuple[int, ...]:
    """Before the starting decks are dealt."""
    stacks = table_size(players, options).stacks
    return stacks if len(stacks) == len(STACKS) else (*stacks, settings.politics_stacks[table_key(players, options)])


def starting_deck(scenario: str | None, settings: Settings) -> tuple[int, ...]:
    if scenario is None:
        return cards.setup_tables().deck
    *others, politics = cards.scenarios()[scenario].deck
    return (*others, politics + settings.scenario_extra_politics)


def opening_stacks(scenarios: Sequence[str | None], options: Options, settings: Settings) -> tuple[int, ...]:
    """On the board, once each player has a deck."""
    dealt = [sum(counts) for counts in zip(*(starting_deck(each, settings) for each in scenarios), strict=True)]
    if not settings.politics_from_stack:
        dealt[-1] = 0
    return tuple(
        size - gone for size, gone in zip(printed_stacks(len(scenarios), options, settings), dealt, strict=True)
    )


def open_game(setup: Setup, chance: Chance) -> Game:
    names = player_names(setup.names[: setup.players])
    options, scenarios = setup.in_effect, setup.chosen_scenarios
    stacks = opening_stacks(scenarios, options, setup.settings)
    for stack, left in zip(STACKS, stacks, strict=True):
        if left < 0:
            raise BadInput(f"The starting decks need {-left} more {title(stack)} cards than the stack holds.")
    first = chance.below(setup.players) if setup.first is None else setup.first if setup.first < setup.players else 0
    costs = setup.settings.costs(setup.players)
    slots = len(costs.upcoming)
    dealt = chance.deal(deck_numbers(options), slots) if setup.tracking.app_deck else [None] * slots
    board = Board(
        upcoming=tuple(Agenda(number=number) for number in dealt),
        active=(None,) * len(costs.active),
        victory="upcoming" if options.traditional else None,
    )
    return Game.model_validate(
        {
            "players": [_player(seat, name, scenarios[seat], setup.settings) for seat, name in enumerate(names)],
            "first": first,
            "options": options,
            "settings": setup.settings,
            "tracking": setup.tracking,
            "stacks": stacks,
            "agendas": [number for number in cards.agendas() if number != cards.TRADITIONAL_VICTORY],
            "supply": table_size(setup.players, options).supply,
            "board": board,
            "turn": Turn(player=first),
        }
    )


def _player(seat: int, name: str, scenario_name: str | None, settings: Settings) -> Player:
    start = Planet(id=seat + 1, start=True)
    if scenario_name is None:
        return Player(name=name, planets=(start,))
    scenario = cards.scenarios()[scenario_name]
    if scenario.planet:
        start = from_card(cards.planets()[scenario.planet]).but(id=start.id, up=False)
    given = (corrected(cards.techs()[cards.tech_key(tech)], settings) for tech in scenario.techs)
    return Player(
        name=name,
        planets=(start,),
        techs=tuple(tech_from_card(card).but(id=id) for id, card in enumerate(given, 1)),
        battlecruiser=scenario.battlecruiser,
        tiles=scenario.tiles,
        scenario=scenario_name,
    )
