"""The working that every roll shows: each die with its aces, and each modifier with its reason."""

from collections.abc import Iterable

from bot.embeds.card import safe
from rules.dice import Modifier, Rolled


def chain(die: Rolled) -> str:
    """**10**+**10**+3: an ace is bold, and is followed by its next roll."""
    aces = len(die.faces) - 1
    return f"**{die.sides}**+" * aces + str(die.faces[-1]) if aces else str(die.total)


def die_line(name: str, *dice: Rolled, plus: int = 0, dropped: bool = False) -> str:
    shown = ", ".join(map(chain, dice)) + (f", {plus:+}" if plus else "")
    if plus or len(dice) > 1 or len(dice[0].faces) > 1:
        shown += f" = {sum(die.total for die in dice) + plus}"
    return f"{safe(name)}: " + (f"~~{shown}~~" if dropped else shown)


def modifier_lines(applied: Iterable[Modifier]) -> list[str]:
    return [f"{safe(capital(modifier.reason))}: {modifier.amount:+}" for modifier in applied]


def byline(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def makes(total: int) -> str:
    return f"That makes {total}."
