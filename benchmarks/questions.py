"""How often a question finds its answer. Those in `questions.tsv` are model-written, and are never to be tuned on."""

import csv
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure
from companion.core.datafiles import DATA
from companion.oblivion.helper.reference import reference_for
from companion.oblivion.model.box import Box

FILES = ("*/answers.toml", "*/answers/*.toml", "*/words.toml", "*/described.toml", "search.toml")


def measure() -> Iterator[Figure]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    reference, found, times = reference_for(Box()), [], []
    for question in ("clout", *(row["question"] for row in rows)):
        began = time.process_time()
        found.append([answer.rule for answer in reference.look_up(question).answers])
        times.append(1000 * (time.process_time() - began))
    for name, places, target in (("first", 1, 0.85), ("among the first three", 3, 0.95)):
        right = sum(
            not {*row["rules"].split()}.isdisjoint(rules[:places]) for row, rules in zip(rows, found[1:], strict=True)
        )
        share = right / len(rows)
        yield Figure(
            f"The right answer {name}", f"{right} of {len(rows)}, {share:.1%}", f"{target:.0%}", share >= target
        )
    index, slowest = times[0], max(times[1:])
    yield Figure(
        "The slowest answer", f"{slowest:.1f} ms", "under 50 ms", slowest < 50, f"{index:.0f} ms for the index, once"
    )
    size = sum(path.stat().st_size for pattern in FILES for path in DATA.glob(pattern)) / 1000
    yield Figure("Both games' answers and words", f"{size:.0f} kB", "under 300 kB", size < 300)
