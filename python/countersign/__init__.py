"""A client of Countersign's HTTP API. `countersign.api` has the types of its options and answers."""

from .api import Call, Receipt, Turn, TurnEvent
from .client import AsyncClient, Client
from .errors import ApiError, CallError, OutcomeUnknownError
from .governed import Running, running
from .webhooks import Notification, verify_webhook

__all__ = [
    "ApiError",
    "AsyncClient",
    "Call",
    "CallError",
    "Client",
    "Notification",
    "OutcomeUnknownError",
    "Receipt",
    "Running",
    "Turn",
    "TurnEvent",
    "running",
    "verify_webhook",
]
