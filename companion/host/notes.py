"""The notes that `web/link.js` passes beside Flet's messages. Each is sent back once it has been dealt with."""

import json

from pydantic import TypeAdapter, ValidationError

from companion.ui.app.double_tap import Touch
from companion.ui.app.shell import Shell

CHANNEL = 0xFFFF_FFFF
PREFIX = b"\x01" + CHANNEL.to_bytes(4, "little")
"""Of a frame on that data channel of Flet's."""
_NOTE: TypeAdapter[tuple[str, list[Touch]]] = TypeAdapter(tuple[str, list[Touch]])


def heavy(size: int) -> bytes:
    """Goes before a message that will hold the notes up, so that the silence is not taken for a dead link."""
    return PREFIX + json.dumps(["heavy", size]).encode()


def listen(shell: Shell) -> None:
    """On the shell's present socket."""
    channel = shell.page.get_data_channel(CHANNEL)

    async def answer(note: bytes) -> None:
        try:
            kind, touches = _NOTE.validate_json(note)
        except ValidationError:
            return
        if kind == "tapped":
            await shell.taps.follow_up(touches)
        elif kind == "back":
            await shell.taps.account_for(touches)
        channel.send(note)

    channel.on_bytes(lambda note: shell.spawn(answer(note)))
    channel.send(json.dumps(["hello", []]).encode())
