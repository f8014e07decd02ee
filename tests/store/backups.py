"""Backups out of one lobby and into another."""

from companion.live.restore import restore
from companion.store import backup


async def export(lobby):
    (content,) = (await backup.write_backup(lobby.library, await lobby.library.ids(), 0, everything=True)).files
    return content


async def bring(lobby, content, keep=None):
    report = await restore(lobby, backup.read_backup("b.json", content), keep)
    return {outcome: number for outcome, number in report.counts().items() if number}


def stored(lobby):
    return dict(lobby.library.backend.records)
