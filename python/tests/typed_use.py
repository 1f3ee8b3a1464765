"""mypy checks this file, and nothing runs it."""

from collections.abc import AsyncGenerator, Generator
from typing import assert_type

from countersign import AsyncClient, Call, Client, Receipt, Turn, TurnEvent


def blocking(client: Client, call: Call) -> None:
    assert_type(client.wait(client.start("support", "Hello", conversation_key="a")["id"]), Turn)
    assert_type(client.approve(call, remember={"scope": "agent", "for": "1d"}), Receipt)
    assert_type(client.waiting(status="in-doubt"), Generator[Call, None, None])

    @client.governed("billing")
    def refund(order: str, amount: float) -> bool:
        return True

    assert_type(refund("A", amount=1), bool)


async def awaiting(client: AsyncClient, call: Call) -> None:
    assert_type(await client.reject(call, reason="No"), Receipt)
    assert_type(client.events(call["turnId"]), AsyncGenerator[TurnEvent, None])

    @client.governed("billing")
    async def refund(order: str, amount: float) -> bool:
        return True

    assert_type(await refund("A", amount=1), bool)
