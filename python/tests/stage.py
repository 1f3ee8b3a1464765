"""What test/system/python/stage.ts has started, and the server that the tests start themselves."""

import json
import os
import re
import subprocess
import threading
import time
import uuid
from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace

# Without the variable, as when they are only listed, the tests can still be loaded.
STAGE = SimpleNamespace(**json.loads(os.environ.get("COUNTERSIGN_TEST_STAGE", '{"token": null}')))
WAIT_SECONDS = 90


class Server:
    def __init__(self):
        self.port = "0"
        self.start()

    def start(self):
        command = [*STAGE.serve, "--port", self.port]
        self._process = subprocess.Popen(command, cwd=STAGE.folder, stdout=subprocess.PIPE, text=True)
        found = next(filter(None, (re.search(r"http://127\.0\.0\.1:(\d+)", line) for line in self._process.stdout)))
        self.url, self.port = found[0], found[1]

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def crash(self):
        """SIGKILL, and then a new server at the same address."""
        self.kill()
        self.start()


def until(look):
    deadline = time.monotonic() + WAIT_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "The condition never held"
        time.sleep(0.05)
    return found


def in_background(function, *args, **kwargs):
    """Gives a function that waits for the result. The thread cannot keep a failed run from ending."""
    future = Future()

    def run():
        try:
            future.set_result(function(*args, **kwargs))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return lambda: future.result(WAIT_SECONDS)


def read_journal(name):
    return [json.loads(line) for line in Path(STAGE.folder, name).read_text("utf-8").split("\n")[:-1]]


def effects(order):
    """The amounts that the worker's tools have paid on an order."""
    return [effect["amount"] for effect in read_journal("effects.jsonl") if effect["order"] == order]


def new_order():
    return uuid.uuid4().hex


def script(*replies):
    """A message that the scripted model follows. A pair is a call, and text is a reply."""
    return json.dumps(
        [one if isinstance(one, str) else {"calls": [{"name": one[0], "input": one[1]}]} for one in replies]
    )


def waiting_on(client, order, status="awaiting-approval"):
    return until(lambda: [call for call in client.waiting(status=status) if call["input"].get("order") == order])[0]


def judged(client, receipt):
    """On a busy machine, the first receipt may be `queued`."""
    outcomes = ("accepted", "refused")
    return until(lambda: (outcome := client.receipt(receipt["decisionId"])["outcome"]) in outcomes and outcome)


def scripted_model():
    """The scripted model, through pydantic-ai's own OpenAI client. That is slow to load, so it is loaded here."""
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    return OpenAIChatModel("scripted", provider=OpenAIProvider(base_url=STAGE.model_url, api_key="unused"))


async def read_stream(context, events):
    """With this as its handler of events, a pydantic-ai agent asks for a stream, as the scripted model needs."""
    async for _ in events:
        pass
