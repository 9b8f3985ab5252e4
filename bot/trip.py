"""The trip that every command and button makes: load, act, save, and only then reply."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

import discord
from discord.app_commands import Choice
from sqlalchemy.exc import SQLAlchemyError

from bot.actions import tracker
from bot.reply import Later, Reply
from bot.sending import Responder, refresh
from bot.table import Caller, Table
from rules.errors import Refusal
from rules.text import clipped
from storage.campaign import NO_SERVER, Campaign, Visit
from storage.errors import AlreadyHandled, WriterNeeded

if TYPE_CHECKING:
    from bot.client import WildDie

    Interaction = discord.Interaction[WildDie]
else:
    Interaction = discord.Interaction

T = TypeVar("T")
P = ParamSpec("P")
Action = Callable[Concatenate[Table, P], Reply | Later]

MOST_CHOICES = 25
CHOICE_LIMIT = 100

log = logging.getLogger(__name__)


async def answer(
    interaction: Interaction, action: Action[P], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    """For an action that mostly just reads. If it has to write, it starts over with a lock."""
    await Trip(interaction).make(lambda table: action(table, *args, **kwargs), writing=False)


async def change(
    interaction: Interaction, action: Action[P], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    """For an action that mostly writes, and so takes the lock at once."""
    await Trip(interaction).make(lambda table: action(table, *args, **kwargs), writing=True)


async def change_after(
    interaction: Interaction,
    prepare: Callable[[], Awaitable[T]],
    action: Callable[[Table, T], Reply],
) -> None:
    """For a change whose input takes time to get, which must not happen under the lock."""
    trip = Trip(interaction)
    try:
        prepared = await prepare()
    except Exception as error:
        await trip.fail(error)
    else:
        await trip.make(lambda table: action(table, prepared), writing=True)


async def is_allowed(interaction: Interaction, check: Callable[[Table], None]) -> bool:
    """If the check refuses, that is the reply."""
    try:
        await _look(interaction, check)
    except Refusal as refusal:
        await Trip(interaction).fail(refusal)
        return False
    return True


async def suggest(
    interaction: Interaction, options: Callable[[Table], Iterable[str]]
) -> list[Choice[str]]:
    """Autocomplete's choices, each with its name equal to its value."""
    try:
        values = await _look(interaction, lambda table: list(options(table)))
    except Refusal:
        return []
    fitting = [it for it in dict.fromkeys(values) if it.strip() and len(it) <= CHOICE_LIMIT]
    return [Choice(name=value, value=value) for value in fitting[:MOST_CHOICES]]


def apology(error: BaseException) -> Reply:
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    cause = "I could not use my database" if isinstance(error, SQLAlchemyError) else "I failed"
    return Reply(
        text=f"Sorry, {cause}. A change is saved whole or not at all, and /history shows which. "
        f"If this goes on, give whoever hosts the bot this reference: {reference}",
        private=True,
    )


class Trip:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._bot = interaction.client
        self._caller = _caller(interaction)
        self._responder = Responder(interaction)
        self._saved = ""

    async def make(self, action: Action[[]], *, writing: bool) -> None:
        with self._bot.busy():
            try:
                reply = await self._act(action, writing)
            except AlreadyHandled:
                await self._responder.ready()
                return
            except Exception as error:
                await self.fail(error)
                return
            message, _ = await asyncio.gather(
                self._responder.send(reply, self._saved), refresh(self._interaction, reply.board)
            )
            if reply.is_tracker and message and not reply.private:
                await self._remember_tracker(message)

    async def fail(self, error: BaseException) -> None:
        refused = isinstance(error, Refusal)
        await self._responder.send(
            Reply(text=str(error), private=True) if refused else apology(error)
        )

    async def _act(self, action: Action[[]], writing: bool) -> Reply:
        def work(campaign: Campaign) -> tuple[Table, Reply | Later]:
            table = Table(self._caller, campaign, self._bot.chance)
            result = action(table)
            if isinstance(result, Reply) and campaign.writing:
                result = tracker.kept_current(table, result)
                campaign.save(table.entry)
            return table, result

        database, visit = self._bot.database, self._caller.visit
        try:
            table, result = await (database.write if writing else database.read)(visit, work)
        except WriterNeeded:
            table, result = await database.write(visit, work)
        self._saved = clipped(table.entry.sentence, 500) if table.entry else ""
        if isinstance(result, Later):
            result = await off_loop(self._interaction, result.make)
        return replace(result, private=result.private or table.private)

    async def _remember_tracker(self, message: int) -> None:
        def work(campaign: Campaign) -> None:
            if campaign.scenes.get(self._caller.channel):
                campaign.trackers.put(self._caller.channel, message)
                campaign.save(None)

        try:
            await self._bot.database.write(self._caller.visit._replace(event=0), work)
        except SQLAlchemyError as error:
            log.warning("Could not remember a tracker's message: %s", error)


async def off_loop(interaction: Interaction, work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(interaction.client.workshop, work)


async def _look(interaction: Interaction, work: Callable[[Table], T]) -> T:
    caller, bot = _caller(interaction), interaction.client
    return await bot.database.read(caller.visit, lambda it: work(Table(caller, it, bot.chance)))


def _caller(interaction: Interaction) -> Caller:
    user = interaction.user
    installed = interaction.is_guild_integration() or not interaction.is_user_integration()
    server = interaction.guild_id if installed else None
    return Caller(
        Visit(server or NO_SERVER, interaction.channel_id or 0, user.id, interaction.id),
        name=user.display_name,
        time=interaction.created_at,
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
        # The event's own ids: `Member.roles` omits any role that is not in the cache yet.
        roles=frozenset([*getattr(user, "_roles", ()), server or NO_SERVER]),
    )
