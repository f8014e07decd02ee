"""The ways in which a result leaves the app."""

import contextlib
import time
from datetime import date
from functools import partial

import flet as ft

from companion.core.errors import BadInput
from companion.oblivion.model.words import TITLE
from companion.oblivion.score import bg_stats, share
from companion.oblivion.score.story import minutes, story_of
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.score import result, story
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import details, sharing

PICTURE_WIDTH = 1100
"""In pixels: sharp in a chat, and the width of no phone's screen."""
_WAITS_MS = (500, 800, 1500, 3000)


@sheet()
def open_share(screen: OblivionScreen, picture: kit.Action) -> Titled:
    shell, table, game = screen.shell, screen.table, screen.game
    if not game.has_result:
        return "Share the result", [kit.note("Another screen has taken the result back.")]
    length = table.read(minutes, table.started)
    local, changed = (time.strftime(bg_stats.TIME, time.localtime(at)) for at in (table.played, table.updated))
    play = bg_stats.play_file(game, table.id, local, length, shell.seat, changed)
    address = bg_stats.link(game, table.id, time.strftime(bg_stats.TIME, time.gmtime(table.played)), length)
    text = partial(sharing.share_text, shell, "The result", share.as_text(game, details.about(screen)))
    file = partial(sharing.share_file, shell, _file_name(screen, "bgsplay"), play)
    link = partial(sharing.open_link, shell, address)
    ways = (
        ("As a picture", "For the group's chat", picture, ft.Icons.IMAGE_OUTLINED),
        ("As text", "For a chat or a note", text, ft.Icons.NOTES),
        ("As a BG Stats file", "A .bgsplay, with the expansions", file, ft.Icons.SAVE_ALT),
        ("Send to BG Stats", "Opens its site with names and scores", link, ft.Icons.OPEN_IN_NEW),
    )
    return "Share the result", [
        kit.item(way, detail, partial(shell.close_sheet, send), lead=symbol) for way, detail, send, symbol in ways
    ]


def picture(screen: OblivionScreen, back: kit.Action) -> ft.Control:
    """The result as it will be sent. The phone itself draws the picture."""
    width = min(screen.shell.size[0] - 2 * t.GAP, 400)

    def card() -> ft.Control:
        told = screen.table.read(story_of, screen.table.started)
        parts = kit.column(
            kit.text(TITLE, t.SMALL, t.ACCENT, bold=True, center=True),
            result.winner(screen),
            result.standings(screen.game),
            story.highlights(told),
            story.chart(screen.game, told),
            kit.text(t.APP_NAME, t.TINY, t.MUTED, center=True),
        )
        return ft.Screenshot(ft.Container(parts, width=width, padding=t.PAD, bgcolor=t.BACKGROUND))

    # Only a region knows the control that is now on the page.
    shown = screen.region("picture", (screen.table.revision, width), card)

    async def send() -> None:
        assert isinstance(shown, ft.Container) and isinstance(shown.content, ft.Screenshot)
        await sharing.share_file(screen.shell, _file_name(screen, "png"), await _capture(shown.content, width))

    button = kit.button("Send the picture", send, "primary", symbol=ft.Icons.SHARE)
    return kit.frame(kit.top_bar("The picture", back), [kit.row(shown, center=True)], button)


async def _capture(card: ft.Screenshot, width: float) -> bytes:
    """Flutter crops it to the window if it draws a frame meanwhile, as for the tap's ripple (flutter#182476)."""
    with contextlib.suppress(RuntimeError, TimeoutError):
        for wait in _WAITS_MS:
            png = bytes(await card.capture(PICTURE_WIDTH / width, ft.Duration(milliseconds=wait)))
            if abs(int.from_bytes(png[16:20]) - PICTURE_WIDTH) <= 1:  # A PNG's header has its width here.
                return png
    raise BadInput("This device could not draw the picture. Try again, or share the result as text.")


def _file_name(screen: OblivionScreen, ending: str) -> str:
    return f"oblivion-{date.fromtimestamp(screen.table.played)}-{screen.table.id[:8]}.{ending}"
