"""A seat whose Politics choices are the app's suggestions."""

from dataclasses import replace
from functools import partial
from typing import Any

from companion.oblivion.advice import declaring, following, moments, support
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.search import ranked_plans, shortlisted
from companion.oblivion.advice.work import finish
from companion.oblivion.model import state
from selfplay.engine import politics, symbols
from selfplay.engine.events import Proposal
from selfplay.engine.table import Game
from selfplay.players.planner import Chooser
from selfplay.players.politicians import POLITICS_STEPS
from selfplay.told import NO_GAPS, Gaps, planet_id, proposal_of, ready, told


def advised(strategy: Chooser, gaps: Gaps = NO_GAPS) -> Chooser:
    def choose(game: Game) -> Any:
        step, options = game.step, game.legal_actions()
        if not isinstance(step, POLITICS_STEPS):
            return strategy(game)
        if isinstance(step, politics.Canvass):
            return max(options, key=lambda play: (-play.ships, play.symbols))
        seat, view, have = step.seat, told(game, step.seat, gaps), symbols.means(game, step.seat, "politics")
        inquiry = Inquiry(
            {"hand": have.free - have.standing, **{f"ready:{n}": can for n, can in ready(game, seat).items()}}
        )
        if isinstance(step, politics.Support):
            assert view.politics
            reply = finish(following.replies(view, view.politics, seat, inquiry)).choices[0]
            if not reply.symbols:
                return None
            plays = (play for play in options if play and not play.ships)
            return min(plays, key=lambda play: (abs(play.symbols - reply.symbols), play.tokens), default=None)
        role, at, sides = moments.leading(view, seat, inquiry, own=True)
        done = tuple(map(proposal_of, game.politics.done if game.politics else ()))
        at = shortlisted(replace(at, done=done))
        if isinstance(step, politics.Declare):
            chances = partial(support.estimate, support.yet_to_answer(view, role))
            found = finish(declaring.declarations(at, sides, chances, moments.whip_tokens(view, seat)))
            return _among(options, found.choices[0].plan.proposals[0])
        plan = finish(ranked_plans(at, sides))[0].plan
        return _among(options, plan.proposals[0]) if plan.steps else None

    return choose


def _among(options: Any, wanted: state.Proposal) -> Proposal:
    same: list[Proposal] = [each for each in options if each and each.kind == wanted.kind]
    return next(
        each for each in same if (planet_id(each.planet) == wanted.planet if each.planet else each.slot == wanted.slot)
    )
