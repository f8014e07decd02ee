"""What to lay out on the real table, in the order in which it is done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from companion.core.datafiles import read_data
from companion.core.text import count, listed
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Options, Settings, Tracking
from companion.oblivion.model.sizes import table_key, table_size
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import STACKS, PlanetType, title
from companion.oblivion.play import agendas, setup
from companion.oblivion.play.setup import Setup


@dataclass(frozen=True)
class Job:
    title: str
    detail: str = ""
    cards: tuple[int, ...] = ()
    """Role cards to count out, one figure for each stack."""
    piles: tuple[PlanetType, ...] = ()


@dataclass(frozen=True)
class Checklist:
    names: Sequence[str]
    scenarios: Sequence[str | None]
    options: Options
    settings: Settings
    tracking: Tracking

    @classmethod
    def of_setup(cls, chosen: Setup) -> "Checklist":
        names = chosen.names[: chosen.players]
        return cls(names, chosen.chosen_scenarios, chosen.in_effect, chosen.settings, chosen.tracking)

    @classmethod
    def of_game(cls, game: Game) -> "Checklist":
        names, scenarios = [each.name for each in game.players], [each.scenario for each in game.players]
        return cls(names, scenarios, game.options, game.settings, game.tracking)

    def jobs(self) -> list[Job]:
        rows = read_data("oblivion/checklist")
        return [*self._filled_in(rows["before_decks"]), *self._decks(), *self._filled_in(rows["after_decks"])]

    def ending(self) -> str:
        stacks = count(table_size(len(self.names), self.options).empty_stacks, "role stack")
        return f"The end is triggered by using up the Influence supply, or {stacks}."

    def _filled_in(self, rows: list[dict[str, Any]]) -> Iterator[Job]:
        players, options = len(self.names), self.options
        holds = {
            **dict(options),
            **dict(self.tracking),
            "always": True,
            "five": players == 5,
            "no_escalation": not options.escalation,
            "real_bag": not self.tracking.app_bag,
            "real_deck": not self.tracking.app_deck,
            "politics_setting": table_key(players, options) in self.settings.politics_stacks,
        }
        figures = {
            "players": players,
            "supply": table_size(players, options).supply,
            "tokens": count(sum(self.settings.clout_mix), "Clout token"),
            "agendas": len(agendas.deck_numbers(options)),
        }
        for row in rows:
            if holds[row.get("when", "always")]:
                detail = " ".join(words for when, words in row["detail"].items() if holds[when])
                stacks = setup.printed_stacks(players, options, self.settings) if row.get("stacks") else ()
                yield Job(row["title"].format(**figures), detail.format(**figures), stacks, tuple(row.get("piles", ())))

    def _decks(self) -> Iterator[Job]:
        source = "Take the cards from the stacks"
        if not self.settings.politics_from_stack:
            source += ", but Politics from the box"
        usual = [name for name, scenario in zip(self.names, self.scenarios, strict=True) if scenario is None]
        if usual:
            who = "each player" if len(usual) == len(self.names) else listed(usual)
            yield Job(f"A starting deck for {who}", f"{source}. Shuffle, and draw 5.", cards.setup_tables().deck)
        for name, scenario in zip(self.names, self.scenarios, strict=True):
            if scenario:
                detail = f"{source}. Also: {cards.scenarios()[scenario].gives}."
                yield Job(f"{name}'s scenario: {scenario}", detail, setup.starting_deck(scenario, self.settings))
        left = setup.opening_stacks(self.scenarios, self.options, self.settings)
        if short := [title(stack) for stack, cards_left in zip(STACKS, left, strict=True) if cards_left < 0]:
            yield Job("Choose other scenarios", f"These decks need more {listed(short)} cards than there are.")
        else:
            yield Job("Check what is left in the stacks", cards=left)
