"""People who enter an evening through the real screens, each with their habits."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random

from tests.evenings import answering
from tests.evenings.phone import AT_LEISURE, MissingError, Phone
from tests.evenings.screens import DONE, NAMES, Screens

PLAIN_ROLES = ("Survey", "Warfare", "Colonize", "Produce", "Research")
PROPOSALS = ("activates", "dismisses", "annexes")
AMOUNTS = ("trades", "gains", "draws", "spends", "follows")


@dataclass(frozen=True)
class Habits:
    ends_turns: bool = False
    tells_boosts: float = 0.4
    """In what share of Politics roles. The others are told by their outcome."""
    names_late: bool = False
    taps_twice: bool = False
    mends: str = ""
    """Where slips are put right: "Log" or "Match"."""
    slips: float = 0
    """The share of entries that are forgotten or mistaken, and noticed within three turns."""

    # Those with any of these never notice.
    misses: float = 0
    mistaps: float = 0
    """The share of entries that go to the wrong player, or are 1 out."""
    only_roles: bool = False
    overlap: float = 0
    """With two phones, the share of entries that are made on both."""

    @property
    def notices(self):
        return not (self.misses or self.mistaps or self.only_roles or self.overlap)


SCRIBES = {
    "careful": Habits(ends_turns=True),
    "no End turn": Habits(),
    "names late": Habits(names_late=True),
    "taps twice": Habits(ends_turns=True, taps_twice=True),
    "mends in the Log": Habits(mends="Log", slips=0.1),
    "mends with Match the table": Habits(mends="Match", slips=0.1),
    "misses one in ten": Habits(misses=0.1),
    "taps wrongly": Habits(mistaps=0.05),
    "two phones": Habits(overlap=0.25),
    "only roles and Politics": Habits(only_roles=True),
}


class Scribe:
    def __init__(self, evening, habits, seed=0):
        self.evening, self.habits, self.rng = evening, habits, Random(f"scribe {seed}")
        self.phones, self.screens = [], None
        self.table, self.turn = evening.opening, 0
        self.told_up_to = 0
        """The latest turn whose role was entered, or after which a look said who was next."""
        self.ended_early = self.turn_is_ended = self.role_is_led = False
        self.slips = []
        """Deeds still to be put right."""
        self.unnamed = []
        """The activation of an Agenda that is yet to be named, and what waits for that."""
        self.reminders = {}
        """Whether each "most ..." reminder named who really had the most, by that turn and the Agenda."""
        self.looks = 0

    @property
    def phone(self):
        return self.screens.phone

    async def sit_down(self):
        self.screens = Screens(await Phone.open(twice=self.habits.taps_twice))
        self.phones = [self.screens]
        await self.screens.start(self.evening)
        if not self.habits.names_late:
            await self.screens.tap("Name them")
            await self.screens.name_the_upcoming(self.table)
        if self.habits.overlap:
            self.phones.append(Screens(await Phone.open(self.phone.app.venue, self.phone.app.shell.route)))

    async def play(self, until=None):
        """Enter the turns up to this one, or all the rest."""
        last = self.evening.turns[-1]
        for turn in self.evening.turns[self.turn : until]:
            self.turn, self.turn_is_ended, deeds = turn.number, False, list(turn.deeds)
            self.ended_early |= self.phone.can("Final score")
            self.role_is_led = False
            while deeds and not self.ended_early:
                deed = deeds.pop(0)
                if deed.what == "Politics" and deed.verb == "leads":
                    role = [*takewhile(lambda each: each.verb != "deals", deeds)]
                    role, deeds = deeds[: len(role) + 1], deeds[len(role) + 1 :]
                    await self._politics(deed, role)
                else:
                    await self._deed(deed)
            self.table, self.role_is_led = turn.table, False
            if self.habits.ends_turns and not self.turn_is_ended and not self.ended_early and turn is not last:
                await self.screens.tap("End turn")
                await self._read_reminders(turn.number)
            await self._answer()
        if until is None:
            await self._catch_up()

    # Entering

    async def _deed(self, deed):
        if self._must_catch_up(deed):
            await self._catch_up()
        self.table, self.role_is_led = deed.table, bool(deed.role)
        if deed.verb == "puts" and self.unnamed:
            self.unnamed.append(deed)
        elif (slip := self._slip(deed)) is not None:
            self.slips.append(slip)
            if slip.mistaken_for:
                await self._enter(replace(deed, what=slip.mistaken_for))
        elif deed.verb == "leads" or not self.habits.only_roles:
            await self._enter(deed)
        if deed.verb == "activates" and self.habits.names_late:
            await self.screens.name_the_active(self.table, deed.number)
        if deed.verb == "leads" and self.slips and self.turn >= self.slips[0].noticed_in:
            await self._catch_up()

    async def _enter(self, deed, how=None, *more):
        """One entry, as this scribe makes it. Returns whether it was made."""
        habits, rng = self.habits, self.rng
        if rng.random() < habits.misses:
            return False
        if rng.random() < habits.mistaps:
            deed = self._mistapped(deed)
        rng.shuffle(self.phones)
        for place, screens in enumerate(self.phones[: 1 + (rng.random() < habits.overlap)]):
            self.screens, refusals = screens, len(screens.refusals)
            if habits.overlap:
                self.phone.look_again()
            with self.phone.one_entry(rng.randint(0, 2000) if place else AT_LEISURE):
                await self._if_offered(getattr(screens, how or deed.verb)(deed, *more))
            if deed.verb == "leads" and not place:
                self.told_up_to = max(self.told_up_to, deed.turn)
                self.ended_early |= len(screens.refusals) > refusals  # Only a role past the last is refused.
        if deed.verb == "leads":
            await self._read_reminders(deed.turn - 1)
        return True

    async def _if_offered(self, tapping):
        """One who does not notice gives up on a button that is not there."""
        try:
            return await tapping
        except MissingError:
            if self.habits.notices:
                raise
            return await self.screens.back_to_the_table()

    async def _read_reminders(self, ended):
        """Each is judged by the table as that turn ended."""
        table = self.evening.turns[ended - 1].table
        for player, number in await self.screens.most_reminders() if ended else ():
            self.reminders.setdefault((ended, number), number in table.active and table.leader(number) == player)

    def _mistapped(self, deed):
        if deed.verb in AMOUNTS and self.rng.random() < 0.5:
            return replace(deed, what=str(self.rng.choice([deed.number + 1, deed.number - 1 or 2])))
        if deed.verb == "flips" and self.rng.random() < 0.5:
            kind, worth = deed.what.split()[:2]
            return replace(deed, what=f"{kind} {int(worth) + (1 if worth == '2' else -1)}")
        return replace(deed, player=self.rng.choice([seat for seat in self.evening.seats if seat != deed.player]))

    async def _answer(self):
        """A look is answered between turns."""
        if self.phone.can("Check the table") and self.habits.mends:
            await self._catch_up()
        if asked := await answering.looks(self.screens, self._sight()):
            self.looks, self.told_up_to = self.looks + asked, self.turn

    def _sight(self):
        return answering.Sight(self.table, self.evening.first, self.role_is_led)

    # The Politics role

    async def _politics(self, led, deeds):
        await self._catch_up()
        self.table, self.role_is_led = deeds[-1].table, True
        if not await self._enter(led):
            deeds = [each for each in deeds if each.player == led.player and each.verb in ("flips", "gets")]
            for deed in deeds:
                await self._enter(deed)
            return
        done = [each for each in deeds if each.verb in PROPOSALS]
        first = deeds.index(done[0]) if done else -1
        bonuses = [each for each in deeds[first:-1] if each not in done]
        spent = [each for each in deeds if each.verb == "spends" and each.player == led.player]
        # A bonus may bring what pays for the next proposal, and an Annex cost is not always known to the app.
        plain = len(done) < 2 and not any("annex" in each.verb + each.what for each in deeds)
        in_steps = plain and not self.habits.names_late and self.rng.random() < self.habits.tells_boosts

        for deed in deeds[:1] if in_steps else done:
            await self._enter(deed, "points_at", led.table)
        for verb in ("follows", "spends"):
            for deed in deeds:
                if deed.verb == verb and deed.player != led.player:
                    await self._enter(deed)
        if in_steps:
            await self._enter(next(each for each in deeds if each.verb == "boosts"))
            self.looks += await answering.looks(self.screens, answering.Sight(led.table, self.evening.first, True))
            if done and deeds[0].what.split()[1] != done[0].what:  # A fallback.
                await self._enter(done[0], "points_at", led.table)
        else:
            for deed in spent:
                held = re.search(rf"^{NAMES[led.player]}, .*?(\d+) Clout", self.phone.text, re.MULTILINE)
                if deed not in bonuses and held and int(held[1]) >= deed.number:
                    await self._enter(deed)
                elif deed not in bonuses:
                    bonuses.insert(0, deed)
        await self._if_offered(self.screens.confirms_the_costs())
        self.turn_is_ended = bool(await self._if_offered(self.screens.finishes()))
        await self._if_offered(self.screens.name_the_upcoming(self.table))
        if self.habits.names_late:
            self.unnamed = [each for each in done if each.verb == "activates" and each.number in self.table.active]
        after = self.table
        for deed in bonuses:
            await self._deed(replace(deed, table=after))

    # Slips that are noticed

    def _slip(self, deed):
        if not self.habits.mends:
            return None
        if deed.noticed_in and self.habits.mends == "Log":
            return deed
        if self.rng.random() >= self.habits.slips or deed.role == "Politics":
            return None
        slip = replace(deed, noticed_in=self.turn + self.rng.randint(1, 3))
        if deed.verb == "leads" and deed.what in PLAIN_ROLES:
            return replace(slip, mistaken_for=self.rng.choice([each for each in PLAIN_ROLES if each != deed.what]))
        return slip if deed.verb in ("takes", "trades", "gains", "draws", "spends") or deed.what == "tile" else None

    def _must_catch_up(self, deed):
        """When what they want to tap is not there, or not as it should be, they see what they have left undone."""
        if self.unnamed and (deed.verb in ("uses", "spends") or self.turn > self.unnamed[0].turn + 2):
            return True
        return bool(self.slips) and (deed.verb in ("spends", "upgrades") or not self.phone.can(re.compile("^Survey")))

    async def _catch_up(self):
        (slips, self.slips), (unnamed, self.unnamed) = (self.slips, []), (self.unnamed, [])
        if slips and self.habits.mends == "Match":
            await answering.match_the_table(self.screens, self._sight(), self.evening.triggered_in)
        else:
            for slip in slips:
                await self._mend(slip)
        for deed in unnamed:
            if deed.verb == "puts":
                await self.screens.puts(deed)
            else:
                await self.screens.name_the_active(self.table, deed.number)

    async def _mend(self, deed):
        tap = self.screens.tap
        if deed.verb == "flips":  # An Empire is filled in at any time.
            return await self.screens.flips(replace(deed, role="earlier"))
        if deed.verb == "takes" and self.turn == deed.turn + 1 and len(self.evening.seats) > 2:
            return await self._add(deed)  # The Action sheet asks whose it was.
        await tap("Log")
        if not self.phone.can(turn := f"Turn {deed.turn}"):  # It has only just begun.
            await tap("Back")
            await self._add(deed)
        elif deed.mistaken_for:
            await tap(turn, deed.what, "Apply")
        elif deed.verb == "leads":
            await tap(turn, "Insert a turn before it", deed.what, "Apply")
        else:
            await tap(turn, "Add something forgotten")
            await self._add(deed)
            if "Back in turn" in self.phone.text:
                await tap(DONE)
        return None

    async def _add(self, deed):
        # The app may have given the stack's last card to that turn's role. Then both stacks are empty.
        if deed.verb != "takes" or not re.search(rf"^{deed.what.split('/')[0]}, 0 left", self.phone.text, re.MULTILINE):
            await self._enter(deed)
