"""`companion odds` and `companion simulate`: the Clout bag without a game."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import NoReturn

import typer

from companion.core.errors import BadInput
from companion.core.odds import exact, simulation
from companion.core.odds.exact import percentage
from companion.core.odds.needs import Need, read_bag, read_need
from companion.core.odds.simulation import MOST_TRIALS, Tally
from companion.core.text import count
from companion.oblivion.model.words import FACES

FULL_BAG = "7,7,7,7,7,7"
BAR, ROWS, CURVE = 30, 15, 100
"""The width of a bar, the most rows in a chart, and how many draws ahead the 50% and 90% marks are sought."""
LONG_RUN = 2_000_000
"""Tokens drawn in all, above which a run shows its progress."""
TIMED_SECONDS, LONG_SECONDS = 0.2, 45
"""How much of a run is timed to tell its length, and the length that is announced."""

_VALUED = ("--bag", "--draw", "--need", "--trials", "--seed")


def register(app: typer.Typer) -> None:
    # Typer loads pydantic to check any option, even --help, which would double the time that an answer takes.
    # So these commands read their own options.
    for command in (odds, simulate):
        settings = {"allow_extra_args": True, "ignore_unknown_options": True}
        app.command(add_help_option=False, context_settings=settings)(command)


class _Options(ArgumentParser):
    def __init__(self, context: typer.Context) -> None:
        super().__init__(context.command_path, description=context.command.help, allow_abbrev=False)
        self._words = iter(context.args)
        roles = ", ".join(FACES).title()
        self.add_argument("--bag", default=FULL_BAG, metavar="COUNTS", help=f"Tokens of {roles}. Default: 7 each.")
        self.add_argument("--draw", type=int, required=True, metavar="N", help="How many tokens are drawn.")
        example = 'Such as "survey>=2,warfare+trade>=1", in quotes. A term uses >=, <= or =.'
        self.add_argument("--need", action="append", required=True, metavar="TERMS", help=example)
        self.add_argument("--any", action="store_true", help="One term is enough. Otherwise all must hold.")
        self.add_argument("--json", action="store_true", help="Print JSON alone on standard output.")

    def read(self) -> Namespace:
        # Joined, so that a value like -1,7,7 is not taken for an option.
        return self.parse_args([f"{word}={next(self._words, '')}" if word in _VALUED else word for word in self._words])

    def error(self, message: str) -> NoReturn:
        raise BadInput(message.removeprefix("argument "))


def odds(context: typer.Context) -> None:
    """The exact chance of drawing the Clout tokens that you need."""
    options = _Options(context).read()
    tokens, draw, wanted = _question(options)
    try:
        if options.json:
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


def simulate(context: typer.Context) -> None:
    """Draw from the Clout bag many times, and count how often you get what you need."""
    parser = _Options(context)
    limits = f"How many draws to try, up to {MOST_TRIALS:,}. Default: %(default)s."
    parser.add_argument("--trials", type=int, default=100_000, metavar="N", help=limits)
    parser.add_argument("--seed", type=int, metavar="N", help="The same seed gives the same run.")
    options = parser.read()
    (tokens, draw, wanted), trials = _question(options), options.trials
    if not 1 <= trials <= MOST_TRIALS:
        raise BadInput(f"--trials: give from 1 to {MOST_TRIALS:,} (100 million), not {trials:,}.")
    seed = Random().randrange(1_000_000) if options.seed is None else options.seed
    # As text, because Random takes a seed and its negative for the same.
    batches = simulation.simulate(tokens, draw, wanted, trials, Random(str(seed)))
    tally = _finished(batches, trials, shown=trials * (draw + 1) > LONG_RUN and sys.stderr.isatty())
    if options.json:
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


def _question(options: Namespace) -> tuple[tuple[int, ...], int, Need]:
    tokens, draw = read_bag(options.bag, FACES, "--bag"), options.draw
    if draw < 0:
        raise BadInput(f"--draw: a count cannot be negative, and {draw} is.")
    if draw > sum(tokens):
        raise BadInput(f"--draw: cannot draw {draw:,} from a bag of {count(sum(tokens), 'token')}.")
    return tokens, draw, read_need(",".join(options.need), FACES, "--need", options.any)


def _longest_curve(tokens: tuple[int, ...], draw: int, need: Need) -> list[Fraction]:
    try:
        return exact.curve(tokens, min(sum(tokens), draw + CURVE), need)
    except exact.TooMuchWork:
        return exact.curve(tokens, draw, need)


def _heading(tokens: tuple[int, ...], draw: int, need: Need) -> str:
    return f"Drawing {draw} of {count(sum(tokens), 'token')}, for {need.described(FACES)}"


def _bar(share: Fraction | float) -> str:
    return "#" * round(BAR * share)


def _finished(batches: Iterator[Tally], trials: int, *, shown: bool) -> Tally:
    """Runs them all. A long run says how long it will be, and its progress may be `shown`."""
    began = time.monotonic()
    for tally in batches:
        if (taken := time.monotonic() - began) >= TIMED_SECONDS:
            _announce(trials, taken * trials / tally.trials)
            break
    with typer.progressbar(length=trials, label="Drawing (Ctrl-C stops)", file=sys.stderr, hidden=not shown) as bar:
        for tally in batches:
            bar.update(tally.trials - bar.pos)
    return tally


def _announce(trials: int, seconds: float) -> None:
    if seconds >= LONG_SECONDS:
        length = count(round(seconds / 3600), "hour") if seconds > 5400 else count(round(seconds / 60), "minute")
        advice = "Ctrl-C stops it. Give fewer --trials, or use `companion odds` for the exact chance."
        print(f"companion: {trials:,} trials will take about {length}. {advice}", file=sys.stderr, flush=True)
