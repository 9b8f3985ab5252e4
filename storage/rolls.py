"""Rolls that have buttons. They are kept apart from history, and only for a while."""

from dataclasses import dataclass

from sqlalchemy import delete

from storage import tables
from storage.shelf import Link, Shelf


@dataclass(frozen=True)
class StoredRoll:
    kind: str
    data: str
    attempt: int
    format: int = tables.FORMAT


class RollShelf(Shelf[StoredRoll]):
    def __init__(self, link: Link) -> None:
        super().__init__(link, tables.rolls, StoredRoll)

    def get(self, key: int) -> StoredRoll | None:
        stored = super().get(key)
        return stored if stored and stored.format == tables.FORMAT else None

    def forget_before(self, key: int) -> None:
        rolls = tables.rolls
        old = (rolls.c.server_id == self._link.server_id) & (rolls.c.id < key)
        self._link.connection.execute(delete(rolls).where(old))
