"""Backups, and the offer of one where the browser may clear the games."""

import time
from typing import Any

import flet as ft

from companion.core.errors import BadInput
from companion.core.text import count
from companion.store import backup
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

    async def back_up() -> None:
        if await back_up_everything(shell):
            shell.shown.add(done)

    return kit.item("Back up your games", "This browser may clear them", back_up, lead=ft.Icons.SAVE_ALT)


async def secret_games(shell: Shell) -> set[str]:
    """Whoever holds the host's screen is playing too, and must not read the other hands from a file."""
    games = (await shell.lobby.library.listing()).games
    return {game.id for game in games if game.summary.status == "playing" and shell.lobby.seats.taken(game.id)}


async def back_up_everything(shell: Shell) -> bool:
    library, secret, now = shell.lobby.library, await secret_games(shell), time.time()
    ids = [game_id for game_id in await library.ids() if game_id not in secret]
    written = await backup.write_backup(library, ids, now, everything=True)
    left_out = [
        f"Left out: {count(len(secret), 'game')} in play. {SEATED}" if secret else "",
        *(f"Left out: games/{name}.json, as {why}." for name, why in list(written.unreadable.items())[:MOST_NAMED]),
    ]
    if not written.games:
        raise BadInput(" ".join(("There are no games to back up.", *filter(None, left_out))))
    if not await hand_over(shell, backup.dated("backup", now), written, now):
        return False
    files = f" in {len(written.files)} files. Keep them all" if len(written.files) > 1 else ""
    saved = f"{count(len(written.games), 'game')} backed up{files}."
    if files or any(left_out):
        shell.tell("Backup made", "\n".join(filter(None, (saved, *left_out))))
    else:
        shell.toast(saved)
    return True


async def hand_over(shell: Shell, stem: str, written: backup.Written, at: float | None = None) -> bool:
    """It counts as a backup only once the device has taken every file. `at` is given for one of everything."""
    for name, content in zip(backup.file_names(stem, len(written.files)), written.files, strict=True):
        if not await sharing.save_file(shell, name, content):
            return False
    await backup.note_backup(shell.lobby.library.backend, written, at)
    return True
