"""Ranking every plan of a Politics role."""

from collections.abc import Iterator
from functools import partial

from benchmarks.figure import Figure, median_ms
from companion.core.chance import Chance
from companion.oblivion.advice import advice
from companion.oblivion.advice.outlook import outlook_of
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.model.settings import Costs, Settings, Tracking
from companion.oblivion.model.state import Agenda, Board, Game, Planet, Politics, Proposal
from companion.oblivion.model.words import PLANET_TYPES
from companion.oblivion.play.position import position_of
from companion.oblivion.play.setup import Setup, open_game

SIX = (7, 6, 5, 4, 3, 2)


def richest(declared: Proposal) -> Game:
    """Five players with ten planets each to annex, twelve Agendas, and symbols to pay for anything."""
    settings = Settings(large_board=Costs(upcoming=SIX, active=SIX))
    game = open_game(Setup(players=5, settings=settings, tracking=Tracking(empires=True)), Chance("benchmark"))
    planets = tuple(Planet(id=id, type=PLANET_TYPES[id % 4], annex=4, up=id > 10) for id in range(1, 16))
    upcoming, active = ((1, 8, 27, 28, 22, 17), (29, 30, 31, 25, 13, 20))
    return game.but(
        players=tuple(player.but(planets=planets) for player in game.players),
        board=Board(
            upcoming=tuple(Agenda(number=number) for number in upcoming),
            active=tuple(Agenda(number=number) for number in active),
        ),
        politics=Politics(leader=0, declared=declared, boost=30, support=(None,) * 5, spending=True),
    )


def _rank(game: Game) -> list[str]:
    outlook = outlook_of(game, 0, Inquiry(), own=True)
    return [ranked.why for ranked in advice.ranked_plans(position_of(game, 0), outlook)]


def measure() -> Iterator[Figure]:
    for declared in (Proposal(kind="activate", slot=2), Proposal(kind="annex", planet=1)):
        work = partial(_rank, richest(declared))
        took = median_ms(work)
        name = f"Ranking all {len(work())} plans: six slots, ten planets, {declared.kind} declared"
        yield Figure(name, f"{took:.0f} ms", "under 50 ms", took < 50)
