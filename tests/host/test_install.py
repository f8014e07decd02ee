"""The app as it is installed, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.browser.harness import ROOT
from tests.browser.offline import built


def run(*command, **options):
    return subprocess.run([*map(str, command)], check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_with_its_data_and_builds_the_offline_app(tmp_path, source):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("This is not a git checkout")
    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site, package)
    away = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}

    probe = "from companion.oblivion.model import cards; from companion.core.datafiles import DATA; import json"
    found = run(sys.executable, "-c", f"{probe}; print(json.dumps([str(DATA), len(cards.agendas())]))", **away)
    assert json.loads(found) == [str(site / "companion" / "data"), 37]

    run(sys.executable, "-m", "companion", "build-web", **away)
    web = tmp_path / "build" / "web"
    assert {path.relative_to(web).as_posix() for path in web.rglob("*.*")} == set(built().files)
    if source == "wheel":  # A git URL gives the last commit, which may lack what is being worked on.
        assert (web / "app.bin").read_bytes() == built().files["app.bin"]

    command = [sys.executable, "-m", "companion", "--no-browser", "--port", "0", "--data", tmp_path / "games"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **away) as server:
        try:
            url = next(line.strip() for line in server.stdout if line.startswith("http://"))
            assert "link.js" in httpx.get(url, trust_env=False, timeout=60).text
            assert httpx.get(f"{url}icons/icon-192.png", trust_env=False).content.startswith(b"\x89PNG")
        finally:
            server.kill()
