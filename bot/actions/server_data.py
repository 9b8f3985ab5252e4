"""/settings export and /settings erase."""

import gzip
import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.actions.confirmation import Confirmation
from bot.actions.plays import Roller, show
from bot.embeds.card import BAD, Card, File
from bot.reply import Later, Reply
from bot.table import Table
from rules import limits
from rules.characters import Who

SERVER_FORMAT = {"format": "wilddie-server", "version": 1}
LARGEST_PLAIN_FILE = 8 * 1024 * 1024  # Discord takes 10 MiB


def export_server(table: Table) -> Later:
    table.require_gm("export the server's data")
    table.keep_private()
    stored = {name: shelf.documents() for name, shelf in table.campaign.shelves.items()}
    entries = table.campaign.history.seen_by(table.caller.user, count=limits.HISTORY)

    def make() -> Reply:
        data: dict[str, Any] = dict(SERVER_FORMAT)
        for name, documents in stored.items():
            data[name] = {key: json.loads(document) for key, document in documents}
        data["history"] = [asdict(entry) for entry in reversed(entries)]
        file = File("wilddie-server.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
        if len(file.content) > LARGEST_PLAIN_FILE:
            file = File(f"{file.name}.gz", gzip.compress(file.content))
        return Reply(Card("This server's data", ["It has the NPCs' sheets too."]), files=[file])

    return Later(make)


@dataclass(frozen=True, kw_only=True)
class Erasure(Confirmation):
    verb = "Erase"

    def card(self) -> Card:
        lines = [
            "Every character, item, scene, setting and history entry goes. It cannot be undone.",
            "`/settings export` makes a copy first.",
        ]
        return Card("Erase all of this server's data?", lines, colour=BAD)

    def confirmed(self, table: Table) -> Reply:
        table.require_gm("erase the server's data")
        table.campaign.erase()
        return Reply(Card("Erased all of this server's data", author=table.caller.name))


def erase(table: Table) -> Reply:
    table.require_gm("erase the server's data")
    question = Erasure(roller=Roller(Who(), table.caller.user, table.caller.name))
    return replace(show(table, question), private=True)
