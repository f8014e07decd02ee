"""What Windows and macOS do differently, imitated."""

import asyncio
import io
import mimetypes
import os
import runpy
import subprocess
import sys
import venv
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
import segno
from rich.text import Text

from companion.core.errors import BadInput
from companion.host import network, server
from companion.store import files
from companion.store.backend import StoreError
from tests.browser.harness import ROOT
from tests.ui.headless import venue


def adapter(name, address, description=None):
    return ifaddr.Adapter(name, description or name, [ifaddr.IP(address, 24, name)])


WINDOWS_WIFI = adapter("WLAN", "10.0.0.7", "Intel(R) Wi-Fi 6 AX201 160MHz")
WINDOWS_CABLE = adapter("Ethernet", "10.0.0.7", "Realtek PCIe GbE Family Controller")
MAC, LINUX = adapter("en0", "10.0.0.7"), adapter("wlp3s0", "10.0.0.7")


@pytest.mark.parametrize(
    ("real", "other"),
    [
        (WINDOWS_WIFI, adapter("vEthernet (WSL)", "192.168.16.1", "Hyper-V Virtual Ethernet Adapter")),
        (WINDOWS_CABLE, adapter("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter")),
        (WINDOWS_CABLE, adapter("VMware Network Adapter VMnet8", "192.168.8.1", "VMware Virtual Ethernet Adapter")),
        (WINDOWS_CABLE, adapter("Local Area Connection* 2", "192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter")),
        (WINDOWS_WIFI, adapter("Ethernet 3", "192.168.0.2", "A make that nobody has listed")),
        (MAC, adapter("bridge100", "192.168.64.1")),
        (MAC, adapter("utun3", "10.0.0.2")),
        (LINUX, adapter("virbr0", "192.168.122.1")),
        (LINUX, adapter("eth0", "169.254.3.3")),
    ],
)
def test_the_address_for_phones_is_the_real_networks(monkeypatch, real, other):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [other, real])
    assert network.lan_address() == "10.0.0.7"


def test_a_computer_on_no_network_says_so(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter("lo", "127.0.0.1"), adapter("lo", ("::1", 0, 0))])
    with pytest.raises(BadInput, match="no network"):
        network.lan_address()


@pytest.fixture
def scanner(monkeypatch):
    """Holds every file open on Windows for as many tries as its `busy` says."""
    scanning, replace = SimpleNamespace(busy=0), os.replace

    def refuse(*paths):
        scanning.busy -= 1
        if scanning.busy >= 0:
            raise PermissionError(13, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "_BUSY_SECONDS", (0, 0, 0))
    monkeypatch.setattr(os, "replace", refuse)
    return scanning


async def test_a_file_that_is_being_scanned_is_saved_a_moment_later(tmp_path, scanner):
    scanner.busy = 3
    await files.FileBackend(tmp_path).write("game", b"new")
    assert (tmp_path / "game.json").read_bytes() == b"new"


async def test_a_file_that_stays_locked_is_left_as_it_was(tmp_path, scanner):
    await files.FileBackend(tmp_path).write("game", b"old")
    scanner.busy = 99
    with pytest.raises(StoreError, match="access is denied"):
        await files.FileBackend(tmp_path).write("game", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


async def test_on_macos_the_drive_is_flushed_before_the_old_file_goes(tmp_path, monkeypatch):
    flushed = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, how: flushed.append((how, os.listdir(tmp_path))))
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    await files.FileBackend(tmp_path).write("game", b"new")
    assert flushed == [(51, ["game.tmp"])]


async def test_scripts_are_served_as_scripts_whatever_the_registry_calls_them():
    for ending in (".js", ".mjs"):
        mimetypes.add_type("text/plain", ending)
    app = httpx.ASGITransport(server.build_app(venue(), 80))
    async with httpx.AsyncClient(transport=app, base_url="http://127.0.0.1") as browser:
        for name in ("main.dart.mjs", "canvaskit/skwasm.js", "link.js"):
            assert (await browser.get(name)).headers["content-type"].startswith("text/javascript")


def test_the_server_does_not_take_the_systems_default_loop(tmp_path, monkeypatch):
    loops = []

    async def serve(*_):
        loops.append(asyncio.get_running_loop())

    monkeypatch.setattr(server, "_serve", serve)
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("On Windows this is the proactor"))
    server.run(port=0, data=tmp_path, open_browser=False, lan=False, host=None)
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_the_qr_code_is_dark_on_light_in_any_terminal(monkeypatch, capsys):
    for name, value in {"FORCE_COLOR": "1", "COLORTERM": "truecolor", "TERM": "xterm", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    server.print_qr("http://10.0.0.7:8550/")
    lines = [Text.from_ansi(line) for line in capsys.readouterr().out.splitlines()]
    plain = io.StringIO()
    segno.make("http://10.0.0.7:8550/", error="l").terminal(plain, compact=True, border=2)
    assert [line.plain for line in lines] == plain.getvalue().splitlines()
    assert set(lines[0].plain) == {"█"}  # The margin, which must be light.
    for line in lines:
        assert [(span.start, span.end, str(span.style)) for span in line.spans] == [
            (0, len(line), "#ffffff on #000000")
        ]


def test_setting_up_links_to_python_and_does_not_blame_the_network_for_a_broken_one(monkeypatch):
    asked = {}

    def create(_, **options):
        asked.update(options)
        raise subprocess.CalledProcessError(1, "ensurepip")

    monkeypatch.setattr(venv, "create", create)
    with pytest.raises(SystemExit, match="could not make") as failure:
        runpy.run_path(str(ROOT / "run.py"))["set_up"]("[not yet set up]")
    assert "network" not in str(failure.value)
    assert asked["symlinks"] == (os.name != "nt")
