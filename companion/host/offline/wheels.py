"""The two compiled libraries, built for WebAssembly. They are all that the builder downloads."""

import importlib.metadata
import importlib.util
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import platformdirs

from companion.core.errors import BadInput


def wasm_wheel(name: str, python: str, abi: str) -> Path:
    """The wheel for Pyodide of the version installed here. It is fetched once, then kept."""
    version, platform = importlib.metadata.version(name), f"pyemscripten_{abi}_wasm32"
    cache = platformdirs.user_cache_path("oblivion-companion", appauthor=False)
    kept = cache / f"{name}-{version}-{platform}.whl"
    if zipfile.is_zipfile(kept):
        return kept
    if importlib.util.find_spec("pip") is None:
        raise BadInput(f"Building the site needs pip. Add it with: {sys.executable} -m ensurepip")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as fresh:
        wanted = ["--only-binary=:all:", "--python-version", python, "--platform", platform, f"{name}=={version}"]
        command = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--no-deps", "--dest", fresh]
        done = subprocess.run([*command, *wanted], capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            said = done.stderr.strip().rpartition("\n")[2]
            raise BadInput(
                f"Cannot fetch {name} {version} for WebAssembly. The first build needs the package index, "
                f"and a version that has such a wheel (those in constraints.txt do). pip said: {said}"
            )
        next(Path(fresh).glob("*.whl")).replace(kept)
    return kept
