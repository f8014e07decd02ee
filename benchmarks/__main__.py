"""Runs every module here that has a `measure()`, or those named, and prints a Markdown table."""

import gc
import pkgutil
import sys
from importlib import import_module

import benchmarks

gc.set_threshold(20_000)  # As the commands and the offline app do.
modules = {found.name: None for found in pkgutil.iter_modules(benchmarks.__path__) if not found.name.startswith("_")}
if unknown := set(sys.argv[1:]) - set(modules):
    sys.exit(f"No benchmark called {', '.join(sorted(unknown))}.")

print("| Figure | Measured | Baseline | Target | Met |\n|---|---|---|---|---|")
for name in sys.argv[1:] or modules:
    for figure in getattr(import_module(f"benchmarks.{name}"), "measure", list)():
        met = ("yes" if figure.met else "**no**") if figure.target else ""
        print(f"| {figure.name} | {figure.measured} | {figure.baseline} | {figure.target} | {met} |", flush=True)
