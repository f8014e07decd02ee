"""How good the advice on declaring is, by the app's own values, and how quickly it comes."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean, median

from benchmarks.figure import Figure
from companion.core.chance import Chance
from companion.oblivion.advice import declaring, following, moments, support
from companion.oblivion.advice.declaring import Declaration
from companion.oblivion.advice.outlook import Outlook, outlook_of
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.ranking import Ranking
from companion.oblivion.advice.search import Search, ranked_plans
from companion.oblivion.advice.work import finish
from companion.oblivion.model.settings import Costs, Options, Settings
from companion.oblivion.model.state import Agenda, Board, Clout, Game, Planet, Politics, Proposal, Token
from companion.oblivion.model.words import PLANET_TYPES
from companion.oblivion.play import position as rules
from companion.oblivion.play.position import Position
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.rules import RULES
from tests.ui.headless import Headless, venue

POSITIONS = 2000
SIX = (7, 6, 5, 4, 3, 2)


def ordinary(chance: Random) -> tuple[Game, Inquiry]:
    """Two to five players, each with up to five face-up planets, three face-down ones and three tokens."""
    game = open_game(Setup(players=chance.randint(2, 5)), Chance("benchmark"))
    ids = iter(range(1, 99))

    def planet(up: bool) -> Planet:
        kind = chance.choice(PLANET_TYPES[:4])
        annex = 4 if kind == "prestige" else chance.choice((None, None, 5))
        return Planet(id=next(ids), type=kind, up=up, annex=annex, influence=chance.randint(2, 5))

    players = tuple(
        player.but(
            planets=tuple(map(planet, [True] * chance.randint(1, 5) + [False] * chance.randint(0, 3))),
            influence=chance.randint(0, 6),
            improved=chance.random() < 0.3,
        )
        for player in game.players
    )
    cards = [Agenda(number=number) for number in chance.sample(range(1, 32), 8)]
    board = Board(
        upcoming=tuple(cards[:4]), active=tuple(card if chance.random() < 0.6 else None for card in cards[4:])
    )
    tokens = tuple(Token(id=next(ids), owner=seat) for seat in game.seats for _ in range(chance.randint(0, 3)))
    told = Inquiry({"hand": chance.randint(0, 3), "turns": chance.randint(1, 7)})
    return game.but(players=players, board=board, clout=Clout(tokens=tokens)), told


def best_alone(at: Position, outlook: Outlook, found: Sequence[Declaration]) -> Declaration:
    """The first release's rule: of what passes without help, the proposal that is worth most by itself."""
    ranking = Ranking(outlook, at)

    def by_itself(each: Declaration) -> tuple[float, ...]:
        helped = replace(at, declared=each.proposal, pool=at.pool + each.needs)
        return each.needs > 0, *ranking.value(Plan.nothing(helped).then(rules.offer(helped, each.proposal))).order

    return min(found, key=by_itself)


def dearest_affordable(at: Position, found: Sequence[Declaration]) -> Declaration:
    """Or else the cheapest. Among equal prices it gets the best."""
    return min(found, key=lambda each: (each.needs, -rules.offer(at, each.proposal).price))


def is_beaten(at: Position, outlook: Outlook, found: Sequence[Declaration]) -> bool:
    """By ranking every plan at every level afresh, and so without the short cuts of the advice."""
    search = Search(at, outlook)
    first, *others = (
        [
            finish(search.ranked(replace(at, declared=each.proposal, pool=at.pool + given)))[0].order[0]
            for given in range(len(each.levels))
        ]
        for each in found
    )
    return any(other != first and all(a <= b for a, b in zip(other, first, strict=True)) for other in others)


def _ms(work: Callable[[], object]) -> float:
    """The better of two runs: among thousands, some meet a pause of the machine's."""
    times = []
    for _ in range(2):
        began = time.process_time()
        work()
        times.append(1000 * (time.process_time() - began))
    return min(times)


def _declarations(game: Game, told: Inquiry) -> tuple[Position, Outlook, list[Declaration]]:
    role = moments.opening(game, 0, told)
    at, outlook = moments.position_in(game, role, told), outlook_of(game, 0, told, own=True)
    chances = support.estimate(support.yet_to_answer(game, role))
    return at, outlook, finish(declaring.declarations(at, outlook, chances))


def _judge(game: Game, told: Inquiry) -> tuple[bool, float, float, float]:
    at, outlook, found = _declarations(game, told)
    best, waiting = found[0], (None,) * len(game.players)
    role = Politics(leader=0, declared=best.proposal, boost=at.pool - 1, support=waiting)
    slowest = max(
        _ms(lambda: _declarations(game, told)),
        _ms(lambda: finish(following.replies(game.but(politics=role), role, 1, told))),
        _ms(lambda: finish(ranked_plans(replace(best.at, pool=at.pool + 4), outlook))),
    )
    over_alone = best.expected - best_alone(at, outlook, found).expected
    return is_beaten(at, outlook, found), over_alone, best.expected - dearest_affordable(at, found).expected, slowest


def quality(positions: int = POSITIONS) -> Iterator[Figure]:
    chance = Random(1)
    beaten, over_alone, over_dearest, times = zip(*(_judge(*ordinary(chance)) for _ in range(positions)), strict=True)
    name = f"First suggestions beaten at every level of support, of {positions:,}"
    yield Figure(name, str(sum(beaten)), "0", not any(beaten))
    for rule, gains in (("the best that passes alone", over_alone), ("the dearest affordable", over_dearest)):
        better = f"better in {fmean(gain > 0.005 for gain in gains):.0%} of them"
        yield Figure(f"Mean gain over {rule}", f"{fmean(gains):.2f} Influence, {better}", "above 0", fmean(gains) > 0)
    took = f"{max(times):.0f} ms; the median is {median(times):.0f} ms"
    yield Figure("The slowest suggestion in those positions", took, "under 50 ms", max(times) < 50)


def crowded(declared: Proposal | None) -> Game:
    """Sixty unlike face-down planets, six slots a row, Traditional Victory, and Clout to pay for anything."""
    chance = Random(1)
    setup = Setup(
        settings=Settings(small_board=Costs(upcoming=SIX, active=SIX)),
        options=Options(traditional=True),
    )
    game = open_game(setup, Chance("benchmark"))
    planets = [
        Planet(id=id, type=chance.choice(PLANET_TYPES), annex=chance.randint(2, 7), influence=chance.randint(1, 6))
        for id in range(10, 70)
    ]
    upcoming, active = (
        tuple(Agenda(number=n) for n in row) for row in ((1, 8, 27, 28, 22, 17), (29, 30, 31, 25, 13, 20))
    )
    waiting = (None,) * len(game.players)
    return game.but(
        players=(game.players[0].but(planets=tuple(planets)), *game.players[1:]),
        board=Board(upcoming=upcoming, active=active, victory="upcoming"),
        clout=Clout(tokens=tuple(Token(id=id, owner=0) for id in range(30))),
        politics=Politics(leader=0, declared=declared, support=waiting),
    )


def victory_activated() -> Game:
    """An Empire of 60 planets, all face down, and 32 symbols left after Traditional Victory: 39,966 plans."""
    game = open_game(Setup(options=Options(traditional=True)), Chance("benchmark"))
    leader, victory = game.players[0], Proposal(kind="activate")
    planets = (*leader.planets, *(Planet(id=id, type="fertile", annex=1, influence=2) for id in range(10, 69)))
    upcoming, active = (tuple(Agenda(number=n) for n in row) for row in ((27, 28, 29, 30), (22, 1, 17, 2)))
    return game.but(
        players=(leader.but(planets=planets, improved=True), *game.players[1:]),
        board=Board(upcoming=upcoming, active=active, victory="active"),
        politics=Politics(
            leader=0, declared=victory, boost=40, support=(None,) * 3, spending=True, spent=8, done=(victory,)
        ),
    )


async def _on_screen(game: Game, page: str) -> tuple[float, float]:
    """Seconds until the page has its answer, and the longest that the loop was held, in milliseconds."""
    at = venue()
    table = await at.lobby.start(RULES, game)
    app = await Headless.open(at, f"/game/{table.id}/{page}")  # The first visit imports the page.
    await app.go(f"/game/{table.id}/log")
    gc.freeze()  # As the server does once it has started.
    began = last = time.perf_counter()
    going, held = asyncio.create_task(app.go(f"/game/{table.id}/{page}")), 0.0
    while not going.done() or "Working it out" in app.text:
        last = time.perf_counter()
        await asyncio.sleep(0)
        held = max(held, time.perf_counter() - last)
    app.shell.close()
    return time.perf_counter() - began, 1000 * held


def limits() -> Iterator[Figure]:
    victory = Proposal(kind="activate")
    game = victory_activated()
    took, held = asyncio.run(_on_screen(game, "advice"))
    yield Figure("Best plans on screen: 60 like planets, Traditional Victory", f"{took:.2f} s", "under 1 s", took < 1)
    began = time.perf_counter()
    every = finish(ranked_plans(rules.position_of(game, 0), outlook_of(game, 0, Inquiry(), own=True)))
    listed = f"{len(every):,} in {time.perf_counter() - began:.1f} s"
    yield Figure("Every plan of that position, as `advise` ranks them", listed, "all 39,966", len(every) == 39_966)
    pages = ((victory, "advice"), (victory, "advice/1"), (None, "advice"), (victory, "rules"))
    runs = [asyncio.run(_on_screen(crowded(declared), page)) for declared, page in pages]
    yield Figure(
        "Best plans on screen: 60 unlike planets, six slots a row, 30 Clout",
        f"{runs[0][0]:.2f} s",
        "under 1 s",
        runs[0][0] < 1,
    )
    yield Figure("What to declare with those planets", f"{runs[2][0]:.2f} s", "", True)
    held = max(held, *(each for _, each in runs))
    yield Figure("The longest that any of these holds the event loop", f"{held:.0f} ms", "under 50 ms", held < 50)


def measure() -> Iterator[Figure]:
    yield from limits()
    yield from quality()
