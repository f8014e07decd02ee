"""What is proposed in a Politics role, and how it stands."""

from functools import partial

import flet as ft

from companion.core.text import capital, count
from companion.oblivion.looking.figures import Look, of
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.model.words import RowName
from companion.oblivion.play import position
from companion.oblivion.play.politics import PlanAhead
from companion.oblivion.play.resolution import Resolution, at_once, chosen_slots, resolution
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.card import thumbnail
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.agenda import picture_of, with_quotes
from companion.ui.oblivion.clout import hands
from companion.ui.oblivion.pieces import planet_disc, role_disc, short_name
from companion.ui.oblivion.table.agenda_sheets import agenda_at, open_agenda
from companion.ui.oblivion.table.annex import choose_annex, open_annex
from companion.ui.oblivion.table.costs import cost_choices
from companion.ui.oblivion.tabs import OblivionScreen

MOST_COINS = 12


def _verdict(game: Game, role: Politics, now: Resolution) -> tuple[str, str]:
    name, cost, told = short_name(game, role.leader), now.cost or 0, _told(game, role)
    if now.refusals:
        return now.refusals[0].message, t.BAD
    if now.unpriced:
        return "What does it cost? Tap here to say. Until then it is taken to pass.", t.GOLD
    if now.standing == "assumed":
        rest = f"finds {cost - told} more" if cost > told else "can pay"
        return f"It passes if {name} {rest}. Tap the symbols that each player adds.", t.MUTED
    if now.standing == "fails":
        even = f", even with {now.start.tokens} Clout" if now.start.tokens else ""
        if now.steps:
            return f"{now.short} short{even}. Instead: {position.describe(now.start, now.proposals[0])}.", t.GOLD
        return f"{now.short} short{even}. If it fails, {name} may tap one other proposal.", t.BAD
    whip = f", counting {now.whipped} from Party Whip" if now.whipped else ""
    if now.standing == "forced":
        more = f" ({now.tokens} in all)" if now.tokens > now.steps[0][1].tokens else ""
        return f"It passes, and {name} must spend {now.steps[0][1].tokens} Clout{more}{whip}.", t.GOLD
    if now.tokens:
        return f"It passes. The rest takes {now.tokens} of {name}'s Clout{whip}.", t.GOLD
    spare = role.pool - sum(offer.price for _, offer in now.steps)
    return f"It passes, with {spare} to spare for another proposal." if spare > 0 else "It passes.", t.GOOD


def _told(game: Game, role: Politics) -> int:
    return role.pool + (len(game.clout.played(role.leader)) if role.assumed else 0)


def panel(screen: OblivionScreen, role: Politics) -> ft.Control:
    game = screen.game
    now = resolution(game, role)
    annexing = any(each.kind == "annex" for each in now.proposals)
    label, name = ("Change", "Which planet is annexed") if annexing else ("Annex", "Annex a planet")
    planet, choose = planet_disc("prestige", 30), choose_annex(screen, role, now)
    annex = kit.tile(
        label,
        planet,
        choose,
        name=name,
        size=t.TINY + 1,
        color=t.ACCENT_SOFT if annexing else None,
        width=3.6 * t.legible(16),
    )
    asking = now.standing == "undeclared"
    line = kit.row(lean.Strut(height=72), _ask(game, role) if asking else _standing(screen, role, now), annex, gap=0)
    return kit.panel(line, color=t.ACCENT_SOFT if asking else t.PANEL, padding=0)


def _ask(game: Game, role: Politics) -> ft.Control:
    who = short_name(game, role.leader) if game.tracking.turns else "the Leader"
    how = kit.note("Tap an Upcoming Agenda to activate it, or an Active one to dismiss it.")
    return lean.Box(
        kit.column(kit.text(f"What does {who} propose?", bold=True), how, gap=2), padding=t.GAP, expand=True
    )


def _standing(screen: OblivionScreen, role: Politics, now: Resolution) -> ft.Control:
    game = screen.game
    if now.standing == "fails" and role.declared:
        plan = position.describe(now.start, role.declared)
    else:
        plan = ", then ".join(position.describe(at, offer.proposal) for at, offer in now.steps) or "done so far"
    plan, told = capital(plan), _told(game, role)
    verdict, color = _verdict(game, role, now)
    pool = count(told, "symbol") + ("" if now.cost is None else f", needs {now.cost}")
    places = range(min(MOST_COINS, max(told, now.cost or 0)))
    coins = [role_disc("politics", 16) if each < told else kit.icon(ft.Icons.CIRCLE_OUTLINED, 16) for each in places]
    bar = lean.Row(coins, spacing=1, run_spacing=1, wrap=True, expand=True)
    words = kit.column(
        kit.text(with_quotes(plan), bold=True),
        kit.row(kit.text(pool, t.SMALL, bold=True), bar, kit.icon(ft.Icons.EXPAND_MORE, 16)),
        kit.text(with_quotes(verdict), t.TINY + 1, color),
        gap=2,
        expand=True,
    )
    padding = ft.Padding.only(left=t.GAP, top=t.TIGHT, bottom=t.TIGHT)
    name = f"The proposal: {plan}. {pool}. {verdict}"
    return kit.tappable(name, kit.row(words), partial(_open_details, screen), padding=padding, expand=True)


@sheet()
def _open_details(screen: OblivionScreen) -> Titled:
    game, role = screen.game, screen.game.politics
    if role is None:
        return "The proposal", [kit.note("The Politics role is over.")]
    now = resolution(game, role)
    dismissal = at_once(now)
    spent = {each: len(game.clout.played(each)) for each in game.seats}
    if not role.assumed:
        spent[role.leader] = now.tokens
    empty = game.tracking.turns and not game.left("politics")
    return "The proposal", [
        *(cost_choices(screen, role.leader, now.unpriced) if now.unpriced else []),
        *(_card(screen, *place) for place in chosen_slots(game, role)),
        kit.item("The planet and its Annex cost", action=partial(open_annex, screen), lead=ft.Icons.PUBLIC)
        if any(each.kind == "annex" for each in now.proposals)
        else None,
        kit.button("Dismiss it at once", PlanAhead(further=(*role.further, dismissal))) if dismissal else None,
        *(hands.swap_button(screen, player, tokens) for player, tokens in spent.items()),
        *own_clout(screen, role.leader),
        kit.note("What an empty Politics stack gives is a table setting: check against your box.") if empty else None,
    ]


def _card(screen: OblivionScreen, row: RowName, slot: int | None) -> ft.Control:
    agenda = agenda_at(screen.game, row, slot)
    name, text = (agenda.name, agenda.text) if agenda else ("Name it", "For its bonus and its reminders")
    return kit.item(name, text, partial(open_agenda, screen, row, slot), lead=thumbnail(picture_of(agenda)))


def own_clout(screen: OblivionScreen, leader: int) -> Parts:
    held, name = position.position_of(screen.game, leader).tokens, screen.game.name(leader)
    keys = [
        kit.chip(str(each), Look(figures={of("clout", leader): each}), each == held, name=f"{name} holds {each} Clout")
        for each in range(12)
    ]
    return [kit.heading(f"The Clout in {name}'s hand"), kit.grid(keys, 6, 2)]
