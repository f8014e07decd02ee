"""Flet raises if a message is on its way as a phone hangs up. Here such a message is dropped."""

import contextlib
from typing import Any

from flet_web.fastapi.flet_app import FletApp
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_queue = FletApp.send_message


def _queue_if_there(connection: Any, message: Any) -> None:
    # Flet drops the queue a moment before it tells the session, and a screen that fails then stays blank.
    if connection._FletApp__send_queue is not None:
        _queue(connection, message)


def outliving_its_phones(app: ASGIApp) -> ASGIApp:
    setattr(FletApp, "send_message", _queue_if_there)  # noqa: B010

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_if_there(message: Message) -> None:
            # If this raised, Flet would never let the screen go.
            with contextlib.suppress(OSError, RuntimeError):
                await send(message)

        await app(scope, receive, send_if_there if scope["type"] == "websocket" else send)

    return wrapped
