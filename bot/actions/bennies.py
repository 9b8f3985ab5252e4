"""/benny."""

from bot import access, roster
from bot.actions.saving import pool, save_pool, save_sheets, spend_benny
from bot.embeds.card import GOOD, Card, bold
from bot.reply import Reply
from bot.table import Table
from rules import bennies, limits
from rules.characters import Sheet
from rules.errors import Refusal
from rules.text import counted


def give(table: Table, who: str | None, count: int, everyone: bool, to_pool: bool) -> Reply:
    limits.within("The number of Bennies to give", count, 1)
    if bool(who) + everyone + to_pool > 1:
        raise Refusal("Pick one of character, everyone and pool.")
    amount = counted(count, "Benny", "Bennies")
    if to_pool or (not everyone and _means_the_pool(table, who)):
        table.require_gm("fill the GM's pool")
        save_pool(table, pool(table).plus(count))
        return _changed(table, f"{amount} for the GM's pool", [_pool_line(table)])
    if everyone:
        table.require_gm("give everyone Bennies")
        sheets = [it for it in table.campaign.sheets.all().values() if it.wild_card and not it.npc]
    else:
        sheets = [roster.stored(table, access.named_sheet(table, who)).sheet]
    sheets = [bennies.given(sheet, count) for sheet in sheets]
    save_sheets(table, sheets)
    return _changed(
        table, f"{amount} for {'everyone' if everyone else sheets[0].name}", _lines(sheets)
    )


def spend(table: Table, who: str | None) -> Reply:
    if _means_the_pool(table, who):
        save_pool(table, bennies.spent_from(pool(table)))
        return _changed(table, "The GM spends a Benny", [_pool_line(table)])
    character = roster.stored(table, access.named_sheet(table, who))
    left = spend_benny(table, character.sheet)
    return _changed(table, f"{character.name} spends a Benny", [left])


def show(table: Table) -> Reply:
    table.require_server()
    sheets = table.campaign.sheets.all().values()
    shown = [it for it in sheets if (it.wild_card or it.bennies) and (table.is_gm or not it.npc)]
    table.keep_private(any(sheet.npc for sheet in shown))
    return Reply(Card("Bennies", [*_lines(shown), _pool_line(table)]))


def reset(table: Table) -> Reply:
    table.require_gm("reset Bennies")
    sheets, gm_pool = bennies.reset(list(table.campaign.sheets.all().values()))
    save_sheets(table, sheets)
    save_pool(table, gm_pool)
    party = [sheet for sheet in sheets if sheet.wild_card and not sheet.npc]
    return _changed(table, "Bennies reset", [*_lines(party), _pool_line(table)])


def _means_the_pool(table: Table, who: str | None) -> bool:
    return table.is_gm and not who and not access.active_sheet(table, table.caller.user)


def _lines(sheets: list[Sheet]) -> list[str]:
    return [f"{bold(sheet.name)}: Bennies {sheet.bennies}" for sheet in sheets]


def _pool_line(table: Table) -> str:
    return f"**The GM's pool**: {pool(table).bennies}"


def _changed(table: Table, title: str, lines: list[str]) -> Reply:
    table.record(title)
    return Reply(Card(title, lines, colour=GOOD))
