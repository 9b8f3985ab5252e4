"""The schema. Everything hangs from a server's row, and goes when that row goes.

A thing that the rules know (a sheet, an item, a scene) is one JSON document. Only what a query
filters on has a column too. A change to these tables needs a migration, and so does a change to
a stored class other than a new field with a default.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

# Of undo data and stored rolls, which expire when it changes. Raise it with any change to them.
FORMAT = 1

metadata = MetaData()

servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("discord_id", BigInteger, nullable=False, unique=True),
    Column("last_id", BigInteger, nullable=False),  # handed to a sheet, item, figure or hit
)


def _of_a_server(name: str, *more: Any) -> Table:
    return Table(
        name,
        metadata,
        Column(
            "server_id", BigInteger, ForeignKey("servers.id", ondelete="CASCADE"), primary_key=True
        ),
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("data", Text, nullable=False),
        *more,
    )


settings = _of_a_server("settings")  # one, with id 0
pools = _of_a_server("pools")  # one, with id 0
players = _of_a_server("players", Column("active", BigInteger, nullable=False))  # by user
sheets = _of_a_server("sheets")
items = _of_a_server(
    "items",
    Column("holder", BigInteger),
    ForeignKeyConstraint(
        ["server_id", "holder"],
        ["sheets.server_id", "sheets.id"],
        deferrable=True,
        initially="DEFERRED",
    ),
    Index("items_by_holder", "server_id", "holder"),
)
scenes = _of_a_server("scenes")  # by channel
decks = _of_a_server("decks")  # by channel
trackers = _of_a_server("trackers")  # by channel
rolls = _of_a_server("rolls")  # by the interaction that made it
history = _of_a_server(  # numbered from 1; `data` is the before and after of each thing changed
    "history",
    Column("event_id", BigInteger, nullable=False, unique=True),
    Column("time", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("user_name", Text, nullable=False),
    Column("sentence", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("undo", Text, nullable=False),
    Column("format", Integer, nullable=False),
)
