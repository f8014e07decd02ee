"""`companion odds` and `companion simulate`: the Clout bag without a game."""

import json
import sys
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Annotated

import typer

from companion.cli.options import Json
from companion.core import odds as exact
from companion.core import simulation
from companion.core.errors import BadInput
from companion.core.needs import Need, read_bag, read_need
from companion.core.odds import percentage
from companion.core.simulation import MOST_TRIALS, Tally
from companion.core.text import count
from companion.oblivion.words import FACES

FULL_BAG = "7,7,7,7,7,7"
BAR, ROWS, CURVE = 30, 15, 100
"""The width of a bar, the most rows in a chart, and how many draws ahead the 50% and 90% marks are sought."""
LONG_RUN = 2_000_000
"""Tokens drawn in all, above which a run shows its progress."""

Bag = Annotated[str, typer.Option(metavar="COUNTS", help=f"Tokens of {', '.join(FACES).title()}.")]
Draw = Annotated[int, typer.Option(metavar="N", help="How many tokens are drawn.")]
Terms = Annotated[
    str, typer.Option(metavar="TERMS", help='Such as "survey>=2,warfare+trade>=1". A term uses >=, <= or =.')
]
AnyOne = Annotated[bool, typer.Option("--any", help="One term is enough. Otherwise all must hold.")]


def register(app: typer.Typer) -> None:
    app.command()(odds)
    app.command()(simulate)


def odds(draw: Draw, need: Terms, bag: Bag = FULL_BAG, any_one: AnyOne = False, as_json: Json = False) -> None:
    """The exact chance of drawing the Clout tokens that you need."""
    tokens, wanted = _question(bag, draw, need, any_one)
    try:
        if as_json:
            print(json.dumps({"probability": str(exact.chance(tokens, draw, wanted))}))
            return
        chances = _longest_curve(tokens, draw, wanted)
    except exact.TooMuchWork as error:
        raise BadInput(f"--need: {error} Use `companion simulate` with the same options for an estimate.") from None
    fraction = str(chances[draw])
    print(_heading(tokens, draw, wanted))
    print(f"Chance: {percentage(chances[draw], 2)}" + (f" ({fraction})" if 1 < len(fraction) <= 60 else ""))
    print("\nDraws   Chance")
    first = max(0, min(draw - ROWS // 2, len(chances) - ROWS))
    for draws, chance in list(enumerate(chances))[first : first + ROWS]:
        print(f"{'>' if draws == draw else ' '}{draws:>4}  {percentage(chance):>7}  {_bar(chance)}".rstrip())
    print()
    never = "never" if len(chances) > sum(tokens) else f"more than {len(chances) - 1}, if ever"
    for percent in (50, 90):
        needed = exact.draws_for(chances, percent)
        print(f"Draws needed for {percent}%: {never if needed is None else needed}")


def simulate(
    draw: Draw,
    need: Terms,
    bag: Bag = FULL_BAG,
    trials: Annotated[int, typer.Option(metavar="N", help=f"How many draws to try, up to {MOST_TRIALS:,}.")] = 100_000,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same run.")] = None,
    any_one: AnyOne = False,
    as_json: Json = False,
) -> None:
    """Draw from the Clout bag many times, and count how often you get what you need."""
    tokens, wanted = _question(bag, draw, need, any_one)
    if not 1 <= trials <= MOST_TRIALS:
        raise BadInput(f"--trials: give from 1 to {MOST_TRIALS:,} (100 million), not {trials:,}.")
    seed = Random().randrange(1_000_000) if seed is None else seed
    # As text, because Random takes a seed and its negative for the same.
    batches = simulation.simulate(tokens, draw, wanted, trials, Random(str(seed)))
    if trials * (draw + 1) > LONG_RUN and sys.stderr.isatty():
        batches = _with_progress(batches, trials)
    (tally,) = deque(batches, maxlen=1)
    if as_json:
        print(json.dumps({"trials": tally.trials, "hits": tally.hits, "seed": seed}))
        return
    low, high = (percentage(end, 2) for end in tally.interval)
    print(_heading(tokens, draw, wanted))
    print(f"Estimate: {percentage(tally.share, 2)} ({tally.hits:,} of {trials:,} trials, seed {seed})")
    print(f"95% interval: {low} to {high}")
    try:
        print(f"Exact: {percentage(exact.chance(tokens, draw, wanted), 2)}")
    except exact.TooMuchWork:
        print("Exact: past the limit of work")
    for term, histogram in zip(wanted.terms, tally.histograms, strict=True):
        chances = exact.spread(tokens, draw, term)
        tallest = max(float(max(chances)), max(histogram.values()) / trials)
        print(f"\n{term.subject(FACES)}\nDrawn    Trials    Exact")
        for amount in sorted(sorted(range(len(chances)), key=chances.__getitem__)[-ROWS:]):
            share = histogram[amount] / trials
            bar = _bar(share / tallest)
            print(f"{amount:>5}  {percentage(share):>8} {percentage(chances[amount]):>8}  {bar}".rstrip())


def _question(bag: str, draw: int, need: str, any_one: bool) -> tuple[tuple[int, ...], Need]:
    tokens = read_bag(bag, FACES, "--bag")
    if draw < 0:
        raise BadInput(f"--draw: a count cannot be negative, and {draw} is.")
    if draw > sum(tokens):
        raise BadInput(f"--draw: cannot draw {draw:,} from a bag of {count(sum(tokens), 'token')}.")
    return tokens, read_need(need, FACES, "--need", any_one)


def _longest_curve(tokens: tuple[int, ...], draw: int, need: Need) -> list[Fraction]:
    try:
        return exact.curve(tokens, min(sum(tokens), draw + CURVE), need)
    except exact.TooMuchWork:
        return exact.curve(tokens, draw, need)


def _heading(tokens: tuple[int, ...], draw: int, need: Need) -> str:
    return f"Drawing {draw} of {count(sum(tokens), 'token')}, for {need.described(FACES)}"


def _bar(share: Fraction | float) -> str:
    return "#" * round(BAR * share)


def _with_progress(batches: Iterator[Tally], trials: int) -> Iterator[Tally]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Drawing (Ctrl-C stops)", total=trials)
        for tally in batches:
            progress.update(task, completed=tally.trials)
            yield tally
