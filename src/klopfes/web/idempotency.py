"""Makes a POST safe to repeat: the same `Idempotency-Key` gets the first successful answer."""

import asyncio
import hashlib
import time
from collections import OrderedDict

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from klopfes.locale.phrase import Phrase
from klopfes.service import limits
from klopfes.service.errors import Invalid

# Roughly what an entry takes besides its body.
_OVERHEAD_BYTES = 1000

# Status, headers and body. Plain tuples, since the garbage collector stops visiting those.
_Answer = tuple[int, tuple[tuple[bytes, bytes], ...], bytes]


def fingerprint(scope: Scope, headers: dict[bytes, bytes], body: bytes) -> bytes | None:
    """Equal for requests with the same key, route, token and body. None if there is no key."""
    key = headers.get(b"idempotency-key")
    if not key or scope["method"] != "POST":
        return None
    if len(key) > limits.IDEMPOTENCY_KEY_CHARACTERS:
        phrase = Phrase(
            "An Idempotency-Key can have at most {n} characters.",
            n=limits.IDEMPOTENCY_KEY_CHARACTERS,
        )
        raise Invalid("invalid", phrase)
    request = (key, scope["path"], headers.get(b"authorization"), body)
    return hashlib.blake2b(ascii(request).encode(), digest_size=24).digest()


class Replays:
    """Answers hold tokens, so they are kept in memory only."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._answers: OrderedDict[bytes, tuple[float, _Answer]] = OrderedDict()
        """By request: when the answer expires, and the answer."""
        self._running: dict[bytes, asyncio.Event] = {}
        self._size = 0

    async def __call__(self, request: bytes, scope: Scope, receive: Receive, send: Send) -> None:
        while first := self._running.get(request):
            await first.wait()
        self._forget_old()
        kept = self._answers.get(request)
        status, headers, body = kept[1] if kept else await self._run(request, scope, receive)
        await send({"type": "http.response.start", "status": status, "headers": list(headers)})
        await send({"type": "http.response.body", "body": body})

    async def _run(self, request: bytes, scope: Scope, receive: Receive) -> _Answer:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        self._running[request] = asyncio.Event()
        try:
            await self._app(scope, receive, keep)
        finally:
            self._running.pop(request).set()
        start, *parts = messages
        body = b"".join([part.get("body", b"") for part in parts])
        answer = start["status"], tuple(start["headers"]), body
        if start["status"] < 300:
            self._answers[request] = time.monotonic() + limits.REPLAY_SECONDS, answer
            self._size += _OVERHEAD_BYTES + len(body)
        return answer

    def _forget_old(self) -> None:
        now = time.monotonic()
        while self._answers:
            expires, (_, _, body) = next(iter(self._answers.values()))
            if expires > now and self._size <= limits.REPLAY_BYTES:
                return
            self._answers.popitem(last=False)
            self._size -= _OVERHEAD_BYTES + len(body)
