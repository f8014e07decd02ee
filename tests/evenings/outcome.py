"""One evening, entered to its winner and compared with what really happened."""

from dataclasses import dataclass

from companion.oblivion.play import ending, turns
from companion.oblivion.play.empires import running_total
from tests.evenings import answering
from tests.evenings.scribes import Scribe


@dataclass
class Outcome:
    right_end: bool
    right_winner: bool
    differences: dict
    """What the app had as play ended, beside what lay on the table."""
    refusals: list
    looks: int
    reminders: int
    wrong_reminders: int
    taps: int
    turns: int


def differences(game, table):
    def row(cards, truth):
        """A card that was never named is no difference."""
        return [card and (card.number or number or 0) for card, number in zip(cards, truth, strict=True)]

    compared = {
        "turn": ((game.turn.round + game.turn.extra, game.turn.player), (table.round, table.player)),
        "Upcoming": (row(game.board.upcoming, table.upcoming), table.upcoming),
        "Active": (row(game.board.active, table.active), table.active),
        "stacks": (list(game.stacks), list(table.stacks.values())),
        "Influence": ([each.influence for each in game.players], [each.influence for each in table.players]),
        "planets": (
            [
                sorted((it.type.title(), it.influence or 0) for it in each.planets if it.up and it.type)
                for each in game.players
            ],
            [sorted(each.planets) for each in table.players],
        ),
        "points": ([running_total(game, seat) for seat in game.seats], [each.total for each in table.players]),
        "Clout": ([len(game.clout.held(seat)) for seat in game.seats], [each.clout for each in table.players]),
    }
    return {what: pair for what, pair in compared.items() if pair[0] != pair[1]}


async def _ends_rightly(scribe):
    """The app has as many turns to come as were played since it was last told one, and they lead to the score."""
    game, untold = scribe.phone.app.game, len(scribe.evening.turns) - scribe.told_up_to
    to_come = 0 if turns.leads_next(game) is None else sum(ending.turns_left(game, turns.awaited(game)) or [99])
    for _ in range(untold + 1):
        if not scribe.phone.can("Final score"):
            await scribe.screens.tap("End turn")
    return to_come == untold and scribe.phone.can("Final score") and not scribe.ended_early


async def told(evening, habits, seed=0):
    scribe = Scribe(evening, habits, seed)
    await scribe.sit_down()
    await scribe.play()
    right_end = await _ends_rightly(scribe)
    app, table = scribe.phone.app, evening.table
    found = differences(app.game, table)
    await answering.score(scribe.screens, evening)
    standings = app.shell.table.summary.players
    if (totals := [each.score for each in standings]) != [player.total for player in table.players]:
        found["totals"] = (totals, [player.total for player in table.players])
    for screens in scribe.phones:
        screens.phone.app.shell.close()
    return Outcome(
        right_end,
        [seat for seat in evening.seats if standings[seat].rank == 1] == evening.winners,
        found,
        [refusal for screens in scribe.phones for refusal in screens.refusals],
        scribe.looks,
        len(scribe.reminders),
        [*scribe.reminders.values()].count(False),
        sum(screens.phone.taps for screens in scribe.phones),
        len(evening.turns),
    )
