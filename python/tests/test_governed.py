import asyncio
import inspect
import os
import re
import subprocess
import sys
import threading
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

import httpx
import pytest
from stage import STAGE, WAIT_SECONDS, in_background, new_order, read_stream, script, scripted_model, until, waiting_on

from countersign import AsyncClient, CallError, OutcomeUnknownError, running
from countersign._lost_reply import is_lost_reply


@dataclass
class Payee:
    name: str
    since: date


@pytest.fixture
def caller(connect):
    return connect(STAGE.call_token)


@pytest.fixture
async def async_caller(server):
    async with AsyncClient(server.url, STAGE.call_token) as client:
        yield client


def stored(admin, order):
    (call,) = admin.request("GET /v1/search", text=order)["items"]
    return call


def ended(admin, order):
    return admin.wait(stored(admin, order)["turnId"], seconds=WAIT_SECONDS)["call"]


def test_it_runs_once_approved_with_exactly_the_input_that_was_allowed(caller, admin):
    order, ran, told, context, tags = new_order(), [], [], object(), ["late"]

    @caller.governed("billing", exclude=["context"], on_wait=lambda call: told.append(call["status"]))
    def refund(context, order: str, /, amount: float, payee: "Payee", tags, fee=Decimal("0.10"), note=None):
        ran.append((context, amount, payee, tags, fee, note, running().call["id"]))
        return {"refunded": amount, "id": 2**63 + 1}

    result = in_background(refund, context, order, 480, Payee("Ann", date(2020, 1, 2)), tags=tags)
    call = waiting_on(admin, order)
    payee = {"name": "Ann", "since": "2020-01-02"}
    assert call["input"] == {"order": order, "amount": 480, "payee": payee, "tags": ["late"], "fee": "0.10"}
    until(lambda: told)
    assert (ran, told[0]) == ([], "awaiting-approval")
    tags.append("added while it waited")
    admin.approve(call, edited_input={**call["input"], "amount": 5, "payee": {**payee, "name": "Bo"}})

    assert result() == {"refunded": 5, "id": 2**63 + 1}
    assert ran == [(context, 5, Payee("Bo", date(2020, 1, 2)), ["late"], Decimal("0.10"), None, call["id"])]
    assert ended(admin, order)["result"]["value"] == {"refunded": 5, "id": str(2**63 + 1)}


@pytest.mark.parametrize("verdict", ["rejected", "edited"])
def test_it_does_not_run_if_rejected_or_edited_to_what_it_cannot_take(caller, admin, verdict):
    order, ran = new_order(), []

    @caller.governed("billing")
    def refund(order, amount):
        ran.append(order)

    result = in_background(refund, order, 480)
    call = waiting_on(admin, order)
    if verdict == "rejected":
        admin.reject(call, reason="Too much")
    else:
        admin.approve(call, edited_input={**call["input"], "currency": "EUR"})
    with pytest.raises(CallError, match="Too much" if verdict == "rejected" else "takes no 'currency'") as refused:
        result()
    assert (refused.value.ran, ran, ended(admin, order)["result"]["ran"]) == (False, [], False)


def test_a_repeat_waits_for_a_person(caller, admin):
    order, ran = new_order(), []

    @caller.governed("billing")
    def credit(order, amount):
        ran.append(amount)

    credit(order, 5)
    again = in_background(credit, order, 5)
    call = waiting_on(admin, order)
    admin.reject(call)
    with pytest.raises(CallError, match="Rejected by a person"):
        again()
    assert ran == [5]
    assert "same tool and input" in call["reason"]


def test_a_key_finds_the_call_again_and_lost_answers_repeat_nothing(connect, admin):
    order, ran, seen = new_order(), [], set()

    def lose_each_first_answer(response):
        if (step := response.request.url.path.split("/")[-1]) not in seen:
            seen.add(step)
            raise httpx.ReadError("The connection was reset")

    options = {"key": lambda order, amount: order, "per_call": lambda order, amount: {"requested_by": "eve"}}

    @connect(on_response=lose_each_first_answer).governed("billing", **options)
    def credit(order, amount) -> Payee:
        ran.append(amount)
        return Payee("Ann", date(2020, 1, 2))

    assert credit(order, 5) == credit(order, 5) == Payee("Ann", date(2020, 1, 2))
    assert (ran, admin.turn(stored(admin, order)["turnId"])["requestedBy"]) == ([5], "eve")
    assert seen >= {"calls", "claim", "report"}


def test_an_error_fails_the_call_and_a_result_that_is_not_json_is_still_returned(caller, admin):
    failing, odd, lock = new_order(), new_order(), threading.Lock()

    @caller.governed("billing")
    def credit(order, amount):
        return lock if order == odd else amount / 0

    with pytest.raises(ZeroDivisionError):
        credit(failing, 1)
    assert credit(odd, 1) is lock
    assert "ZeroDivisionError" in ended(admin, failing)["result"]["error"]
    assert (ended(admin, odd)["status"], ended(admin, odd)["result"]["ran"]) == ("failed", True)


@pytest.mark.parametrize("happened", [True, False])
def test_a_request_with_no_answer_is_in_doubt_until_a_person_says(caller, admin, happened):
    order, ran = new_order(), []

    @caller.governed("billing")
    def credit(order, amount):
        ran.append(amount)
        if len(ran) == 1:
            raise httpx.ReadTimeout("The bank is silent")
        return "Paid again"

    result = in_background(credit, order, 5)
    admin.resolve(waiting_on(admin, order, "in-doubt"), happened=happened, **({"result": "Paid"} if happened else {}))
    assert (result(), ran) == (("Paid", [5]) if happened else ("Paid again", [5, 5]))


def test_a_result_is_reported_once_a_killed_server_is_back(connect, admin, server):
    order, ran = new_order(), []

    @connect(STAGE.call_token, retries=0).governed("billing")
    def refund(order, amount):
        server.kill()
        ran.append(amount)
        return "Paid"

    result = in_background(refund, order, 5)
    call = waiting_on(admin, order)
    in_background(admin.approve, call)
    until(lambda: ran)
    server.start()
    assert (result(), ran) == ("Paid", [5])
    until(lambda: admin.call(call["id"])["status"] == "completed")


def test_a_plain_function_renews_its_lease_and_is_told_of_a_cancellation(admin):
    order, started = new_order(), threading.Event()

    @admin.governed("billing")
    def credit(order, amount):
        started.set()
        return running().stopping.wait(WAIT_SECONDS)

    result = in_background(credit, order, 5)
    assert started.wait(WAIT_SECONDS)
    admin.cancel(stored(admin, order)["turnId"])
    assert result() is True


@pytest.mark.anyio
async def test_an_async_function_that_times_out_is_interrupted_and_in_doubt(async_caller, admin):
    order = new_order()

    @async_caller.governed("billing")
    async def hasty(order, amount):
        await asyncio.Event().wait()

    task = asyncio.create_task(hasty(order, 5))
    admin.resolve(await asyncio.to_thread(waiting_on, admin, order, "in-doubt"), happened=True, result="Paid")
    assert await task == "Paid"


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("tool", "has_key", "status"),
    [("refund", False, "cancelled"), ("refund", True, "awaiting-approval"), ("credit", False, "in-doubt")],
)
async def test_a_caller_that_gives_up_leaves_the_truth_on_record(async_caller, admin, tool, has_key, status):
    order, reached = new_order(), asyncio.Event()
    key = (lambda order, amount: order) if has_key else None

    def on_wait(call):
        if call["status"] == "awaiting-approval":
            reached.set()

    @async_caller.governed("billing", tool=tool, key=key, on_wait=on_wait)
    async def pay(order, amount):
        reached.set()
        await asyncio.Event().wait()

    task = asyncio.create_task(pay(order, 5))
    await asyncio.wait_for(reached.wait(), WAIT_SECONDS)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    await asyncio.to_thread(until, lambda: stored(admin, order)["status"] == status)


@pytest.mark.anyio
async def test_a_framework_reads_its_signature_and_calls_it(async_caller, admin):
    from pydantic_ai import Agent, RunContext

    order = new_order()

    @async_caller.governed("billing", exclude=["context"])
    async def credit(context: RunContext[str], order: str, amount: float) -> str:
        """Credit an order."""
        return f"{context.deps} paid {amount}"

    agent = Agent(scripted_model(), deps_type=str, tools=[credit])
    result = await agent.run(
        script(("credit", {"order": order, "amount": 5})), deps="The shop", event_stream_handler=read_stream
    )
    assert result.output == "The shop paid 5.0"
    assert (inspect.iscoroutinefunction(credit), credit.__doc__) == (True, "Credit an order.")
    assert stored(admin, order)["input"] == {"order": order, "amount": 5}


def test_the_example_in_the_guide_runs(server, admin):
    guide = Path(__file__).parents[2].joinpath("docs/other-agents.md").read_text("utf-8")
    (example,) = re.findall(r"^```python\n(.*?)^```$", guide, re.M | re.S)
    env = {**os.environ, "COUNTERSIGN_URL": server.url, "COUNTERSIGN_TOKEN": STAGE.call_token}
    printed = in_background(subprocess.check_output, [sys.executable, "-c", example], env=env, text=True)
    admin.approve(waiting_on(admin, "A-1042"), edited_input={"order": "A-1042", "amount": 48})
    assert printed() == "Refunded $48.00 on A-1042\n"


def test_what_cannot_be_governed_is_refused_before_anything_is_asked(admin):
    async def awaited(): ...

    def generator():
        yield

    for function, options, said in [
        (awaited, {}, "govern it with an AsyncClient"),
        (generator, {}, "is a generator"),
        (lambda *orders: None, {}, "takes \\*args"),
        (lambda context: None, {"exclude": ["ctx"]}, "no parameter 'ctx'"),
    ]:
        with pytest.raises(TypeError, match=said):
            admin.governed("billing", **options)(function)
    with pytest.raises(TypeError, match=r"'lock' cannot be made JSON.*exclude"):
        admin.governed("billing")(lambda lock: None)(threading.Lock())


def caused(error, cause):
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "is_lost"),
    [
        (OutcomeUnknownError(), True),
        (TimeoutError(), True),
        (httpx.RemoteProtocolError("Server disconnected"), True),
        (caused(RuntimeError("Payment failed"), ConnectionResetError()), True),
        (ExceptionGroup("Two failed", [ValueError(), httpx.WriteError("")]), True),
        (httpx.HTTPStatusError("", request=None, response=httpx.Response(504)), True),
        (RuntimeError("server closed the connection unexpectedly"), True),
        (httpx.HTTPStatusError("", request=None, response=httpx.Response(402)), False),
        (caused(httpx.ConnectTimeout(""), TimeoutError()), False),
        (caused(ConnectionError(), ConnectionRefusedError()), False),
        (ValueError("No such order"), False),
    ],
)
def test_an_error_that_means_no_answer_is_told_from_a_refusal(error, is_lost):
    assert is_lost_reply(error) is is_lost
