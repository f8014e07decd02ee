"""What the table should be told at this moment, and only at this moment."""

from dataclasses import dataclass

from companion.core.moves import Move
from companion.core.text import continued, count
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard, Card
from companion.oblivion.model.effects import DrawOn, Moment, Payout, Remind, Step
from companion.oblivion.model.state import Chore, Game
from companion.oblivion.play import abilities, in_force, steps
from companion.oblivion.play.abilities import Claim, SettleChore, UseAbility


@dataclass(frozen=True)
class Reply:
    """A button on a reminder."""

    player: int
    label: str
    move: Move


@dataclass(frozen=True)
class Reminder:
    text: str
    source: str
    replies: tuple[Reply, ...] = ()
    chore: Chore | None = None
    """Set when the player has something to choose or record."""


def reminders(game: Game) -> list[Reminder]:
    """The most pressing first."""
    found = [_of_chore(game, chore) for chore in game.chores if chore.task != "resource"]
    found += _to_record(game)
    if game.ending.over:
        return found
    if game.turn.roles and game.turn.roles_owed > 0 and game.tracking.turns:
        found.append(Reminder(f"{game.name(game.turn.player)} leads another role this turn", "second-role"))
    moments = _moments(game)
    found += _payouts(game, moments)
    found += _draws(game)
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
    if not game.tracking.turns:
        return ["politics"] if game.politics else []
    if not game.turn.roles:
        return ["action"]
    role = game.turn.roles[-1]
    if game.politics:
        return ["politics"]
    return ["cleanup"] if role == "politics" else [role, "cleanup"]


def _cards(game: Game) -> list[tuple[Card, int | None]]:
    """Each card in force with its owner, or None for an Agenda, which is everyone's."""
    own = {(card.key, player): card for player in game.seats for card in in_force.own_cards(game, player)}
    agendas = [(card, None) for card in in_force.active_agendas(game)]
    return [*agendas, *((card, player) for (_, player), card in own.items())]


def _gain(steps: tuple[Step, ...], copies: int = 1) -> str:
    return f"+{copies * sum(step.count for step in steps if step.do == 'influence')}"


def _of_chore(game: Game, chore: Chore) -> Reminder:
    name, card = game.name(chore.player), cards.by_key()[chore.source]
    if chore.task == "most":
        most = continued(card.name)
        if not game.tracking.influence:
            return Reminder(f"{name} takes 1 Influence with the {most}", card.key)
        return Reminder(
            f"{name}: {most}?", card.key, (Reply(chore.player, "+1", SettleChore(chore=chore, earned=True)),)
        )
    step = steps.step_of(chore)
    text = (
        f"Discard {count(chore.count, 'Clout token')}" if chore.task == "discard" else step.text if step else card.text
    )
    named = game.tracking.turns or game.tracking.clout or game.tracking.empires
    return Reminder(f"{name}: {continued(text)}" if named else text, card.key, chore=chore)


def _to_record(game: Game) -> list[Reminder]:
    """A Resource to put on an Agenda just activated."""
    return [
        _of_chore(game, chore) for chore in game.chores if chore.task == "resource" and _is_active(game, chore.source)
    ]


def _is_active(game: Game, key: str) -> bool:
    return any(card.key == key for card in in_force.active_agendas(game))


def _payouts(game: Game, moments: list[Moment]) -> list[Reminder]:
    leader = game.turn.player
    sources = _cards(game)
    if game.options.escalation and not game.tracking.empires and game.tracking.influence:
        sources.append((cards.techs()[cards.PEACE_TREATY], None))
    found = []
    for card, owner in sources:
        for payout in card.having(Payout):
            may = {"anyone": list(game.seats), "leader": [leader], "opponent": game.opponents(leader)}[payout.who]
            traded = game.turn.traded
            if payout.when == "trade" and traded is not None:
                may = [player for player in may if traded[player]]
            players = [each for each in may if owner in (None, each) and abilities.claims_left(game, each, card)]
            if payout.when not in moments or not players:
                continue
            text = with_resource(game, card, payout.text)
            if not game.tracking.influence:
                found.append(Reminder(with_resource(game, card, card.text), card.key))
                continue
            copies = sum(own is card for own in in_force.own_cards(game, players[0])) or 1
            replies = tuple(
                Reply(each, _gain(payout.steps, copies), Claim(player=each, source=card.key)) for each in players
            )
            who = f"{game.name(players[0])}:" if len(players) == 1 else "Who"
            found.append(Reminder(f"{who} {text}", card.key, replies))
    return found


def _draws(game: Game) -> list[Reminder]:
    """Party Whip and Filibuster. A step-by-step Politics role draws for them by itself."""
    guided = game.turn.roles[-1:] == ("politics",) and (
        game.politics is None or (game.politics.declared and game.tracking.clout)
    )
    if not game.turn.roles or not game.tracking.turns or guided:
        return []
    found = []
    for player in game.seats:
        for card, on in in_force.effects(game, player, DrawOn):
            if (on.event == "followed") == (player == game.turn.player) and abilities.claims_left(game, player, card):
                asked = "a token per follower" if on.event == "followed" else "a token for dissenting"
                replies = (Reply(player, "Draw", Claim(player=player, source=card.key)),) * game.tracking.clout
                found.append(Reminder(f"{game.name(player)}'s {card.name}: {asked}", card.key, replies))
    return found


def _once_a_turn(game: Game) -> list[Reminder]:
    player = game.turn.player
    if not game.tracking.turns or game.politics:
        return []
    known = {card.key for card, owner in _cards(game) if owner in (None, player)}
    return [
        Reminder(
            f"{game.name(player)}: {with_resource(game, use.card, continued(use.ability.text))}?",
            use.card.key,
            (Reply(player, "Use", UseAbility(player=player, source=use.card.key, index=use.index)),),
        )
        for use in abilities.usable(game, player)
        if use.ability.timing == "once" and use.card.key in known and not abilities.refusals(game, player, use)
    ]
