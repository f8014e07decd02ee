"""What only one player may see. It appears after a deliberate tap, and only where `may_peek` allows."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.twilight.activation import Note
from companion.twilight.state import Game
from companion.ui.app.sheets import Titled
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.pieces import face_card, face_disc, face_picker
from companion.ui.twilight.tabs import TwilightScreen, sheet_about


def secrets_of(game: Game, player: int) -> list[int]:
    """The face-down counters that a player has seen. That they looked is public."""
    return [at for at, each in enumerate(game.counters) if player in each.seen_by and not (each.face_up or each.gone)]


@sheet_about(lambda screen, player, _: screen.shell.may_peek(player))
def private_sheet(screen: TwilightScreen, player: int, body: Callable[[Game], Parts]) -> Titled:
    """`body` gets that player's view, for as long as this screen may have it."""
    return f"For {screen.game.who(player)}'s eyes only", body(screen.seen_by(player))


def look_button(screen: TwilightScreen, player: int) -> ft.Control | None:
    game = screen.game
    if not secrets_of(game, player):
        return None
    name = game.who(player)
    if not screen.shell.may_peek(player):
        return kit.item(f"Only {name} can see what {name} has looked at", lead=ft.Icons.VISIBILITY_OFF)
    detail = "Others, look away" if game.options.dealt else "Note what you saw. Lazax Survivors score if probed."
    action = partial(private_sheet, screen, player, partial(_looks, screen, player))
    return kit.item(f"Private look: {name}", detail, action, lead=ft.Icons.VISIBILITY, color=t.ACCENT_SOFT)


def _looks(screen: TwilightScreen, player: int, game: Game) -> Parts:
    def seen(counter: int) -> ft.Control:
        face, place = game.counters[counter].known, game.place_of(counter)
        unnoted = kit.row(face_disc(None), kit.text(f"{place}: not noted", expand=True), gap=t.PAD)
        label = "Change the note" if face else "Note it"
        note = kit.button(label, partial(_open_note, screen, player, counter), name=f"Note {place}")
        if face and face.is_lazax and game.counters[counter].not_lazax:
            # Someone else's note, which this player's probe has yet to confirm.
            found = Note(player=player, counter=counter, face=face.id)
            note = kit.even([note, kit.button("Score the probe", found, "primary")])
        return kit.panel(face_card(face, place) if face else unnoted, None if game.options.dealt else note)

    hide = kit.button("Hide it", screen.shell.close_sheet, "primary", symbol=ft.Icons.VISIBILITY_OFF)
    here = game.activation.system if game.activation else None
    counters = sorted(secrets_of(game, player), key=lambda at: game.counters[at].system != here)
    return [*map(seen, counters), hide]


def _open_note(screen: TwilightScreen, player: int, counter: int) -> None:
    async def note(face: str) -> None:
        played = await screen.shell.moves.play(Note(player=player, counter=counter, face=face))
        if played and not screen.game.counters[counter].gone:
            private_sheet(screen, player, partial(_looks, screen, player))

    box, question = screen.game.counters[counter].box, f"What did you see at {screen.game.place_of(counter)}?"
    private_sheet(screen, player, lambda _: [kit.text(question), face_picker(box, note)])
