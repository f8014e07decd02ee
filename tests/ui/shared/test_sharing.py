import asyncio
from functools import partial

import flet as ft
import pytest

from companion.store.backend import MAX_BYTES
from companion.ui.shared import sharing
from tests.ui.headless import Headless

SECURE, PLAIN = "https://games.example/oblivion/", "ws://192.168.1.20:8550"


async def browser(url=SECURE, platform="android", broken=(), **answers):
    """An app whose browser gives these answers, fails at the `broken` calls, and notes every call in `calls`."""
    app = await Headless.open()
    app.session.apply_page_patch({"web": True, "platform": platform})
    app.link.page_url, app.calls = url, {}

    def answer(call):
        app.calls[call.name] = call.args
        error = "Not on this browser" if call.name in broken else None
        app.session.handle_invoke_method_results(call.control_id, call.call_id, answers.get(call.name), error)

    app.link.answer = answer
    return app


async def do(app, work, *arguments):
    results = []

    async def action():
        results.append(await work(app.shell, *arguments))

    await app.shell.perform(action)
    await app.settle()
    return results[0] if results else None


def file(name="backup.json", content=b"{}", size=None):
    return {"id": 0, "name": name, "size": len(content) if size is None else size, "bytes": content}


def selectable(app):
    holders = [each.content for each in app.controls() if isinstance(each, ft.Semantics)]
    return [each.value for each in holders if isinstance(each, ft.Text) and each.selectable]


async def test_a_saved_file_reaches_the_browser_whole():
    app = await browser()
    assert await do(app, sharing.save_file, "games.json", b"\xff{}") is True
    assert (app.calls["save_file"]["file_name"], app.calls["save_file"]["src_bytes"]) == ("games.json", b"\xff{}")


async def test_a_cancelled_save_in_the_native_app_is_not_called_saved():
    app = await browser()
    app.session.apply_page_patch({"web": False})
    assert await do(app, sharing.save_file, "games.json", b"{}") is False


def outcome(status):
    return {"status": status, "raw": ""}


@pytest.mark.parametrize(("status", "taken"), [("success", True), ("unavailable", True), ("dismissed", False)])
async def test_on_an_iphone_a_file_counts_only_if_it_left_through_the_share_sheet(status, taken):
    """Flet's client calls a finished share "unavailable", since a browser does not say which app took it."""
    app = await browser(platform="ios", share_files=outcome(status))
    assert await do(app, sharing.save_file, "games.json", b"{}") is taken
    (sent,) = app.calls["share_files"]["files"]
    assert (sent.name, sent.data, sent.mime_type) == ("games.json", b"{}", "application/json")
    assert "save_file" not in app.calls


async def saving(app):
    task = asyncio.create_task(sharing.save_file(app.shell, "games.json", b"{}"))
    await app.settle()
    return task


@pytest.mark.parametrize(("button", "taken"), [("Save or send it", True), ("Close", False)])
async def test_a_share_sheet_that_comes_too_late_after_the_tap_gets_a_button(button, taken):
    refused = ["share_files"]
    app = await browser(platform="ios", broken=refused, share_files=outcome("unavailable"))
    task = await saving(app)
    refused.clear()
    await app.tap(button)
    assert await task is taken
    assert "save_file" not in app.calls


@pytest.mark.parametrize(("button", "taken"), [("Yes, it is saved", True), ("No", False), ("Close", False)])
async def test_an_iphone_without_a_share_sheet_downloads_the_file_and_asks_whether_it_arrived(button, taken):
    app = await browser(PLAIN, platform="ios")
    task = await saving(app)
    assert app.calls["save_file"]["src_bytes"] == b"{}"
    await app.tap(button)
    assert await task is taken


@pytest.mark.parametrize(("broken", "downloaded"), [((), False), (["share_files"], True)])
async def test_a_picture_goes_to_the_share_sheet_or_else_to_the_downloads(broken, downloaded):
    app = await browser(broken=broken, share_files=outcome("success"))
    assert await do(app, sharing.share_file, "result.png", b"PNG") is True
    assert ("save_file" in app.calls) == downloaded


async def test_a_save_that_fails_says_so():
    app = await browser(broken=["save_file"])
    await do(app, sharing.save_file, "games.json", b"{}")
    assert "games.json could not be saved" in app.text


@pytest.mark.parametrize(
    ("files", "picked"),
    [([file()], ("backup.json", b"{}")), ([file(content=b"")], ("backup.json", b"")), ([], None)],
)
async def test_a_picked_file_comes_with_its_name(files, picked):
    assert await do(await browser(pick_files=files), sharing.pick_file) == picked


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        (file("film.mp4", size=MAX_BYTES + 1), "film.mp4 is over 50 MB"),
        (file("cloud.json", b"", size=9), "cloud.json could not be read"),
    ],
)
async def test_a_file_that_cannot_be_used_is_refused_by_name(chosen, message):
    app = await browser(pick_files=[chosen])
    assert await do(app, sharing.pick_file) is None
    assert message in app.text


async def test_on_an_iphone_the_picker_opens_from_a_button_of_its_own():
    app = await browser(platform="ios")
    picking = asyncio.create_task(sharing.pick_file(app.shell))
    await app.settle()
    action = app.button("Choose the file").action
    assert action.method == "pick_files"
    await app.session.dispatch_event(action.service_id, "result", {"files": [file(content=list(b"{}"))]})
    assert await picking == ("backup.json", b"{}")
    assert app.shell.open_sheet is None


async def test_closing_that_sheet_picks_nothing():
    app = await browser(platform="ios")
    picking = asyncio.create_task(sharing.pick_file(app.shell))
    await app.settle()
    await app.tap("Close")
    assert await picking is None


share = partial(sharing.share_text, title="Result", text="Ann 31, Ben 28")


async def test_text_goes_straight_to_the_share_sheet_where_there_is_one():
    app = await browser(share_text={"status": "success", "raw": ""})
    await do(app, share)
    assert app.calls["share_text"]["text"] == "Ann 31, Ben 28"
    assert app.shell.open_sheet is None


async def test_without_a_share_sheet_the_text_can_be_copied():
    app = await browser(broken=["share_text"])
    await do(app, share)
    assert app.button("Copy").action.args == {"data": "Ann 31, Ben 28"}
    await app.tap("Copy")
    assert "Copied" in app.text


async def test_on_plain_http_the_text_is_shown_to_select():
    app = await browser(PLAIN)
    await do(app, share)
    assert selectable(app) == ["Ann 31, Ben 28"]
    assert not app.has("Copy")
    assert "share_text" not in app.calls


async def test_on_an_iphone_sharing_happens_during_the_tap():
    app = await browser(platform="ios")
    await do(app, share)
    assert app.button("Share").action.method == "share_text"
    assert "share_text" not in app.calls


async def test_a_link_opens_beside_the_app():
    app = await browser()
    await do(app, sharing.open_link, "https://stats.example/play?data=1")
    assert app.calls["launch_url"]["url"] == "https://stats.example/play?data=1"
    assert app.calls["launch_url"]["web_only_window_name"] == "_blank"


@pytest.mark.parametrize("options", [{"platform": "ios"}, {"broken": ["launch_url"]}])
async def test_a_link_that_cannot_open_by_itself_gets_a_button(options):
    app = await browser(**options)
    await do(app, sharing.open_link, "https://stats.example/play")
    assert app.button("Open the link").action.url == "https://stats.example/play"
    assert selectable(app) == ["https://stats.example/play"]


async def test_only_web_addresses_are_opened():
    app = await browser()
    await do(app, sharing.open_link, "javascript:void(0)")
    assert "Only web addresses" in app.text
    assert "launch_url" not in app.calls
