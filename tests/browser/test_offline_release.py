"""A phone that installed the first release gets this one, with its games."""

import shutil
import subprocess
import sys

import pytest

from tests.browser.harness import ROOT
from tests.browser.offline import Host, OwnPhone, built

RELEASE = "34c792b"
NEXT_DAY = "Date.now = (now => () => now() + 13 * 3600e3)(Date.now)"


@pytest.fixture
def released(tmp_path):
    """The site as the release builds it."""
    archive, code, out = tmp_path / "release.zip", tmp_path / "release", tmp_path / "site"
    if subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, capture_output=True).returncode:
        pytest.skip("This checkout lacks the release's commit")
    shutil.unpack_archive(archive, code)
    subprocess.run([sys.executable, "-m", "companion", "build-web", "--out", out], cwd=code, check=True)
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*") if path.is_file()}


def test_the_installed_release_updates_and_its_games_are_whole(playwright, released, tmp_path):
    with Host(released) as host, OwnPhone(playwright, tmp_path / "profile") as phone:
        phone.open(host.url).tap("Score a game", "2 players", "Start scoring", "Planet worth 4", "Show the winner")
        phone.sees("Player 1 wins")
        phone.page.goto(f"{host.url}#/new")
        phone.tap("2 players", "Start", "Survey", "Add Influence: Player 2")
        phone.sees("Player 2, 1 Influence")
        phone.wait_for_bytecode()

        host.files = built().files
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        phone.wait_for_update()
        host.stop()
        phone.switch_off_and_on()
        phone.context.add_init_script(NEXT_DAY)  # Until then, the unfinished game holds the update back.
        phone.open(host.url).sees("The app has been updated", "Player 2, 1 Influence", "Survey, 11 left")
        phone.tap("Undo", "Action", "Research")
        phone.sees("Player 2, 0 Influence", "Research, 11 left")
        phone.tap("Menu", "Home", "History")
        phone.sees("Player 1: 4 · Player 2: 0")
