"""The figures that lie in plain sight on the table, and saying what they are.

A figure is named by a word, such as `survey` or `supply`, and one of a player's by a word and a seat: `clout 2`.
"""

from collections.abc import Sequence
from typing import cast

from companion.core.text import count
from companion.oblivion.model import facts
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.model.facts import CORRECTION
from companion.oblivion.model.state import Game, Planet, Tech, Token, Trigger, Turn, printed
from companion.oblivion.model.words import PLANET_TYPES, STACKS, PlanetType, stack_of, title
from companion.oblivion.play import clout, empires, ending, in_force, influence, most, politics, turns
from companion.oblivion.play.corrections import SetLogistics
from companion.oblivion.play.moves import Correction, Play, check_count
from companion.oblivion.play.questions import WHOSE_TURN

NEXT, NOBODY = "next", -1
"""Whose turn the table is waiting for, and its value once the game is over."""
LOGISTICS = "logistics"
"""Who has the extra last turn."""
_LABELS = {"influence": "Influence", "clout": "Clout", "types": "planet types", "permanents": "Permanent Technologies"}
_ORDER = (
    "round",
    "turn",
    *PLANET_TYPES,
    "types",
    "permanents",
    LOGISTICS,
    NEXT,
    "influence",
    "supply",
    *STACKS,
    "clout",
    "discards",
)
"""Each may move those after it: the counts decide a payout, and a player's Influence comes from the supply."""


def of(what: str, player: int) -> str:
    return f"{what} {player}"


def parts(figure: str) -> tuple[str, int | None]:
    what, _, player = figure.partition(" ")
    return what, int(player) if player else None


def label(game: Game, figure: str) -> str:
    what, player = parts(figure)
    return title(what) if player is None else f"{game.name(player)}'s {_LABELS.get(what, f'{title(what)} planets')}"


def counting_for(game: Game, asked: Sequence[str]) -> dict[int, AgendaCard]:
    """The "most ..." Agendas that these figures count for, by their Active slots."""
    active = enumerate(map(printed, game.board.active))
    return {slot: card for slot, card in active if card and card.having(Most) and of(most.counted(card), 0) in asked}


def payout(game: Game) -> int:
    """What the turn just played is still to be paid. A look comes after that turn, and so counts it."""
    return len(most.due(game)) if turns.role_is_done(game) and game.politics is None else 0


def value(game: Game, figure: str) -> int:
    what, player = parts(figure)
    if player is None:
        return _shared(game, what)
    if what == "influence":
        return game.players[player].influence + (payout(game) if player == game.turn.player else 0)
    return len(game.clout.held(player)) if what == "clout" else in_force.tally(game, player, what)


def _shared(game: Game, what: str) -> int:
    if what == NEXT:
        coming = turns.leads_next(game)
        return NOBODY if coming is None else coming
    if what == LOGISTICS:
        owner = ending.logistics_owner(game)
        return NOBODY if owner is None else owner
    if what == "supply":
        return max(0, game.supply - payout(game))
    if what in STACKS:
        return game.left(what)
    return {"round": game.turn.round, "turn": game.turn.player, "discards": len(game.clout.discards)}[what]


class Look(Correction):
    """These figures are so. Those that the app had right are only noted as seen."""

    figures: dict[str, int]

    def play(self, play: Play) -> None:
        before, wrong = play.state, False
        told = sorted(self.figures, key=lambda figure: _ORDER.index(parts(figure)[0]))
        for figure in told:
            what, player, now = *parts(figure), self.figures[figure]
            if what not in (NEXT, LOGISTICS):
                check_count(play, label(before, figure), now)
            differs = now != value(play.state, figure)
            if what in ("influence", "supply") and payout(play.state):
                most.settle(play)
            if differs or (what == "turn" and play.state.ending.over):
                wrong = True
                _correct(play, what, player, now, told)
        if not before.ending.over or any(parts(figure)[0] in ("supply", *STACKS) for figure in told):
            ending.recheck(play, before, _likely_turn(before, play.state))
        seen = {figure: value(play.state, figure) for figure in (*told, *([NEXT] if "turn" in told else ()))}
        if NEXT in seen and play.state.questions.get(WHOSE_TURN):
            play.record(facts.QuestionSet(source=WHOSE_TURN, asked=False))
        # Every look that the app asks for has NEXT. What a table corrects unasked, it has noticed.
        play.record(facts.Seen(figures=seen, wrong=wrong and NEXT in told))


def _correct(play: Play, what: str, player: int | None, now: int, told: Sequence[str]) -> None:
    game = play.state
    if what in STACKS:
        play.record(facts.StackChanged(stack=what, by=now - game.left(what), source=CORRECTION))
    elif what == "supply":
        play.record(facts.SupplySet(supply=now))
    elif what in ("clout", "discards"):
        _set_clout(play, player, now)
    elif what == LOGISTICS:
        SetLogistics(player=now if now in game.seats else None).play(play)
    elif what == NEXT:
        _catch_up(play, now)
    elif player is None:
        _set_turn(play, *((now, game.turn.player) if what == "round" else (game.turn.round, now)))
    elif what == "influence":
        influence.correct(play, player, now)
    else:
        _set_count(play, player, what, now, told)


def _set_clout(play: Play, player: int | None, tokens: int) -> None:
    """A player's or, with none, the discards. The bag makes up the difference."""
    game = play.state
    have = game.clout.discards if player is None else game.clout.held(player)
    more = tokens - len(have)
    if more < 0:
        # The latest go first, and those whose faces are known last.
        extra = sorted(have, key=lambda token: not token.recorded)[more:]
        play.record(facts.TokensReturned(ids=tuple(token.id for token in extra)))
    elif more > game.bag + (0 if player is None else len(game.clout.discards)):
        play.impossible("setting:clout_mix", f"The game has only {sum(game.settings.clout_mix)} Clout tokens.")
    elif player is not None:
        clout.take(play, player, more, CORRECTION)
    else:
        # Nobody saw them, so they get no face even from an app-drawn bag.
        ids = clout.token_ids(play, more)
        unseen = tuple(Token(id=id, owner=0, place="discards", shuffle=game.clout.shuffles) for id in ids)
        play.record(facts.TokensDrawn(player=0, tokens=unseen, source=CORRECTION))


def _set_count(play: Play, player: int, what: str, now: int, told: Sequence[str]) -> None:
    """A card that is only counted is worth nothing until it is entered. Such cards are the first to go again.

    With fewer planet types, the rarest goes, but not one whose count the same look gives.
    """
    if now > empires.MOST_OWNED or (what == "types" and now > len(PLANET_TYPES)):
        play.impossible("", f"No Empire has {count(now, 'card')} of that kind.")
    while (have := in_force.tally(play.state, player, what)) != now:
        if what == "permanents":
            techs = [tech for tech in play.state.players[player].techs if tech.permanent]
            tech = Tech(id=play.new_id("tech"), permanent=True) if have < now else None
            id = tech.id if tech else sorted(techs, key=lambda each: each.is_blank)[-1].id
            play.record(facts.TechSet(player=player, id=id, tech=tech))
        elif have < now:
            kind = None if what == "types" else cast(PlanetType, what)
            empires.place(play, player, Planet(id=play.new_id("planet"), type=kind, up=True))
        else:
            planets = [each for each in in_force.face_up(play.state, player) if what in ("types", each.type)]
            planets = [each for each in planets if of(str(each.type), player) not in told] or planets
            kinds = [each.type for each in planets]
            planets.sort(key=lambda each: (each.type is None or -kinds.count(each.type), each.influence is None))
            empires.remove_planet(play, player, planets[-1].id)


def _set_turn(play: Play, round_: int, player: int) -> None:
    """Another player begins a turn, unless a Politics role is under way: then it is theirs."""
    game = play.state
    if round_ < 1 or player not in game.seats:
        play.impossible("", "Rounds count from 1, and a turn is a player's.")
    if game.politics:
        politics.SetLeader(player=player).play(play)
    if game.politics or (player == game.turn.player and not game.ending.over):
        play.record(facts.TurnCorrected(round=round_, player=player))
    else:
        play.record(facts.TurnBegan(round=round_, player=player, how="corrected"))
    if game.ending.over:
        play.record(facts.OverSet(over=False))


def turn_of(game: Game, trigger: Trigger) -> int:
    """How many turns came before the one that triggered the end."""
    return (trigger.round - 1) * len(game.players) + game.place_in_round(trigger.player)


def _catch_up(play: Play, player: int) -> None:
    """Turns went untold. Only where a whole round would be lost after the trigger was one told twice instead."""
    game, trigger, seats = play.state, play.state.ending.trigger, len(play.state.players)
    last = game.turn if game.turn.roles else None
    if trigger and last and player == last.player and (seats > 3 or turns.leads_next(game) is None):
        play.record(facts.TurnBegan(round=last.round, player=player, how="corrected"))
        return
    seen = game.seen.get(NEXT)
    at = turn_of(game, trigger) if trigger else 0
    # A look after the trigger's turn vouches for it, unless it found something left.
    causes = (trigger.stacks or ("supply",)) if trigger else ()
    vouched = seen and seen.played > at + any(each in game.seen and game.seen[each].value > 0 for each in causes)
    if trigger and trigger.cause != "declared" and player != NOBODY and not vouched:
        # The trigger was booked to too early a turn as well.
        missed = (player - value(game, NEXT)) % seats
        round_, place = divmod(min(at + missed, game.played + missed - 1), seats)
        play.record(facts.TriggerSet(trigger=trigger.but(round=round_ + 1, player=(game.first + place) % seats)))
    if player == NOBODY and trigger is None:
        play.impossible("end-trigger", "The end has not been triggered.")
    while not play.state.ending.over and (play.state.turn.player != player or play.state.turn.roles):
        turns.close_turn(play, "skipped")


def _likely_turn(before: Game, game: Game) -> Turn:
    """In which an end that a look has just found was triggered: the last that was played.

    But early in a round, if none of it was taken in that round and nobody looked as the round began, the round before.
    """
    seats, told = len(game.players), before.turn
    round_, place = divmod(max(0, game.played - (not game.turn.acted or bool(game.turn.roles))), seats)
    causes = ["supply"] if game.supply <= 0 else [each for each in ending.empty_stacks(game) if before.left(each)]
    taken = {"supply" if mark == "trade" or mark.startswith("agenda") else "" for mark in (*told.roles, *told.used)}
    acted = told.acted and game.played == before.played
    touched = acted or not {*taken, *map(stack_of, told.roles)}.isdisjoint(causes)
    if told.round > round_:
        began = dict(zip((*STACKS, "supply"), before.round_began, strict=False))
        touched |= any(began.get(cause, 0) > value(before, cause) for cause in causes)
    looked = any(cause in before.seen and before.seen[cause].played >= round_ * seats for cause in causes)
    if round_ and 2 * place < seats - 1 and not touched and not looked:
        round_, place = round_ - 1, seats - 1
    return Turn(round=round_ + 1, player=(game.first + place) % seats)
