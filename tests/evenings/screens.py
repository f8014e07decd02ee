"""Which buttons enter each thing. What gets entered, and when, is the scribe's affair."""

import re

from selfplay.engine.cards import SLOT_COSTS
from tests.evenings.notation import MOST, tech

NAMES = ("Ann", "Ben", "Cho", "Dev", "Eli")
DONE = re.compile("^Done$")
FINISH = re.compile(r"^(Activate|Dismiss|Annex)( \+\d)?$")


def agenda(number):
    return re.compile(rf"\(Agenda {number}\)")


def slot(row, cards, number):
    """A scribe goes by where a card lies on the real board."""
    return f"{row}, cost {SLOT_COSTS[cards.index(number)]}"


class Screens:
    def __init__(self, phone):
        self.phone, self.refusals, self.looks = phone, [], 0

    async def tap(self, *names):
        """The table has done it, so a refusal is overruled where the app allows that."""
        phone = self.phone
        for name in names:
            await phone.tap(name)
            if phone.can("No, count it"):
                await phone.tap("No, count it")
            if phone.can("Since before"):
                await phone.tap("Since before")
            if phone.can("Leave it"):
                self.refusals.append(f"{name}: {phone.text}")
                await phone.tap("Do it anyway" if phone.can("Do it anyway") else "Leave it")

    async def back_to_the_table(self):
        while not self.phone.can("Menu") or not self.phone.can("Table tab") or self.phone.can("Close"):
            await self.tap(next((each for each in ("Close", "Back") if self.phone.can(each)), "Table tab"))
            if self.phone.can("Log of the turns"):
                break

    async def start(self, evening):
        await self.tap("New game", f"{len(evening.seats)} players", *evening.expansions)
        await self.tap(*[f"First: Player {evening.first + 1}"] * (evening.first > 0))
        for seat in evening.seats:
            await self.phone.type(f"Name {seat + 1}", NAMES[seat])
        await self.tap("Start")

    async def name_the_upcoming(self, table):
        while found := re.search(r"Which Agenda\? Upcoming, cost (\d)", self.phone.text):
            card = table.upcoming[SLOT_COSTS.index(int(found[1]))]
            if not self.phone.can(agenda(card)):
                await self.tap("It is one of the dimmed")
            await self.tap(agenda(card) if card else "Empty slot")

    async def name_the_active(self, table, number):
        await self.tap(slot("Active", table.active, number), agenda(number))

    # One deed each

    async def leads(self, deed):
        await self.tap(re.compile(rf"^{deed.what}, \d+ left$"))

    async def _action_of(self, player):
        await self.tap("Action")
        if self.phone.can(chip := f"{NAMES[player]}'s Action") and not self.phone.is_chosen(chip):
            await self.tap(chip)

    async def takes(self, deed):
        await self._action_of(deed.player)
        await self.tap(re.compile(rf"^{deed.what}, \d+ left: take"))

    async def uses(self, deed):
        if deed.what == "tile" and self.phone.can(tile := f"Tile: {NAMES[deed.player]}"):
            return await self.tap(tile)
        await self._action_of(deed.player)
        if deed.what == "tile":
            card = re.compile(r"^Draw .*Political Influence$")
        elif deed.what.startswith("Agenda"):
            card = re.compile(
                {"5": "^Discard Water and", "6": "^Discard Food and", "7": "another Resource"}[deed.what[-1]]
            )
        else:
            card = re.compile(rf"\. {deed.what}$")
            if not self.phone.can(card) and self.phone.can("A technology"):
                await self.tap("A technology")
        return await self.tap(card)

    async def activates(self, deed):
        """By Executive Order."""
        await self.phone.find("Choose")
        await self.tap(re.compile("^Choose: .*rightmost"))
        await self.tap(re.compile(rf"^Activate .*Slot {deed.before.upcoming.index(deed.number) + 1}$"))

    async def puts(self, deed):
        await self.phone.find(choose := re.compile("^Choose: .*Resource"))
        await self.tap(choose, deed.what)

    async def gains(self, deed):
        await self.tap(*[f"Add Influence: {NAMES[deed.player]}"] * deed.number)

    async def draws(self, deed):
        await self.tap(*[f"Draw Clout: {NAMES[deed.player]}"] * deed.number)

    async def spends(self, deed):
        await self.tap(*[f"Spend Clout: {NAMES[deed.player]}"] * deed.number)

    async def trades(self, deed):
        name = NAMES[deed.player]
        keyed = next((each for each in range(deed.number, 0, -1) if self.phone.can(f"{name} trades {each}")), 0)
        await self.tap(*[f"{name} trades {keyed}"] * (keyed > 0), *[f"Add Influence: {name}"] * (deed.number - keyed))

    async def upgrades(self, deed):
        if await self.phone.find(upgraded := f"Upgraded: {NAMES[deed.player]}"):
            return await self.tap(upgraded)
        return await self.tap(re.compile(f"^{NAMES[deed.player]}, "), "Improved Political Influence, off", "Back")

    async def flips(self, deed):
        """Empires are entered with the score."""

    gets = loses = flips

    # The Politics role

    async def points_at(self, deed, board):
        kind, number = deed.what.split() if deed.verb == "declares" else (deed.verb, deed.what)
        if kind.startswith("activate"):
            await self.tap(slot("Upcoming", board.upcoming, int(number)))
        elif kind.startswith("annex"):
            await self.tap("Annex a planet")
        elif int(number) in board.active:
            await self.tap(slot("Active", board.active, int(number)))
        else:
            await self.tap("The proposal", "Dismiss it at once")

    async def follows(self, deed):
        name = NAMES[deed.player]
        await self.tap(f"{name} follows with {min(deed.number, 3)}", *[f"Draw Clout: {name}"] * (deed.number - 3))

    async def boosts(self, deed):
        gold = re.search(r"Boosts, \+(\d+) gold", self.phone.text)
        played = max(0, deed.number - (int(gold[1]) if gold else 0))
        await self.tap(f"Boost {min(played, 2)}", *["Boost one more"] * (played - 2))

    async def finishes(self):
        """Returns whether that ended the turn, as it does when nothing is proposed."""
        ends = not self.phone.can(FINISH) and self.phone.can("End turn")
        await self.tap("End turn" if ends else FINISH if self.phone.can(FINISH) else "Finish")
        return ends

    # What the app asks

    def most_reminders(self):
        """Who is told to take Influence for which Agenda."""
        for name, what in re.findall(r"(\w+): take 1 Influence for the most ([\w ]+)", self.phone.text):
            yield NAMES.index(name), next(number for number, word in MOST.items() if word in what)

    async def answer(self, table, triggered_in):
        phone = self.phone
        if phone.can("Yes: the board's costs"):
            await self.tap("Yes: the board's costs")
        for number in filter(None, table.active):
            while number in MOST and phone.can(re.compile(rf"^Nobody: Who ha.*{MOST[number]}")):
                leader = table.leader(number)
                reply = "Nobody:" if leader is None else f"Leads: {NAMES[leader]}."
                self.looks += 1
                await self.tap(re.compile(rf"^{reply} Who ha.*{MOST[number]}"))
        if phone.can(question := re.compile(r"^Round \d+: In which round")):
            self.looks += 1
            await self.tap(f"Round {triggered_in}: In" if phone.can(f"Round {triggered_in}: In") else question)

    async def name_leader(self, table, number):
        leader = table.leader(number)
        await self.tap(slot("Active", table.active, number), "Nobody" if leader is None else f"Leads: {NAMES[leader]}")
        await self.back_to_the_table()

    async def _set(self, what, value):
        shown = int(self.phone.label(f"Set {what}").rpartition(" ")[2])
        await self.tap(*[f"{'More' if value > shown else 'Less'}: {what}"] * abs(value - shown))

    async def match_the_table(self, table):
        await self.tap("Menu", "Match the table")
        for stack, left in table.stacks.items():
            await self._set(stack, left)
        for name, player in zip(NAMES, table.players, strict=False):
            await self._set(f"{name}'s Influence", player.influence)
            await self._set(f"{name}'s Clout", player.clout)
        while self.phone.can(switch := re.compile(r" has paid .* this turn, on$")):
            await self.tap(switch)
        await self.tap(DONE)

    async def score(self, evening):
        phone = self.phone
        await self.tap("Final score" if phone.can("Final score") else "Score tab")
        while "Before the score" in phone.text:
            await self.tap(re.compile("^(Nobody|Round)"))
        for seat, player in enumerate(evening.table.players):
            await self.tap(*(f"Planet worth {planet.influence}" for planet in player.planets))
            await self.tap(
                *(f"Technology worth {tech(each).influence}" for each in player.techs if tech(each).influence)
            )
            await self.tap(*["Next"] * (seat != evening.seats[-1]))
        await self.tap("Show the winner")
        if "Tie-break" in phone.text:
            for name, spare in zip(NAMES, evening.spare, strict=False):
                if phone.can(f"0 Resources for {name}"):
                    await self._count("Resource", name, spare)
            await self.tap("Show the winner")

    async def _count(self, what, name, number):
        if not self.phone.can(key := re.compile(rf"^{number} {what}s? for {name}")):
            await self.tap(re.compile(rf"^More {what}s for {name}"))
        await self.tap(key)
