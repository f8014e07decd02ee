"""What a benchmark reports, and how it times things."""

import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    target: str = ""
    met: bool = True
    baseline: str = ""
    """What it is compared with, from the same run."""


def median_ms(work: Callable[[], object], runs: int = 15) -> float:
    """The median of several runs, after one to warm up."""
    work()
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def megabytes(pid: int) -> float:
    """A process's resident memory."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024
