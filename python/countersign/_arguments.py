"""Between a function's own values and the JSON of its call."""

import inspect
import json
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from types import SimpleNamespace
from typing import Any, get_type_hints

from pydantic import PydanticUserError, TypeAdapter
from pydantic_core import to_jsonable_python

# Beyond this, a JavaScript number would round a whole number to another.
MAX_EXACT_INTEGER = 2**53 - 1


class Signature:
    """Each parameter is a field of the input, by its name."""

    def __init__(self, function: Callable[..., object], exclude: Collection[str]) -> None:
        self._function = function
        self._signature = inspect.signature(function)
        parameters = self._signature.parameters
        if unknown := set(exclude) - set(parameters):
            raise TypeError(f"{function.__name__} has no parameter {min(unknown)!r} to exclude. List whole names.")
        included = [one for name, one in parameters.items() if name not in {"self", "cls", *exclude}]
        if any(one.kind is one.VAR_POSITIONAL for one in included):
            raise TypeError(f"{function.__name__} takes *args, which have no names for an approver to see. Name them.")
        self._named = {one.name: one for one in included if one.kind is not one.VAR_KEYWORD}
        self._rest = next((one.name for one in included if one.kind is one.VAR_KEYWORD), None)

    def bind(self, args: tuple[object, ...], kwargs: Mapping[str, object]) -> inspect.BoundArguments:
        bound = self._signature.bind(*args, **kwargs)
        # A default decides what runs as much as an argument does, so the policy and the approver see it too.
        bound.apply_defaults()
        return bound

    def write_input(self, bound: inspect.BoundArguments) -> dict[str, Any]:
        fields = {}
        for name, value in self._values(bound).items():
            if value is None and name in self._named and self._named[name].default is None:
                continue
            try:
                fields[name] = _to_json(value)
            except (TypeError, ValueError) as error:
                remedy = "If it is no part of the input, name it in exclude"
                raise TypeError(f"The argument {name!r} cannot be made JSON: {error}. {remedy}.") from error
        return fields

    def read_input(self, bound: inspect.BoundArguments, given: Mapping[str, Any]) -> inspect.BoundArguments:
        """The arguments for the input that was allowed, which an approver or the tool's schema may have changed."""
        # Written afresh, since the caller may have changed a list or an object while the call waited.
        own, written = self._values(bound), self.write_input(bound)
        values = {
            name: own[name] if name in written and written[name] == value else self._convert(name, value)
            for name, value in given.items()
        }
        arguments = dict(bound.arguments)
        for name, parameter in self._named.items():
            arguments[name] = values.pop(name, parameter.default)
            if arguments[name] is parameter.empty:
                raise TypeError(f"the input has no {name!r}")
        if unknown := [name for name in values if self._rest is None or name in bound.arguments]:
            raise TypeError(f"it takes no {unknown[0]!r} from its input")
        if self._rest is not None:
            arguments[self._rest] = values
        allowed = self._signature.bind_partial()
        allowed.arguments.update(arguments)
        return allowed

    def read_result(self, stored: object) -> object:
        """A result from an earlier run, as the type that the function returns. A person's finding may be of another."""
        try:
            return self._adapt(self._signature.return_annotation, stored)
        except (ValueError, NameError, PydanticUserError):
            return stored

    def _values(self, bound: inspect.BoundArguments) -> dict[str, object]:
        rest = {} if self._rest is None else bound.arguments[self._rest]
        return {**rest, **{name: bound.arguments[name] for name in self._named}}

    def _convert(self, name: str, value: object) -> object:
        return self._adapt(self._named[name].annotation, value) if name in self._named else value

    def _adapt(self, annotation: object, value: object) -> object:
        if annotation is inspect.Parameter.empty:
            return value
        # An annotation may be text, whose names are those of the function's module.
        names = vars(sys.modules[self._function.__module__])
        hints = get_type_hints(SimpleNamespace(__annotations__={"value": annotation}), names, include_extras=True)
        return TypeAdapter(hints["value"]).validate_python(value, by_name=True)


def write_result(value: object) -> object:
    """A result cannot be refused, so a number that would be rounded becomes a string of its digits."""
    if isinstance(value, Iterator):
        raise TypeError("reading an iterator would use it up")
    text = json.dumps(_to_json(value))
    return json.loads(text, parse_int=lambda digits: digits if abs(int(digits)) > MAX_EXACT_INTEGER else int(digits))


def _to_json(value: object) -> object:
    return json.loads(json.dumps(to_jsonable_python(value), allow_nan=False))
