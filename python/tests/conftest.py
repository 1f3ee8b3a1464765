"""These tests need a worker, which test/system/python/python.test.ts starts before it runs them."""

import functools
import inspect
from contextlib import ExitStack

import httpx
import pytest
from anyio.from_thread import start_blocking_portal
from stage import STAGE, Server

from countersign import AsyncClient, Client


@pytest.fixture(scope="session")
def server():
    started = Server()
    yield started
    started.kill()


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture
def admin(server):
    with Client(server.url, STAGE.token) as client:
        yield client


@pytest.fixture(params=["sync", "async"])
def connect(request, server):
    """Makes clients of either kind that are used in the same way. `on_response` sees each answer before they do."""
    with start_blocking_portal() as portal, ExitStack() as stack:

        def make(token=STAGE.token, url=server.url, on_response=lambda _: None, **options):
            async def on_async_response(response):
                on_response(response)

            if request.param == "sync":
                client = Client(url, token, http=httpx.Client(event_hooks={"response": [on_response]}), **options)
            else:
                http = httpx.AsyncClient(event_hooks={"response": [on_async_response]})
                client = Unawaited(AsyncClient(url, token, http=http, **options), portal)
            stack.callback(client.close)
            return client

        yield make


@pytest.fixture
def client(connect):
    return connect()


class Unawaited:
    """An AsyncClient, whose coroutines run in an event loop on another thread."""

    def __init__(self, client, portal):
        self._client, self._portal = client, portal

    def __getattr__(self, name):
        return lambda *args, **kwargs: self._settle(getattr(self._client, name)(*args, **kwargs))

    def governed(self, *args, **options):
        def decorate(function):
            @functools.wraps(function)
            async def as_async(*args, **kwargs):
                return function(*args, **kwargs)

            governed = self._client.governed(*args, **options)(as_async)
            return lambda *args, **kwargs: self._settle(governed(*args, **kwargs))

        return decorate

    def _settle(self, pending):
        return self._iterate(pending) if inspect.isasyncgen(pending) else self._portal.call(lambda: pending)

    def _iterate(self, items):
        while (item := self._portal.call(anext, items, None)) is not None:
            yield item
