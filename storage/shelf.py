"""One server's documents of one kind: loaded when asked for, and written together at the end."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Executable, Table, bindparam, delete, select
from sqlalchemy.dialects import postgresql, sqlite

from storage.documents import from_json, to_json
from storage.errors import WriterNeeded

T = TypeVar("T")


class Link(NamedTuple):
    """The way to one server's rows."""

    connection: Connection
    server_id: int | None  # None while nothing is stored for it
    writing: bool


class Change(NamedTuple):
    shelf: str
    id: int
    before: Any
    after: Any


def dialect_insert(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    return postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)


@cache
def _upsert(dialect: str, table: Table) -> Executable:
    insert = dialect_insert(dialect, table)
    values = {it.name: insert.excluded[it.name] for it in table.c if not it.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)


class Shelf(Generic[T]):
    def __init__(self, link: Link, table: Table, kind: Any) -> None:
        self.name = table.name
        self._link = link
        self._table = table
        self._kind = kind
        self._things: dict[int, T | None] = {}
        self._before: dict[int, T | None] = {}
        self._complete = link.server_id is None

    def get(self, key: int) -> T | None:
        self.load([key])
        return self._things.get(key)

    def load(self, keys: Iterable[int]) -> None:
        if not self._complete and (missing := set(keys) - self._things.keys()):
            self._load(self._table.c.id.in_(missing))
            self.know_absent(missing)

    def all(self) -> dict[int, T]:
        if not self._complete:
            self._load()
            self._complete = True
        return self._loaded()

    def documents(self, *conditions: ColumnElement[bool]) -> list[tuple[int, str]]:
        """As they are stored."""
        columns = self._table.c
        mine = columns.server_id == self._link.server_id
        query = select(columns.id, columns.data).where(mine, *conditions)
        return [(key, data) for key, data in self._link.connection.execute(query)]

    def add(self, key: int, thing: T) -> None:
        """Puts it under a key that is known to be new, which saves looking for the old."""
        self.know_absent([key])
        self.put(key, thing)

    def put(self, key: int, thing: T | None) -> None:
        """None removes it."""
        old = self.get(key)
        if thing != old:
            if not self._link.writing:
                raise WriterNeeded
            self._before.setdefault(key, old)
            self._things[key] = thing

    def changes(self) -> list[Change]:
        return [
            Change(self.name, key, before, self._things[key])
            for key, before in self._before.items()
            if before != self._things[key]
        ]

    def write(self) -> None:
        connection, server_id, _ = self._link
        changes, table = self.changes(), self._table
        if rows := [self._row(it.id, it.after) for it in changes if it.after is not None]:
            connection.execute(_upsert(connection.dialect.name, table), rows)
        if gone := [{"key": it.id} for it in changes if it.after is None]:
            this_one = (table.c.server_id == server_id) & (table.c.id == bindparam("key"))
            connection.execute(delete(table).where(this_one), gone)

    def encode(self, thing: T | None) -> str | None:
        return None if thing is None else to_json(self._kind, thing)

    def decode(self, data: str | None) -> T | None:
        return None if data is None else from_json(self._kind, data)

    def know(self, key: int, data: str) -> None:
        if key not in self._things:
            self._things[key] = self.decode(data)

    def know_absent(self, keys: Iterable[int]) -> None:
        for key in keys:
            self._things.setdefault(key, None)

    def _loaded(self) -> dict[int, T]:
        return {key: it for key, it in sorted(self._things.items()) if it is not None}

    def _load(self, *conditions: ColumnElement[bool]) -> None:
        for key, data in self.documents(*conditions):
            self.know(key, data)

    def _row(self, key: int, thing: T) -> dict[str, Any]:
        row = {"server_id": self._link.server_id, "id": key, "data": self.encode(thing)}
        return {it: getattr(thing, it) for it in set(self._table.c.keys()) - row.keys()} | row
