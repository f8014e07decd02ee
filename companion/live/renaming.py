"""Giving a person another name. Taking someone else's name merges the two. Only the list of people changes."""

import time
from collections.abc import Sequence

from companion.core.errors import BadInput
from companion.core.people import People, Spelling, is_guest, key_of, same_person
from companion.core.text import MAX_NAME, count, tidy
from companion.live.lobby import Lobby
from companion.store.library import Listed
from companion.store.roster import Renaming

KEPT = 20
"""How many of the latest renamings can be taken back."""


def plan(people: People, games: Sequence[Listed], old: str, typed: str) -> tuple[Renaming, Spelling]:
    """What a new name would change, and to what. Raises BadInput."""
    new = tidy(typed)
    if not new or len(new) > MAX_NAME:
        raise BadInput(f"A name needs 1 to {MAX_NAME} characters.")
    if is_guest(new):
        raise BadInput(f"{new} is what a guest is called. Choose a name.")
    seats = [(game, *seat) for game in games for seat in zip(game.people, game.summary.players, strict=False)]
    own = {game.id: key for game, key, player in seats if same_person(player.name, old)}
    theirs = [] if same_person(old, new) else [seat for seat in seats if same_person(seat[2].name, new)]
    if together := sum(game.id in own and not game.deleted for game, _, _ in theirs):
        both = f"{old} and {theirs[0][2].name}"
        raise BadInput(f"{both} played {count(together, 'game')} together, so they cannot be one player.")
    keys = {*own.values(), *(key for key in people.spellings if same_person(people.name(key), old))}
    before = {key: people.spellings.get(key) or Spelling(person=key, name=old) for key in keys}
    now = Spelling(person=theirs[0][1], name=theirs[0][2].name) if theirs else Spelling(person=min(keys), name=new)
    if not theirs and (fresh := key_of(new)) not in people.spellings:
        before.setdefault(fresh, Spelling(person=fresh, name=new))
    played = sum(not game.deleted for game in games if game.id in own)
    return Renaming(person=now.person, merge=bool(theirs), games=played, before=before), now


async def carry_out(lobby: Lobby, renaming: Renaming, now: Spelling) -> None:
    roster = lobby.library.roster
    spellings = {key: now.but(merged=renaming.merge or was.merged) for key, was in renaming.before.items()}
    people = roster.people.changed(spellings, int(time.time()))
    await lobby.set_roster(roster.but(people=people, renamings=(renaming, *roster.renamings)[:KEPT]))


async def take_back(lobby: Lobby, renaming: Renaming) -> None:
    """With any later renaming of the same person."""
    roster = lobby.library.roster
    if renaming in roster.renamings:
        undone = [renaming]
        for later in reversed(roster.renamings[: roster.renamings.index(renaming)]):
            if any(later.before.keys() & each.before.keys() for each in undone):
                undone.append(later)
        before = {key: spelling for each in reversed(undone) for key, spelling in each.before.items()}
        kept = tuple(each for each in roster.renamings if each not in undone)
        await lobby.set_roster(roster.but(people=roster.people.changed(before, int(time.time())), renamings=kept))
