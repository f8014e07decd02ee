"""How two copies of a game differ, in words."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.core.changes import spelled
from companion.core.details import TEXTS
from companion.core.summary import Standing
from companion.core.text import capital, count, listed, tidy
from companion.days import day
from companion.store.copy import Copy
from companion.store.header import Label

_LABELS = {"played": "date", "order": "seat order", "ignored": "left out of the statistics"}


@dataclass(frozen=True, eq=False)
class Conflict:
    """Two copies of a game that need someone's choice, each by what the other lacks."""

    id: str
    """Of the game here."""
    game: str
    here: str
    backup: str
    copy: Copy
    """The one that is not here."""
    both: str = "As two games"
    """What keeping both would mean. Empty if it is not possible."""


def named(game: Label) -> str:
    return tidy(f"{listed(player.name for player in game.summary.players)}, {day(game.played)}")


def scored(game: Label) -> str:
    summary = game.summary
    players = sorted(summary.players, key=lambda player: player.rank or len(summary.players))
    scores = ", ".join(map(_score, players))
    won = listed(player.name for player in players if player.rank == 1)
    return tidy(f"{scores} ({f'{won} won' if won else summary.progress}). Played {day(game.played)}.")


def contrast(here: Label, theirs: Label) -> str:
    """What is easily missed when two results are read side by side."""
    was, now = (list(map(_score, game.summary.players)) for game in (here, theirs))
    gone, new = listed(each for each in was if each not in now), listed(each for each in now if each not in was)
    if not (gone and new):
        gone, new = day(here.played), day(theirs.played)
    return tidy(f"The file has {new}, and the game here {gone}.") if gone != new else ""


def _score(player: Standing) -> str:
    return player.name if player.score is None else f"{player.name} {player.score}"


def conflict_of(ours: Copy, theirs: Copy, disputed: Sequence[str] = ()) -> Conflict:
    """Without disputed details, it is their play that differs."""
    pairs = ((ours, theirs), (theirs, ours))
    here, backup = (" ".join(_detail(one, each) for each in disputed) or _play(one, other) for one, other in pairs)
    conflict = Conflict(ours.header.id, named(ours.header), here, backup, theirs)
    return replace(conflict, both="One after the other" if {*disputed} <= {*TEXTS} else "") if disputed else conflict


def _play(copy: Copy, other: Copy) -> str:
    journal, updated = copy.journal, copy.header.updated
    own = [at for at, told in enumerate(journal.told[: journal.cursor]) if told.id not in other.known]
    if not own:
        return scored(copy.header)
    first, edit = journal.at(own[0] + 1), journal.told[own[0]]
    if edit.keep is None:
        says = journal.rules.headline(first.states[-2], first.entries[-1].facts)
    else:
        says = spelled(edit.says, [player.name for player in copy.header.summary.players])
    when = f"{day(updated)} at {time.strftime('%H:%M', time.localtime(updated))}"
    moves = f"{count(len(own), 'move')} of its own until {when}, starting with: {tidy(says)}."
    return f"{scored(copy.header)} {moves}"


def _detail(copy: Copy, field: str) -> str:
    value, players = copy.values[field], copy.header.summary.players
    if field == "played" and value is not None:
        value = day(value)
    elif field == "order":
        value = ", ".join(players[player].name for player in value)
    elif field == "ignored":
        value = "yes" if value else "no"
    return tidy(f"{capital(_LABELS.get(field, field))}: {str(value or 'none').rstrip('.')}.")
