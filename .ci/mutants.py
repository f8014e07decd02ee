"""Mutation testing of the rules of play and the looks. CI does not run it.

    pip install mutmut==3.10.0
    python .ci/mutants.py SAMPLE [SEED]

The mutations are mutmut's. Its own runner would skip properties, cached functions, constants and fields, so this one
tries each in a copy of the project, with the tests of `tests/oblivion` that reach it, and prints those that survive.
"""

import gc
import inspect
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from functools import reduce
from importlib import import_module
from itertools import accumulate
from multiprocessing import RawValue, get_context
from pathlib import Path
from typing import NamedTuple

import coverage
import libcst as cst
import pytest
from _pytest.runner import runtestprotocol
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

FOLDERS = ("companion/oblivion/play", "companion/oblivion/looking")
PYTEST = ["-qqx", "--tb=no", "--assert=plain", "-pno:cacheprovider", "-pno:xdist"]
KILLED = 3
SECONDS = 10
"""Of tests for one mutant, quickest first, as timed under coverage. What only a slower test would kill survives."""


class Mutant(NamedTuple):
    path: Path
    lines: range
    """Of its statement."""
    around: tuple[cst.CSTNode, ...]
    """From the module down to what is changed."""
    changed: cst.CSTNode

    def code(self, node):
        return self.around[0].code_for_node(node)

    def __str__(self):
        was, now = (" ".join(self.code(node).split()) for node in (self.around[-1], self.changed))
        return f"{self.path}:{self.lines.start}: {was}  ->  {now}"


def mutants(path):
    wrapper = MetadataWrapper(cst.parse_module(path.read_text()))
    places = wrapper.resolve(PositionProvider)

    def within(around, lines):
        node = around[-1]
        if isinstance(node, cst.BaseStatement):
            lines = range(places[node].start.line, places[node].end.line + 1)
        for kind, _, operator in mutation_operators:
            if isinstance(node, kind):
                yield from (Mutant(path, lines, around, changed) for changed in operator(node))
        for child in node.children:
            if not isinstance(child, cst.Annotation):
                yield from within((*around, child), lines)

    return within((wrapper.module,), range(0))


def module_of(path):
    return import_module(".".join(path.with_suffix("").parts))


def forget():
    """A cached answer would hide the function behind it."""
    for path in PATHS:
        for each in vars(module_of(path)).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


def passes(test):
    return not any(report.failed for report in runtestprotocol(test, log=False))


def swap(mutant, function):
    """Give the function that is already imported the mutant's code."""
    module, scope = module_of(mutant.path), {}
    changed = function.deep_replace(mutant.around[-1], mutant.changed).with_changes(decorators=())
    exec(mutant.code(changed), vars(module), scope)
    names = [node.name.value for node in mutant.around if isinstance(node, cst.ClassDef) or node is function]
    old = reduce(inspect.getattr_static, names, module)
    old = inspect.unwrap(getattr(old, "fget", None) or getattr(old, "func", old))
    for part in ("__code__", "__defaults__", "__kwdefaults__"):
        setattr(old, part, getattr(scope[names[-1]], part))


def survives_afresh(mutant):
    """For what is worked out at import."""
    source = mutant.path.read_text()
    mutant.path.write_text(mutant.around[0].deep_replace(mutant.around[-1], mutant.changed).code)
    try:
        tests = (f"tests/oblivion/{folder}" for folder in ("looking", "play", "helper", "advice"))
        command = [sys.executable, "-B", "-m", "pytest", *PYTEST, *tests, "-k", "not random"]
        return subprocess.run(command, capture_output=True, timeout=300).returncode == 0
    except subprocess.TimeoutExpired:
        return False
    finally:
        mutant.path.write_text(source)


class Run:
    def __init__(self, sample):
        self.sample, self.seconds, self.killers = sample, {}, {}

    def pytest_runtestloop(self, session):
        self.tests = session.items
        watch = coverage.Coverage(data_file=None, include=list(map(str, PATHS)))
        with watch.collect():
            for number, test in enumerate(self.tests):
                watch.switch_context(str(number))
                forget()
                began = time.process_time()
                assert passes(test), test.nodeid
                self.seconds[number] = time.process_time() - began
        self.reaching = {path: watch.get_data().contexts_by_lineno(str(path.resolve())) for path in PATHS}
        forget()
        gc.freeze()
        killed = 0
        for mutant in self.sample:
            if self.survives(mutant):
                print(mutant, flush=True)
            else:
                killed += 1
        print(f"Killed {killed} of {len(self.sample)}")
        return True

    def survives(self, mutant):
        function = next((node for node in mutant.around if isinstance(node, cst.FunctionDef)), None)
        if function is None or any(isinstance(node, cst.Decorator) for node in mutant.around):
            return survives_afresh(mutant)
        reach = {int(test) for line in mutant.lines for test in self.reaching[mutant.path].get(line, ()) if test}
        quickest = sorted(reach, key=self.seconds.get)
        spent = accumulate(map(self.seconds.get, quickest))
        tests = [test for test, total in zip(quickest, spent, strict=True) if total <= SECONDS]
        killers, last = self.killers.setdefault(function, set()), RawValue("i")

        def trial():
            signal.setitimer(signal.ITIMER_PROF, 2 * SECONDS)  # An endless loop.
            swap(mutant, function)
            for last.value in sorted(tests, key=lambda test: test not in killers):
                if not passes(self.tests[last.value]):
                    os._exit(KILLED)

        child = get_context("fork").Process(target=trial)
        child.start()
        child.join()
        assert child.exitcode in (0, KILLED, -signal.SIGPROF), f"Could not try {mutant}"
        if child.exitcode:
            killers.add(last.value)
        return child.exitcode == 0


ROOT = Path(__file__).resolve().parent.parent
PATHS = sorted(path.relative_to(ROOT) for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as copy:
        for folder in ("companion", "data", "selfplay", "tests"):
            shutil.copytree(ROOT / folder, Path(copy, folder))
        shutil.copy(ROOT / "pyproject.toml", copy)
        os.chdir(copy)
        every = [mutant for path in PATHS for mutant in mutants(path)]
        assert survives_afresh(every[0]._replace(changed=every[0].around[-1])), "The tests fail without a mutant"
        size, seed = min(int(sys.argv[1]), len(every)), sys.argv[2:]
        print(f"{size} of {len(every)} mutants", flush=True)
        chosen = sorted(random.Random(str(seed)).sample(range(len(every)), size))
        sys.exit(pytest.main([*PYTEST, "tests/oblivion"], [Run([every[place] for place in chosen])]))
