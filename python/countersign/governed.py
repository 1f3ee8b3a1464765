"""Runs a function in the caller's process as a call of the ledger: ask, wait, claim, run, report."""

import asyncio
import functools
import inspect
import logging
import math
import secrets
import threading
import time
from collections.abc import Awaitable, Callable, Collection, Coroutine, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

import httpx

from . import api
from ._arguments import Signature, write_result
from ._exchange import MAX_WAIT_SECONDS, Exchange
from ._lost_reply import is_lost_reply
from ._modes import AsyncIo, finish
from .errors import ApiError, CallError

Function = TypeVar("Function", bound=Callable[..., Any])
Outcome = (
    api.ReportCallOutcomeReturned
    | api.ReportCallOutcomeThrew
    | api.ReportCallOutcomeFailed
    | api.ReportCallOutcomeUnknown
    | api.ReportCallOutcomeUnstarted
)

# How long a function has to stop once it is asked to, before its outcome counts as unknown.
GRACE_SECONDS = 3
# For a renewal, which must leave time for another within the lease, and for the last report of a caller that gives up.
BRIEF = httpx.Timeout(4)
MAX_MESSAGE_CHARACTERS = 4000

_running: ContextVar["Running"] = ContextVar("countersign.running")
_parting: set[asyncio.Task[None]] = set()


@dataclass(frozen=True)
class Running:
    call: api.Call
    """Give its `id` to the target as the idempotency key."""
    stopping: threading.Event = field(default_factory=threading.Event)
    """Set once the call has timed out or was cancelled. An async function is also cancelled."""


def running() -> Running:
    """In a governed function: the call that it is running."""
    return _running.get()


def govern(
    exchange: Exchange,
    function: Function,
    agent: str,
    tool: str | None,
    exclude: Collection[str],
    key: Callable[..., str] | None,
    per_call: Callable[..., api.SubmitCallOptions] | None,
    on_wait: Callable[[api.Call], object] | None,
) -> Function:
    is_async = inspect.iscoroutinefunction(function)
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"{function.__name__} is a generator, and would run after its call had ended. Return a list.")
    if is_async != isinstance(exchange.io, AsyncIo):
        kind, client = ("an async", "an AsyncClient") if is_async else ("a plain", "a Client")
        raise TypeError(f"{function.__name__} is {kind} function, so govern it with {client}.")
    signature = Signature(function, exclude)

    async def ask(*args: object, **kwargs: object) -> object:
        bound = signature.bind(args, kwargs)
        options: api.SubmitCallOptions = {**per_call(*args, **kwargs)} if per_call else {}
        if key is not None:
            options["idempotency_key"] = key(*args, **kwargs)
        fields = {**options, "agent": agent, "tool": tool or function.__name__, "input": signature.write_input(bound)}
        turn = await exchange.request(api.SUBMIT_CALL, fields)
        return await _Caller(exchange, turn["id"], options, on_wait).see_through(function, signature, bound)

    def ask_blocking(*args: object, **kwargs: object) -> object:
        return finish(ask(*args, **kwargs))

    return cast(Function, functools.wraps(function)(ask if is_async else ask_blocking))


class _Caller:
    """One call, from when it is submitted until it is over."""

    def __init__(
        self,
        exchange: Exchange,
        turn_id: str,
        options: api.SubmitCallOptions,
        on_wait: Callable[[api.Call], object] | None,
    ) -> None:
        self._exchange = exchange
        self._is_async = isinstance(exchange.io, AsyncIo)
        self._named = {"turn_id": turn_id, "requested_by": options.get("requested_by")}
        self._can_be_found_again = (options.get("idempotency_key") or options.get("turn_id")) is not None
        self._on_wait = on_wait
        self._known_status: str | None = None
        self._stop_cause: Literal["timeout", "cancel"] | None = None

    async def see_through(
        self, function: Callable[..., Any], signature: Signature, bound: inspect.BoundArguments
    ) -> object:
        failure: Exception | None = None
        while True:
            claim = {**self._named, "claim_id": secrets.token_hex(16)}
            answer = await self._claim(claim)
            if answer["state"] == "done":
                if (fault := answer.get("error")) is None:
                    return signature.read_result(answer.get("value"))
                if failure is not None and fault["code"] == "tool_failed":
                    raise failure
                raise CallError(fault["code"], fault["message"], fault["ran"], answer.get("call")) from failure
            if answer["state"] == "lapsed":
                await self._report(claim, {"type": "unstarted"})
                continue
            try:
                allowed = signature.read_input(bound, answer["call"]["input"])
            except Exception as error:
                message = _describe(error, f"{function.__name__} cannot take the input that was allowed")
                await self._report(claim, {"type": "failed", "message": message, "ran": False})
                raise CallError("tool_failed", message, False, answer["call"]) from error
            try:
                value = await self._run(claim, answer, functools.partial(function, *allowed.args, **allowed.kwargs))
            except Exception as error:
                if not await self._report(claim, self._read_failure(error, answer["call"])):
                    raise
                # The call may be over, be tried again, or be in doubt until someone says what happened.
                failure = error
                continue
            except BaseException as error:
                await self._part(claim, {"type": "unknown", "message": _describe(error), "cause": "cancel"})
                raise
            await self._report_result(claim, value)
            return value

    async def _claim(
        self, claim: Mapping[str, object]
    ) -> api.ClaimCallAnswerRun | api.ClaimCallAnswerLapsed | api.ClaimCallAnswerDone:
        try:
            while True:
                fields = {**claim, "wait": MAX_WAIT_SECONDS, "known_status": self._known_status}
                answer = await self._exchange.request(api.CLAIM_CALL, fields, math.inf)
                if answer["state"] != "wait":
                    return answer
                if "call" in answer and answer["call"]["status"] != self._known_status:
                    self._known_status = answer["call"]["status"]
                    told = self._on_wait and self._on_wait(answer["call"])
                    if inspect.isawaitable(told):
                        await told
        except BaseException:
            # Nobody would run the call now, so nobody should be asked about it.
            await self._part(claim, {"type": "unstarted", "withdraw": not self._can_be_found_again})
            raise

    async def _run(
        self, claim: Mapping[str, object], granted: api.ClaimCallAnswerRun, run: Callable[[], Any]
    ) -> object:
        """Runs the function while something else renews its lease: a task beside an async one, and else a thread."""
        state = Running(granted["call"])
        self._stop_cause = self._known_status = None
        token = _running.set(state)
        try:
            if self._is_async:
                return await self._run_task(functools.partial(self._watch, claim, granted, state), run)
            return _run_blocking(functools.partial(self._watch, claim, granted, state), run)
        finally:
            _running.reset(token)

    async def _run_task(self, watch: Callable[..., Coroutine[Any, Any, None]], run: Callable[[], Any]) -> object:
        async def has_ended(seconds: float) -> bool:
            await asyncio.wait([task], timeout=seconds)
            return task.done()

        task = asyncio.create_task(run())
        watcher = asyncio.create_task(watch(has_ended, task.cancel))
        try:
            return await task
        except asyncio.CancelledError as error:
            own = asyncio.current_task()
            if self._stop_cause is None or (own is not None and own.cancelling()):
                raise
            message = "It timed out" if self._stop_cause == "timeout" else "It was cancelled"
            raise TimeoutError(f"{message}, and was interrupted while it ran.") from error
        finally:
            watcher.cancel()

    async def _watch(
        self,
        claim: Mapping[str, object],
        granted: api.ClaimCallAnswerRun,
        state: Running,
        has_ended: Callable[[float], Awaitable[bool]],
        interrupt: Callable[[], object],
    ) -> None:
        deadline = time.monotonic() + granted["timeoutMs"] / 1000
        lease = "held"
        while lease == "held" and (left := deadline - time.monotonic()) > 0:
            if await has_ended(min(left, granted["renewEveryMs"] / 1000)):
                return
            # The server may be back before the lease runs out, so a failed renewal is no reason to stop.
            with suppress(ApiError):
                lease = (await self._exchange.request(api.RENEW_CLAIM, claim, 0, BRIEF))["lease"]
        self._stop_cause = "timeout" if lease == "held" else "cancel"
        state.stopping.set()
        interrupt()
        if not await has_ended(GRACE_SECONDS):
            outcome = {"type": "unknown", "message": "It did not stop when asked to.", "cause": self._stop_cause}
            with suppress(ApiError):
                await self._exchange.request(api.REPORT_CALL, {**claim, "outcome": outcome})

    def _read_failure(self, error: Exception, call: api.Call) -> Outcome:
        if self._stop_cause is not None:
            return {"type": "unknown", "message": _describe(error), "cause": self._stop_cause}
        if call["effect"] != "read-only" and is_lost_reply(error):
            return {"type": "unknown", "message": _describe(error)}
        return {"type": "threw", "message": _describe(error)}

    async def _report_result(self, claim: Mapping[str, object], value: object) -> None:
        try:
            await self._insist(claim, {"type": "returned", "value": write_result(value)})
        except (ApiError, TypeError, ValueError) as error:
            message = _describe(error, "The call ran, but its result cannot be stored")
            await self._report(claim, {"type": "failed", "message": message, "ran": True})

    async def _report(self, claim: Mapping[str, object], outcome: Outcome) -> bool:
        """Whether the ledger has an outcome of this claim. A refusal, if raised, would pass for the function's own."""
        try:
            await self._insist(claim, outcome)
        except ApiError as error:
            if error.code != "conflict":
                logging.getLogger("countersign").error("A report on turn %s was refused: %s", claim["turn_id"], error)
                return False
        return True

    async def _insist(self, claim: Mapping[str, object], outcome: Outcome) -> None:
        """The outcome is only in this process's memory, so it is sent through any outage."""
        try:
            await self._exchange.request(api.REPORT_CALL, {**claim, "outcome": outcome}, math.inf)
        except (asyncio.CancelledError, KeyboardInterrupt, SystemExit):
            await self._part(claim, outcome)
            raise

    async def _part(self, claim: Mapping[str, object], outcome: Outcome) -> None:
        """One last report, from a caller that is giving up."""

        async def send() -> None:
            with suppress(Exception):
                await self._exchange.request(api.REPORT_CALL, {**claim, "outcome": outcome}, 0, BRIEF)

        if not self._is_async:
            return await send()
        # In a task of its own, which goes on even if the caller is cancelled again, as it is under anyio.
        task = asyncio.create_task(send())
        _parting.add(task)
        task.add_done_callback(_parting.discard)
        await asyncio.wait([task])
        return None


def _run_blocking(watch: Callable[..., Coroutine[Any, Any, None]], run: Callable[[], object]) -> object:
    ended = threading.Event()

    async def has_ended(seconds: float) -> bool:
        return ended.wait(seconds)

    threading.Thread(target=lambda: finish(watch(has_ended, lambda: None)), daemon=True).start()
    try:
        return run()
    finally:
        ended.set()


def _describe(error: BaseException, subject: str | None = None) -> str:
    text = ": ".join(filter(None, [subject or type(error).__name__, str(error)]))
    return text[:MAX_MESSAGE_CHARACTERS]
