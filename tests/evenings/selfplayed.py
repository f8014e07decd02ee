"""A self-played game, written down as an evening. `python -m tests.evenings.selfplayed SEED` prints one."""

import sys

from selfplay.engine import empire, events
from selfplay.engine.cards import STACKS as ENGINE_STACKS
from selfplay.match import play
from tests.evenings.notation import MOST, SEATS, STACKS, read

ENTERED_BY_NAME = ("tile", "Improved Trade", "clout 2", "Executive Order", "Free Trade Agreement")
ENTERED_BY_NAME += ("agenda:5", "agenda:6", "agenda:7")
"""The Actions and abilities that a scribe enters as a card. What any other brings is counted out by hand."""


class _Writer:
    def __init__(self):
        self.lines, self.dealt, self.upcoming, self.support = [], [], [], []
        self.in_role = False
        self.using = None
        """What the card that was just entered by name gives as its reason."""

    def write(self, seat, words, automatic=False):
        words = words if seat == SEATS.index(self.lines[-1][0]) else f"{SEATS[seat]} {words}"
        self.lines[-1].append(f"({words})" if automatic else words)

    def use(self, event, source, effect):
        self.using = source if effect in ENTERED_BY_NAME else None
        if self.using:
            self.write(event.seat, f"uses {source.replace('agenda:', 'Agenda ')}")

    def __call__(self, event, game):
        seat, why = event.seat, getattr(event, "why", "")
        follows = why == self.using
        match event:
            case events.TurnBegan():
                self.lines.append([SEATS[seat]])
                self.using = None
            case events.Acted():
                self.use(event, event.source, event.effect)
            case events.AbilityUsed():
                self.use(event, why, why)
            case events.RoleLed():
                self.write(seat, f"leads {event.role.title()}")
                self.using, self.support = None, []
            case events.CardTaken():
                self.write(seat, f"takes {STACKS[ENGINE_STACKS.index(event.stack)]}")
            case events.CloutDrawn() if why == "support":
                self.support.append((seat, f"draws {len(event.faces)}"))
            case events.CloutDrawn():
                by_the_role = game.politics and why in ("Party Whip", "Filibuster")
                self.write(seat, f"draws {len(event.faces)}", follows or by_the_role or why == "agenda:8")
            case events.CloutSpent():
                self.write(seat, f"spends {len(event.faces)}", follows)
            case events.InfluenceGained():
                self.gain(event, game)
            case events.PlanetFlipped(planet=planet):
                name = "" if planet.stand_in else f" {planet.name}"
                self.write(seat, f"flips {planet.type.title()} {planet.influence}{name}")
            case events.TechGained() | events.TechRemoved():
                self.write(seat, f"{'gets' if isinstance(event, events.TechGained) else 'loses'} {event.tech.name}")
            case events.TileFlipped():
                self.write(seat, "upgrades" if event.improved else "downgrades", why != "role")
            case events.ResourcePlaced():
                self.write(seat, f"puts {event.resource.title()}")
            case _:
                self.politics(event, game)

    def gain(self, event, game):
        seat, why, last = event.seat, event.why, self.lines[-1][-1]
        agenda = int(why.removeprefix("agenda:")) if why.startswith("agenda:") else None
        trading = "leads Trade" in self.lines[-1] and self.in_role
        if agenda in MOST:
            self.write(seat, f"gains 1 for {agenda}", True)
        elif trading and why == "trade":
            self.write(seat, f"trades {event.amount}")
        elif trading and agenda in (3, 4):
            words, _, amount = last.rpartition(" ")
            self.lines[-1][-1] = f"{words} {int(amount) + 1}"
        else:
            self.write(seat, f"gains {event.amount}", why == self.using or (agenda == 26 and self.using is not None))

    def politics(self, event, game):
        seat = event.seat
        match event:
            case events.Declared(proposal=proposal):
                what = proposal.agenda or empire.annex_cost(game, seat, proposal.planet)
                self.write(seat, f"declares {proposal.kind} {what}")
            case events.Boosted(role="politics"):
                self.write(seat, f"boosts {event.play.symbols}")
            case events.Followed(role="politics"):
                self.write(seat, f"follows {event.play.symbols}")
            case events.Carried(proposal=proposal):
                verb = {"activate": "activates", "dismiss": "dismisses", "annex": "annexes"}[proposal.kind]
                self.write(seat, f"{verb} {proposal.agenda or event.price}")
            case events.AgendaDealt():
                self.dealt.insert(0, event.agenda)
                if not self.lines:
                    self.upcoming = self.dealt[:]
            case events.RoleEnded(role="politics"):
                self.write(seat, f"deals {' '.join(map(str, self.dealt))}")
                for follower, words in self.support:
                    self.write(follower, words, True)
        if isinstance(event, events.Boosted | events.RoleEnded | events.Declared):
            self.in_role = isinstance(event, events.Boosted)
        if isinstance(event, events.Declared):
            self.dealt = []


def _written(seed):
    writer = _Writer()
    game = play(seed, 2 + seed % 4, listener=writer)
    head = f"players {len(game.players)}; first {SEATS[game.first]}; upcoming {' '.join(map(str, writer.upcoming))}"
    turns = (f"{who}: {'; '.join(deeds)}" for who, *deeds in writer.lines)
    spare = " ".join(str(len(player.resources) + player.fighters) for player in game.players)
    return "\n".join((head, *turns, f"spare {spare}")), game


def self_played(seed):
    """For 2 to 5 players in turn. It is checked to end as the engine's game did."""
    text, game = _written(seed)
    evening = read(text)
    table = evening.table
    assert (table.upcoming, table.active, table.supply) == (game.upcoming, game.active, game.supply)
    assert ([*table.stacks.values()], evening.winners) == ([*game.stacks.values()], game.winners)
    for ours, theirs in zip(table.players, game.players, strict=True):
        assert (ours.total, ours.clout, ours.improved) == (theirs.score, len(theirs.clout), theirs.improved)
    return evening


if __name__ == "__main__":
    print(_written(int(sys.argv[1]))[0])
