"""Plays the games, fits the function and writes `data/oblivion/fitted.toml`."""

import argparse
import json
from typing import Any

from companion.core.datafiles import DATA
from companion.oblivion.fitted.weights import weights
from selfplay.fit import ordinary, terms

GAMES, EXPLORING_FOR_EACH = 30_000, 4
FIRST_SEED = 10**15
"""Far beyond the seeds of the games that the function is measured on."""
HEADING = "# Written by `python3 run.py fit`, from games between programs. See companion/oblivion/fitted.\n"


def toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        inner = ",\n" if value and isinstance(value[0], list) else ", "
        return "[" + inner.join(map(toml, value)) + "]"
    return json.dumps(value) if isinstance(value, str) else f"{value:.4g}"


def write(found: dict[str, Any]) -> None:
    lines = [f"{name} = {toml(each)}" for name, each in found.items() if name != "terms"]
    lines += ["", "[terms]", *(f"{json.dumps(key)} = {toml(each)}" for key, each in found["terms"].items())]
    (DATA / "oblivion" / "fitted.toml").write_text(HEADING + "\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py fit", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    seeds = range(given.seed * FIRST_SEED, given.seed * FIRST_SEED + given.games)
    in_earnest = given.games // (1 + EXPLORING_FOR_EACH)
    # Each part is fitted with the app using those before it.
    found, seen, regression = weights(), ordinary.Seen(), terms.Regression()
    for seed in seeds[:in_earnest]:
        ordinary.watch(seen, seed)
    found["pace"] = ordinary.pace(seen, given.seed)
    for seed in seeds[in_earnest:]:
        terms.watch(regression, seed)
    found["terms"], found["concerns"] = regression.solve(), terms.concerns()
    found["spread"] = ordinary.spread(seen)
    found["support"] = ordinary.following(seen)
    write(found)


if __name__ == "__main__":
    main()
