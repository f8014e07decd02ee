"""Answering the app with what lies on the table at that moment: a look, Match the table, and each player's total."""

import re
from collections import Counter
from typing import NamedTuple

from companion.oblivion.model import cards
from tests.evenings.notation import MOST, Planet, Table, tech
from tests.evenings.screens import DONE, NAMES

MOST_IN_A_ROW = 3


class Sight(NamedTuple):
    table: Table
    first: int
    in_a_turn: bool
    """Its role has been led, and a "most ..." Agenda is yet to pay."""

    def figures(self, screen_text):
        table = self.table
        # The sheet says so when its figures count in what this turn will pay.
        due = re.search(r"ith the (\d) (?:Influence )?that (?:it|this turn) pays", screen_text)
        due = int(due[1]) if due and self.in_a_turn else 0
        found = {**table.stacks, "Supply": max(0, table.supply - due)}
        for seat, player in enumerate(table.players):
            counts = {f"{kind} planets": player.tally(kind) for kind in ("Advanced", "Fertile", "Metallic", "Prestige")}
            counts |= {"planet types": player.tally("types"), "Permanent Technologies": player.tally("Permanent")}
            counts |= {"Influence": player.influence + due * (seat == table.player), "Clout": player.clout}
            found |= {f"{NAMES[seat]}'s {what}": number for what, number in counts.items()}
        return found

    def next_players(self):
        """The next by seat. Nobody knows by looking that a round was the last, so there they take the app's word."""
        table, answers = self.table, []
        following = (table.player + 1) % len(table.players)
        owners = [seat for seat, player in enumerate(table.players) if "Logistics" in player.techs]
        if following == self.first or table.player in owners:
            answers += ["Nobody", *(f"{NAMES[seat]} is next" for seat in owners)]
        return [f"{NAMES[following]} is next", *answers]


def _corrections(phone, sight):
    """The taps that would put the first wrong figure right."""
    if phone.can(re.compile(r" is next$")):
        fitting = sight.next_players()
        if not any(phone.can(each) and phone.is_chosen(each) for each in fitting):
            return fitting[:1]
    for number in set(MOST) - set(sight.table.active):
        if phone.can(gone := f"{cards.agendas()[number].name} is no longer Active"):
            return [gone]
    if phone.can("No one has Logistics"):
        owners = [name for name, player in zip(NAMES, sight.table.players, strict=False) if "Logistics" in player.techs]
        if not phone.is_chosen(owner := f"{owners[0] if owners else 'No one'} has Logistics"):
            return [owner]
    truth = sight.figures(phone.text)
    for label in phone.labels:
        what, _, shown = label.removeprefix("Set ").rpartition(": ")
        if label.startswith("Set ") and what in truth and (by := truth[what] - int(shown)):
            if abs(by) > 2 and truth[what] < 24:
                return [label, re.compile(f"^{truth[what]}$")]
            return [f"{'More' if by > 0 else 'Less'}: {what}"]
    return []


async def _correct(screens, sight):
    for _ in range(99):
        if not (taps := _corrections(screens.phone, sight)):
            return
        await screens.tap(*taps)
    raise AssertionError(f"the figures cannot be made to match: {screens.phone.text}")


async def looks(screens, sight):
    """Returns how many were asked for."""
    phone = screens.phone
    for asked in range(MOST_IN_A_ROW):
        if not phone.can("Check the table"):
            return asked
        await screens.tap("Check the table")
        if _corrections(phone, sight):
            await _correct(screens, sight)
            await screens.tap(DONE)
        else:
            # A person reads these figures off the table screen, so opening the sheet is not counted.
            await screens.tap("Close", re.compile("^Right$"))
            phone.taps -= 2
    raise AssertionError(f"the app asks again and again: {phone.text}")


async def match_the_table(screens, sight, triggered_in):
    """Only a scribe who notices their slips comes here, and they remember in which round the end came."""
    await screens.tap("Menu", "Match the table")
    await _correct(screens, sight)
    if (shown := re.search(r"In round: (\d+)", screens.phone.text)) and triggered_in <= sight.table.round:
        by = triggered_in - int(shown[1])
        await screens.tap(*[f"{'More' if by > 0 else 'Less'}: In round"] * abs(by))
    await screens.tap(DONE)


async def score(screens, evening):
    """Each player adds up what they have, and goes through their page only if its total differs."""
    phone = screens.phone
    await screens.tap(*["Final score"] if phone.can("Final score") else ["Score tab", "End the game"])
    while confirm := phone.label("Right:"):
        name, shown = re.fullmatch(r"Right: (\w+) has (\d+)", confirm).groups()
        player = evening.table.players[NAMES.index(name)]
        if int(shown) != player.total:
            await _fill_in(screens, player)
        await screens.tap(f"Right: {name} has {player.total}")
    if "Tie-break" in phone.text:
        for name, spare in zip(NAMES, evening.spare, strict=False):
            if phone.can(f"0 Resources for {name}"):
                await _count(screens, spare, "Resource", f" for {name}")
        await screens.tap("Show the winner")


async def _count(screens, number, noun, whose=""):
    if not screens.phone.can(key := re.compile(rf"^{number} {noun}s?{whose}$")):
        await screens.tap(f"More {noun}s{whose}")
    while not screens.phone.can(key):
        await screens.tap("Higher")
    if not screens.phone.is_chosen(key):
        await screens.tap(key)
    elif screens.phone.can("Close"):
        await screens.tap("Close")


async def _fill_in(screens, player):
    await _count(screens, player.influence, "token")
    lacking = Counter([*player.planets, *filter(None, (tech(each).influence for each in player.techs))])
    for label in screens.phone.labels[:]:
        if found := re.match(r"(?:(\w+) (?:start )?planet|[\w &]+), ([1-9]) Influence", label):
            card = Planet(found[1], int(found[2])) if found[1] else int(found[2])
            lacking[card] -= 1
            if lacking[card] < 0:
                await screens.tap(label, "Remove")
    for card in lacking.elements():
        await screens.tap("Add planet: {} {}".format(*card) if isinstance(card, Planet) else f"Add technology: {card}")
