"""Kinds of option that many commands share, each with its autocomplete."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

from discord import app_commands

from bot.actions import help, vocabulary
from bot.lines.syntax import Syntax
from bot.lines.words import joined
from bot.table import Table
from bot.trip import Interaction, suggest

if TYPE_CHECKING:
    from bot.client import WildDie  # noqa: F401


class _Completed(app_commands.Transformer["WildDie"]):
    """A string option with autocomplete."""

    def choices_at(self, table: Table, typed: str, others: dict[str, Any]) -> Iterable[str]:
        raise NotImplementedError

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        others = vars(interaction.namespace)
        return await suggest(interaction, lambda table: self.choices_at(table, value, others))


class Words(_Completed):
    """A play command's line or, with a `key`, a named option that is joined into the line."""

    def __init__(self, syntax: Syntax, key: str = "") -> None:
        self._syntax, self._key = syntax, key

    def choices_at(self, table: Table, typed: str, others: dict[str, Any]) -> Iterable[str]:
        line = others.get("line") or others.get("armor")
        whole_line = joined(line, character=others.get("character"))
        return vocabulary.for_line(table, self._syntax, typed, self._key, whole_line)


class People(_Completed):
    def __init__(self, *, own: bool) -> None:
        self._own = own

    def choices_at(self, table: Table, typed: str, others: dict[str, Any]) -> Iterable[str]:
        return vocabulary.characters(table, typed, own=self._own)


class Items(_Completed):
    def __init__(self, kind: str | None) -> None:
        self._kind = kind

    def choices_at(self, table: Table, typed: str, others: dict[str, Any]) -> Iterable[str]:
        return vocabulary.owned_items(table, typed, self._kind, others.get("character"))


class Joiners(_Completed):
    def choices_at(self, table: Table, typed: str, others: dict[str, Any]) -> Iterable[str]:
        return vocabulary.joiners(table, typed)


class Entries(_Completed):
    def choices_at(self, table: Table, typed: str, others: dict[str, Any]) -> Iterable[str]:
        return vocabulary.entries(table, typed)


class Topics(_Completed):
    def choices_at(self, table: Table, typed: str, others: dict[str, Any]) -> Iterable[str]:
        return vocabulary.matching(typed, help.TOPIC_NAMES.spelled())


Own = Annotated[str, People(own=True)]
Anyone = Annotated[str, People(own=False)]
