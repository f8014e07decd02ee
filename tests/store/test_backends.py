"""One contract, kept by the memory, file and IndexedDB back ends. The last runs in Chromium, under Pyodide."""

import inspect

import pytest

from companion.store.files import FileBackend
from tests.browser.conftest import playwright  # noqa: F401
from tests.browser.offline import BrowserPython
from tests.oblivion.importing.test_sheets import workbook
from tests.store import contract
from tests.store.contract import PROMISES
from tests.store.memory import MemoryBackend

each_promise = pytest.mark.parametrize("promise", PROMISES)


@each_promise
async def test_memory(promise):
    backend = MemoryBackend()
    await PROMISES[promise](lambda: backend)


@each_promise
async def test_files(promise, tmp_path):
    await PROMISES[promise](lambda: FileBackend(tmp_path))


@pytest.fixture(scope="module")
def python(playwright, tmp_path_factory):  # noqa: F811
    with BrowserPython(playwright, tmp_path_factory.mktemp("profile")) as running:
        running.run(inspect.getsource(contract))
        running.run("""
            from companion.store.backend import StoreError
            from companion.store.browser import BrowserBackend

            def reopen():
                return BrowserBackend(Records.new())

            async def refusal(writing):
                try:
                    await writing
                except StoreError as error:
                    return str(error)
        """)
        yield running


@pytest.fixture
def emptied(python):
    python.delete_database()
    return python


@each_promise
def test_indexeddb(promise, emptied):
    emptied.run(f"await PROMISES[{promise!r}](reopen)")


def test_a_full_browser_refuses_the_move_keeps_the_game_and_goes_on_once_there_is_room(emptied):
    emptied.run("game = await saved_game(reopen(), 1)")
    with emptied.phone.storage_full(emptied.host):
        assert "no room left" in emptied.run("await refusal(game.save(game.journal.step('undo'), 3.0))")
        assert emptied.run("(await Library(reopen(), rules_for).load(game.header.id)).journal.cursor") == 1
    emptied.run("await game.save(game.journal.step('undo'), 3.0)")
    assert emptied.run("(await Library(reopen(), rules_for).load(game.header.id)).journal.cursor") == 0


def test_a_tab_that_was_replaced_cannot_write_over_the_new_one(emptied):
    emptied.run("old, new = reopen(), reopen(); await old.write('index', b'old'); await new.write('index', b'new')")
    assert "another tab" in emptied.run("await refusal(old.write('index', b'stale'))")
    assert emptied.run("(await old.read('index')).decode()") == "new"


def test_a_connection_that_the_browser_cut_is_made_again(emptied):
    emptied.page.evaluate("""() => {
        const transaction = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (...options) {
            window.lastUsed = this;
            return transaction.apply(this, options);
        };
    }""")
    emptied.run("backend = reopen(); await backend.write('index', b'before')")
    emptied.page.evaluate("lastUsed.close()")
    assert emptied.run("await backend.write('index', b'after'); (await reopen().read('index')).decode()") == "after"


def test_a_workbook_and_a_windows_csv_file_are_read_there(python):
    rows = [["Date", "Zoë", "Ben"], ["14 Jan 2025", 28, 31]]
    for content in (workbook({"Games": rows}), "\n".join(";".join(map(str, row)) for row in rows).encode("cp1252")):
        read = python.run(f"""
            from companion.oblivion.importing.reading import read_log
            " ".join(f"{{each.name}} {{each.line.total}}" for each in read_log("", {content!r}).games[0].players)
        """)
        assert read == "Zoë 28 Ben 31"
    for name, code_page in (("Иван", "cp1251"), ("さくら", "cp932"), ("Łukasz", "cp1250")):
        sample = f"from companion.core.files import *; in_each_code_page({name.encode(code_page)!r})[{code_page!r}]"
        assert python.run(sample) == name


def test_every_module_that_the_site_carries_can_be_imported_there(python):
    """Screens are imported when first shown, so a module pruned by mistake would otherwise fail only at the table."""
    imported = python.run("""
        import companion, flet, importlib, pathlib, re
        package = pathlib.Path(companion.__file__).parent
        names = []
        for path in package.rglob("*.py"):
            names.append(".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"))
            importlib.import_module(names[-1])
            for control in re.findall(r"\\bft\\.(\\w+)", path.read_text()):
                getattr(flet, control)
            for module in re.findall(r"(?m)^ +(?:from|import) ([\\w.]+)(?: import| as|$)", path.read_text()):
                importlib.import_module(module)
        " ".join(names)
    """).split()
    assert {"companion.ui.home", "companion.twilight.rules", "companion.host.offline.app"} <= set(imported)
