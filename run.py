#!/usr/bin/env python3
"""Runs the app, its tests or its benchmarks, after setting up what they need in `.venv`. On Windows: py run.py"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYTEST = ["pytest", "-n", "2", "--dist", "loadfile"]
TOOLS = {"test": PYTEST, "quick": [*PYTEST, "-m", "not browser"], "bench": ["benchmarks"], "setup": []}
TOOLS |= {"selfplay": ["selfplay"], "fit": ["selfplay.fit"]}


def set_up(extra: str) -> None:
    """Install the locked versions, unless that was already done for these very files."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = VENV / f"ready-{hashlib.sha256(wanted + extra.encode() + bytes(ROOT)).hexdigest()[:12]}"
    if done.exists() and PYTHON.exists():
        return
    print("Setting up. This takes a minute, the first time only.", file=sys.stderr, flush=True)
    try:
        # Links, as `python -m venv` makes: a copy of uv's or mise's Python on macOS cannot find its library.
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{sys.executable} could not make {VENV}. On Debian, install python3-venv.\n{error}")
    install = ["-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", f".{extra}"]
    if subprocess.call([str(PYTHON), *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed; pip says why above. The first run needs a network.")
    done.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Oblivion Companion needs Python 3.11 or later.")
    tool = TOOLS.get(arguments[0]) if arguments else None
    set_up("" if tool is None else "[dev]")
    if tool == []:
        return 0
    if tool:
        os.chdir(ROOT)
    command = [str(PYTHON), "-m", *([*tool, *arguments[1:]] if tool else ["companion", *arguments])]
    if os.name != "nt":
        os.execv(PYTHON, command)  # So that signals reach the app itself.
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
