"""Puts each field of an input where its route wants it: in the path, the query or the body."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar
from urllib.parse import quote, urlencode

from pydantic_core import to_jsonable_python

from .errors import ApiError

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Route(Generic[Answer]):
    key: str
    """The method and the path, such as `GET /v1/calls/{callId}`."""

    def place(self, given: Mapping[str, object]) -> tuple[str, str, bytes | None]:
        """Gives the method, the path with its query, and the body."""
        method, _, template = self.key.partition(" ")
        fields = {re.sub("_(.)", lambda found: found[1].upper(), name): value for name, value in given.items()}

        def fill(found: re.Match[str]) -> str:
            value = fields.pop(found[1], None)
            # A URL cannot hold a segment of dots, however it is encoded: it would name another route.
            if isinstance(value, str) and value not in ("", ".", ".."):
                return quote(value, safe="")
            raise ApiError("invalid_argument", f"{self.key} needs an id as {found[1]}, and got {value!r}.")

        path = re.sub(r"{(\w+)}", fill, template)
        if method == "POST":
            return method, path, self._write_body(fields)
        pairs = [(name, _write_text(one)) for name, value in fields.items() for one in self._spread(name, value)]
        return method, f"{path}?{urlencode(pairs)}" if pairs else path, None

    def _write_body(self, fields: Mapping[str, object]) -> bytes:
        try:
            text = json.dumps(fields, default=to_jsonable_python, allow_nan=False, ensure_ascii=False)
        except (TypeError, ValueError) as error:
            raise ApiError("invalid_argument", f"{self.key} takes plain JSON: {error}.") from error
        # Half of a surrogate pair has no UTF-8, and Python's escape for it is also JSON's.
        return text.encode(errors="backslashreplace")

    def _spread(self, name: str, value: object) -> list[object]:
        if not isinstance(value, list | tuple | set | frozenset):
            return [] if value is None else [value]
        # A query cannot say "none of them". Without the filter it would ask for all.
        if not value:
            raise ApiError("invalid_argument", f"{self.key} got an empty list as {name}. List one, or leave it out.")
        return list(value)


def _write_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    return json.dumps(value) if isinstance(value, bool) else str(value)
