from rules.items import Item
from storage import tables
from storage.shelf import Link, Shelf


class ItemShelf(Shelf[Item]):
    """Items are loaded by their holder, since a server can have a hundred thousand."""

    def __init__(self, link: Link) -> None:
        super().__init__(link, tables.items, Item)
        self.loaded_holders: set[int | None] = set()

    def held_by(self, holder: int | None) -> list[Item]:
        """In the order of adding. None holds the server's shared weapons."""
        if not self._complete and holder not in self.loaded_holders:
            self._load(tables.items.c.holder == holder)
            self.loaded_holders.add(holder)
        held = [item for item in self._things.values() if item and item.holder == holder]
        return sorted(held, key=lambda item: item.id)
