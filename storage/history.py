"""What was changed, by whom, and how to change it back."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update

from rules import limits
from storage.shelf import Change, Link, Shelf
from storage.tables import FORMAT, history

# Who may undo an entry: its author or a GM, only a GM, or nobody (it is undone, or is an undo).
Undo = Literal["author", "gm", "done", "never"]

_NEXT_NUMBER = (
    select(func.coalesce(func.max(history.c.id), 0) + 1)
    .where(history.c.server_id == bindparam("server"))
    .scalar_subquery()
)
_ADD = insert(history).values(id=_NEXT_NUMBER).returning(history.c.id)


@dataclass(frozen=True)
class Entry:
    event_id: int
    time: int  # seconds since 1970
    channel_id: int
    user_id: int
    user_name: str
    sentence: str
    private: bool
    undo: Undo
    id: int = 0


class History:
    def __init__(self, link: Link, shelves: Mapping[str, Shelf[Any]]) -> None:
        self._link = link
        self._shelves = shelves

    def add(self, entry: Entry, changes: list[Change]) -> None:
        connection, server_id, _ = self._link
        data = [
            (name, key, self._shelves[name].encode(before), self._shelves[name].encode(after))
            for name, key, before, after in changes
        ]
        row = {key: value for key, value in vars(entry).items() if key != "id"}
        row |= {"server_id": server_id, "data": json.dumps(data), "format": FORMAT}
        number = connection.execute(_ADD, row | {"server": server_id}).scalar_one()
        if number > limits.HISTORY:
            too_old = history.c.id <= number - limits.HISTORY
            connection.execute(delete(history).where(self._mine, too_old))

    def seen_by(
        self,
        user_id: int,
        *,
        count: int,
        skip: int = 0,
        number: int | None = None,
        author: int | None = None,
        channel_id: int | None = None,
        undoable: bool = False,
    ) -> list[Entry]:
        """Newest first. A private entry is seen only by its author."""
        columns = history.c
        query = select(*(columns[field.name] for field in fields(Entry)))
        query = query.where(self._mine, ~columns.private | (columns.user_id == user_id))
        for name, wanted in {"id": number, "user_id": author, "channel_id": channel_id}.items():
            if wanted is not None:
                query = query.where(columns[name] == wanted)
        if undoable:
            query = query.where(columns.undo.in_(["author", "gm"]))
        query = query.order_by(columns.id.desc()).offset(skip).limit(count)
        return [Entry(*row) for row in self._link.connection.execute(query)]

    def changes(self, entry: Entry) -> list[Change] | None:
        """None if they were stored in another format, and so have expired."""
        query = select(history.c.data).where(
            self._mine, history.c.id == entry.id, history.c.format == FORMAT
        )
        data = self._link.connection.scalar(query)
        if data is None:
            return None
        return [
            Change(name, key, self._shelves[name].decode(before), self._shelves[name].decode(after))
            for name, key, before, after in json.loads(data)
        ]

    def mark_undone(self, entry: Entry) -> None:
        this_one = update(history).where(self._mine, history.c.id == entry.id)
        self._link.connection.execute(this_one.values(undo="done"))

    @property
    def _mine(self) -> ColumnElement[bool]:
        return history.c.server_id == self._link.server_id
