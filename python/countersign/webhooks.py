from collections.abc import Mapping
from typing import Any, TypedDict

from standardwebhooks import Webhook, WebhookVerificationError

from .errors import ApiError


class Notification(TypedDict):
    type: str
    """Such as `call.awaiting-approval` or `turn.ended`."""
    timestamp: str
    data: dict[str, Any]
    """The call or the turn."""


def verify_webhook(body: bytes | str, headers: Mapping[str, str], secret: str) -> Notification:
    """Checks that a request was signed with the receiver's secret in the last five minutes, and reads it.

    Give the body exactly as it arrived. A delivery may come twice, with the same `webhook-id` header.
    """
    try:
        notification: Notification = Webhook(secret.strip()).verify(body, dict(headers.items()))
    except WebhookVerificationError as error:
        raise ApiError("unauthenticated", f"The webhook does not verify: {error}. Check the secret.") from error
    return notification
