"""Importing a BG Stats export in which every play is of Eminent Domain, and reading sheets of awkward shapes."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from companion.core.odds.needs import read_need
from companion.oblivion.importing.sheets import read_sheet
from tests.oblivion.importing.exports import ANN, BEN, CHO, export, play

MEGABYTES = 3
UNREAD = {
    **dict.fromkeys(("usesTeams", "ignored", "manualWinner"), False),
    **dict.fromkeys(("rounds", "bggId", "rating", "nemestatsId", "scoringSetting", "importPlayId"), 0),
    "modificationDate": "2025-06-01 08:00:00",
    "metaData": "x" * 300,
}
"""Brings a play to the size that it has in real exports, about 900 bytes."""


def _export(megabytes):
    rng = random.Random(0)

    def logged(number):
        day = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1_400_000_000 + number * 9000))
        scores = [(player, f"{rng.randint(5, 15)}+{rng.randint(10, 25)}") for player in (ANN, BEN, CHO)]
        return play(number, scores, [rng.randrange(3)], day, **UNREAD)

    plays = megabytes * 1_000_000 // (len(export(logged(0))) - len(export()))
    return plays, export(*map(logged, range(plays)))


def _seconds(megabytes):
    """For the whole command, into an empty folder."""
    plays, content = _export(megabytes)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "export.json").write_bytes(content)
        began = time.perf_counter()
        command = [sys.executable, "-m", "companion", "import", f"{folder}/export.json", "--data", f"{folder}/data"]
        assert subprocess.check_output(command, text=True) == f"{plays} games added.\n"
        return plays, time.perf_counter() - began


def _growth(name, read, make, size):
    small, large = (median_ms(lambda given=given: read(given), 3) for given in (make(size // 10), make(size)))
    measured = f"{large:,.1f} ms, {large / small:.1f} times"
    return Figure(name, measured, "at most 15 times", large <= 15 * small, f"{small:,.2f} ms for a tenth")


def measure():
    (plays, small), (_, large) = _seconds(MEGABYTES), _seconds(10 * MEGABYTES)
    yield Figure(f"Importing a {MEGABYTES} MB export of {plays:,} plays", f"{small:.1f} s", "under 5 s", small < 5)
    ratio = large / small
    yield Figure("Ten times that", f"{large:.0f} s, {ratio:.1f} times", "at most 12 times", ratio <= 12)
    yield _growth(
        "A sheet with 20,000 unheaded columns",
        read_sheet,
        lambda size: b"player,tokens" + b"," * size + b"\nAnn,1" + b",1" * size,
        20_000,
    )
    yield _growth(
        "A sheet with 990,000 blank rows", read_sheet, lambda size: b"player,tokens" + b"\n" * size + b"Ann,1", 990_000
    )
    yield _growth(
        "A `--need` with 100,000 spaces",
        lambda text: read_need(text, ["survey"], "--need"),
        lambda size: "survey>=" + " " * size + "1",
        100_000,
    )
