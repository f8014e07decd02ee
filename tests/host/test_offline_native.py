"""The entry point of `flet build`. The builds themselves need Flutter and the phones' SDKs."""

import runpy
import subprocess
import sys
import tomllib

import flet as ft
import pytest
from packaging.requirements import Requirement

from companion.host.offline.site import ART
from tests.browser.harness import ROOT
from tests.ui import headless

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
APP = PROJECT["tool"]["flet"]["app"]
ENTRY = ROOT / APP["path"] / f"{APP['module']}.py"


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs main.py as the native shell would, and hands its `main` a headless page."""
    monkeypatch.setenv("FLET_APP_STORAGE_DATA", str(tmp_path))

    class Entry:
        def __init__(self, page, *_):
            self.page = page

        async def start(self):
            mains = []
            monkeypatch.setattr(ft, "run", mains.append)
            runpy.run_path(str(ENTRY), run_name="__main__")
            await mains[0](self.page)

    monkeypatch.setattr(headless, "Shell", Entry)

    async def launched():
        app = await headless.Headless.open()
        app.shell = app.session.page.data
        return app

    return launched


async def back(app):
    """Whether Android's Back closes the app."""
    answers, answer = [], app.link.answer
    app.link.answer = lambda call: (answers.append(call.args) if call.name == "confirm_pop" else None, answer(call))
    await app.session.dispatch_event(app.session.page.views[0]._i, "confirm_pop", None)
    app.link.answer = answer
    return answers[0]["should_pop"]


async def test_games_are_kept_in_the_phones_own_folder_and_open_again(launch, tmp_path):
    app = await launch()
    await app.tap("New game", "Start", "Survey")
    assert [path.stem for path in (tmp_path / "games").iterdir()] == [app.shell.table.id]
    assert (await launch()).game == app.game


async def test_back_closes_the_app_only_from_its_home_screen(launch):
    app = await launch()
    await app.tap("Reference")
    assert not await back(app)
    await app.tap("New game", "Start")
    assert not await back(app)
    assert app.has("Survey")
    assert not await back(app)
    assert app.has("New game")
    assert await back(app)


def test_on_a_computer_it_points_to_the_right_command(monkeypatch):
    monkeypatch.delenv("FLET_APP_STORAGE_DATA", raising=False)
    with pytest.raises(SystemExit, match=r"python3 run\.py"):
        runpy.run_path(str(ENTRY))


@pytest.mark.parametrize("platform", ["Android", "iOS"])
def test_a_phone_is_given_no_laptop_package(platform):
    """Flet's packager runs the laptop's pip, and changes only what `platform.system()` says."""
    wanted = map(Requirement, PROJECT["project"]["dependencies"])
    shipped = {each.name for each in wanted if not each.marker or each.marker.evaluate({"platform_system": platform})}
    assert shipped == {"chardet", "flet", "flet-charts", "openpyxl", "pydantic", "python-dateutil", "tinydb"}


def test_the_app_imports_nothing_that_a_phone_is_not_given():
    laptop = ["flet_web", "filelock", "ifaddr", "platformdirs", "rich", "segno", "typer", "starlette", "uvicorn"]
    left_out = [*laptop, *(path.replace("/", ".") for path in APP["exclude"])]
    script = f"""
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys({left_out}))
import companion.host.native, companion.ui
for found in pkgutil.walk_packages(companion.ui.__path__, "companion.ui."):
    importlib.import_module(found.name)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("copy", "icon"), [("icon.png", "icon-512.png"), ("icons/icon-192.png", "icon-192.png")])
def test_the_native_icons_are_the_apps_own(copy, icon):
    assert (ROOT / "assets" / copy).read_bytes() == (ART / "icons" / icon).read_bytes()
