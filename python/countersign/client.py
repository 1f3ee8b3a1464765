import math
import time
from collections.abc import AsyncGenerator, Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, Self, Unpack

import httpx

from . import api
from ._exchange import MAX_WAIT_SECONDS, Exchange
from ._modes import AsyncIo, Awaiting, Blocking, BlockingIo, Listing, Operation
from ._route import Route
from .governed import Function, govern

# A governed function that waits holds a connection, and its renewals must not queue behind those.
LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20)


class _Methods:
    """What both clients have. A decision takes the `Call` that the person was shown, and holds only for that."""

    _exchange: Exchange

    @Operation
    async def start(
        self,
        agent: str,
        message: str | Sequence[api.StartTurnMessageItemText | api.StartTurnMessageItemFile],
        **options: Unpack[api.StartTurnOptions],
    ) -> api.StartTurnAnswer:
        """Starts a turn."""
        return await self._exchange.request(api.START_TURN, {"agent": agent, "message": message, **options})

    @Operation
    async def submit(self, agent: str, tool: str, **options: Unpack[api.SubmitCallOptions]) -> api.SubmitCallAnswer:
        """Makes one call with no model, under its agent's policy. Gives its turn."""
        return await self._exchange.request(api.SUBMIT_CALL, {"agent": agent, "tool": tool, **options})

    @Operation
    async def turn(self, turn_id: str) -> api.Turn:
        """A turn as it is now."""
        return await self._exchange.request(api.GET_TURN, {"turn_id": turn_id})

    @Operation
    async def wait(self, turn_id: str, *, seconds: float = math.inf) -> api.Turn:
        """The turn once it has ended, with its `result`. Once it has found the turn, it goes on through any outage.

        With `seconds` it does not, and raises TimeoutError if the turn is still open by then.
        """
        deadline = time.monotonic() + seconds
        turn = await self._exchange.request(api.GET_TURN, {"turn_id": turn_id})
        while "result" not in turn:
            left = deadline - time.monotonic()
            if left <= 0:
                raise TimeoutError(f"Turn {turn_id!r} is still {turn['status']} after {seconds} s. It goes on.")
            fields = {"turn_id": turn_id, "wait": math.ceil(min(left, MAX_WAIT_SECONDS))}
            turn = await self._exchange.request(api.GET_TURN, fields, math.inf if left == math.inf else None)
        return turn

    @Operation
    async def cancel(self, turn_id: str, **options: Unpack[api.CancelTurnOptions]) -> None:
        """Cancels a turn. No further call of it starts."""
        await self._exchange.request(api.CANCEL_TURN, {"turn_id": turn_id, **options})

    @Listing
    def events(self, turn_id: str, **options: Unpack[api.FollowTurnOptions]) -> AsyncGenerator[api.TurnEvent, None]:
        """A turn's events until it ends, with no gap and no repeat, through any outage."""
        return self._exchange.follow(api.FOLLOW_TURN, {"turn_id": turn_id, **options})

    @Listing
    def conversation_events(
        self, conversation_id: str, **options: Unpack[api.FollowConversationOptions]
    ) -> AsyncGenerator[api.ConversationEvent, None]:
        """The events of all a conversation's turns, follow-ups included. It does not end."""
        return self._exchange.follow(api.FOLLOW_CONVERSATION, {"conversation_id": conversation_id, **options})

    @Listing
    def turns(self, **options: Unpack[api.ListTurnsOptions]) -> AsyncGenerator[api.TurnSummary, None]:
        """Turns, newest first. Every list fetches its pages as they are needed, and `limit` is the size of one."""
        return self._exchange.paginate(api.LIST_TURNS, options)

    @Listing
    def calls(self, turn_id: str, **options: Unpack[api.ListCallsOfTurnOptions]) -> AsyncGenerator[api.Call, None]:
        """The calls of a turn, in the model's order."""
        return self._exchange.paginate(api.LIST_CALLS_OF_TURN, {"turn_id": turn_id, **options})

    @Listing
    def waiting(self, **options: Unpack[api.ListWaitingCallsOptions]) -> AsyncGenerator[api.Call, None]:
        """The calls that wait, oldest first."""
        return self._exchange.paginate(api.LIST_WAITING_CALLS, options)

    @Operation
    async def call(self, call_id: str) -> api.Call:
        """A call, in any status."""
        return await self._exchange.request(api.GET_CALL, {"call_id": call_id})

    @Operation
    async def approve(
        self, call: api.Call | str, *, input_hash: str | None = None, **options: Unpack[api.ApproveOptions]
    ) -> api.Receipt:
        """Approves a call. It is refused if the call's input or reason has changed, or its user has said more.

        With only an id, as from a webhook, give the `input_hash` that was shown.
        """
        shown: dict[str, object] = {} if input_hash is None else {"input_hash": input_hash}
        if not isinstance(call, str):
            shown["shown_reason"] = call.get("reason", "")
            shown["shown_messages"] = call["saidSince"]["count"] if "saidSince" in call else 0
        return await self._exchange.request(api.APPROVE, {**_name(call), **shown, **options})

    @Operation
    async def reject(self, call: api.Call | str, **options: Unpack[api.RejectOptions]) -> api.Receipt:
        """Rejects a call. The model is told the `reason`."""
        return await self._exchange.request(api.REJECT, {**_name(call), **options})

    @Operation
    async def reschedule(
        self, call: api.Call | str, at: datetime | str, **options: Unpack[api.RescheduleOptions]
    ) -> api.Receipt:
        """Moves a call to another time, which needs its zone, without approving it."""
        return await self._exchange.request(api.RESCHEDULE, {**_name(call), "at": at, **options})

    @Operation
    async def answer(self, call: api.Call | str, text: str, **options: Unpack[api.AnswerOptions]) -> api.Receipt:
        """Answers a tool's question."""
        return await self._exchange.request(api.ANSWER, {**_name_attempt(call), "text": text, **options})

    @Operation
    async def resolve(
        self, call: api.Call | str, *, happened: bool, **options: Unpack[api.ResolveOptions]
    ) -> api.Receipt:
        """Says whether a call in doubt took effect."""
        return await self._exchange.request(api.RESOLVE, {**_name_attempt(call), "happened": happened, **options})

    @Operation
    async def send_callback(self, call_id: str, name: str, **options: Unpack[api.SendCallbackOptions]) -> api.Receipt:
        """Sends an agentic tool another system's callback."""
        return await self._exchange.request(api.SEND_CALLBACK, {"call_id": call_id, "name": name, **options})

    @Operation
    async def receipt(self, decision_id: str) -> api.Receipt:
        """What became of a decision that was `queued`."""
        return await self._exchange.request(api.GET_RECEIPT, {"decision_id": decision_id})

    @Operation
    async def request(self, route: str, /, **fields: object) -> dict[str, Any]:
        """Any route that answers with JSON, such as `request("GET /v1/audit", turn_id=...)`."""
        return await self._exchange.request(Route[dict[str, Any]](route), fields)

    def governed(
        self,
        agent: str,
        *,
        tool: str | None = None,
        exclude: Collection[str] = (),
        key: Callable[..., str] | None = None,
        per_call: Callable[..., api.SubmitCallOptions] | None = None,
        on_wait: Callable[[api.Call], object] | None = None,
    ) -> Callable[[Function], Function]:
        """Makes a function ask first, wait for the ruling, run once with the input that was allowed, and report.

        It raises CallError if the call gives no result. `Client` governs plain functions, and `AsyncClient` async ones.

        Args:
            agent: The agent whose config declares the tool, with `runsIn: 'caller'`.
            tool: The function's name by default.
            exclude: What is no part of the input, such as a framework's context, beside `self` and `cls`.
            key: Given the function's arguments, names the call. After a restart, that name finds it again.
            per_call: Given the same, gives options of `submit`, such as `requested_by` or `conversation_key`.
            on_wait: Is told whenever the call begins to wait in another status.
        """
        return lambda function: govern(self._exchange, function, agent, tool, exclude, key, per_call, on_wait)


class Client(_Methods, Blocking):
    """A client of the HTTP API. Threads may share it.

    Args:
        url: Where the server is, without `/v1`.
        token: A token or a JWT, or a function that gives a fresh one.
        retries: How many times a request that is safe to repeat is sent again.
        http: For your own certificates or proxy. It is closed with this client.
    """

    def __init__(
        self, url: str, token: str | Callable[[], str], *, retries: int = 3, http: httpx.Client | None = None
    ) -> None:
        self._http = http or httpx.Client(limits=LIMITS)
        self._exchange = Exchange(BlockingIo(self._http), url, token, retries)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_Methods, Awaiting):
    """`Client` for asyncio: await its methods, and read its lists and events with `async for`."""

    def __init__(
        self, url: str, token: str | Callable[[], str], *, retries: int = 3, http: httpx.AsyncClient | None = None
    ) -> None:
        self._http = http or httpx.AsyncClient(limits=LIMITS)
        self._exchange = Exchange(AsyncIo(self._http), url, token, retries)

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def _name(call: api.Call | str) -> Mapping[str, object]:
    return {"call_id": call} if isinstance(call, str) else {"call_id": call["id"], "input_hash": call["inputHash"]}


def _name_attempt(call: api.Call | str) -> Mapping[str, object]:
    return _name(call) if isinstance(call, str) else {**_name(call), "attempt": call["attempts"]}
