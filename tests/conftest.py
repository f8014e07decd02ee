import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--engine", choices=("webkit", "firefox"), default="webkit", help="the browser beside Chromium")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: needs a browser, so `run.py quick` leaves it out")
    config.addinivalue_line("markers", "chromium: needs that browser, so `.ci/newest` leaves it out")


def pytest_itemcollected(item):
    if "playwright" in item.fixturenames:
        item.add_marker("chromium")
    if item.path.parent.name == "browser" or item.get_closest_marker("chromium"):
        item.add_marker("browser")


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs `async def` tests, in a thread of their own because Playwright may hold this one's event loop."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, test(**arguments)).result()
    return True
