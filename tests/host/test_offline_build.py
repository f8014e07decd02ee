import gzip
import hashlib
import json
import os
import re
import subprocess
import sys
import zlib

import pytest

from companion.core.datafiles import DATA
from companion.core.errors import BadInput
from companion.host import fonts
from companion.host.offline import site, sources, wheels
from companion.host.offline.pack import pack
from tests.browser.harness import ROOT
from tests.browser.offline import built, kept_by, second_build


def build_web(*options, **more):
    command = [sys.executable, "-m", "companion", "build-web", *map(str, options)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, **more)


def names_in(packed):
    return {name for name, _, _ in json.loads(gzip.decompress(packed).partition(b"\n")[0])}


@pytest.fixture
def quick(monkeypatch):
    """For tests about the folder or the page, which need not pack Python again."""
    packed = {name: built().files[name] for name in ("python.bin", "app.bin")}
    monkeypatch.setattr(site, "_python", lambda runtime: dict(packed))


def test_the_command_writes_the_same_site_every_time(tmp_path):
    done = build_web("--out", tmp_path / "a new földer", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["version"] == built().version
    for name, content in built().files.items():
        assert (tmp_path / "a new földer" / name).read_bytes() == content, name


def test_the_service_worker_has_the_checksum_of_all_that_it_keeps():
    listed = json.loads(built().files["sw.js"].partition(b"\n")[0].removeprefix(b"const BUILD = ").rstrip(b";"))
    for client in site.CLIENTS:
        for name in kept_by(built(), client):
            content = built().files[name]
            assert listed["files"][name] == [hashlib.sha256(content).hexdigest(), len(content)]


def test_any_change_makes_a_new_version():
    assert second_build().version != built().version


@pytest.mark.parametrize("client", site.CLIENTS)
def test_one_browser_downloads_under_15_mb(client):
    assert sum(len(zlib.compress(built().files[name], 4)) for name in kept_by(built(), client)) < 15_000_000


def test_our_own_files_name_no_other_host():
    for path in site.PAGE.iterdir():
        assert not re.search(r"https?://", path.read_text("utf-8")), path.name


def test_the_site_carries_every_screen_and_all_the_data_but_nothing_of_the_laptop():
    names = names_in(built().files["app.bin"])
    assert {path.relative_to(ROOT).as_posix() for path in (ROOT / "companion/ui").rglob("*.py")} <= names
    assert {f"companion/data/{path.relative_to(DATA).as_posix()}" for path in DATA.rglob("*.*")} <= names
    assert not [name for name in names if re.search(r"/cli/|server|gate|__pycache__", name)]


def test_the_libraries_come_with_their_licences():
    licences = built().files["licences.txt"].decode()
    assert all(f"== {name}" in licences for name in ("pydantic_core", "msgpack", "tinydb", "Flutter"))


def test_a_pack_lists_its_files_then_holds_them_in_that_order():
    index, _, contents = pack({"b/é.py": b"\n2", "a.py": b"1", "empty": b""}).partition(b"\n")
    assert json.loads(index) == [["a.py", 1, zlib.crc32(b"1")], ["b/é.py", 2, zlib.crc32(b"\n2")], ["empty", 0, 0]]
    assert contents == b"1\n2"


@pytest.mark.parametrize(
    ("given", "base"), [(None, "./"), ("/", "/"), ("/a/b/", "/a/b/"), ("companion", "/companion/"), ("/a//b", "/a/b/")]
)
def test_the_base_url_is_a_path_with_or_without_its_slashes(given, base, quick):
    assert f'<base href="{base}">'.encode() in site.assemble(given).files["index.html"]


@pytest.mark.parametrize("given", ["https://games.example/", "//games.example/", '/"><b>', "/a/../b", "/a b/", "/?x"])
def test_any_other_base_url_is_refused(given):
    with pytest.raises(BadInput, match="--base-url must be a path"):
        site.assemble(given)


def test_a_folder_with_other_things_in_it_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("My own page")
    done = build_web("--out", tmp_path)
    assert done.returncode == 2
    assert "holds index.html" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["My own page"]


def test_a_file_in_place_of_the_folder_is_refused_by_name(tmp_path):
    (tmp_path / "notes.txt").write_text("Notes")
    with pytest.raises(BadInput, match=r"notes\.txt: not a directory"):
        site.build(tmp_path / "notes.txt")


def test_an_earlier_build_is_replaced_and_what_was_put_beside_it_stays(tmp_path, quick):
    site.build(tmp_path)
    (tmp_path / "CNAME").write_text("games.example")
    (tmp_path / "pyodide/old.js").write_text("")
    site.build(tmp_path, "/moved/")
    assert '<base href="/moved/">' in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / "CNAME").read_text() == "games.example"
    assert not (tmp_path / "pyodide/old.js").exists()


def test_only_fonts_that_may_be_published_are(tmp_path, monkeypatch, quick):
    for name in ("NotoColorEmoji.ttf", "msyh.ttc"):
        (tmp_path / name).write_bytes(b"font")
    installed = {"notocoloremoji": tmp_path / "NotoColorEmoji.ttf", "notosanssc": tmp_path / "msyh.ttc"}
    monkeypatch.setattr(fonts, "font_for", installed.get)
    made = site.assemble()
    assert made.fallback == {"notocoloremoji": "fallback/NotoColorEmoji.ttf"}
    assert not [name for name in kept_by(made, "wasm") if name.startswith("fallback/")]


def test_without_the_package_index_the_first_build_says_what_it_needs(tmp_path, monkeypatch):
    monkeypatch.setattr(wheels.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    with pytest.raises(BadInput, match=r"Cannot fetch msgpack .* needs the package index"):
        site.build(tmp_path / "web")
    assert not (tmp_path / "web").exists()


def test_later_builds_need_no_network(monkeypatch, quick):
    monkeypatch.setattr(wheels.subprocess, "run", lambda *_, **__: pytest.fail("pip was run"))
    assert "index.html" in site.assemble().files


def test_a_library_loses_its_comments_and_long_docstrings_and_nothing_else():
    source = 'def f():\n    """One,\n    two."""\n    # It\'s gone\n    return "#" + """\n    # kept""" # "\n'
    assert sources._lean(source.encode()).decode() == 'def f():\n    ""\n\n\n    return "#" + """\n    # kept""" # "\n'
