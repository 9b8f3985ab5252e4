"""/undo."""

import re

from bot.embeds.card import GOOD, Card, safe
from bot.reply import Reply
from bot.table import Table
from rules.characters import Sheet
from rules.consistency import fit_together
from rules.errors import Refusal
from rules.items import Armor, Gear, Weapon
from rules.text import clipped, quoted
from storage.history import Entry
from storage.shelf import Change

_ITEM = (Armor, Weapon, Gear)


def candidates(table: Table, count: int) -> list[Entry]:
    """What a bare /undo would take, the latest first."""
    caller = table.caller
    return table.campaign.history.seen_by(
        caller.user,
        count=count,
        author=None if table.is_gm else caller.user,
        channel_id=caller.channel if table.is_gm else None,
        undoable=True,
    )


def undo(table: Table, picked: str | None) -> Reply:
    table.require_server()
    entry, history = _entry(table, picked), table.campaign.history
    what = f"#{entry.id} ({clipped(entry.sentence, 200)})"
    if entry.undo in ("done", "never"):
        raise Refusal(
            f"{what} is {'undone already' if entry.undo == 'done' else 'itself an undo'}."
        )
    changes = history.changes(entry)
    if changes is None:
        raise Refusal(f"{what} is from an earlier version of the bot, and can't be undone now.")
    if entry.undo == "gm":
        table.require_gm(f"undo {what}, since dice or a GM decided it")
    if entry.user_id != table.caller.user or not _concerns_the_caller(table, changes):
        table.require_gm(f"undo {what}, which is not yours")
    changes = _without_sheet_in_use(table, changes)
    shelves = table.campaign.shelves
    if any(shelves[it.shelf].get(it.id) != it.after for it in changes):
        raise Refusal(f"Something in {what} has changed since. Undo the later change first.")
    for change in changes:
        shelves[change.shelf].put(change.id, change.before)
    if not _still_whole(table, changes):
        raise Refusal(f"Later changes depend on {what}. Undo those first.")
    history.mark_undone(entry)
    table.campaign.rolls.put(entry.event_id, None)  # its buttons go with it
    table.keep_private(entry.private)
    table.record(f"Undid {what}", undo="never")
    return Reply(Card(f"Undid #{entry.id}", [safe(entry.sentence)], table.caller.name, GOOD))


def _entry(table: Table, picked: str | None) -> Entry:
    if picked is None:
        for entry in candidates(table, 1):
            return entry
        raise Refusal("There is nothing of yours to undo here. /history shows what was changed.")
    if number := re.match(r"\s*#?(\d{1,9})(?!\d)", picked):
        history = table.campaign.history
        for entry in history.seen_by(table.caller.user, count=1, number=int(number[1])):
            return entry
    raise Refusal(f"There is no entry {quoted(picked)}. Give a number from /history.")


def _concerns_the_caller(table: Table, changes: list[Change]) -> bool:
    """False if all that it touched is someone else's by now, or was changed only as a GM."""
    things = [thing for it in changes for thing in (it.before, it.after)]
    holders = [table.campaign.sheets.get(it.holder or 0) for it in things if isinstance(it, _ITEM)]
    owners = {
        it.owner if it else None for it in (*holders, *(t for t in things if isinstance(t, Sheet)))
    }
    return not owners or table.caller.user in owners


def _without_sheet_in_use(table: Table, changes: list[Change]) -> list[Change]:
    """A sheet that came with a user's first change stays, if they have built on it since."""
    rest = [it for it in changes if it.shelf not in ("sheets", "players")]
    for change in changes:
        if rest and change.before is None and getattr(change.after, "placeholder", False):
            campaign = table.campaign
            items = {item.id for item in campaign.items.held_by(change.id)}
            later_items = items - {it.id for it in rest if it.shelf == "items"}
            if later_items or campaign.sheets.get(change.id) != change.after:
                return rest
    return changes


def _still_whole(table: Table, changes: list[Change]) -> bool:
    """Things that the entry did not touch may have come to rely on it."""
    campaign = table.campaign
    holders = {it.before.holder for it in changes if isinstance(it.before, _ITEM)}
    holders |= {it.id for it in changes if it.shelf == "sheets"}
    held = {holder: campaign.items.held_by(holder) for holder in holders}
    return fit_together(campaign.sheets.all(), held, campaign.scenes.all().values())
