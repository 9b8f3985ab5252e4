"""Frozen dataclasses to JSON and back, checked against their annotations."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

_adapter = cache(TypeAdapter[Any])


def to_json(kind: Any, thing: Any) -> str:
    return _adapter(kind).dump_json(thing).decode()


def from_json(kind: Any, data: str) -> Any:
    return _adapter(kind).validate_json(data)
