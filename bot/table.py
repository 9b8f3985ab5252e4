"""What an action works with: who is asking, the server's data, and the dice."""

from dataclasses import dataclass
from datetime import datetime

from bot.lines.line import Line
from rules.dice import Chance
from rules.errors import Refusal
from rules.scene import Hit, Scene
from rules.settings import Settings
from storage.campaign import NO_SERVER, ONLY, Campaign, Visit
from storage.errors import WriterNeeded
from storage.history import Entry, Undo

_DEFAULT_SETTINGS = Settings()


@dataclass(frozen=True)
class Caller:
    visit: Visit
    name: str
    time: datetime
    manages_server: bool = False
    roles: frozenset[int] = frozenset()

    @property
    def user(self) -> int:
        return self.visit.user

    @property
    def channel(self) -> int:
        return self.visit.channel


class Table:
    def __init__(self, caller: Caller, campaign: Campaign, chance: Chance) -> None:
        self.caller = caller
        self.campaign = campaign
        self.chance = chance
        self.line: Line | None = None
        self._private = False
        self.entry: Entry | None = None

    @property
    def private(self) -> bool:
        """Whether only the caller sees the reply, and its history entry."""
        return self._private or bool(self.line and self.line.flag("private"))

    def keep_private(self, private: bool = True) -> None:
        self._private |= private

    @property
    def settings(self) -> Settings:
        return self.campaign.settings.get(ONLY) or _DEFAULT_SETTINGS

    @property
    def scene(self) -> Scene | None:
        return self.campaign.scenes.get(self.caller.channel)

    def hit(self, hit_id: int) -> Hit | None:
        """None once its scene is over."""
        return self.scene.hit(hit_id) if self.scene else None

    def save_scene(self, scene: Scene | None) -> None:
        self.campaign.scenes.put(self.caller.channel, scene)

    @property
    def in_server(self) -> bool:
        return self.caller.visit.server != NO_SERVER

    @property
    def is_gm(self) -> bool:
        caller = self.caller
        return self.in_server and (caller.manages_server or self.settings.gm_role in caller.roles)

    def require_server(self) -> None:
        if not self.in_server:
            raise Refusal(
                "That needs a server where Wild Die is installed. Rolls work here if the line "
                "has its dice, as in /melee d8 dagger."
            )

    def require_gm(self, deed: str) -> None:
        self.require_server()
        if not self.is_gm:
            raise Refusal(f"Only a GM can {deed}. A GM has Manage Server, or the GM role.")

    def will_store(self) -> None:
        """Call this before rolling, if the roll will be stored: the action may start over."""
        if not self.campaign.writing:
            raise WriterNeeded

    def will_change(self) -> None:
        """Call this before rolling, if the roll will change anything."""
        self.require_server()
        if self.private and not self.is_gm:
            raise Refusal(
                "That changes something, and changes are announced to the table. "
                "Send it again without “private”."
            )
        self.will_store()

    def record(self, sentence: str, *, dice: bool = False, undo: Undo = "author") -> None:
        """Words the history entry. What dice decided gets one even if it changed nothing."""
        if self.entry:
            sentence = f"{self.entry.sentence}; {sentence}"
            undo = "gm" if self.entry.undo == "gm" else undo
        elif not (dice or undo == "never" or self.campaign.changes()):
            return
        caller = self.caller
        self.entry = Entry(
            event_id=caller.visit.event,
            time=int(caller.time.timestamp()),
            channel_id=caller.channel,
            user_id=caller.user,
            user_name=caller.name,
            sentence=sentence.replace("\0", ""),  # PostgreSQL cannot store one
            private=self.private,
            undo="gm" if dice else undo,
        )
