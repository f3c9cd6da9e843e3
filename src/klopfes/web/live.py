"""The socket: a snapshot at once, on each change, and in answer to each ping."""

import asyncio
import json
from contextlib import suppress

from fastapi import APIRouter
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from klopfes.locale.language import Language, first_spoken
from klopfes.locale.phrase import Phrase
from klopfes.tables import limits
from klopfes.tables.following import following
from klopfes.tables.refusals import Refused, TooMany
from klopfes.tables.snapshot import snapshot
from klopfes.tables.table import Table
from klopfes.tables.throttle import Throttle
from klopfes.tables.tokens import digest
from klopfes.web.errors import TooSlow, not_json, status_of
from klopfes.web.gate import check_depth
from klopfes.web.site import site_of
from klopfes.web.speaking import language_of
from klopfes.web.visits import visit

router = APIRouter()


@router.websocket("/api/tables/{table}/live")
async def live(socket: WebSocket, table: str) -> None:
    allowances = site_of(socket).allowances
    # uvicorn raises RuntimeError for a send that crosses its own closing of the socket.
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        await socket.accept()  # first, since a browser is not told why a handshake failed
        try:
            allowances.requests.take(socket.scope)
            with allowances.socket(socket.scope):
                token, language = await _greeting(socket)
                at, who = await visit(socket, table, token)
                with following(at, who) as changed:
                    await _follow(socket, changed, at, token and digest(token), language)
        except Refused as refusal:
            await socket.close(4000 + status_of(refusal), refusal.reason)


async def _greeting(socket: WebSocket) -> tuple[str | None, Language]:
    try:
        async with asyncio.timeout(limits.FIRST_MESSAGE_SECONDS):
            message = await _next_message(socket)
    except TimeoutError:
        raise TooSlow("too_slow", Phrase("The request took too long to arrive.")) from None
    text = message.get("bytes") or (message.get("text") or "").encode()
    check_depth(text)
    try:
        greeting = json.loads(text)
    except ValueError:
        raise not_json() from None
    if not isinstance(greeting, dict):
        raise not_json()
    token, wish = greeting.get("token"), greeting.get("lang")
    if not (isinstance(token, str | None) and isinstance(wish, str | None)):
        raise not_json()
    return token, first_spoken([wish, language_of(socket).code])


async def _follow(
    socket: WebSocket, changed: asyncio.Event, table: Table, proof: str | None, language: Language
) -> None:
    async def push() -> None:
        while await changed.wait():
            changed.clear()
            # Asked each time, so that a token that is withdrawn sees nothing more.
            who = table.party.holder_of(proof).id if proof else None
            await socket.send_text(snapshot(table, who, language))

    async def answer_pings() -> None:
        pings = Throttle(limits.MESSAGES_PER_SOCKET)
        while await _next_message(socket):
            if pings.wait(None):
                phrase = Phrase("Too many requests came from your network. Wait a moment.")
                raise TooMany("too_many_messages", phrase)
            pings.spend(None)
            changed.set()

    try:
        async with asyncio.TaskGroup() as both:
            both.create_task(push())
            both.create_task(answer_pings())
    except ExceptionGroup as ends:
        raise ends.exceptions[0] from None


async def _next_message(socket: WebSocket) -> Message:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message
