"""Which buttons enter each thing. What gets entered, and when, is the scribe's affair."""

import re

from companion.oblivion.model import cards
from selfplay.engine.cards import SLOT_COSTS
from tests.evenings.notation import MOST, tech
from tests.evenings.phone import MORE

NAMES = ("Ann", "Ben", "Cho", "Dev", "Eli")
DONE = re.compile("^Done$")
FINISH = re.compile(r"^(Activate|Dismiss|Annex)(, then .+)?$")


def agenda(number):
    return re.compile(rf"\(Agenda {number}\)")


def slot(row, cards, number):
    """A scribe goes by where a card lies on the real board."""
    return f"{row}, cost {SLOT_COSTS[cards.index(number)]}"


class Screens:
    def __init__(self, phone):
        self.phone, self.refusals = phone, []

    async def tap(self, *names):
        """The table has done it, so a refusal is overruled where the app allows that."""
        phone = self.phone
        for name in names:
            await phone.tap(name)
            if phone.can("No, count it"):
                await phone.tap("No, count it")
            if phone.can("Leave it"):
                self.refusals.append(f"{name}: {phone.text}")
                await phone.tap("Do it anyway" if phone.can("Do it anyway") else "Leave it")

    async def back_to_the_table(self):
        while not self.phone.can("Log of the turns") and not self.phone.can("Suggest"):
            await self.tap(next((each for each in ("Close", "Table tab") if self.phone.can(each)), "Back"))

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
        """One that came round from under the deck has its name already."""
        if not self.phone.can(f"{slot('Active', table.active, number)}: {cards.agendas()[number].name}"):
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
        """Nothing is asked if the Agenda has been dismissed at once."""
        if await self.phone.find(choose := re.compile("^Choose: .*Resource")):
            await self.tap(choose, deed.what)

    async def gains(self, deed):
        await self.tap(*[f"Add Influence: {NAMES[deed.player]}"] * deed.number)

    async def draws(self, deed):
        await self.tap(*[f"Draw Clout: {NAMES[deed.player]}"] * deed.number)

    async def spends(self, deed):
        """As far as the app has tokens for them. With an empty bag, it may have given theirs to a follower."""
        for _ in range(deed.number):
            if self.phone.can(spend := f"Spend Clout: {NAMES[deed.player]}"):
                await self.tap(spend)

    async def trades(self, deed):
        name = NAMES[deed.player]
        if (
            deed.number > 4
            and not self.phone.can(f"{name} trades {deed.number}")
            and self.phone.can(f"{name} trades more")
        ):
            await self.tap(f"{name} trades more")
        keyed = next((each for each in range(deed.number, 0, -1) if self.phone.can(f"{name} trades {each}")), 0)
        await self.tap(*[f"{name} trades {keyed}"] * (keyed > 0), *[f"Add Influence: {name}"] * (deed.number - keyed))

    async def _row_of(self, player):
        await self.tap(re.compile(rf"^{NAMES[player]}, \d+ Influence"))

    async def upgrades(self, deed):
        if self.phone.can(upgraded := f"Upgraded: {NAMES[deed.player]}"):
            return await self.tap(upgraded)
        await self._row_of(deed.player)
        return await self.tap("Improved Political Influence, off")

    async def flips(self, deed):
        phone, name = self.phone, NAMES[deed.player]
        key, leads = "Add planet: {} {}".format(*deed.what.split()), deed.player == deed.table.player
        if not (leads and deed.role in ("Colonize", "Warfare") and phone.can(key)):
            chore = re.compile(f"^Record: .*{name}.*(ettle|ttack|nnex)")
            offers = (f"Flipped which? {name}", chore, f"Annexed which? {name}")
            if deed.role and (offer := next(filter(phone.can, offers), None)):
                await self.tap(offer)
            else:
                await (self._action_of if leads and not deed.role else self._row_of)(deed.player)
        await self.tap(key)

    async def gets(self, deed):
        """A cheaper Permanent Technology is looked for by name. Any other is just its Influence, if it has any."""
        card, phone = tech(deed.what), self.phone
        by_name, by_value = f"Add technology: {card.name}", f"Add technology: {card.influence}"
        if not card.permanent and not card.influence:
            return
        if (card.permanent and card.cost < 7) or deed.player != deed.table.player or not phone.can(by_value):
            await self._row_of(deed.player)
        if phone.can(by_name) or card.influence:
            await self.tap(by_name if phone.can(by_name) else by_value)
        else:
            await self.tap("Another technology", re.compile(f"^{card.stack.title()}$"), card.name)

    async def loses(self, deed):
        if worth := tech(deed.what).influence:
            await self.tap("Score tab", f"{NAMES[deed.player]},")
            await self.tap(re.compile(f"^Technology, {worth} Influence"), "It left the game", "Table tab")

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

    async def confirms_the_costs(self):
        if self.phone.can(yes := "Yes: the board's costs"):
            await self.tap(yes)

    async def finishes(self):
        """Returns whether that ended the turn, as it does when nothing is proposed."""
        ends = not self.phone.can(FINISH) and self.phone.can("End turn")
        await self.tap("End turn" if ends else FINISH if self.phone.can(FINISH) else "Finish")
        return ends

    async def most_reminders(self):
        """Who is told to take Influence for which Agenda, on the table or under "more". Reading is not counted."""
        phone, text = self.phone, self.phone.text
        if phone.can(MORE) and phone.can(re.compile(r"^Active, cost \d: Most")):
            await phone.tap(MORE)
            text = phone.text
            await phone.tap("Close")
            phone.taps -= 2
        found = re.findall(r"(\w+): take 1 Influence for the most ([\w ]+)", text)
        return [(NAMES.index(name), next(n for n, word in MOST.items() if word in what)) for name, what in found]
