"""Files, text and links on their way out of the app and into it.

Safari opens a picker, a share sheet or a tab only during the tap itself, which is over before Python hears of it.
There, and wherever the direct way fails, a sheet offers a button that the browser acts on by itself.
"""

import asyncio
import contextlib
import mimetypes
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

import flet as ft

from companion.core.errors import BadInput
from companion.store.backend import MAX_BYTES
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t

T = TypeVar("T")
_FAILED = (RuntimeError, TimeoutError)


async def save_file(shell: Shell, name: str, content: bytes) -> bool:
    """Hand a file to the device. False unless it has been taken."""
    content = content or b"\n"  # Flet refuses an empty file.
    if not _on_iphone(shell):
        return await _download(shell, name, content)
    # An app on the home screen has no downloads to speak of, so the share sheet is the way out.
    if shell.device.secure:
        taken = await _share(name, content)
        if taken is None:  # Making the file may have taken longer than Safari honours a tap.
            if not await _choose(shell, "The file is ready", name, "Save or send it"):
                return False
            taken = await _share(name, content)
        if taken is not None:
            return taken
    await _download(shell, name, content)
    doubt = f"Safari does not say whether it saved {name}. Look in the Files app, under Downloads."
    return await _choose(shell, "Is the file there?", doubt, "Yes, it is saved", "No")


async def share_file(shell: Shell, name: str, content: bytes) -> bool:
    """For a file that is meant for other people: the share sheet on any device that has one."""
    taken = await _share(name, content) if shell.device.secure and not _on_iphone(shell) else None
    return await save_file(shell, name, content) if taken is None else taken


async def pick_file(shell: Shell) -> tuple[str, bytes] | None:
    """The name and content of a file that the user chooses, or None if they choose none."""
    try:
        if _needs_the_tap(shell):
            files = await _pick_from_sheet(shell)
        else:
            files = await ft.FilePicker().pick_files(with_data=True, cancel_upload_on_window_blur=False)
    except _FAILED as error:
        raise BadInput("The file could not be opened. Try again.") from error
    if not files:
        return None
    file = files[0]
    if max(file.size, len(file.bytes or b"")) > MAX_BYTES:
        raise BadInput(f"{file.name} is over {MAX_BYTES // 1_000_000} MB, which is more than the app can open.")
    if file.size and not file.bytes:
        raise BadInput(f"{file.name} could not be read. Copy it to this device first, then try again.")
    # Flet's client may send a list of numbers.
    return file.name, bytes(file.bytes or b"")


async def share_text(shell: Shell, title: str, text: str) -> None:
    """Open the device's share sheet. Without one, show the text to copy."""
    secure, by_tap = shell.device.secure, _needs_the_tap(shell)
    if secure and not by_tap:
        with contextlib.suppress(*_FAILED):
            await ft.Share().share_text(
                text, title=title, download_fallback_enabled=False, mail_to_fallback_enabled=False
            )
            return
    _offer(shell, title, text, "Share", ft.ShareText(text, title=title) if secure and by_tap else None)


async def open_link(shell: Shell, url: str) -> None:
    """Open a web address beside the app, never in its place."""
    if urlsplit(url).scheme not in ("http", "https"):
        raise BadInput("Only web addresses can be opened.")
    if not _needs_the_tap(shell):
        with contextlib.suppress(*_FAILED):
            await ft.UrlLauncher().launch_url(url, web_only_window_name="_blank")
            return
    _offer(shell, f"Go to {urlsplit(url).hostname}", url, "Open the link", ft.OpenUrl(url, ft.UrlTarget.BLANK))


async def _share(name: str, content: bytes) -> bool | None:
    """Whether the user took the file from the share sheet, or None if the device would not show one."""
    file = ft.ShareFile.from_bytes(content, name=name, mime_type=mimetypes.guess_type(name)[0])
    with contextlib.suppress(*_FAILED):
        result = await ft.Share().share_files([file], download_fallback_enabled=False, mail_to_fallback_enabled=False)
        return result.status != ft.ShareResultStatus.DISMISSED
    return None


async def _download(shell: Shell, name: str, content: bytes) -> bool:
    try:
        path = await ft.FilePicker().save_file(file_name=name, src_bytes=content)
    except _FAILED as error:
        raise BadInput(f"{name} could not be saved on this device. Nothing has changed; try again.") from error
    # A browser never says where a download went.
    return bool(shell.page.web or path)


def _on_iphone(shell: Shell) -> bool:
    return bool(shell.page.web) and shell.page.platform == ft.PagePlatform.IOS


def _needs_the_tap(shell: Shell) -> bool:
    return bool(shell.page.web) and shell.page.platform in (ft.PagePlatform.IOS, ft.PagePlatform.MACOS)


def _direct(label: str, direct: ft.ClientAction, then: kit.Action, style: kit.Style = "primary") -> ft.Control:
    """A button on which the browser does `direct` during the tap."""
    button = kit.button(label, then, style)
    assert isinstance(button, ft.Container)
    button.action = direct
    return button


def _offer(shell: Shell, title: str, text: str, label: str, direct: ft.ClientAction | None) -> None:
    copy = ft.CopyToClipboard(text) if shell.device.secure else None
    copied = partial(shell.close_sheet, partial(shell.toast, "Copied"))
    shell.sheet(
        title,
        lambda: [
            _direct(label, direct, shell.close_sheet) if direct else None,
            _direct("Copy", copy, copied, "plain" if direct else "primary")
            if copy
            else kit.note("To copy this, press and hold it, then choose Select all and Copy."),
            kit.panel(kit.spoken(text, kit.text(text, selectable=True)), color=t.RAISED),
        ],
    )


async def _pick_from_sheet(shell: Shell) -> list[ft.FilePickerFile] | None:
    picked = asyncio.Queue[list[ft.FilePickerFile]]()

    def chosen(event: ft.FilePickerResultEvent) -> None:
        picked.put_nowait(event.files)

    pick = ft.PickFiles(ft.FilePicker(on_result=chosen), with_data=True, cancel_upload_on_window_blur=False)
    shell.sheet("Open a file", lambda: [_direct("Choose the file", pick, lambda: None)])
    return await _answer(shell, picked)


async def _choose(shell: Shell, title: str, words: str, yes: str, no: str | None = None) -> bool:
    agreed = asyncio.Queue[bool]()
    shell.sheet(
        title,
        lambda: [
            kit.panel(kit.text(words)),
            kit.button(yes, partial(agreed.put_nowait, True), "primary"),
            kit.button(no, shell.close_sheet) if no else None,
        ],
    )
    return bool(await _answer(shell, agreed))


async def _answer(shell: Shell, answers: asyncio.Queue[T]) -> T | None:
    """The first that the open sheet gives, or None if it is closed first."""
    asking = shell.open_sheet
    shell.draw()
    # A sheet does not announce that it was closed.
    while shell.open_sheet is asking:
        with contextlib.suppress(TimeoutError):
            answer = await asyncio.wait_for(answers.get(), 0.25)
            shell.close_sheet()
            return answer
    return None
