"""The tracker: the order of a round, whose turn it is, and how everyone is doing."""

from collections.abc import Sequence

from bot.embeds.card import Card, bold, safe
from bot.embeds.status import marks
from rules.fight import Fight
from rules.initiative import card_name
from rules.scene import Figure

_MOST_NAMED = 4


def shown_card(card: str) -> str:
    """As code, or its suit would become an emoji, and black ones vanish in the dark theme."""
    return f"`{card_name(card)}`"


def joint_name(figures: Sequence[Figure]) -> str:
    first, *others = figures
    return first.base_name if others else first.name


def group_name(fight: Fight, group: int) -> str:
    return joint_name(fight.members(group))


def tracker_card(fight: Fight, notes: Sequence[str] = ()) -> Card:
    scene, order = fight.scene, fight.order
    groups = order + [group for group in fight.groups if group not in order]
    lines = [_group_line(fight, group) for group in groups]
    if not scene.round:
        title = "A new scene"
        lines = lines or ["Nobody is in it yet."]
        notes = [
            *notes,
            "`/scene join` or `/scene add` brings someone in, and `/scene deal` deals.",
        ]
    elif fight.up is None:
        title = f"Round {scene.round} is over"
    else:
        title = f"Round {scene.round}: {group_name(fight, fight.up)} to act"
    from_the_turn = lines[groups.index(fight.up) :] if fight.up else lines
    return Card(title, [*lines, "", *notes], summary=[*from_the_turn, "", *notes])


def _group_line(fight: Fight, group: int) -> str:
    members = fight.members(group)
    first = members[0]
    card = shown_card(first.card) if first.card else "No card:"
    crowd = len(members) > _MOST_NAMED
    names = ", ".join(_figure(fight, it, crowd and it is not first) for it in members)
    passed_over = "".join(f" ~~{shown_card(it)}~~" for it in first.passed_over)
    return f"{'▶ ' if group == fight.up else ''}{card} {names}{passed_over}"


def _figure(fight: Fight, figure: Figure, in_crowd: bool) -> str:
    """In a crowd, the unhurt are only numbers: Thug 1, 2, Thug 3 (Shaken), 4."""
    state = ", ".join(marks(fight.condition(figure), figure.takes_wounds))
    name = str(figure.number) if in_crowd and not state else figure.name
    return (bold if figure.group == fight.up else safe)(name) + (f" ({state})" if state else "")
