"""/history."""

from bot.embeds.card import Card, safe
from bot.embeds.working import byline
from bot.reply import Button, Reply
from bot.table import Table
from rules import limits
from rules.text import clipped
from storage.history import Entry

PAGE = 10


def history(table: Table, page: int) -> Reply:
    """Private, since it has the caller's private entries."""
    table.require_server()
    limits.within("The page", page, 1, limits.HISTORY // PAGE)
    entries = table.campaign.history.seen_by(
        table.caller.user, count=PAGE + 1, skip=(page - 1) * PAGE
    )
    lines = [_line(entry) for entry in entries[:PAGE]] or ["Nothing has been changed."]
    buttons = [Button("Newer", f"history:{page - 1}")] if page > 1 else []
    buttons += [Button("Older", f"history:{page + 1}")] if len(entries) > PAGE else []
    card = Card(f"History, page {page}", lines, summary=lines)
    return Reply(card, buttons=buttons, private=True, in_place=True)


def press(table: Table, page: str) -> Reply:
    return history(table, int(page))


def _line(entry: Entry) -> str:
    sentence = safe(clipped(entry.sentence, 150))
    return byline(
        f"**#{entry.id}** " + (f"~~{sentence}~~ (undone)" if entry.undo == "done" else sentence),
        f"{safe(entry.user_name)}, <t:{entry.time}:R>",
        "private" if entry.private else "",
    )
