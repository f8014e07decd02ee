"""Facts as sentences for the log. No line ever tells a hidden face, not even to its owner."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.changes import spelled
from companion.core.details import detail_line
from companion.core.moves import Fact, Viewer
from companion.core.rules import Line
from companion.core.text import count, listed, signed
from companion.oblivion.model import cards
from companion.oblivion.model import facts as f
from companion.oblivion.model.state import Game, Planet, Politics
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
        game = fact.apply(game)
    # What was tapped heads the entry, though the turn before it had to be closed first.
    headline = next((line for line in lines if line.mark in (ROLE, RECORDED)), None)
    if headline is None and any(line.mark == PASSED for line in lines):
        passed, *after = lines[[line.mark for line in lines].index(PASSED) :]
        headline = next((line for line in after if not line.todo), passed)
    if headline is None and any(isinstance(fact, f.PoliticsSet) and fact.step in _RESOLVING for fact in facts):
        headline = next((line for line in lines if line.mark == ENACTED), None)
    lines.sort(key=lambda line: line is not headline)
    return _draws_together(lines) or [Line("A reminder is struck off", minor=True)]


def _draws_together(lines: list[Line]) -> list[Line]:
    """The followers' draws are one thing to do."""
    draws = [line for line in lines if line.mark == FOLLOWED and line.todo]
    todo = f"Followers draw Clout: {listed(line.todo for line in draws)}"
    return [replace(line, todo=todo if line is draws[0] else "") if line in draws else line for line in lines]


def _because(source: str) -> str:
    card = cards.by_key().get(source)
    return f" ({card.name})" if card else " (corrected)" if source == f.CORRECTION else ""


def _called(planet: Planet) -> str:
    kind = planet.label if planet.type else planet.label.lower()
    return planet.name or f"{'an' if kind[0] in 'AE' else 'a'} {kind}"


def _line(game: Game, fact: Fact) -> Line | None:
    name, tracking = game.name(fact.player) if isinstance(fact, f.OfPlayer) else "", game.tracking
    # What the app deals or draws has no real piece to move.
    for tell, in_the_app in ((_turn, False), (_board, tracking.app_deck), (_clout, tracking.app_bag), (_rest, False)):
        if line := tell(game, fact, name):
            return replace(line, todo="") if in_the_app else line
    return sheet_line(game, fact) or detail_line(game, fact)


def _turn(game: Game, fact: Fact, name: str) -> Line | None:
    playing = game.name(game.turn.player)
    match fact:
        case f.TurnBegan(how=how):
            opening = {
                "ended": f"{playing} ends the turn. Now ",
                "skipped": "Skipped to ",
                "corrected": "Corrected to ",
            }
            begins = f"{name}'s {'extra ' if fact.extra else ''}turn, round {fact.round}"
            return Line(opening.get(how, "") + begins, mark=PASSED if how == "implied" else "", minor=True)
        case f.TurnCorrected():
            return Line(f"Corrected to {name}'s turn, round {fact.round}")
        case f.RoleLed() if game.tracking.turns:
            return Line(f"{name} {'also ' if game.turn.roles else ''}leads {title(fact.role)}", mark=ROLE)
        case f.RoleLed():
            return Line(f"A {title(fact.role)} role begins", mark=ROLE)
        case f.RoleGranted():
            return Line(f"{playing} gets another role{_because(fact.source)}")
        case f.StackChanged(stack=stack, by=by, source="action"):
            return Line(f"{playing} {'takes' if by < 0 else 'returns'} {count(abs(by), title(stack) + ' card')}")
        case f.StackChanged(stack=stack, by=by, source=f.CORRECTION):
            return Line(f"{title(stack)} stack corrected to {game.left(stack) + by}")
        case f.TriggerSet(trigger=trigger) if trigger:
            when = f" in round {trigger.round}" if game.tracking.turns else ""
            return Line(f"The end is triggered{when}: {ending.cause(trigger)}")
        case f.TriggerSet():
            return Line("The end is not triggered after all")
        case f.OverSet():
            return Line("The last turn ends" if fact.over else "Play goes on")
        case f.LogisticsSet(player=player):
            return Line(f"{'Nobody' if player is None else game.name(player)} has the extra last turn of Logistics")
        case f.InfluenceChanged(source=f.CORRECTION):
            return Line(f"{name}'s Influence corrected to {fact.own(game).influence + fact.by}")
        case f.InfluenceChanged(source="trade"):
            return Line(f"{name} trades: {signed(fact.by)} Influence")
        case f.InfluenceChanged(by=by, source=source):
            verb, what = "take" if by > 0 else "return", f"{abs(by)} Influence{_because(source)}"
            # A "most ..." Agenda's payout has a line of its own on the table, where it can be denied.
            told = source and source not in (card.key for card in most.active(game))
            return Line(f"{name} {verb}s {what}", f"{name}: {verb} {what}" if told else "")
        case f.SupplySet():
            return Line(f"Influence supply corrected to {fact.supply}")
    return None


def _board(game: Game, fact: Fact, name: str) -> Line | None:
    board = game.board
    match fact:
        case f.Activated(bumped=bumped):
            card = agendas.label(board.upcoming[fact.slot])
            pushed = agendas.gap(board.active) + bool(bumped)
            todo = f"Move {card} to the leftmost Active slot"
            todo += f", pushing {count(pushed, 'card')} right" if pushed else ""
            todo += f"; {agendas.label(bumped)} goes under the deck" if bumped else ""
            fell = f", and {agendas.label(bumped)} falls off the row" if bumped else ""
            return Line(f"{name} activates {card}{_because(fact.source)}{fell}", todo, ENACTED)
        case f.Dismissed():
            card = agendas.label(board.active[fact.slot])
            return Line(f"{name} dismisses {card}", f"Put {card} under the deck and leave the gap", ENACTED)
        case f.VictoryMoved(to=to):
            todo = f"Lay Traditional Victory left of the {title(to)} row"
            return Line(f"{name} {'activates' if to == 'active' else 'dismisses'} Traditional Victory", todo, ENACTED)
        case f.Slid(dropped=dropped, dealt=dealt):
            todo = "Put the rightmost Upcoming card under the deck, slide" if dropped else "Slide"
            gone = f"; {agendas.label(dropped)} goes under the deck" if dropped else ""
            new = listed(agendas.label(card) for card in reversed(fact.upcoming[:dealt]) if card and card.number)
            says = f"The Upcoming row slides{gone}" + (f"; in comes {new}" if new else "")
            return Line(says, f"{todo} the row right and deal {dealt}", minor=True)
        case f.SlotSet(card=placed) if placed and placed.resource:
            return Line(f"{placed.resource.title()} goes on {agendas.label(placed)}")
        case f.SlotSet(card=placed):
            holds = f"holds {agendas.label(placed)}" if placed else "is empty"
            return Line(f"{title(fact.row)} slot {fact.slot + 1} {holds}", minor=True)
        case f.BoardSet():
            return Line("The Agenda board is corrected")
    return None


def _clout(game: Game, fact: Fact, name: str) -> Line | None:
    match fact:
        case f.TokensDrawn(tokens=tokens, source=f.CORRECTION):
            whose = "The discards" if tokens[0].place == "discards" else name
            return Line(f"{whose}: {signed(len(tokens))} Clout (corrected)")
        case f.TokensDrawn(source="recon"):
            return Line(f"{name} takes a Clout token by Recon")
        case f.TokensDrawn(tokens=tokens, source="support"):
            return Line(f"{name} draws {len(tokens)} Clout for following", f"{name} {len(tokens)}", FOLLOWED, True)
        case f.TokensDrawn(tokens=tokens, source=source):
            drawn = f"{len(tokens)} Clout" + (" for a planet's slot" if source == "slot" else _because(source))
            return Line(f"{name} draws {drawn}", source and f"{name}: draw {drawn}")
        case f.TokensChanged(tokens=tokens, how="discarded", source=source):
            if shown := [title(token.face) for token in tokens if token.face_up and token.face]:
                return Line(f"{name} spends Clout: {listed(shown)}")
            todo = source and f"{name}: discard {len(tokens)} Clout"
            return Line(f"{name} discards {len(tokens)} Clout{_because(source)}", todo, minor=source == "politics")
        case f.TokensChanged(how="played"):
            return Line(f"{name} plays {len(fact.tokens)} Clout", minor=True)
        case f.TokensChanged(how="named"):
            return Line(f"{name} notes the face of a Clout token")
        case f.TokensChanged(how="shown"):
            return Line(f"A discarded token shows {listed(title(token.face or 'nothing') for token in fact.tokens)}")
        case f.TokensReturned():
            return Line(f"{len(fact.ids)} Clout back in the bag (corrected)")
        case f.Reshuffled():
            return Line("The discards go back into the bag", "Put the Clout discards back in the bag")
    return None


def _politics(game: Game, fact: f.PoliticsSet, role: Politics) -> str | None:
    leader = game.name(role.leader)
    match fact.step:
        case "leader":
            return f"{leader} is the Leader"
        case "declared" if role.declared:
            return f"{leader} proposes to {position.describe(position.position_of(game, role.leader), role.declared)}"
        case "declared":
            return f"{leader} withdraws the proposal"
        case "planned":
            return f"{leader} will {resolution(game, role).words}"
        case "boosted":
            return f"{leader}'s boost is left untold" if role.assumed else f"{leader} boosts with {role.boost}"
        case "answered" if fact.player is not None:
            symbols = role.support[fact.player]
            return f"{game.name(fact.player)} {f'follows with {symbols}' if symbols else 'dissents'}"
    return None


def _rest(game: Game, fact: Fact, name: str) -> Line | None:
    match fact:
        case f.PoliticsSet(politics=role) if role and (said := _politics(game, fact, role)):
            return Line(said, minor=True)
        case f.ChoresSet(chores=[*old, new]) if len(old) == len(game.chores) and new.source.startswith("agenda:"):
            text = reminders.of_chore(game, new).text
            return Line(f"The bonus goes to {text}", text, minor=True)
        case f.PlanetSet(planet=planet) if planet and fact.annexed:
            return Line(f"{name} annexes {_called(planet)}", "Turn the annexed planet face up", ENACTED)
        case f.PlanetSet(planet=planet):
            was = empires.find_planet(game, fact.player, fact.id)
            if planet is None:
                return Line(f"{name} loses {_called(was or Planet())}")
            if planet.up and not (was and was.up):
                worth = "" if planet.influence is None else f", {planet.influence} Influence"
                return Line(f"{name} flips {_called(planet)}{worth}")
            return Line(f"{name} {'updates' if was else 'takes'} {_called(planet)}")
        case f.TechSet(tech=tech):
            gone = [empires.tech_name(each) for each in fact.own(game).techs if each.id == fact.id]
            return Line(f"{name} {'gets ' + empires.tech_name(tech) if tech else 'loses ' + listed(gone)}")
        case f.TileSet(source=source):
            side = "improved" if fact.improved else "plain"
            todo = source and f"{name}: turn your tile to its {side} side"
            return Line(f"{name}'s Political Influence tile is {side}{_because(source)}", todo)
        case f.OtherTileSet():
            return Line(f"{name} {'gets' if fact.held else 'loses'} {cards.tiles()[fact.tile].name}")
        case f.BattlecruiserSet():
            return Line(f"{name} has {'a' if fact.held else 'no'} Battlecruiser")
        case f.Used(source=source) if source in cards.by_key():
            return Line(f"{name} uses {cards.by_key()[source].name}", minor=source in cards.tiles())
        case f.Campaigned():
            return Line(f"A planet of {name}'s has Annex cost {fact.cost} this turn")
        case f.FirstSet():
            return Line(f"{name} is the start player")
        case f.Noted():
            return Line(spelled(fact.says, game.names))
        case f.Seen(figures=seen, wrong=False):
            totals = [
                f"{game.name(seat)} confirms {seen[key]}" for seat in game.seats if (key := f"total {seat}") in seen
            ]
            return Line(listed(totals) or "The table is checked", minor=True)
        case f.QuestionSet(asked=False) if fact.source in cards.by_key():
            return Line(f"No more questions about {cards.by_key()[fact.source].name}", minor=True)
        case f.TrackingSet():
            return Line("What is tracked changes")
        case f.SettingsSet():
            return Line("A table setting changes")
    return None
