"""People who enter a model game through the real screens, each with their habits. They answer truthfully."""

import random
import re
from dataclasses import dataclass

from tests.evenings.model import COSTS, FACES, MOST, NAMES, Game
from tests.evenings.phone import Phone


@dataclass(frozen=True)
class Habits:
    ends_turns: bool = True
    names_late: bool = False
    taps_twice: bool = False
    mends: str | None = None
    """How slips are put right: "Log" or "Match". None makes no slips."""


SCRIBES = {
    "careful": Habits(),
    "no End turn": Habits(ends_turns=False),
    "names late": Habits(names_late=True),
    "taps twice": Habits(taps_twice=True),
    "mends in the Log": Habits(mends="Log"),
    "mends with Match the table": Habits(mends="Match"),
}


def mixture(rng):
    return Habits(rng.random() < 0.4, rng.random() < 0.5, rng.random() < 0.5, rng.choice([None, "Log", "Match"]))


def agenda(number):
    return re.compile(rf"\(Agenda {number}\)")


def slot(row, place):
    return f"{row}, cost {COSTS[place]}"


class Scribe:
    def __init__(self, game, phone, habits, rng, empires):
        self.game, self.phone, self.habits, self.rng, self.empires = game, phone, habits, rng, empires
        self.table, self.turn, self.told = game.opening, 1, 0
        self.questions = 0
        self.slips, self.mend_in = [], 0
        self.behind = None
        """A whole turn that was left out."""
        self.unnamed, self.name_in = None, 0
        """The Politics role that activated an Agenda not yet named."""
        self.by_hand = False
        self.entered_by_hand = False
        self.leaders = {}

    async def tap(self, *names):
        for name in names:
            await self.phone.tap(name)
            while self.phone.can("Yes, it is entered already") or self.phone.can("Since before"):
                self.questions += 1
                if self.phone.can("Since before"):
                    await self.phone.tap(re.compile("^Since .*Action") if self.just_now else "Since before")
                else:
                    await self.phone.tap("Yes, it is entered" if self.entered_by_hand else "No, count it")
            assert not self.phone.can("Leave it"), f"{name} was refused: {self.phone.app.text}"

    just_now = False

    async def enter(self):
        if not self.habits.names_late:
            await self.tap("Name them")
            await self._name_upcoming()
        events = self.game.events
        for at, event in enumerate(events):
            self.turn, self.rest = event.turn, [each for each in events[at + 1 :] if each.turn == event.turn]
            self.so_far = [each for each in events[:at] if each.turn == event.turn]
            if self.behind and self.behind.turn != event.turn and not self._can_stay_behind(event):
                await self._catch_up()
            await getattr(self, f"_{event.kind}")(event)
            self.table, self.told = event.table, at + 1
            if event.kind == "role" and event.what != "Politics" and not self.behind:
                await self._when_there_is_time()
            if event.kind in ("flip", "politics"):
                await self._tell_leaders(event)
        await self._put_right()
        await self._name_active()
        if self.phone.can("End turn"):
            await self.tap("End turn")
        await self._answer_the_round()

    async def _when_there_is_time(self):
        if self.turn >= self.name_in:
            await self._name_active()
        if self.turn >= self.mend_in:
            await self._put_right()
        await self._answer_the_round()

    # What happens at the table

    def _slips(self, event):
        if not self.habits.mends or self.rng.random() > 0.1 or self.behind:
            return False
        if self.habits.mends == "Match" and self.table.triggered:
            return False  # Nobody would look at the table again before the score.
        if not self.slips:
            self.mend_in = self.turn + self.rng.randint(1, 3)
        self.slips.append(event)
        return True

    async def _action_of(self, player):
        await self.tap("Action")
        if self.phone.can(chip := f"{NAMES[player]}'s Action") and not self.phone.app.button(chip).content.selected:
            await self.tap(chip)

    async def _card(self, event, late=False):
        if late or not self._slips(event):
            await self._action_of(event.player)
            if not self.phone.can(card := re.compile(rf"^{event.what}, \d+ left")):
                await self.tap("Close")
                if late and not event.table.stacks[event.what]:
                    return  # The app gave the last card to that turn's role, so both stacks are empty.
                await self._put_right()
                await self._action_of(event.player)
            await self.tap(card)

    async def _tile(self, event, late=False):
        if late or not self._slips(event):
            if self.phone.can(tile := f"Tile: {NAMES[event.player]}"):
                await self.tap(tile)
            else:
                await self._action_of(event.player)
                await self.tap(re.compile("^Draw (a|2) Clout"))

    async def _earn(self, event, late=False):
        if late or not self._slips(event):
            await self.tap(f"Add Influence: {NAMES[event.player]}")

    async def _spend(self, event, late=False):
        if late or not self._slips(event):
            if not self.phone.can(spend := f"Spend Clout: {NAMES[event.player]}"):
                await self._name_active()
                await self._put_right()
            await self.tap(spend)

    async def _trade(self, event, late=False):
        if late or not self._slips(event):
            name = NAMES[event.player]
            keyed = event.what if self.phone.can(f"{name} trades {event.what}") else 3
            await self.tap(f"{name} trades {keyed}", *[f"Add Influence: {name}"] * (event.what - keyed))

    async def _upgrade(self, event):
        await self._name_active()
        if await self.phone.find(upgraded := f"Upgraded: {NAMES[event.player]}"):
            await self.tap(upgraded)
        else:
            await self.tap(re.compile(f"^{NAMES[event.player]}, "), "Improved Political Influence, off", "Back")

    async def _flip(self, event):
        if not self.empires:
            return
        if await self.phone.find(which := f"Flipped which? {NAMES[event.player]}"):
            await self.tap(which)
        else:
            await self._action_of(event.player)
            if not self.phone.can(event.what.name):
                await self.tap("Flipped which?")
        await self.tap(event.what.name)

    async def _role(self, event):
        second = any(each.kind == "role" for each in self.so_far)
        if event.what == "Politics" or second or not self.phone.says("leads next"):
            await self._name_active()
            await self._put_right()
        plain = event.what not in ("Trade", "Politics") and not second and not self.behind
        alone = not self.so_far and len(self.rest) == 1 and event.turn < self.game.turn
        if (
            plain
            and alone
            and self.habits.mends == "Log"
            and not self.slips
            and not self.unnamed
            and self.rng.random() < 0.25
        ):
            self.behind = event
        elif plain and all(each.kind in ("end", "spend") for each in self.rest) and self._slips(event):
            await self.tap(self.rng.choice([role for role in FACES if role not in (event.what, "Trade")]))
        else:
            await self.tap(event.what)

    async def _end(self, event):
        if self.by_hand and self.unnamed and self.unnamed.what.activated in event.what:
            self.entered_by_hand = True
            await self.tap(f"Add Influence: {NAMES[event.player]}")
        if self.habits.ends_turns and not (self.behind and self.behind.turn == event.turn):
            await self.tap("End turn")
            if self.phone.can("Final score"):
                await self._put_right()

    # Politics

    async def _point_at(self, proposal, player):
        if proposal[0] != "Annex":
            return await self.tap(slot(*proposal))
        await self.tap("Annex a planet")
        if self.empires:
            await self.tap("Another face-down planet", "Prestige", "Annex cost 4", "Add the planet")
            await self.phone.app.press(
                [each for name, each in self.phone.app.buttons() if name.startswith("Prestige")][-1]
            )
            self.phone.taps += 1
        return None

    async def _politics(self, event):
        role, leader = event.what, NAMES[event.player]
        step_by_step = self.rng.random() < 0.4
        late = self.habits.names_late and role.activated
        for proposal in [role.declared] if step_by_step else role.done:
            await self._point_at(proposal, event.player)
        for follower, (symbols, tokens) in role.support.items():
            name = NAMES[follower]
            await self.tap(f"{name} follows with {min(symbols, 3)}", *[f"Draw Clout: {name}"] * (symbols - 3))
            await self.tap(*[f"Spend Clout: {name}"] * tokens)
        if step_by_step:
            gold = re.search(r"Boosts, \+(\d+) gold", self.phone.app.text)
            played = role.boost - (int(gold[1]) if gold else 0)
            await self.tap(f"Boost {min(played, 2)}", *["Boost one more"] * (played - 2))
            for proposal in role.done[role.done[:1] == [role.declared] :]:
                await self._point_at(proposal, event.player)
        else:
            await self.tap(*[f"Spend Clout: {leader}"] * role.tokens)
        self.table = event.table
        if role.done:
            await self.tap(re.compile(r"^(Activate|Dismiss|Annex)( \+\d)?$"))
        else:
            await self.tap("End turn")
            self._end, self._real_end = self._already_ended, self._end
        await self._name_upcoming()
        if role.annexed and self.empires:
            await self.tap(re.compile("^Record: .*annexed"), f"Worth {role.annexed.influence}")
        if late and 0 in self.phone.unnamed("Active"):
            await self._leave_unnamed(event)

    async def _already_ended(self, event):
        self._end = self._real_end

    async def _name_upcoming(self):
        while found := re.search(r"Which Agenda\? Upcoming, cost (\d)", self.phone.app.text):
            await self.tap(agenda(self.table.upcoming[COSTS.index(int(found[1]))]))

    async def _leave_unnamed(self, event):
        self.unnamed, self.name_in = event, event.turn + self.rng.randint(1, 5)
        self.by_hand, self.entered_by_hand = self.rng.random() < 0.5, False
        if self.by_hand and event.what.activated == 8:
            self.entered_by_hand = True
            await self.tap(*[f"Draw Clout: {NAMES[event.player]}"] * 2)

    async def _name_active(self):
        if self.unnamed is not None:
            await self._put_right()
        if self.unnamed is None:  # Putting a slip right may have named it.
            return
        event, number = self.unnamed, self.unnamed.what.activated
        await self.tap(slot("Active", 0), agenda(number))
        self.unnamed = None
        if number in MOST and not self.empires:
            await self._tell_who_led(event, number)
        self.entered_by_hand = False

    # Who has the most

    async def _name_leader(self, number, leader, table):
        await self.tap(
            slot("Active", table.active.index(number)), "Nobody" if leader is None else f"Leads: {NAMES[leader]}"
        )
        if self.phone.can("Close"):
            await self.tap("Close")
        self.leaders[number] = leader

    async def _tell_leaders(self, event):
        for number, leader in {} if self.empires else event.table.leaders().items():
            if self.unnamed and self.unnamed.what.activated == number:
                continue
            asked = event.kind == "politics" and event.what.activated == number
            if asked and await self.phone.find(
                reply := re.compile("^Nobody: Who has" if leader is None else f"^Leads: {NAMES[leader]}. Who has")
            ):
                self.questions += 1
                await self.tap(reply)
                self.leaders[number] = leader
            elif asked or self.leaders[number] != leader:
                self.just_now = not any(each.kind == "role" for each in self.so_far)
                await self._name_leader(number, leader, event.table)
                self.just_now = False

    async def _tell_who_led(self, activation, number):
        since = [each for each in self.game.events if each.kind == "end" and activation.turn <= each.turn < self.turn]
        await self._name_leader(number, (since[0].table if since else self.table).leader(number), self.table)
        for end in since:
            if end.table.leader(number) != self.leaders[number] and not self.entered_by_hand:
                await self.tap("Log", f"Turn {end.turn}", "Add something forgotten")
                await self._name_leader(number, end.table.leader(number), end.table)
                await self._back_to_now()
        if self.table.leader(number) != self.leaders[number]:
            await self._name_leader(number, self.table.leader(number), self.table)

    # Putting slips right

    def _can_stay_behind(self, event):
        soon = event.turn <= self.behind.turn + 2 and self.phone.says("leads next")
        return (
            soon
            and event.turn < self.game.turn
            and (event.kind == "end" or (event.kind == "role" and event.what != "Politics"))
        )

    async def _catch_up(self):
        left_out, self.behind = self.behind, None
        if self.turn == left_out.turn + 1 and not self.so_far:
            await self.tap(left_out.what, *["End turn"] * self.habits.ends_turns)
        else:
            await self.tap("Log", f"Turn {left_out.turn}", "Insert a turn before it", left_out.what, "Apply")

    async def _put_right(self):
        slips, self.slips = self.slips, []
        if slips and self.habits.mends == "Match":
            return await self._match()
        for event in slips:
            await self.tap("Log")
            if not self.phone.can(turn := f"Turn {event.turn}"):  # It has only just begun.
                await self.tap("Back")
                await getattr(self, f"_{event.kind}")(event, late=True)
            elif event.kind == "role":
                await self.tap(turn, event.what, "Apply")
            else:
                await self.tap(turn, "Add something forgotten")
                await getattr(self, f"_{event.kind}")(event, late=True)
                await self._back_to_now()
        return None

    async def _back_to_now(self):
        """The present turn is added to without going back."""
        if self.phone.says("Back in turn"):
            await self.tap(re.compile("^Done$"))

    async def _set(self, what, value):
        shown = int(self.phone.label(f"Set {what}").rpartition(" ")[2])
        await self.tap(*[f"{'More' if value > shown else 'Less'}: {what}"] * abs(value - shown))

    async def _match(self):
        table = self.table
        await self.tap("Menu", "Match the table")
        for stack, left in table.stacks.items():
            await self._set(stack, left)
        for player in self.game.seats:
            await self._set(f"{NAMES[player]}'s Influence", table.influence[player])
            await self._set(f"{NAMES[player]}'s Clout", len(table.clout[player]))
        # The app shows the turn of the last role that it was told. At the table, that turn may be over.
        told = [each for each in self.game.events[: self.told] if each.kind in ("role", "end")]
        wrong = "off" if told and told[-1].kind == "end" else "on"
        while self.phone.can(switch := re.compile(rf" has paid .* this turn, {wrong}$")):
            await self.tap(switch)
        if self.phone.can(f"The end was triggered, {'off' if table.triggered else 'on'}"):
            await self.tap("The end was triggered")
        if table.triggered:
            shown = int(re.search(r"In round: (\d+)", self.phone.app.text)[1])
            await self.tap(
                *[f"{'More' if table.triggered > shown else 'Less'}: In round"] * abs(table.triggered - shown)
            )
        await self.tap(re.compile("^Done$"))

    async def _answer_the_round(self):
        if self.table.triggered and await self.phone.find(re.compile(r"^Round \d+: In which round")):
            self.questions += 1
            await self.tap(f"Round {self.table.triggered}: In which round")

    # The score

    async def score(self):
        await self.tap("Final score")
        for player in [] if self.empires else self.game.seats:
            await self.tap(*(f"Planet worth {planet.influence}" for planet in self.table.planets[player]))
            await self.tap(*["Next"] * (player != self.game.seats[-1]))
        while self.phone.can("Show the winner") and self.phone.app.shell.table.summary.status == "playing":
            for name in NAMES:
                for what in ("Resources", "Fighters"):
                    await self.tap(*[f"0 {what} for {name}"] * self.phone.can(f"0 {what} for {name}"))
            await self.tap("Show the winner")


@dataclass
class Outcome:
    differences: dict
    questions: int
    taps: int
    turns: int
    game: Game
    timeline: object


async def evening(seed, habits=None):
    """One model game, entered to its winner. Without `habits`, by a scribe with a mixture of them."""
    rng = random.Random(seed)
    game, empires = Game(rng, rng.randint(2, 5)), rng.random() < 0.4
    habits = habits or mixture(rng)
    phone = await Phone.at_a_new_game(len(game.seats), empires, habits.taps_twice)
    scribe = Scribe(game, phone, habits, rng, empires)
    await scribe.enter()
    app, real, taps = phone.app.game, game.table, phone.taps
    scores = real.scores()

    def row(cards, truth):
        """A card that was never named is no difference."""
        return [card and (card.number or number) for card, number in zip(cards, truth, strict=True)]

    compared = {
        "last turn": ((app.ending.over, app.turn.round, app.turn.player), (True, real.round, game.seats[-1])),
        "rows": (
            (row(app.board.upcoming, real.upcoming), row(app.board.active, real.active)),
            (real.upcoming, real.active),
        ),
        "stacks": (list(app.stacks), list(real.stacks.values())),
        "Influence": ([phone.holds(player)[0] for player in game.seats], real.influence),
        "Clout": ([phone.holds(player)[1] for player in game.seats], list(map(len, real.clout))),
    }
    if not habits.mends and not habits.names_late:
        shown = [token.face.title() for token in app.clout.discards if token.face]
        compared["faces"] = ([face for face in FACES if shown.count(face) > real.discards.count(face)], [])
    if app.ending.over:
        await scribe.score()
        standings = phone.app.shell.table.summary.players
        compared["scores"] = ([each.score for each in standings], scores)
        compared["winner"] = ([each.rank == 1 for each in standings], [each == max(scores) for each in scores])
    differences = {what: pair for what, pair in compared.items() if pair[0] != pair[1]}
    outcome = Outcome(
        differences, scribe.questions, taps, game.turn, game, phone.app.shell.table.read(lambda timeline: timeline)
    )
    phone.app.shell.close()
    return outcome
