"""The first release's tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _of_a_server(name: str, *more: Any) -> None:
    server = sa.ForeignKey("servers.id", ondelete="CASCADE")
    op.create_table(
        name,
        sa.Column("server_id", sa.BigInteger, server, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("data", sa.Text, nullable=False),
        *more,
    )


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("discord_id", sa.BigInteger, nullable=False, unique=True),
        sa.Column("last_id", sa.BigInteger, nullable=False),
    )
    for name in ("settings", "pools", "sheets", "scenes", "decks", "trackers", "rolls"):
        _of_a_server(name)
    _of_a_server("players", sa.Column("active", sa.BigInteger, nullable=False))
    _of_a_server(
        "items",
        sa.Column("holder", sa.BigInteger),
        sa.ForeignKeyConstraint(
            ["server_id", "holder"],
            ["sheets.server_id", "sheets.id"],
            deferrable=True,
            initially="DEFERRED",
        ),
    )
    op.create_index("items_by_holder", "items", ["server_id", "holder"])
    _of_a_server(
        "history",
        sa.Column("event_id", sa.BigInteger, nullable=False, unique=True),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("user_name", sa.Text, nullable=False),
        sa.Column("sentence", sa.Text, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("undo", sa.Text, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
    )
