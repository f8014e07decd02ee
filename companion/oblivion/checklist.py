"""What to lay out on the real table, in the order in which it is done."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from companion.core.datafiles import read_data
from companion.core.text import count, listed
from companion.oblivion.model import cards
from companion.oblivion.model.sizes import table_key, table_size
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


def jobs(chosen: Setup) -> list[Job]:
    rows = read_data("oblivion/checklist")
    return [*_filled_in(chosen, rows["before_decks"]), *_decks(chosen), *_filled_in(chosen, rows["after_decks"])]


def ending(chosen: Setup) -> str:
    stacks = count(table_size(chosen.players, chosen.in_effect).empty_stacks, "role stack")
    return f"The end is triggered by using up the Influence supply, or {stacks}."


def _filled_in(chosen: Setup, rows: list[dict[str, Any]]) -> Iterator[Job]:
    players, options, settings = chosen.players, chosen.in_effect, chosen.settings
    holds = {
        **dict(options),
        **dict(chosen.tracking),
        "always": True,
        "five": players == 5,
        "no_escalation": not options.escalation,
        "real_bag": not chosen.tracking.app_bag,
        "real_deck": not chosen.tracking.app_deck,
        "politics_setting": table_key(players, options) in settings.politics_stacks,
    }
    figures = {
        "players": players,
        "supply": table_size(players, options).supply,
        "tokens": count(sum(settings.clout_mix), "Clout token"),
        "agendas": len(agendas.deck_numbers(options)),
    }
    for row in rows:
        if holds[row.get("when", "always")]:
            detail = " ".join(words for when, words in row["detail"].items() if holds[when])
            stacks = setup.printed_stacks(players, options, settings) if row.get("stacks") else ()
            yield Job(row["title"].format(**figures), detail.format(**figures), stacks, tuple(row.get("piles", ())))


def _decks(chosen: Setup) -> Iterator[Job]:
    settings, seats = chosen.settings, list(zip(chosen.names, chosen.chosen_scenarios, strict=False))
    source = "Take the cards from the stacks" + ("" if settings.politics_from_stack else ", but Politics from the box")
    if usual := [name for name, scenario in seats if scenario is None]:
        who = "each player" if len(usual) == chosen.players else listed(usual)
        yield Job(f"A starting deck for {who}", f"{source}. Shuffle, and draw 5.", cards.setup_tables().deck)
    for name, scenario in seats:
        if scenario:
            detail = f"{source}. Also: {cards.scenarios()[scenario].gives}."
            yield Job(f"{name}'s scenario: {scenario}", detail, setup.starting_deck(scenario, settings))
    left = setup.opening_stacks(chosen.chosen_scenarios, chosen.in_effect, settings)
    if short := [title(stack) for stack, cards_left in zip(STACKS, left, strict=True) if cards_left < 0]:
        yield Job("Choose other scenarios", f"These decks need more {listed(short)} cards than there are.")
    else:
        yield Job("Check what is left in the stacks", cards=left)
