"""What the table should know or do now."""

from collections.abc import Iterator, Sequence
from functools import partial

import flet as ft

from companion.core.text import continued, count
from companion.oblivion.looking import figures, looks
from companion.oblivion.looking.figures import Look
from companion.oblivion.mending import lately, turn_edits
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES, title
from companion.oblivion.play import agendas, in_force, most, questions, reminders, turns
from companion.oblivion.play.abilities import SettleChore
from companion.oblivion.play.clout import NameToken
from companion.oblivion.play.reminders import Prompt, Reminder
from companion.ui.app.routes import AnyGame
from companion.ui.oblivion.empire.keys import open_cards, open_flips
from companion.ui.oblivion.looks import short_name
from companion.ui.oblivion.match.look import TITLE, confirming, open_look
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.setup.choices import costs_text
from companion.ui.oblivion.setup.settings import confirm_slot_costs, open_slot_costs
from companion.ui.oblivion.table import chores
from companion.ui.oblivion.table.naming import name_all, numbered
from companion.ui.oblivion.table.notice_line import Choice, Notice
from companion.ui.oblivion.tabs import OblivionScreen


def notices(screen: OblivionScreen, card_keys: bool = False) -> list[Notice]:
    game = screen.game
    reminded, now = reminders.reminders(game), not screen.mending
    found = [*_trading(game), *(_look(screen) if now else ())]
    if now:
        found += [*_misfits(screen), *_most_paid(screen), *_todo(screen), *_token(screen), *_second_role(screen)]
    found += [_chore(screen, each) for each in reminded if each.chore]
    found += _of_the_role(screen, card_keys)
    found += _in_force(screen, [each for each in reminded if not each.chore and not each.replies])
    found += [_asking(game, each) for each in reminded if each.replies]
    found += _untold(screen)
    return [*found, *_latest(screen)] if now and game.politics is None else found


def _choices(game: Game, replies: Sequence[Prompt], about: str) -> list[Choice]:
    if len(replies) == 1:
        return [Choice(replies[0].label, replies[0].move, f"{replies[0].label}: {about}")]
    return [_choice(game, reply, about, among_players=replies[0].player is not None) for reply in replies]


def _choice(game: Game, reply: Prompt, about: str, *, among_players: bool) -> Choice:
    if reply.player is not None:
        name = f"{reply.label}: {game.name(reply.player)}. {about}"
        return Choice(short_name(game, reply.player), reply.move, name, reply.player)
    symbol = ft.Icons.BLOCK if among_players else None
    return Choice(reply.label, reply.move, f"{reply.label}: {about}", symbol=symbol, look="plain")


def _asking(game: Game, reminder: Reminder) -> Notice:
    return Notice(reminder.text, "maybe", _choices(game, reminder.replies, reminder.text))


def _chore(screen: OblivionScreen, reminder: Reminder) -> Notice:
    assert reminder.chore is not None
    way, strike = chores.way_to_do(screen, reminder.chore), SettleChore(chore=reminder.chore)
    if way is None:
        return Notice(reminder.text, "todo", [Choice("", strike, f"Done: {reminder.text}", symbol=ft.Icons.CHECK)])
    skip = Choice("", strike, f"Skip: {reminder.text}", symbol=ft.Icons.CLOSE)
    return Notice(reminder.text, "chore", [Choice(way[0], way[1], f"{way[0]}: {reminder.text}"), skip])


def _misfits(screen: OblivionScreen) -> Iterator[Notice]:
    if misfits := len(screen.table.misfits):
        text = count(misfits, "entry no longer fits, and is not counted", "entries no longer fit, and are not counted")
        # It may stay all game, so it is pressing only straight after an edit.
        fresh = any(not each.number for each in screen.table.recent(screen.shell.viewer, 1))
        show = Choice("Show", screen.at(AnyGame.LOG), f"Show: {text}", look="plain")
        yield Notice(text, "wrong" if fresh else "rule", [show])


def to_do(screen: OblivionScreen) -> list[str]:
    """What the latest automatic change asks of the real table, until the next role is led."""
    table, viewer = screen.table, screen.shell.viewer
    for edit in table.recent(viewer, 1) if table.moves else ():
        if not edit.number and edit.lines[1:] and table.logged(table.moves, viewer).kind is not Look:
            return [each for each in (edit.headline, edit.lines[1].text, edit.lines[1].todo) if each]
    for place in table.read(lately.since_the_role):
        if todo := [line.todo for line in table.logged(place + 1, viewer).lines if line.todo]:
            return todo
    return []


def _todo(screen: OblivionScreen) -> Iterator[Notice]:
    if steps := to_do(screen):
        yield Notice(numbered(steps), "todo")


def _most_paid(screen: OblivionScreen) -> Iterator[Notice]:
    game = screen.game
    for card, player in screen.table.read(lately.paid_for_most):
        text = f"{short_name(game, player)}: take 1 Influence for the {continued(card.name)}"
        counts = partial(open_look, screen, _counted(game, card))
        wrong = Choice("", counts, f"Correct the counts: {card.name}", symbol=ft.Icons.EDIT_OUTLINED)
        yield Notice(f"{text} ({most.counts(game, card)})", "todo", [wrong])


def _counted(game: Game, card: AgendaCard) -> list[str]:
    """A payout has been made on them, so Influence may be wrong too."""
    return [figures.of(what, player) for what in (most.counted(card), "influence") for player in game.seats]


def _trading(game: Game) -> Iterator[Notice]:
    if game.turn.traded is not None and not any(game.turn.traded) and looks.wanted(game) is None:
        yield Notice("Tap all the Influence that each trader earned", "ask")


def _look(screen: OblivionScreen) -> Iterator[Notice]:
    if wanted := looks.wanted(screen.game):
        right = Choice("Right", confirming(screen, wanted.figures), "Right", look="plain")
        check = Choice("Fix", partial(open_look, screen, wanted.figures), TITLE)
        yield Notice(wanted.question, "ask", [right, check])


def _token(screen: OblivionScreen) -> Iterator[Notice]:
    if (token := screen.table.read(lately.assumed_token)) and token.face:
        others = [
            Choice("", NameToken(token=token.id, face=face), f"It was a {title(face)} token", face=face)
            for face in FACES
            if face != token.face
        ]
        yield Notice(f"A {title(token.face)} token is spent. Was it another kind?", "hint", others)


def _of_the_role(screen: OblivionScreen, card_keys: bool) -> Iterator[Notice]:
    game = screen.game
    role, player = None if game.ending.over else game.turn.role, game.turn.player
    if role in ("colonize", "warfare"):
        verb = "settled" if role == "colonize" else "attacked"
        followers = (other for other in game.opponents(player) if in_force.flips_as_follower(game, other))
        for each in (*[player] * (not card_keys), *followers):
            name = short_name(game, each)
            flip = Choice("Flipped which?", partial(open_flips, screen, each), f"Flipped which? {name}")
            yield Notice(f"If {name} {verb} a planet", "offer", [flip])
    elif role == "research" and not card_keys:
        name = f"Bought which? {short_name(game, player)}"
        bought = Choice("Bought which?", partial(open_cards, screen, player), name)
        yield Notice(
            "", "offer", [Choice("What can I buy?", screen.at(InGame.BUY), "What can I buy?", look="plain"), bought]
        )
    elif role == "politics" and not game.politics and screen.table.read(lately.annexed_untold):
        text = f"What is {short_name(game, player)}'s annexed planet worth?"
        yield Notice(text, "offer", [Choice("Record", partial(open_cards, screen, player), f"Record: {text}")])
    if questions.SLOT_COSTS in questions.asked(game):
        same = Choice("Yes", partial(confirm_slot_costs, screen), "Yes: the board's costs are these", look="plain")
        other = Choice("No", partial(open_slot_costs, screen), "No: the board has other costs", look="plain")
        yield Notice(f"Do your board's slots cost {costs_text(game.costs)}?", "hint", [same, other])


def _in_force(screen: OblivionScreen, reminded: Sequence[Reminder]) -> Iterator[Notice]:
    """All that changes this role for this table, in one line."""
    if reminded:
        text = ". ".join(dict.fromkeys(each.text for each in reminded))
        why = screen.at(InGame.RULES) if reminded[1:] else partial(screen.shell.explain, reminded[0].source)
        yield Notice(text, "rule", [Choice("", why, f"Why: {text}", symbol=ft.Icons.HELP_OUTLINE)])


def _untold(screen: OblivionScreen) -> Iterator[Notice]:
    game = screen.game
    opening = game.turn.round == 1 and not game.turn.roles
    if agendas.unnamed(game) and (opening or agendas.keeps_naming(game)) and not game.politics and not game.ending.over:
        name = Choice("Name them", partial(name_all, screen), "Name them: the Upcoming Agendas", look="plain")
        yield Notice("Name the Agendas, now or later, for their bonuses and reminders", "hint", [name])


def _second_role(screen: OblivionScreen) -> Iterator[Notice]:
    if screen.game.politics is None and screen.table.read(lately.may_be_second_role):
        second = Choice("Second role instead", partial(_second_instead, screen), "Second role instead", look="quiet")
        yield Notice(screen.table.recent(screen.shell.viewer, 1)[0].headline, "offer", [second])


def _latest(screen: OblivionScreen) -> Iterator[Notice]:
    table = screen.table
    game, coming = screen.game, turns.leads_next(screen.game)
    if (game.turn.round, game.turn.player) == (1, game.first) and coming not in (None, game.first):
        yield Notice("No need to end the turn: just tap the next player's Action or role", "hint")
    if not table.can_undo:
        what = "each role as it is led" if screen.game.tracking.turns else "Politics whenever someone leads it"
        yield Notice(f"Tap {what}", "hint")


def _second_instead(screen: OblivionScreen) -> object:
    table = screen.table
    if not table.read(lately.may_be_second_role):  # Another screen has just played on.
        return None
    return screen.shell.moves.apply(table.read(turn_edits.as_second_role, table.moves - 1), table.revision)
