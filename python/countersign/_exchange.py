"""Requests, pages and streams of events, with all that is safe to send again sent again."""

import itertools
import json
import math
import random
import secrets
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from typing import Any, cast
from urllib.parse import quote

import httpx

from ._modes import AsyncIo, BlockingIo
from ._route import Answer, Route
from .api import SENT_ONCE
from .errors import ApiError

FIRST_DELAY_SECONDS = 0.25
MAX_DELAY_SECONDS = 5.0
MAX_RETRY_AFTER_SECONDS = 60
# A stream has a heartbeat every 15 s, and no request of ours is held for more than 30 s.
TIMEOUT = httpx.Timeout(45, connect=10)
MAX_WAIT_SECONDS = 30
# What JavaScript's encodeURI leaves alone, so that a key means the same from either client.
UNESCAPED = ";,/?:@&=+$!*'()#"


class Exchange:
    def __init__(self, io: BlockingIo | AsyncIo, url: str, token: str | Callable[[], str], retries: int) -> None:
        self.io = io
        self._url = url.strip().rstrip("/")
        self._token = token
        self._retries = retries
        if not self._url.lower().startswith(("http://", "https://")):
            raise ApiError("invalid_argument", f"{url!r} is not a server's url. Give one like http://127.0.0.1:7420.")

    async def request(
        self,
        route: Route[Answer],
        fields: Mapping[str, object],
        retries: float | None = None,
        timeout: httpx.Timeout = TIMEOUT,
    ) -> Answer:
        given = dict(fields)
        key = given.pop("idempotency_key", None)
        if key is None and route.key.startswith("POST"):
            key = secrets.token_hex(16)
        headers = {} if key is None else {"idempotency-key": quote(str(key), safe=UNESCAPED)}
        try:
            response = await self._send(route, given, headers, 0 if route.key in SENT_ONCE else retries, timeout)
            return cast(Answer, _read_json(response))
        except ApiError as error:
            error.idempotency_key = None if key is None else str(key)
            raise

    async def paginate(self, route: Route[Answer], fields: Mapping[str, object]) -> AsyncGenerator[Answer, None]:
        while True:
            page = await self.request(Route[Any](route.key), fields)
            for item in page["items"]:
                yield item
            if "next" not in page:
                return
            fields = {**fields, "after": page["next"]}

    async def follow(self, route: Route[Answer], fields: Mapping[str, object]) -> AsyncGenerator[Answer, None]:
        """Events with no gap and no repeat. Once it has connected, it goes on through any outage."""
        headers: dict[str, str] = {}
        retries = None
        while (response := await self._send(route, fields, headers, retries, is_stream=True)).status_code != 204:
            retries, is_idle = math.inf, True
            async with aclosing(_read_events(self.io.read(response))) as events:
                async for headers["last-event-id"], data in events:
                    is_idle = False
                    yield json.loads(data)
            if is_idle:
                await self.io.sleep(FIRST_DELAY_SECONDS)

    async def _send(
        self,
        route: Route[Answer],
        fields: Mapping[str, object],
        headers: Mapping[str, str],
        retries: float | None,
        timeout: httpx.Timeout = TIMEOUT,
        *,
        is_stream: bool = False,
    ) -> httpx.Response:
        method, path, body = route.place(fields)
        retries = self._retries if retries is None else retries
        attempts = itertools.count()
        while True:
            sent = {**headers, "authorization": self._authorize(), "content-type": "application/json"}
            request = self.io.http.build_request(method, self._url + path, content=body, headers=sent, timeout=timeout)
            asked_seconds = 0
            try:
                response = await self.io.send(request, stream=is_stream)
                if is_stream and not response.headers.get("content-type", "").startswith("text/event-stream"):
                    response = await self._read_whole(response)
                    is_answer = response.status_code == 204
                else:
                    is_answer = response.is_success
                if is_answer:
                    return response
                failure = _read_error(response)
                retry_after = response.headers.get("retry-after", "")
                asked_seconds = int(retry_after) if retry_after.isdecimal() else 0
            except httpx.RequestError as cause:
                failure = ApiError("unreachable", f"{self._url} gave no answer ({cause!r}). Check the url.")
                failure.__cause__ = cause
            attempt = next(attempts)
            is_patient = retries == math.inf
            is_passing = failure.status in (None, 429, 502, 503, 504) or (is_patient and failure.status == 500)
            if not is_passing or attempt >= retries or (asked_seconds > MAX_RETRY_AFTER_SECONDS and not is_patient):
                raise failure
            delay = min(FIRST_DELAY_SECONDS * 2 ** min(attempt, 16), MAX_DELAY_SECONDS) * random.uniform(0.5, 1)
            await self.io.sleep(max(min(asked_seconds, MAX_RETRY_AFTER_SECONDS), delay))

    async def _read_whole(self, response: httpx.Response) -> httpx.Response:
        content = b"".join([chunk async for chunk in self.io.read(response)])
        headers = {"retry-after": response.headers.get("retry-after", "")}
        return httpx.Response(response.status_code, headers=headers, content=content, request=response.request)

    def _authorize(self) -> str:
        token = self._token() if callable(self._token) else self._token
        secret = token.lstrip("\ufeff").strip() if isinstance(token, str) else ""
        # The HTTP library's own refusal would repeat the secret.
        if not (secret and secret.isascii() and secret.isprintable()):
            raise ApiError("invalid_argument", "The token must be one line of ASCII. See `countersign token create`.")
        return f"Bearer {secret}"


async def _read_events(chunks: AsyncGenerator[bytes, None]) -> AsyncGenerator[tuple[str, bytes], None]:
    """The ids and data of one connection, until it ends or breaks. An event that was cut short is dropped."""
    unfinished: list[bytes] = []
    event_id, data = "", list[bytes]()
    try:
        # Not httpx's iter_lines, which also splits at U+2028 and the like. JSON may hold those unescaped.
        async for chunk in chunks:
            *lines, rest = chunk.split(b"\n")
            if lines:
                lines[0], unfinished = b"".join([*unfinished, lines[0]]), []
            unfinished.append(rest)
            for line in lines:
                if line.startswith(b"id:"):
                    event_id = line[3:].strip().decode()
                elif line.startswith(b"data:"):
                    data.append(line[5:])
                elif line in (b"", b"\r") and data:
                    yield event_id, b"\n".join(data)
                    data = []
    except httpx.RequestError:
        return
    finally:
        await chunks.aclose()


def _read_json(response: httpx.Response) -> object:
    try:
        return response.json()
    except ValueError:
        raise _not_the_api(response) from None


def _read_error(response: httpx.Response) -> ApiError:
    try:
        error = response.json()["error"]
        return ApiError(error["code"], error["message"], response.status_code)
    except (ValueError, LookupError, TypeError):
        return _not_the_api(response)


def _not_the_api(response: httpx.Response) -> ApiError:
    message = f"{response.url} answered {response.status_code}, and not as Countersign does. Check the url."
    return ApiError("unreachable", message, response.status_code)
