"""What the table should be told at this moment, and only at this moment."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.moves import Move
from companion.core.text import continued, count
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard, Card
from companion.oblivion.model.effects import DrawOn, Moment, Payout, Remind, Step
from companion.oblivion.model.state import Chore, Game
from companion.oblivion.play import abilities, in_force, questions, steps
from companion.oblivion.play.abilities import Claim, UseAbility
from companion.oblivion.play.questions import Silence


@dataclass(frozen=True)
class Prompt:
    """A button on a reminder."""

    player: int | None
    label: str
    move: Move


@dataclass(frozen=True)
class Reminder:
    text: str
    source: str
    replies: tuple[Prompt, ...] = ()
    chore: Chore | None = None
    """Set when the player has something to choose or record."""


def reminders(game: Game) -> list[Reminder]:
    """The most pressing first."""
    active = {card.key for card in in_force.active_agendas(game)}
    found = [of_chore(game, chore) for chore in game.chores if chore.task != "resource" or chore.source in active]
    if game.ending.over:
        return found
    moments = _moments(game)
    found += [*_payouts(game, moments), *_draws(game)]
    for card, owner in _cards(game):
        for remind in card.having(Remind):
            own_turn = owner in (None, game.turn.player) or not {"action", "cleanup"} & set(remind.when)
            if own_turn and set(remind.when) & set(moments):
                found.append(Reminder(remind.text if owner is None else f"{game.name(owner)}: {remind.text}", card.key))
    return found + _once_a_turn(game)


def with_resource(game: Game, card: Card, text: str) -> str:
    """Fill in the Resource that lies on an Agenda."""
    number = card.number if isinstance(card, AgendaCard) else None
    resource = next((each.resource for each in game.board.active if each and each.number == number), None)
    return text.replace("{resource}", resource.title() if resource else "the Agenda's Resource")


def _moments(game: Game) -> list[Moment]:
    if game.politics or not game.tracking.turns:
        return ["politics"] if game.politics else []
    if (role := game.turn.role) is None:
        return ["action"]
    return ["cleanup"] if role == "politics" else [role, "cleanup"]


def _cards(game: Game) -> list[tuple[Card, int | None]]:
    """Each card in force with its owner, or None for an Agenda, which is everyone's."""
    own = {(card.key, player): card for player in game.seats for card in in_force.own_cards(game, player)}
    agendas = [(card, None) for card in in_force.active_agendas(game)]
    return [*agendas, *((card, player) for (_, player), card in own.items())]


def _gain(steps: tuple[Step, ...], copies: int = 1) -> str:
    return f"+{copies * sum(step.count for step in steps if step.do == 'influence')}"


def of_chore(game: Game, chore: Chore) -> Reminder:
    name, card = game.name(chore.player), cards.by_key()[chore.source]
    step = steps.step_behind(chore)
    text = (
        f"Discard {count(chore.count, 'Clout token')}" if chore.task == "discard" else step.text if step else card.text
    )
    return Reminder(f"{name}: {continued(text)}", card.key, chore=chore)


def _payouts(game: Game, moments: list[Moment]) -> Iterator[Reminder]:
    leader = game.turn.player
    sources = _cards(game)
    if cards.PEACE_TREATY in questions.asked(game):
        sources.append((cards.techs()[cards.PEACE_TREATY], None))
    for card, owner in sources:
        for payout in card.having(Payout):
            may = {"anyone": list(game.seats), "leader": [leader], "opponent": game.opponents(leader)}[payout.who]
            players = [each for each in may if owner in (None, each) and abilities.claims_left(game, each, card)]
            if payout.when not in moments or not players:
                continue
            text = with_resource(game, card, payout.text)
            if payout.when == "trade":  # What a trader is said to have earned has it already.
                yield Reminder(f"Count in {_gain(payout.steps)} for whoever {text}", card.key)
                continue
            copies = in_force.copies(game, players[0], card)
            replies = tuple(
                Prompt(each, _gain(payout.steps, copies), Claim(player=each, source=card.key)) for each in players
            )
            if card.key in questions.asked(game):
                replies += (Prompt(None, "Nobody", Silence(source=card.key)),)
            who = f"{game.name(players[0])}:" if len(players) == 1 else "Who"
            yield Reminder(f"{who} {text}?", card.key, replies)


def _draws(game: Game) -> Iterator[Reminder]:
    """Party Whip and Filibuster. A Politics role draws for them by itself."""
    if game.turn.role in (None, "politics") or not game.tracking.turns:
        return
    for player in game.seats:
        for card, on in in_force.effects(game, player, DrawOn):
            if (on.event == "followed") == (player == game.turn.player) and abilities.claims_left(game, player, card):
                asked = "a token per follower" if on.event == "followed" else "a token for dissenting"
                replies = (Prompt(player, "Draw", Claim(player=player, source=card.key)),)
                yield Reminder(f"{game.name(player)}'s {card.name}: {asked}", card.key, replies)


def _once_a_turn(game: Game) -> list[Reminder]:
    player = game.turn.player
    if not game.tracking.turns or game.politics:
        return []
    known = {card.key for card, owner in _cards(game) if owner in (None, player)}
    return [
        Reminder(
            f"{game.name(player)}: {with_resource(game, use.card, continued(use.ability.text))}?",
            use.card.key,
            (Prompt(player, "Use", UseAbility(player=player, source=use.card.key, index=use.index)),),
        )
        for use in abilities.usable(game, player)
        if use.ability.timing == "once" and use.card.key in known and not abilities.refusals(game, player, use)
    ]
