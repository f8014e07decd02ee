"""`companion serve` as a process, on loopback."""

import socket
import subprocess
import sys

import httpx
import msgpack
import pytest
from flet.messaging.protocol import MessageAction
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from companion.host import client, fonts
from companion.host.gate import FREE_TRIES, MAX_WAIT, Caller
from tests.browser.harness import ROOT, Server


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("local") / "data") as server:
        yield server


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lan") / "data", "--lan", "--host", "127.0.0.1") as server:
        yield server


def get(url, **options):
    return httpx.get(url, trust_env=False, timeout=60, **options)


def opens_socket(server, **options):
    try:
        with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None, open_timeout=60, **options):
            return True
    except InvalidStatus:
        return False


def refusal(*flags):
    command = [sys.executable, "-m", "companion", "--no-browser", *map(str, flags)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


def test_the_page_is_compressed_and_may_name_no_other_host(local):
    page = get(local.url)
    assert (page.status_code, page.headers["content-encoding"]) == (200, "gzip")
    assert page.headers["content-security-policy"].startswith("default-src 'self'")
    assert "access-control-allow-origin" not in page.headers


def test_the_client_is_sent_whole_with_or_without_compression_and_not_again_on_a_reload(local):
    address = f"{local.url}canvaskit/skwasm.wasm"
    packed, plain = get(address), get(address, headers={"accept-encoding": "identity"})
    assert packed.content == plain.content == (client.FLET / "canvaskit/skwasm.wasm").read_bytes()
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert packed.headers["content-type"] == "application/wasm"
    assert get(address, headers={"if-none-match": packed.headers["etag"]}).status_code == 304


def test_a_phone_that_hangs_up_as_it_arrives_raises_no_error(local):
    page = {"route": "/", "width": 390, "height": 844}
    hello = b"\0" + msgpack.packb(
        [MessageAction.REGISTER_CLIENT.value, {"session_id": "", "page_name": "", "page": page}]
    )
    for _ in range(30):
        with connect(f"ws://127.0.0.1:{local.port}/ws", proxy=None, open_timeout=60) as phone:
            phone.send(hello)
    assert get(local.url).status_code == 200
    assert "Traceback" not in local.errors


def test_a_page_of_another_origin_cannot_drive_the_app(local):
    assert opens_socket(local, origin=local.url.rstrip("/"))
    assert not opens_socket(local, origin="http://elsewhere.test")
    assert not opens_socket(local, origin="http://127.0.0.1:1")
    assert not opens_socket(local, origin="null")


def test_another_name_for_this_computer_is_not_served(local):
    assert get(local.url, headers={"host": f"elsewhere.test:{local.port}"}).status_code == 403


def test_without_the_key_nothing_is_seen_or_changed(lan):
    bare = lan.url.partition("?")[0]
    assert [get(bare + path).status_code for path in ("", "?key=wrong", "?key=é", "main.dart.js", "alive")] == [403] * 5
    assert not opens_socket(lan)


def test_the_key_in_the_address_becomes_a_cookie(lan):
    page = get(lan.url)
    cookies = "; ".join(f"{name}={value}" for name, value in page.cookies.items())
    assert (page.status_code, len(lan.url.partition("key=")[2])) == (200, 22)
    assert opens_socket(lan, additional_headers={"cookie": cookies})
    assert not opens_socket(lan, additional_headers={"cookie": cookies}, origin="http://elsewhere.test")


def test_wrong_keys_are_slowed_down_but_one_outdated_key_is_not():
    guesser, old_phone, waits = Caller(), Caller(), []
    for attempt in range(12):
        guesser.note_wrong(f"key {attempt}", 0)
        old_phone.note_wrong("outdated", 0)
        waits.append(guesser.until)
    assert waits[: FREE_TRIES + 3] == [0, 0, 0, 0.5, 1, 2]
    assert (waits[-1], old_phone.until) == (MAX_WAIT, 0)


def test_a_second_server_on_the_same_folder_is_refused(local):
    assert "already using" in refusal("--data", local.data, "--port", 0)


def test_a_busy_port_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is busy" in refusal("--data", tmp_path, "--port", busy.getsockname()[1])


def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    assert "Cannot write to" in refusal("--data", tmp_path / "file" / "data", "--port", 0)
    assert "--port" in refusal("--data", tmp_path, "--port", "many")


def test_a_missing_script_is_served_from_an_installed_font(local):
    font = get(f"{local.url}assets/fonts/notosanssc/v1/chunk.7.woff2", follow_redirects=True)
    installed = fonts.font_for("notosanssc")
    assert font.content == installed.read_bytes() if installed else font.status_code == 404
