"""Temporal's own SDK, with nothing of ours but the wire contract in docs/reference.md."""

import asyncio

import pytest
from stage import STAGE, WAIT_SECONDS, effects, new_order, script
from temporalio.client import Client

pytestmark = pytest.mark.anyio


async def start(argument):
    temporal = await Client.connect(STAGE.temporal_address)
    return await temporal.start_workflow("countersignTurn", argument, id=new_order(), task_queue=STAGE.task_queue)


async def query(turn, *args, is_final=bool):
    async with asyncio.timeout(WAIT_SECONDS):
        while True:
            answer = await turn.query(*args)
            if answer and is_final(answer):
                return answer
            await asyncio.sleep(0.05)


async def test_a_turn_is_approved_and_gets_a_deferred_calls_result():
    order = new_order()
    message = script(("refund", {"order": order, "amount": 480}), ("later", {"order": order, "amount": 20}))
    turn = await start({"agent": "support", "message": message, "tenant": None})
    (call,) = await query(turn, "waiting")
    assert (call["tool"], call["status"], effects(order)) == ("refund", "awaiting-approval", [])

    decision = {"callId": call["id"], "verdict": "approve", "by": "finance-lead", "inputHash": call["inputHash"]}
    await turn.signal("decide", {**decision, "decisionId": order, "roles": None})
    receipt = await query(turn, "receipt", order, is_final=lambda receipt: receipt["outcome"] != "queued")
    assert receipt["outcome"] == "accepted"

    result = await turn.result()
    assert (result["status"], result["text"], effects(order)) == ("completed", '{"refunded":20}', [480, 20])
    assert any([event.HasField("timer_fired_event_attributes") async for event in turn.fetch_history_events()])


async def test_a_deferred_call_with_no_model_gives_its_result():
    order = new_order()
    turn = await start({"agent": "support", "call": {"tool": "later", "input": {"order": order, "amount": 20}}})
    result = await turn.result()
    assert (result["status"], effects(order)) == ("completed", [20])
    assert result["call"]["result"]["value"] == {"refunded": 20}
