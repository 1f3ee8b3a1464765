"""Lets code that is written once, with `async`, serve both clients.

A coroutine pauses only where something that it awaits does. With `BlockingIo` nothing does, so one step runs it to its
end, in the caller's thread and with no event loop.
"""

import asyncio
import functools
import time
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

import httpx

Given = ParamSpec("Given")
Value = TypeVar("Value")


class BlockingIo:
    def __init__(self, http: httpx.Client) -> None:
        self.http = http

    async def send(self, request: httpx.Request, *, stream: bool) -> httpx.Response:
        return self.http.send(request, stream=stream)

    async def read(self, response: httpx.Response) -> AsyncGenerator[bytes, None]:
        try:
            for chunk in response.iter_bytes():
                yield chunk
        finally:
            response.close()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class AsyncIo:
    def __init__(self, http: httpx.AsyncClient) -> None:
        self.http = http

    async def send(self, request: httpx.Request, *, stream: bool) -> httpx.Response:
        return await self.http.send(request, stream=stream)

    async def read(self, response: httpx.Response) -> AsyncGenerator[bytes, None]:
        try:
            async for chunk in response.aiter_bytes():
                yield chunk
        finally:
            await response.aclose()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def finish(coroutine: Coroutine[Any, Any, Value]) -> Value:
    try:
        coroutine.send(None)
    except StopIteration as ended:
        value: Value = ended.value
        return value
    raise RuntimeError("The blocking client awaited something that needs an event loop.")


class Blocking:
    """Marks the client whose methods give their results themselves."""


class Awaiting:
    """Marks the client whose methods are awaited."""


class Operation(Generic[Given, Value]):
    """An `async` method, which a `Blocking` client has as a plain one."""

    def __init__(self, method: Callable[Concatenate[Any, Given], Coroutine[Any, Any, Value]]) -> None:
        self._method = method
        self.__doc__ = method.__doc__

    @overload
    def __get__(self, client: None, owner: type) -> Self: ...
    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[Given, Value]: ...
    @overload
    def __get__(self, client: Awaiting, owner: type) -> Callable[Given, Coroutine[Any, Any, Value]]: ...
    def __get__(self, client: object, owner: type) -> object:
        return self if client is None else _bind(self._method, client, finish)


class Listing(Generic[Given, Value]):
    """An `async` generator, which a `Blocking` client has as a plain one."""

    def __init__(self, method: Callable[Concatenate[Any, Given], AsyncGenerator[Value, None]]) -> None:
        self._method = method
        self.__doc__ = method.__doc__

    @overload
    def __get__(self, client: None, owner: type) -> Self: ...
    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[Given, Generator[Value, None, None]]: ...
    @overload
    def __get__(self, client: Awaiting, owner: type) -> Callable[Given, AsyncGenerator[Value, None]]: ...
    def __get__(self, client: object, owner: type) -> object:
        return self if client is None else _bind(self._method, client, _iterate)


def _bind(method: Callable[..., Any], client: object, run: Callable[[Any], object]) -> Callable[..., object]:
    bound: Callable[..., object] = method.__get__(client)
    if not isinstance(client, Blocking):
        return bound
    return functools.wraps(bound)(lambda *args, **kwargs: run(bound(*args, **kwargs)))


def _iterate(items: AsyncGenerator[Value, None]) -> Generator[Value, None, None]:
    try:
        while True:
            yield finish(items.__anext__())
    except StopAsyncIteration:
        return
    finally:
        finish(items.aclose())
