"""Facts as sentences for the log. No line ever tells a hidden face, not even to its owner."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.changes import spelled
from companion.core.details import detail_line
from companion.core.moves import Fact, Viewer
from companion.core.rules import Line
from companion.core.text import count, listed, signed
from companion.oblivion.model import cards
from companion.oblivion.model import facts as f
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.play import agendas, empires, ending, most, position, reminders
from companion.oblivion.play.resolution import resolution
from companion.oblivion.score.telling import RECORDED, sheet_line

ROLE, PASSED, ENACTED, FOLLOWED = "role", "passed", "enacted", "followed"
"""Marks: a role was led; a turn began without End turn; a proposal was done; a follower drew for their support."""
_RESOLVING = ("closed", "finished")


def narrate(game: Game, facts: Sequence[Fact], viewer: Viewer) -> list[Line]:
    lines = []
    for fact in facts:
        if line := _line(game, fact):
            lines.append(line)
        lines += _bonuses(game, fact)
        game = fact.apply(game)
    # What was tapped heads the entry, though the turn before it had to be closed first.
    headline = next((line for line in lines if line.mark in (ROLE, RECORDED)), None)
    if headline is None and any(line.mark == PASSED for line in lines):
        passed, *after = lines[[line.mark for line in lines].index(PASSED) :]
        headline = next((line for line in after if not line.todo), passed)
    if headline is None and any(isinstance(fact, f.PoliticsSet) and fact.step in _RESOLVING for fact in facts):
        headline = next((line for line in lines if line.mark == ENACTED), None)
    if headline is not None:
        lines = [headline, *(line for line in lines if line is not headline)]
    return _draws_together(lines) or [Line("A reminder is struck off", minor=True)]


def _draws_together(lines: list[Line]) -> list[Line]:
    """The followers' draws are one thing to do."""
    draws = [line for line in lines if line.mark == FOLLOWED and line.todo]
    todo = f"Followers draw Clout: {listed(line.todo for line in draws)}"
    return [replace(line, todo=todo if line is draws[0] else "") if line in draws else line for line in lines]


def _because(source: str) -> str:
    card = cards.by_key().get(source)
    return f" ({card.name})" if card else " (corrected)" if source == f.CORRECTION else ""


def _line(game: Game, fact: Fact) -> Line | None:
    if (line := _board(game, fact)) and game.tracking.app_deck:
        return replace(line, todo="")  # There are no real cards to move.
    return (
        line
        or _turn(game, fact)
        or _clout(game, fact)
        or _politics(game, fact)
        or _rest(game, fact)
        or sheet_line(game, fact)
        or detail_line(game, fact)
    )


def _turn(game: Game, fact: Fact) -> Line | None:
    match fact:
        case f.TurnBegan(round=round_, player=player, how=how):
            begins = f"{game.name(player)}'s {'extra ' if fact.extra else ''}turn, round {round_}"
            opening = {
                "ended": f"{game.name(game.turn.player)} ends the turn. Now ",
                "skipped": "Skipped to ",
                "corrected": "Corrected to ",
            }
            return Line(opening.get(how, "") + begins, mark=PASSED if how == "implied" else "", minor=True)
        case f.TurnCorrected(round=round_, player=player):
            return Line(f"Corrected to {game.name(player)}'s turn, round {round_}")
        case f.Noted(says=says):
            return Line(spelled(says, game.names))
        case f.Seen(figures=seen, wrong=False):
            totals = [
                f"{game.name(seat)} confirms {seen[key]}" for seat in game.seats if (key := f"total {seat}") in seen
            ]
            return Line(listed(totals) or "The table is checked", minor=True)
        case f.RoleLed(player=player, role=role):
            if not game.tracking.turns:
                return Line(f"A {title(role)} role begins", mark=ROLE)
            return Line(f"{game.name(player)} {'also ' if game.turn.roles else ''}leads {title(role)}", mark=ROLE)
        case f.RoleGranted(source=source):
            return Line(f"{game.name(game.turn.player)} gets another role{_because(source)}")
        case f.StackChanged(stack=stack, by=by, source="action"):
            verb = "takes" if by < 0 else "returns"
            return Line(f"{game.name(game.turn.player)} {verb} {count(abs(by), title(stack) + ' card')}")
        case f.StackChanged(stack=stack, by=by, source=f.CORRECTION):
            return Line(f"{title(stack)} stack corrected to {game.left(stack) + by}")
        case f.TriggerSet(trigger=None):
            return Line("The end is not triggered after all")
        case f.TriggerSet(trigger=trigger) if trigger:
            when = f" in round {trigger.round}" if game.tracking.turns else ""
            return Line(f"The end is triggered{when}: {ending.cause(trigger)}")
        case f.OverSet(over=over):
            return Line("The last turn ends" if over else "Play goes on")
        case f.LogisticsSet(player=player):
            return Line(f"{'Nobody' if player is None else game.name(player)} has the extra last turn of Logistics")
        case f.InfluenceChanged(player=player, by=by, source=source):
            name, now = game.name(player), game.players[player].influence + by
            if source == f.CORRECTION:
                return Line(f"{name}'s Influence corrected to {now}")
            if source == "trade":
                return Line(f"{name} trades: {signed(by)} Influence")
            # A "most ..." Agenda's payout has a line of its own on the table, where it can be denied.
            told = source and source not in (card.key for card in most.active(game))
            todo = f"{name}: {'take' if by > 0 else 'return'} {abs(by)} Influence{_because(source)}" if told else ""
            return Line(f"{name} {'takes' if by > 0 else 'returns'} {abs(by)} Influence{_because(source)}", todo)
        case f.SupplySet(supply=supply):
            return Line(f"Influence supply corrected to {supply}")
    return None


def _board(game: Game, fact: Fact) -> Line | None:
    board = game.board
    match fact:
        case f.Activated(player=player, slot=slot, bumped=bumped, source=source):
            card = agendas.label(board.upcoming[slot])
            pushed = board.active.index(None) if None in board.active else len(board.active)
            todo = f"Move {card} to the leftmost Active slot"
            todo += f", pushing {count(pushed, 'card')} right" if pushed else ""
            todo += f"; {agendas.label(bumped)} goes under the deck" if bumped else ""
            fell = f", and {agendas.label(bumped)} falls off the row" if bumped else ""
            return Line(f"{game.name(player)} activates {card}{_because(source)}{fell}", todo, ENACTED)
        case f.Dismissed(player=player, slot=slot):
            card = agendas.label(board.active[slot])
            return Line(
                f"{game.name(player)} dismisses {card}", f"Put {card} under the deck and leave the gap", ENACTED
            )
        case f.VictoryMoved(player=player, to=to):
            verb = "activates" if to == "active" else "dismisses"
            return Line(
                f"{game.name(player)} {verb} Traditional Victory",
                f"Lay Traditional Victory left of the {title(to)} row",
                ENACTED,
            )
        case f.Slid(dropped=dropped, dealt=dealt):
            todo = "Put the rightmost Upcoming card under the deck, slide" if dropped else "Slide"
            new = listed(agendas.label(card) for card in reversed(fact.upcoming[:dealt]) if card and card.number)
            news = ["The Upcoming row slides"]
            if dropped:
                news.append(f"{agendas.label(dropped)} goes under the deck")
            if new:
                news.append(f"in comes {new}")
            return Line("; ".join(news), f"{todo} the row right and deal {dealt}", minor=True)
        case f.SlotSet(row=row, slot=slot, card=placed):
            if placed and placed.resource:
                return Line(f"{placed.resource.title()} goes on {agendas.label(placed)}")
            return Line(
                f"{title(row)} slot {slot + 1} {'holds ' + agendas.label(placed) if placed else 'is empty'}", minor=True
            )
        case f.BoardSet():
            return Line("The Agenda board is corrected")
    return None


def _clout(game: Game, fact: Fact) -> Line | None:
    physical = not game.tracking.app_bag
    match fact:
        case f.TokensDrawn(player=player, tokens=tokens, source=source):
            name, drawn = game.name(player), f"{len(tokens)} Clout"
            if source == f.CORRECTION:
                whose = "The discards" if tokens[0].place == "discards" else name
                return Line(f"{whose}: {signed(len(tokens))} Clout (corrected)")
            if source == "recon":
                return Line(f"{name} takes a Clout token by Recon")
            if source == "support":
                return Line(
                    f"{name} draws {drawn} for following", f"{name} {len(tokens)}" if physical else "", FOLLOWED, True
                )
            why = " for a planet's slot" if source == "slot" else _because(source)
            return Line(f"{name} draws {drawn}{why}", f"{name}: draw {drawn}{why}" if source and physical else "")
        case f.TokensChanged(player=player, tokens=tokens, how="discarded", source=source):
            name, shown = game.name(player), [title(token.face) for token in tokens if token.face_up and token.face]
            if shown:
                return Line(f"{name} spends Clout: {listed(shown)}")
            todo = f"{name}: discard {len(tokens)} Clout" if source and physical else ""
            return Line(f"{name} discards {len(tokens)} Clout{_because(source)}", todo, minor=source == "politics")
        case f.TokensChanged(player=player, tokens=tokens, how="played"):
            return Line(f"{game.name(player)} plays {len(tokens)} Clout", minor=True)
        case f.TokensChanged(player=player, how="named"):
            return Line(f"{game.name(player)} notes the face of a Clout token")
        case f.TokensChanged(tokens=tokens, how="shown"):
            return Line(f"A discarded token shows {listed(title(token.face or 'nothing') for token in tokens)}")
        case f.TokensReturned(ids=ids):
            return Line(f"{len(ids)} Clout back in the bag (corrected)")
        case f.Reshuffled():
            return Line(
                "The discards go back into the bag", "Put the Clout discards back in the bag" if physical else ""
            )
        case f.TileSet(player=player, improved=improved, source=source):
            name, side = game.name(player), "improved" if improved else "plain"
            todo = f"{name}: turn your tile to its {side} side" if source else ""
            return Line(f"{name}'s Political Influence tile is {side}{_because(source)}", todo)
    return None


def _politics(game: Game, fact: Fact) -> Line | None:
    if not isinstance(fact, f.PoliticsSet) or fact.politics is None:
        return None
    role = fact.politics
    leader, before = game.name(role.leader), position.position_of(game, role.leader)
    if fact.step == "declared" and role.declared:
        return Line(f"{leader} proposes to {position.describe(before, role.declared)}", minor=True)
    if fact.step == "planned":
        steps = resolution(game, role).steps
        plan = ", then ".join(position.describe(at, offer.proposal) for at, offer in steps)
        return Line(f"{leader} will {plan or 'do nothing'}", minor=True)
    if fact.step == "answered" and fact.player is not None:
        symbols = role.support[fact.player]
        return Line(f"{game.name(fact.player)} {f'follows with {symbols}' if symbols else 'dissents'}", minor=True)
    said = {
        "leader": f"{game.name(role.leader)} is the Leader",
        "declared": f"{leader} withdraws the proposal",
        "boosted": f"{leader}'s boost is left untold" if role.assumed else f"{leader} boosts with {role.boost}",
    }
    return Line(said[fact.step], minor=True) if fact.step in said else None


def _bonuses(game: Game, fact: Fact) -> Iterator[Line]:
    """Those that an Agenda leaves to its activator."""
    for chore in fact.chores[len(game.chores) :] if isinstance(fact, f.ChoresSet) else ():
        if chore.source.startswith("agenda:"):
            text = reminders.of_chore(game, chore).text
            yield Line(f"The bonus goes to {text}", text, minor=True)


def _rest(game: Game, fact: Fact) -> Line | None:
    match fact:
        case f.PlanetSet(player=player, id=id, planet=planet):
            name, was = game.name(player), empires.find_planet(game, player, id)
            if planet is None:
                return Line(f"{name} loses a planet: {was.label if was else ''}")
            if fact.annexed:
                return Line(f"{name} annexes a planet: {planet.label}", "Turn the annexed planet face up", ENACTED)
            if planet.up and not (was and was.up):
                worth = "" if planet.influence is None else f", {planet.influence} Influence"
                return Line(f"{name} flips a planet: {planet.label}{worth}")
            return Line(f"{name} {'updates' if was else 'takes'} a planet: {planet.label}")
        case f.TechSet(player=player, id=id, tech=tech):
            gone = [empires.tech_name(each) for each in game.players[player].techs if each.id == id]
            return Line(f"{game.name(player)} {'gets ' + empires.tech_name(tech) if tech else 'loses ' + listed(gone)}")
        case f.OtherTileSet(player=player, tile=tile, held=held):
            return Line(f"{game.name(player)} {'gets' if held else 'loses'} {cards.tiles()[tile].name}")
        case f.BattlecruiserSet(player=player, held=held):
            return Line(f"{game.name(player)} has {'a' if held else 'no'} Battlecruiser")
        case f.Used(player=player, source=source) if source in cards.by_key():
            return Line(f"{game.name(player)} uses {cards.by_key()[source].name}", minor=source in cards.tiles())
        case f.Campaigned(player=player, cost=cost):
            return Line(f"A planet of {game.name(player)}'s has Annex cost {cost} this turn")
        case f.FirstSet(player=player):
            return Line(f"{game.name(player)} is the start player")
        case f.QuestionSet(asked=False) if fact.source in cards.by_key():
            return Line(f"No more questions about {cards.by_key()[fact.source].name}", minor=True)
        case f.TrackingSet():
            return Line("What is tracked changes")
        case f.SettingsSet():
            return Line("A table setting changes")
    return None
