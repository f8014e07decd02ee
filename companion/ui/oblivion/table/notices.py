"""What the table should know or do now."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

import flet as ft

from companion.core.text import continued, count
from companion.oblivion.looking import figures, looks
from companion.oblivion.looking.figures import Look
from companion.oblivion.mending import lately, turn_edits
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.state import Chore, Game
from companion.oblivion.model.words import FACES, title
from companion.oblivion.play import agendas, in_force, most, questions, reminders, turns
from companion.oblivion.play.abilities import SettleChore
from companion.oblivion.play.clout import NameToken
from companion.oblivion.play.reminders import Prompt, Reminder
from companion.ui.app.routes import AnyGame
from companion.ui.kit import kit
from companion.ui.oblivion.empire.keys import open_cards, open_flips
from companion.ui.oblivion.match.look import TITLE, confirming, open_look
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import planet_disc, short_name, token
from companion.ui.oblivion.setup.choices import costs_text
from companion.ui.oblivion.setup.settings import confirm_slot_costs, open_slot_costs
from companion.ui.oblivion.table import chores
from companion.ui.oblivion.table.naming import name_all, numbered
from companion.ui.oblivion.table.notice_line import Choice, Notice, Tone
from companion.ui.oblivion.tabs import OblivionScreen


def notices(screen: OblivionScreen, card_keys: bool = False) -> list[Notice]:
    """The most pressing first."""
    found = [
        *(() if screen.mending else _lately(screen)),
        *_of_the_role(screen, card_keys),
        *_reminders(screen),
        *_hints(screen),
    ]
    return sorted(found, key=lambda each: get_args(Tone).index(each.tone))


def to_do(screen: OblivionScreen) -> list[str]:
    """What the latest automatic change asks of the real table, until the next role is led."""
    table, viewer = screen.table, screen.shell.viewer
    edit = table.latest(viewer)
    if table.moves and not edit.number and edit.lines[1:] and table.logged(table.moves, viewer).kind is not Look:
        return [each for each in (edit.headline, edit.lines[1].text, edit.lines[1].todo) if each]
    for place in table.read(lately.since_the_role):
        if todo := [line.todo for line in table.logged(place + 1, viewer).lines if line.todo]:
            return todo
    return []


def _lately(screen: OblivionScreen) -> Iterator[Notice]:
    """What the latest entries ask of the real table, or may have got wrong."""
    game, table = screen.game, screen.table
    if wanted := looks.wanted(game):
        right = Choice("Right", confirming(screen, wanted.figures), "Right", "plain")
        yield Notice(wanted.question, "ask", [right, Choice("Fix", partial(open_look, screen, wanted.figures), TITLE)])
    if misfits := len(table.misfits):
        text = count(misfits, "entry no longer fits, and is not counted", "entries no longer fit, and are not counted")
        # It may stay all game, so it is pressing only straight after an edit.
        fresh = not table.latest(screen.shell.viewer).number
        show = Choice("Show", screen.at(AnyGame.LOG), f"Show: {text}", "plain")
        yield Notice(text, "wrong" if fresh else "rule", [show])
    yield from (_most_paid(screen, card, player) for card, player in table.read(lately.paid_for_most))
    if steps := to_do(screen):
        yield Notice(numbered(steps), "todo")
    if (spent := table.read(lately.assumed_token)) and spent.face:
        others = [
            Choice("", NameToken(token=spent.id, face=face), f"It was a {title(face)} token", mark=token(face, 22))
            for face in FACES
            if face != spent.face
        ]
        yield Notice(f"A {title(spent.face)} token is spent. Was it another kind?", "hint", others)
    if game.politics is None and table.read(lately.may_be_second_role):
        second = Choice("Second role instead", partial(_second_instead, screen), "Second role instead", "quiet")
        yield Notice(table.latest(screen.shell.viewer).headline, "offer", [second])


def _most_paid(screen: OblivionScreen, card: AgendaCard, player: int) -> Notice:
    game = screen.game
    # A payout has been made on the counts, so Influence may be wrong too.
    asked = [figures.of(what, each) for what in (most.counted(card), "influence") for each in game.seats]
    wrong = Choice(
        "", partial(open_look, screen, asked), f"Correct the counts: {card.name}", mark=ft.Icons.EDIT_OUTLINED
    )
    text = f"{short_name(game, player)}: take 1 Influence for the {continued(card.name)} ({most.counts(game, card)})"
    return Notice(text, "todo", [wrong])


def _second_instead(screen: OblivionScreen) -> object:
    table = screen.table
    if not table.read(lately.may_be_second_role):  # Another screen has just played on.
        return None
    return screen.shell.moves.apply(table.read(turn_edits.as_second_role, table.moves - 1), table.revision)


def _of_the_role(screen: OblivionScreen, card_keys: bool) -> Iterator[Notice]:
    game = screen.game
    role, player = None if game.ending.over else game.turn.role, game.turn.player
    if game.turn.traded is not None and not any(game.turn.traded) and looks.wanted(game) is None:
        yield Notice("Tap all the Influence that each trader earned", "ask")
    if role in ("colonize", "warfare"):
        verb = "settled" if role == "colonize" else "attacked"
        followers = (other for other in game.opponents(player) if in_force.flips_as_follower(game, other))
        told = screen.table.read(lately.have_flipped)
        for each in (each for each in (*[player] * (not card_keys), *followers) if each not in told):
            name = short_name(game, each)
            flip = Choice("Flipped which?", partial(open_flips, screen, each), f"Flipped which? {name}")
            yield Notice(f"If {name} {verb} a planet", "offer", [flip])
    elif role == "research" and not card_keys:
        browse = Choice("What can I buy?", screen.at(InGame.BUY), "What can I buy?", "plain")
        bought = Choice(
            "Bought which?", partial(open_cards, screen, player), f"Bought which? {short_name(game, player)}"
        )
        yield Notice("", "offer", [browse, bought])
    elif role == "politics" and not game.politics and (planet := screen.table.read(lately.annexed_untold)):
        name, tell = short_name(game, player), partial(open_flips, screen, player, planet)
        which = Choice("Which?", tell, f"Annexed which? {name}", mark=planet_disc("prestige", 26))
        yield Notice(f"Which planet did {name} annex?", "offer", [which])


def _reminders(screen: OblivionScreen) -> Iterator[Notice]:
    """All that merely changes this role for this table is in one line."""
    rules = []
    for each in reminders.reminders(screen.game):
        if each.chore:
            yield _chore(screen, each.chore, each.text)
        elif each.replies:
            yield Notice(each.text, "maybe", [_reply(screen.game, reply, each) for reply in each.replies])
        else:
            rules.append(each)
    if rules:
        text = ". ".join(dict.fromkeys(each.text for each in rules))
        why = screen.at(InGame.RULES) if rules[1:] else partial(screen.shell.explain, rules[0].source)
        yield Notice(text, "rule", [Choice("", why, f"Why: {text}", mark=ft.Icons.HELP_OUTLINE)])


def _chore(screen: OblivionScreen, chore: Chore, text: str) -> Notice:
    way, strike = chores.way_to_do(screen, chore), SettleChore(chore=chore)
    if way is None:
        return Notice(text, "todo", [Choice("", strike, f"Done: {text}", mark=ft.Icons.CHECK)])
    skip = Choice("", strike, f"Skip: {text}", mark=ft.Icons.CLOSE)
    # One that is ignored must not hide each role's offer for the rest of the game.
    tone: Tone = "chore" if chore.round == screen.game.turn.round else "maybe"
    return Notice(text, tone, [Choice(*way, f"{way[0]}: {text}"), skip])


def _reply(game: Game, reply: Prompt, to: Reminder) -> Choice:
    if len(to.replies) == 1:
        return Choice(reply.label, reply.move, f"{reply.label}: {to.text}")
    if reply.player is None:
        nobody = None if to.replies[0].player is None else ft.Icons.BLOCK
        return Choice(reply.label, reply.move, f"{reply.label}: {to.text}", "plain", nobody)
    name = f"{reply.label}: {game.name(reply.player)}. {to.text}"
    return Choice(short_name(game, reply.player), reply.move, name, mark=kit.ship(reply.player, 28))


def _hints(screen: OblivionScreen) -> Iterator[Notice]:
    game, turn = screen.game, screen.game.turn
    if game.politics:
        # Before a proposal is made at those costs, and not in the middle of paying for it.
        if game.politics.declared is None and questions.SLOT_COSTS in questions.asked(game):
            same = Choice("Yes", partial(confirm_slot_costs, screen), "Yes: the board's costs are these", "plain")
            other = Choice("No", partial(open_slot_costs, screen), "No: the board has other costs", "plain")
            yield Notice(f"Do your board's slots cost {costs_text(game.costs)}?", "hint", [same, other])
        return
    opening = turn.round == 1 and not turn.roles
    if agendas.unnamed(game) and (opening or agendas.keeps_naming(game)) and not game.ending.over:
        name = Choice("Name them", partial(name_all, screen), "Name them: the Upcoming Agendas", "plain")
        yield Notice("Name the Agendas, now or later, for their bonuses and reminders", "hint", [name])
    first_led = (turn.round, turn.player) == (1, game.first) and turns.leads_next(game) not in (None, game.first)
    if first_led and not screen.mending:
        yield Notice("No need to end the turn: just tap the next player's Action or role", "hint")
    if not screen.table.can_undo:
        what = "each role as it is led" if game.tracking.turns else "Politics whenever someone leads it"
        yield Notice(f"Tap {what}", "hint")
