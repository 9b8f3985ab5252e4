"""The bot itself: its cogs, and what they share."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.all import COGS
from bot.trip import Interaction, Trip
from rules.dice import Chance
from storage.database import Database

REMEMBERED_EVENTS = 10_000
CLOSING_SECONDS = 10
# Replies need no permission. This one lets the bot edit a scene's tracker.
PERMISSIONS = discord.Permissions(view_channel=True, embed_links=True, attach_files=True)

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["WildDie"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return interaction.client.is_new(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await Trip(interaction).fail(error.__cause__ or error)


class WildDie(commands.AutoShardedBot):
    def __init__(self, database: Database, chance: Chance | None = None, **shards: Any) -> None:
        # The bot has no voice, so the warnings about voice libraries are noise.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            tree_cls=Tree,
            **shards,
        )
        self.database = database
        self.chance = chance or Chance()
        # One thread: more would only take turns from the event loop, since they share the GIL.
        self.workshop = ThreadPoolExecutor(max_workers=1, thread_name_prefix="workshop")
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._under_way: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())
        # Commands are global, so of several processes only the first shard's syncs them.
        if self.shard_ids is None or 0 in self.shard_ids:
            synced = await self.tree.sync()
            log.info("Synced %d commands", len(synced))
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    def is_new(self, interaction: Interaction) -> bool:
        """Discord may deliver an event twice. The database also guards changes against that."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED_EVENTS:
            self._seen.popitem(last=False)
        return True

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Marks the running task as one that closing waits for."""
        task = asyncio.current_task()
        assert task
        self._under_way.add(task)
        try:
            yield
        finally:
            self._under_way.discard(task)

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                while self._under_way:
                    await asyncio.wait(self._under_way)
        await super().close()
        self.workshop.shutdown(cancel_futures=True)
