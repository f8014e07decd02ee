"""Getting the app onto a phone and keeping it there."""

import pytest
from playwright.sync_api import expect

from companion.host.offline import site
from tests.browser.offline import FIRST, SECOND, Host, OwnPhone, built, kept_by, second_build

ASKED_TO_PERSIST = "navigator.storage.persist = async () => window.askedToPersist = true"
PLAIN_HTTP = """
    for (const service of ["serviceWorker", "locks", "storage"]) delete Navigator.prototype[service];
    delete window.caches;
"""


@pytest.fixture
def host():
    with Host(built().files) as serving:
        yield serving


@pytest.fixture
def phone(playwright, tmp_path):
    with OwnPhone(playwright, tmp_path / "profile") as own:
        yield own


def builds_kept(phone):
    return [name for name in phone.page.evaluate("caches.keys()") if name.startswith("build ")]


def test_one_visit_installs_it_and_it_mends_itself_if_the_browser_drops_its_files(phone, host):
    phone.context.add_init_script(ASKED_TO_PERSIST)
    phone.page.goto(host.url)
    expect(phone.page.get_by_role("progressbar", name="Loading")).to_be_visible()
    phone.wake().sees("New game")
    phone.wait_until("window.askedToPersist")
    assert phone.context.new_cdp_session(phone.page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert host.missed == []
    assert set(host.sent) == {*kept_by(built(), "wasm"), "sw.js"}
    assert all(host.sent.count(name) == 1 for name in host.sent if len(host.files[name]) > 200_000)

    phone.wait_for_bytecode()
    phone.page.evaluate("name => caches.delete(name)", *builds_kept(phone))
    phone.restart(host.url).sees("New game")
    host.stop()
    phone.restart(f"{host.url}index.html?from=a-friend#/reference").sees("Reference")


def test_an_update_installs_whole_or_not_at_all(phone, host):
    phone.open(host.url).sees("New game")
    phone.wait_for_bytecode()

    # The host is caught half-way through publishing: the new list of files, and the old Python.
    host.files["sw.js"] = second_build().files["sw.js"]
    attempt = "import('./updates.js').then(updates => updates.download('wasm')).catch(error => error.message)"
    assert "app.bin is missing or has been altered" in phone.page.evaluate(attempt)
    assert len(builds_kept(phone)) == 1
    host.stop()
    phone.restart(host.url).sees("New game")
    assert phone.page.title() == FIRST

    host.files, host.sent = second_build().files, []
    host.start()
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.wait_for_update()
    assert phone.page.title() == FIRST
    assert set(host.sent) - {"sw.js"} == {"app.bin"}
    host.stop()
    phone.restart(host.url).sees(SECOND)
    phone.wait_until("caches.keys().then(names => names.filter(name => name.startsWith('build ')).length === 1)")


def bare_build(number):
    """The page and its service worker alone, so that many starts take little time."""
    files = {name: content if name.endswith(".html") else b" " for name, content in built().files.items()}
    files |= {path.name: path.read_bytes() for path in site.PAGE.glob("*.js")} | {"worker.js": b" "}
    files["client.js"] = (
        b"export const client = 'wasm', startClient = () => new Promise(() => window.build = %d)" % number
    )
    return site.seal(files, built().common, {}).files


def test_it_opens_at_any_moment_after_an_update_has_downloaded(phone, host):
    host.files = bare_build(0)
    phone.page.goto(host.url)
    for number, pause in enumerate((0, 0, 100, 500), 1):
        phone.page.wait_for_function(f"window.build === {number - 1}")
        host.files = bare_build(number)
        phone.page.evaluate("import('./updates.js').then(updates => updates.download('wasm'))")
        phone.page.wait_for_timeout(pause)
        assert phone.page.evaluate("navigator.serviceWorker.ready.then(({ waiting }) => waiting.state)") == "installed"
        phone.page.reload(wait_until="commit")
    phone.page.wait_for_function("window.build === 4")


def test_a_file_that_the_host_lacks_is_named_and_the_app_starts_once_it_is_there(phone, host):
    del host.files["python.bin"]
    phone.page.goto(host.url)
    phone.sees("The app could not start", "python.bin could not be fetched")
    assert builds_kept(phone) == []
    host.files = built().files
    with phone.page.expect_navigation():
        phone.tap("Try again")
    phone.wake().sees("New game")


def test_on_plain_http_it_runs_without_installing_and_the_newest_tab_has_it(phone, host):
    phone.context.add_init_script(PLAIN_HTTP)
    phone.open(host.url).sees("New game", "cannot be kept for use offline")
    phone.context.new_page().goto(host.url)
    phone.sees("The app is open in another tab")
