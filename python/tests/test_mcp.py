"""Other people's MCP clients get a call approved, after their request has timed out and our server has been killed."""

import asyncio
import json
import re

import pytest
from mcp import Client, MCPError
from mcp.client.oauth import BearerAuth
from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset
from pydantic_ai.messages import ToolReturnPart
from stage import STAGE, effects, judged, new_order, read_stream, script, scripted_model, waiting_on

pytestmark = pytest.mark.anyio


def assert_one_effect(admin, order):
    statuses = [call["status"] for call in admin.request("GET /v1/search", text=order)["items"]]
    assert (statuses, effects(order)) == (["completed"], [480])


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_sdk_sends_its_call_again(server, admin, mode):
    url, order = f"{server.url}/v1/agents/support/mcp", new_order()
    refund = ("refund", {"order": order, "amount": 480})
    async with Client(url, auth=BearerAuth(STAGE.call_token), mode=mode) as client:
        assert {"refund", "wait_for_call"} <= {tool.name for tool in (await client.list_tools()).tools}
        with pytest.raises(MCPError, match=r"(?i)timed out"):
            await client.call_tool(*refund, read_timeout_seconds=2)
        call = await asyncio.to_thread(waiting_on, admin, order)
    server.crash()

    # This time the gateway is told not to hold the request, and says how to collect the outcome.
    async with Client(f"{url}?wait=0", auth=BearerAuth(STAGE.call_token), mode=mode) as client:
        pending = await client.call_tool(*refund)
        assert (pending.is_error, effects(order)) == (True, [])
        assert pending.structured_content.items() >= {"code": "pending", "ran": False, "callId": call["id"]}.items()
    assert judged(admin, admin.approve(call)) == "accepted"
    async with Client(url, auth=BearerAuth(STAGE.call_token), mode=mode) as client:
        result = await client.call_tool("wait_for_call", {"callId": call["id"]})
    assert (result.is_error, json.loads(result.content[0].text)) == (False, {"refunded": 480})
    assert_one_effect(admin, order)


async def test_a_pydantic_ai_agent_calls_again_after_its_timeout(server, admin):
    order, tries = new_order(), []
    refund = ("refund", {"order": order, "amount": 480})

    async def crash_after_the_first_try(context, call_tool, name, arguments):
        tries.append(name)
        if len(tries) == 2:
            call = await asyncio.to_thread(waiting_on, admin, order)
            await asyncio.to_thread(server.crash)
            assert effects(order) == []
            admin.approve(call)
            await asyncio.to_thread(admin.wait, call["turnId"])
        return await call_tool(name, arguments)

    tools = MCPToolset(
        f"{server.url}/v1/agents/support/mcp",
        auth=STAGE.call_token,
        init_timeout=60,
        # It holds for every request, so it leaves a slow machine time to answer the others.
        read_timeout=10,
        # A client that takes tasks is answered at once, and so never times out.
        prefer_tasks=False,
        process_tool_call=crash_after_the_first_try,
    )
    result = await Agent(scripted_model(), toolsets=[tools]).run(
        script(refund, refund), event_stream_handler=read_stream
    )
    parts = [part for message in result.all_messages() for part in message.parts]
    assert "timed out" in next(part.content for part in parts if isinstance(part, ToolReturnPart))
    assert re.search(r"refunded\W+480", result.output)
    assert_one_effect(admin, order)
