"""Every check runs on every route. But some refusals rest on a rule that no JSON Schema can state.

Only the check that valid data is accepted lets those pass. The server must still have answered 400, with
an error as the document describes it.
"""

import re
import zlib

import schemathesis
from schemathesis.openapi.checks import EnsureResourceAvailability, RejectedPositiveData

UNSTATABLE_RULES = [
    # What is stored decides.
    r"is not (a|the) cursor",
    r"is not its own, so nothing was sent",
    r"is not a submitted call",
    # One value is compared with another.
    r"since is later than until",
    r"the range has more than \d+ periods",
    r"name each call once",
    # OpenAPI has no rules between the parameters of a query.
    r"^roles needs by",
    r"a key belongs to one quota",
    # A schema sees neither the digits of a number, the bytes of a text, nor the meaning of a time or a duration.
    r"to keep exactly, so send it as a string",
    r"taskQueue: Temporal cannot take",
    r'"(0\d|1[0-8]|19[0-6]|1970-01-01|9999-12-3)[^"]*" is not a time',
    r"is not a duration of up to ten years",
    # A file's media type may be inside its data.
    r"data: .* is not base64|mediaType: expected one such as",
    # Only one of a chat's messages is read.
    r"^The message: |^start: message: must not be empty",
]


@schemathesis.hook
def before_call(context, case, kwargs):
    # A made-up cursor is refused before the rest of the query is used, so most valid requests go without one.
    is_valid = case.meta is not None and case.meta.generation.mode.is_positive
    if is_valid and isinstance(case.query, dict) and zlib.crc32(ascii(case.query).encode()) % 4:
        case.query.pop("after", None)


@schemathesis.hook
def filter_failure(context, failure, case, response):
    # From the path alone, Schemathesis guesses that this route gives the id of a call. It gives that of a turn.
    if isinstance(failure, EnsureResourceAvailability):
        return failure.created_with != "POST /v1/calls"
    if not isinstance(failure, RejectedPositiveData) or response.status_code != 400:
        return True
    return re.search("|".join(UNSTATABLE_RULES), response.json()["error"]["message"], re.S) is None
