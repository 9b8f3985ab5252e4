"""One server's data, for the length of one command."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Executable,
    Select,
    Table,
    bindparam,
    delete,
    literal_column,
    select,
    union_all,
    update,
)

from rules.bennies import Pool
from rules.characters import Sheet
from rules.initiative import Deck
from rules.scene import Scene
from rules.settings import Settings
from storage import tables
from storage.errors import AlreadyHandled, WriterNeeded
from storage.history import Entry, History
from storage.items import ItemShelf
from storage.rolls import RollShelf
from storage.shelf import Change, Link, Shelf, dialect_insert
from storage.tables import servers

ONLY = 0  # the key of what a server has just one of
NO_SERVER = 0  # holds the rolls that are made outside any server, and nothing else


class Visit(NamedTuple):
    """Discord's ids of who is asking, where, and in which event."""

    server: int
    channel: int
    user: int
    event: int


@dataclass(frozen=True)
class Player:
    active: int  # a sheet's id


class Campaign:
    def __init__(self, connection: Connection, visit: Visit, *, writing: bool) -> None:
        self.writing = writing
        self._last_id = self._stored_last_id = 0
        if writing:
            locked = connection.execute(_lock(connection.dialect.name), {"server": visit.server})
            self._last_id = self._stored_last_id = locked.scalar_one()
        rows = connection.execute(_OPENING, visit._asdict()).all()
        found = {name: key for name, key, _ in rows}
        if "history" in found or "rolls" in found:
            raise AlreadyHandled
        self._link = link = Link(connection, found.get("servers"), writing)

        self.settings: Shelf[Settings] = Shelf(link, tables.settings, Settings)
        self.pools: Shelf[Pool] = Shelf(link, tables.pools, Pool)
        self.players: Shelf[Player] = Shelf(link, tables.players, Player)
        self.sheets: Shelf[Sheet] = Shelf(link, tables.sheets, Sheet)
        self.items = ItemShelf(link)
        self.scenes: Shelf[Scene] = Shelf(link, tables.scenes, Scene)
        self.decks: Shelf[Deck] = Shelf(link, tables.decks, Deck)
        undoable: list[Shelf[Any]] = [self.settings, self.pools, self.players, self.sheets]
        undoable += [self.items, self.scenes, self.decks]
        self.shelves = {shelf.name: shelf for shelf in undoable}
        self.history = History(link, self.shelves)
        self.rolls = RollShelf(link)
        self.trackers: Shelf[int] = Shelf(link, tables.trackers, int)  # the message's id

        for name, key, data in rows:
            if name in self.shelves:
                self.shelves[name].know(key, data)
        self.settings.know_absent([ONLY])
        self.players.know_absent([visit.user])
        self.scenes.know_absent([visit.channel])
        self.items.loaded_holders |= {None, found.get("sheets")}

    def new_id(self) -> int:
        """An id that nothing on this server has had, even if it was undone."""
        if not self.writing:
            raise WriterNeeded
        self._last_id += 1
        return self._last_id

    def changes(self) -> list[Change]:
        return [change for shelf in self.shelves.values() for change in shelf.changes()]

    def save(self, entry: Entry | None) -> None:
        """Writes what has changed, with its history entry, into the open transaction."""
        changes = self.changes()
        if changes and not entry:
            raise ValueError("A change needs a history entry")
        for shelf in (*self.shelves.values(), self.rolls, self.trackers):
            shelf.write()
        if self._last_id != self._stored_last_id:
            this_one = update(servers).where(servers.c.id == self._link.server_id)
            self._link.connection.execute(this_one.values(last_id=self._last_id))
        if entry:
            self.history.add(entry, changes)

    def erase(self) -> None:
        self._link.connection.execute(delete(servers).where(servers.c.id == self._link.server_id))


@cache
def _lock(dialect: str) -> Executable:
    """Makes the server's row if need be. On PostgreSQL, writing it also locks it."""
    insert = dialect_insert(dialect, servers).values(discord_id=bindparam("server"), last_id=0)
    return insert.on_conflict_do_update(
        index_elements=[servers.c.discord_id], set_={"last_id": servers.c.last_id}
    ).returning(servers.c.last_id)


def _opening() -> Executable:
    """What nearly every command needs, in one query, since each costs more than a roll does."""
    server, channel, user, event = (bindparam(name, type_=BigInteger) for name in Visit._fields)
    this_server = servers.c.discord_id == server
    server_id = select(servers.c.id).where(this_server).scalar_subquery()
    players = tables.players.alias()
    active = select(players.c.active).where(players.c.server_id == server_id, players.c.id == user)

    def part(table: Table, *conditions: ColumnElement[bool]) -> Select[Any, Any, Any]:
        name: ColumnElement[str] = literal_column(f"'{table.name}'")
        return select(name, table.c.id, table.c.data).where(
            table.c.server_id == server_id, *conditions
        )

    return union_all(
        select(literal_column("'servers'"), servers.c.id, literal_column("''")).where(this_server),
        part(tables.history, tables.history.c.event_id == event),
        part(tables.rolls, tables.rolls.c.id == event),
        part(tables.settings),
        part(tables.players, tables.players.c.id == user),
        part(tables.sheets, tables.sheets.c.id == active.scalar_subquery()),
        part(tables.items, tables.items.c.holder == active.scalar_subquery()),
        part(tables.items, tables.items.c.holder.is_(None)),
        part(tables.scenes, tables.scenes.c.id == channel),
    )


_OPENING = _opening()
