"""What must hold between a server's sheets, items and scenes, however they came to be."""

from collections.abc import Iterable, Mapping, Sequence

from rules import inventory, limits
from rules.characters import Sheet
from rules.items import Item, Weapon
from rules.names import fold
from rules.scene import Scene


def fit_together(
    sheets: Mapping[int, Sheet], held: Mapping[int | None, Sequence[Item]], scenes: Iterable[Scene]
) -> bool:
    """Two items or two figures of one name are refused instead, so that the name is told."""
    names = {fold(sheet.name) for sheet in sheets.values()}
    return (
        len(names) == len(sheets) <= limits.CHARACTERS
        and all(_can_hold(sheets, holder, items) for holder, items in held.items())
        and _can_stand(sheets, scenes)
    )


def _can_hold(sheets: Mapping[int, Sheet], holder: int | None, items: Sequence[Item]) -> bool:
    inventory.check_items(items)
    armed = sum(isinstance(item, Weapon) and item.equipped for item in items)
    orphaned = items and holder and holder not in sheets
    return armed <= 1 and not orphaned


def _can_stand(sheets: Mapping[int, Sheet], scenes: Iterable[Scene]) -> bool:
    """Each figure has its kind of sheet, and a Wild Card is in one scene at most."""
    figures = [it for scene in scenes for it in scene.with_distinct_names().present if it.sheet]
    wild_cards = [figure.sheet for figure in figures if figure.wild_card]
    return len(set(wild_cards)) == len(wild_cards) and all(
        it.sheet in sheets and sheets[it.sheet].wild_card == it.wild_card for it in figures
    )
