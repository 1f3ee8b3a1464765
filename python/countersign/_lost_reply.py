"""Tells an error that says "no" from one that says "I got no answer", after which the work may have been done."""

import re

from .errors import OutcomeUnknownError

# By name, so that the libraries need not be installed: the standard library, httpx, requests, aiohttp, the drivers of
# databases and the clients that are built on them.
UNSENT = re.compile(r"Connect(ion)?(Refused|Timeout)|ConnectError|NewConnection|ClientConnector|PoolTimeout|gaierror")
LOST = re.compile(
    r"Timeout|Disconnect|Connection(Reset|Aborted|Closed|Lost|DoesNotExist)|BrokenPipe|IncompleteRead|DeadlineExceeded"
    r"|^(Read|Write|RemoteProtocol|ChunkedEncoding|ClientPayload|SSLEOF)Error$"
)
# These say that much only if their causes do not say more.
VAGUE = re.compile(r"ConnectionError$|^AutoReconnect$")
LOST_WORDS = re.compile(r"timed out|(closed|lost) (the )?connection|connection (was )?(reset|closed|lost)", re.I)
# What a gateway answers when it has given up on a server that may be at work.
GATEWAY_STATUSES = (502, 503, 504, 520, 524)
MAX_ERRORS = 100


def is_lost_reply(error: BaseException) -> bool:
    pending, is_vague, is_unsent = [error], False, False
    for _ in range(MAX_ERRORS):
        if not pending:
            break
        one = pending.pop()
        names = [kind.__name__ for kind in type(one).__mro__]
        if any(map(UNSENT.search, names)):
            is_unsent = True
            continue
        if isinstance(one, OutcomeUnknownError) or _has_gateway_status(one) or any(map(LOST.search, names)):
            return True
        is_vague = is_vague or any(map(VAGUE.search, names)) or LOST_WORDS.search(str(one)) is not None
        pending += one.exceptions if isinstance(one, BaseExceptionGroup) else []
        pending += filter(None, [one.__cause__ or one.__context__])
    return is_vague and not is_unsent


def _has_gateway_status(error: BaseException) -> bool:
    holders = (error, getattr(error, "response", None))
    fields = ("status", "status_code", "http_status")
    return any(getattr(holder, field, None) in GATEWAY_STATUSES for holder in holders for field in fields)
