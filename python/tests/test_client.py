import json
import pickle
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import httpx
import pytest
from stage import STAGE, effects, in_background, judged, new_order, read_journal, script, until, waiting_on

from countersign import ApiError, Client, verify_webhook


def test_a_turn_is_started_followed_approved_with_an_edit_and_read_back(client):
    order, reply = new_order(), "Refunded\u2028in full\x85: 5 € 🎉\n"
    turn = client.start(
        "support", script(("refund", {"order": order, "amount": 480}), reply), turn_id=f"a/b?%2F #é{order}"
    )
    events = in_background(list, client.events(turn["id"]))
    call = waiting_on(client, order)
    assert client.turn(turn["id"])["status"] == "running"
    with pytest.raises(TimeoutError, match="is still running"):
        client.wait(turn["id"], seconds=0.1)

    assert judged(client, client.approve(call["id"], input_hash="old")) == "refused"
    assert judged(client, client.approve({**call, "reason": "Not what was shown"})) == "refused"
    assert judged(client, client.approve(call, edited_input={"order": order, "amount": 5}, by="eve")) == "accepted"

    assert client.wait(turn["id"])["result"]["text"] == reply
    assert effects(order) == [5]
    assert list(client.calls(turn["id"])) == [client.call(call["id"])]
    assert client.call(call["id"])["editedBy"] == "eve"
    assert "".join(event["data"]["text"] for event in events() if event["type"] == "text") == reply
    assert [event["type"] for event in client.events(turn["id"], after=events()[-2]["cursor"])] == ["turn.ended"]
    assert next(client.conversation_events(turn["conversationId"]))["turnId"] == turn["id"]
    audit = client.request("GET /v1/audit", turn_id=turn["id"], type=["turn.started", "turn.ended"], newest_first=True)
    assert [event["type"] for event in audit["items"]] == ["turn.ended", "turn.started"]


def test_calls_are_listed_page_by_page_rejected_moved_and_cancelled(client):
    tenant, orders = new_order(), [new_order() for _ in range(3)]
    turns = [client.submit("support", "refund", input={"order": one, "amount": 1}, tenant=tenant) for one in orders]
    calls = [waiting_on(client, order) for order in orders]
    assert {call["id"] for call in client.waiting(tenant=tenant, tool=None, limit=2)} == {call["id"] for call in calls}
    assert [turn["id"] for turn in client.turns(tenant=tenant, limit=1)] == [turn["id"] for turn in reversed(turns)]

    at = datetime.now(UTC).replace(microsecond=0) + timedelta(hours=1)
    assert judged(client, client.reject(calls[0], reason="No")) == "accepted"
    assert judged(client, client.approve(calls[1], at=at)) == "accepted"
    assert judged(client, client.reschedule(calls[1], at + timedelta(hours=1))) == "accepted"
    client.cancel(turns[2]["id"], reason="A mistake")

    assert datetime.fromisoformat(client.call(calls[1]["id"])["runAt"]) == at + timedelta(hours=1)
    assert [client.wait(turns[index]["id"])["call"]["status"] for index in (0, 2)] == ["rejected", "cancelled"]
    assert [effects(order) for order in orders] == [[], [], []]


def test_a_question_a_callback_and_a_doubt_are_settled(client):
    order = new_order()
    survey = client.submit("support", "survey")
    shaky = client.submit("support", "shaky", input={"order": order, "amount": 1})
    (asking,) = until(lambda: list(client.waiting(turn_id=survey["id"], status="awaiting-answer")))
    client.answer(asking, "Because")
    client.send_callback(asking["id"], "paid", payload={"amount": Decimal("0.10")})
    client.resolve(waiting_on(client, order, "in-doubt"), happened=True, result={"refunded": 1})
    assert client.wait(survey["id"])["call"]["result"]["value"] == ["Because", {"amount": "0.10"}]
    assert client.wait(shaky["id"])["call"]["result"]["value"] == {"refunded": 1}


def test_a_lost_answer_is_asked_for_again_only_where_that_is_safe(connect, admin):
    order, sent = new_order(), []

    def lose_the_first_three(response):
        sent.append(response.request.url.path)
        if len(sent) <= 3:
            raise httpx.ReadError("The connection was reset")

    client = connect(on_response=lose_the_first_three, retries=1)
    with pytest.raises(ApiError) as lost:
        client.submit("support", "credit", input={"order": order, "amount": 7}, tenant=order)
    assert (lost.value.code, len(sent)) == ("unreachable", 2)
    key = pickle.loads(pickle.dumps(lost.value)).idempotency_key
    turn = client.submit("support", "credit", input={"order": order, "amount": 7}, tenant=order, idempotency_key=key)
    admin.wait(turn["id"])
    assert ([one["id"] for one in admin.turns(tenant=order)], effects(order)) == ([turn["id"]], [7])

    sent.clear()
    with pytest.raises(ApiError, match="gave no answer"):
        client.request("POST /v1/holds/release", tenant=order)
    assert sent == ["/v1/holds/release"]


def test_events_and_a_wait_go_on_through_a_killed_server(connect, admin, server):
    order, asked = new_order(), []
    client = connect(retries=0, on_response=asked.append)
    turn = admin.start("support", script(("refund", {"order": order, "amount": 9}), "Done."))
    call = waiting_on(admin, order)
    events, ended = in_background(list, client.events(turn["id"])), in_background(client.wait, turn["id"])
    until(lambda: len(asked) == 2)
    server.crash()
    admin.approve(call)
    assert ended()["result"]["text"] == "Done."
    on_record = [event for event in admin.events(turn["id"]) if "." in event["type"]]
    assert [(one["type"], one["at"]) for one in events() if "." in one["type"]] == [
        (one["type"], one["at"]) for one in on_record
    ]


@pytest.mark.parametrize(
    ("act", "code", "said"),
    [
        (lambda client: client.call("missing"), "not_found", '"missing"'),
        (lambda client: list(client.events("missing")), "not_found", '"missing"'),
        (lambda client: client.call(".."), "invalid_argument", "needs an id as callId, and got '..'"),
        (lambda client: list(client.waiting(call_ids=[])), "invalid_argument", "an empty list"),
        (lambda client: client.start("support", "Hi", tennant="a"), "invalid_argument", 'did you mean "tenant"'),
        (lambda client: client.submit("support", "credit", input={"id": 2**63 + 1}), "invalid_argument", "as a string"),
        (lambda client: client.submit("support", "credit", input=float("nan")), "invalid_argument", "plain JSON"),
        (lambda client: client.request("GET /v1/usage", since=datetime(2030, 1, 1)), "invalid_argument", "its zone"),
        (lambda client: client.request("GET /"), "unreachable", "not as Countersign does"),
    ],
    ids=["unknown", "no-stream", "dots", "no-ids", "misspelt", "long-number", "nan", "no-zone", "not-the-api"],
)
def test_a_refusal_says_why(client, act, code, said):
    with pytest.raises(ApiError, match=said) as refused:
        act(client)
    assert refused.value.code == code


def test_a_token_is_read_as_people_save_it_and_never_repeated(connect, server):
    assert (
        connect(lambda: f"\ufeff{STAGE.token}\r\n", url=f" {server.url}/").request("GET /v1/session")["name"] == "dana"
    )
    with pytest.raises(ApiError, match="one line") as refused:
        connect(f"{STAGE.token}\nmore").request("GET /v1/session")
    assert STAGE.token not in repr(refused.value)


def test_an_event_that_was_cut_short_is_asked_for_again():
    bodies = [[b'id: 1\ndata: "\xc3', b'\xa9"\n\n:\n\nid: 2\ndata: "tw'], [b'id: 2\r\ndata: "two"\r\n\r\n']]
    asked = []

    def answer(request):
        asked.append(request.headers.get("last-event-id"))
        if not bodies:
            return httpx.Response(204)
        return httpx.Response(200, headers={"content-type": "text/event-stream"}, content=iter(bodies.pop(0)))

    client = Client("http://127.0.0.1", "token", http=httpx.Client(transport=httpx.MockTransport(answer)))
    assert (list(client.events("turn")), asked) == (["é", "two"], [None, "1", "2"])


@pytest.mark.anyio
async def test_the_blocking_client_works_inside_an_event_loop_as_in_a_notebook(admin):
    turn = admin.start("support", script("Hello."))
    assert [event["type"] for event in admin.events(turn["id"])][-1] == "turn.ended"


def test_a_webhook_from_the_worker_verifies_and_an_altered_one_does_not(admin):
    order = new_order()
    turn = admin.submit("support", "refund", input={"order": order, "amount": 3})
    (sent,) = until(lambda: [one for one in read_journal("webhooks.jsonl") if order in one["body"]])
    body, headers = sent["body"].encode(), {name.title(): value for name, value in sent["headers"].items()}
    notification = verify_webhook(body, headers, f"{STAGE.secret}\n")
    assert notification == json.loads(body)
    for forged in [
        (body.replace(b'"amount":3', b'"amount":4'), headers, STAGE.secret),
        (body, {**headers, "Webhook-Timestamp": "1"}, STAGE.secret),
        (body, {}, STAGE.secret),
        (body, headers, f"whsec_{'A' * 32}"),
    ]:
        with pytest.raises(ApiError, match="does not verify"):
            verify_webhook(*forged)
    admin.approve(notification["data"]["id"], input_hash=notification["data"]["inputHash"])
    assert admin.wait(turn["id"])["call"]["status"] == "completed"
