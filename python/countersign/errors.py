from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from .api import Call


class ApiError(Exception):
    """A refusal, with the API's `code`. The code is `unreachable` if no answer came, or one that is not the API's."""

    def __init__(self, code: str, message: str, status: int | None = None) -> None:
        super().__init__(code, message, status)
        self.code = code
        self.message = message
        self.status = status
        self.idempotency_key: str | None = None
        """A request that got no answer may have arrived. With this key, it is harmless to send it again."""

    def __str__(self) -> str:
        return self.message


class CallError(Exception):
    """A governed function gave no result: its call was rejected, say, or expired. `ran` says whether it took effect."""

    def __init__(self, code: str, message: str, ran: bool | Literal["unknown"], call: "Call | None" = None) -> None:
        super().__init__(code, message, ran, call)
        self.code = code
        self.message = message
        self.ran = ran
        self.call = call

    def __str__(self) -> str:
        return self.message


class OutcomeUnknownError(Exception):
    """Raise it from a governed function that cannot tell whether it took effect. The call is then in doubt."""
