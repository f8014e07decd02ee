"""Backups, and the offer of one where the browser may clear the games."""

import time
from typing import Any

import flet as ft

from companion.core.errors import BadInput
from companion.core.text import at_most, count
from companion.store.backup import write_backup
from companion.ui.app.screen import GameScreen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.shared import sharing

MOST_NAMED = 10
SEATED = "A backup shows hidden Clout, so a game with phones in their seats can be exported once it is over."


def backup_offer(screen: GameScreen[Any]) -> ft.Control | None:
    """For a result, until it has been taken up."""
    shell, done = screen.shell, (screen.table.id, f"backup at {screen.table.revision}")
    if shell.installation is None or shell.installation.kept or screen.table.summary.sample:
        return None
    if done in shell.shown:
        return kit.item("Your games are backed up", "Keep the file off this phone", lead=ft.Icons.CHECK_CIRCLE_OUTLINE)

    async def take_up() -> None:
        if await back_up(shell):
            shell.shown.add(done)

    return kit.item("Back up your games", "This browser may clear them", take_up, lead=ft.Icons.SAVE_ALT)


async def back_up(shell: Shell, only: str | None = None) -> bool:
    """Everything, or one game. It counts as a backup only once the device has taken every file."""
    library, seats = shell.lobby.library, shell.lobby.seats
    ids, games = [only] if only else await library.ids(), (await library.listing()).games
    # Whoever holds the host's screen is playing too, and must not read the other hands from a file.
    secret = {game.id for game in games if game.summary.status == "playing" and seats.taken(game.id)}.intersection(ids)
    written = await write_backup(
        library, [each for each in ids if each not in secret], time.time(), everything=not only
    )
    left_out = [f"Left out: {count(len(secret), 'game')} in play. {SEATED}"] if secret else []
    left_out += at_most(
        [f"Left out: games/{name}.json, as {why}." for name, why in written.unreadable.items()], MOST_NAMED, "game"
    )
    if not written.games:
        raise BadInput(" ".join(("There are no games to back up.", *left_out)))
    for name, content in written.named(written.stem).items():
        if not await sharing.save_file(shell, name, content):
            return False
    await written.note(library.backend)
    files = f" in {len(written.files)} files. Keep them all" if written.files[1:] else ""
    saved = f"{count(len(written.games), 'game')} backed up{files}."
    if files or left_out:
        shell.tell("Backup made", "\n".join((saved, *left_out)))
    else:
        shell.toast(saved)
    return True
