"""Gets a character's text, from an attachment or a form, and reads it off the event loop."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.ext import commands

from bot import access
from bot.actions.transfer import import_character
from bot.sending import UNDELIVERED
from bot.trip import Interaction, change_after, is_allowed, off_loop
from rules.errors import Refusal
from rules.names import clean_name
from rules.sheets.files import check_size, read_character
from rules.sheets.imported import Imported

_FORM = "import"
_MAYBE = {"None": None, "True": True, "False": False}


async def start_import(
    interaction: Interaction,
    file: discord.Attachment | None,
    wild_card: bool | None,
    npc: bool | None,
    typed_name: str | None,
) -> None:
    name = clean_name(typed_name) if typed_name else ""
    if not await is_allowed(interaction, lambda table: access.require_may_create(table, npc)):
        return
    if file:
        await _import(interaction, lambda: _download(file), wild_card, npc, name)
        return
    form = discord.ui.Modal(
        title="Import a character", custom_id=f"{_FORM}:{wild_card}:{npc}:{name}"
    )
    text: Any = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.paragraph,
        placeholder="Its name\nAttributes: Agility d8, Smarts d6, …\nSkills: Fighting d8, …",
    )
    form.add_item(discord.ui.Label(text="Paste a stat block", component=text))
    form.stop()  # its id says all that the answer needs, even after a restart
    await interaction.response.send_modal(form)


class FormCog(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        is_form = interaction.type is discord.InteractionType.modal_submit
        if not (is_form and interaction.client.is_new(interaction)):
            return
        data: Any = interaction.data
        _, wild_card, npc, name = data["custom_id"].split(":", 3)

        async def pasted() -> bytes:
            return str(data["components"][0]["component"]["value"]).encode(errors="replace")

        await _import(interaction, pasted, _MAYBE[wild_card], _MAYBE[npc], name)


async def _download(file: discord.Attachment) -> bytes:
    check_size(file.size)
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal("Discord would not give me that file. Attach it again.") from None


async def _import(
    interaction: Interaction,
    fetch: Callable[[], Awaitable[bytes]],
    wild_card: bool | None,
    npc: bool | None,
    name: str,
) -> None:
    async def read() -> Imported:
        content = await fetch()
        return await off_loop(interaction, lambda: read_character(content, name))

    await change_after(
        interaction, read, lambda table, it: import_character(table, it, wild_card, npc)
    )
