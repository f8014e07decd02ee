"""What to lay out on the real table, in the order in which it is done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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

    @property
    def players(self) -> int:
        return len(self.names)

    def jobs(self) -> list[Job]:
        return [
            Job(f"The board, on its side for {self.players} players", "It replaces the base game's card display."),
            self._stacks(),
            *self._decks(),
            self._kit(),
            self._planets(),
            self._technologies(),
            self._supply(),
            self._bag(),
            *self._agendas(),
        ]

    def ending(self) -> str:
        stacks = count(table_size(self.players, self.options).empty_stacks, "role stack")
        return f"The end is triggered by using up the Influence supply, or {stacks}."

    def _stacks(self) -> Job:
        notes = ["Count them out before any deck is made."]
        if self.players == 5:
            notes.append("These figures include the blue-bordered cards for a fifth player.")
        if table_key(self.players, self.options) in self.settings.politics_stacks:
            notes.append("The Politics figure is a table setting: check it against your rulebook.")
        return Job("Six role stacks", " ".join(notes), setup.printed_stacks(self.players, self.options, self.settings))

    def _decks(self) -> Iterator[Job]:
        source = "Take the cards from the stacks"
        if not self.settings.politics_from_stack:
            source += ", but Politics from the box"
        usual = [name for name, scenario in zip(self.names, self.scenarios, strict=True) if scenario is None]
        if usual:
            who = "each player" if len(usual) == self.players else listed(usual)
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

    def _kit(self) -> Job:
        tiles = ["a Political Influence tile"]
        if self.options.escalation:
            tiles.append("a Fleet tile")
        if self.options.exotica:
            tiles.append("a Mining tile")
        detail = f"Each player gets a start planet, face down, and {listed(tiles)}, plain side up."
        if self.players == 5:
            detail += " The fifth Political Influence tile is in the promo pack."
        return Job("Tiles and start planets", detail)

    def _planets(self) -> Job:
        added = ["Oblivion's 14 planets"]
        if self.options.escalation:
            added.append("Escalation's 15")
        if self.options.exotica:
            added += ["Exotica's", "the 3 promo planets marked OX"]
        return Job("The planet deck", f"Shuffle in {listed(added)}.")

    def _technologies(self) -> Job:
        notes = ["Face up, sorted by the planet type that they need. Oblivion's 11 cards join the base game's."]
        if self.options.escalation:
            notes.append("Add Escalation's, with a pile for those that need mixed types, and the 2 promos marked OE.")
        if self.options.exotica:
            notes.append("Add Exotica's.")
        return Job("Technology piles", " ".join(notes), piles=("advanced", "fertile", "metallic", "prestige"))

    def _supply(self) -> Job:
        notes = ["That includes the 8 blue tokens."] if self.players == 5 else []
        if self.options.escalation:
            notes.append("Beside it go the Resources, and the ships by size: Fighters, Destroyers and Battlecruisers.")
        else:
            notes.append("Beside it go the Resources and Fighters.")
        return Job(f"A supply of {table_size(self.players, self.options).supply} Influence", " ".join(notes))

    def _bag(self) -> Job:
        if self.tracking.app_bag:
            return Job("Leave the Clout tokens in the box", "The app draws them.")
        return Job(f"{count(sum(self.settings.clout_mix), 'Clout token')} in the bag", "Nobody starts with any.")

    def _agendas(self) -> Iterator[Job]:
        if self.tracking.app_deck:
            yield Job("Leave the Agenda deck in the box", "The app deals it.")
        else:
            notes = ["Deal one face up to each slot of the top row, Upcoming. The Active row starts empty."]
            if self.options.escalation:
                notes.append("The deck includes the 2 promos marked OE.")
            if self.options.exotica:
                notes.append("The deck includes the 3 promos marked OX.")
            yield Job(f"Shuffle {len(agendas.deck_numbers(self.options))} Agendas", " ".join(notes))
        if self.options.traditional:
            yield Job("Traditional Victory", f"Left of the Upcoming row, on its side for {self.players} players.")
