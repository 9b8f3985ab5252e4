"""The fight in a channel, and the one message that shows it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.actions.saving import save_sheets
from bot.embeds.tracker import tracker_card
from bot.reply import Board, Button, Reply
from bot.table import Table
from rules.errors import Refusal
from rules.fight import Fight
from rules.scene import Scene

NEXT_TURN, NEXT_ROUND, HOLD, REDRAW = "Next turn", "Next round", "Hold", "Redraw"


def fight_of(table: Table, scene: Scene) -> Fight:
    sheets = table.campaign.sheets
    ids = {figure.sheet for figure in scene.present if figure.sheet}
    sheets.load(ids)
    return Fight(scene, {key: sheet for key in ids if (sheet := sheets.get(key))})


def current(table: Table) -> Fight:
    table.require_server()
    if not table.scene:
        raise Refusal("There is no scene in this channel. A GM begins one with /scene start.")
    return fight_of(table, table.scene)


def elsewhere(table: Table) -> set[int]:
    """The Wild Cards who are in another channel's scene."""
    scenes = (it for key, it in table.campaign.scenes.all().items() if key != table.caller.channel)
    return {figure.sheet for scene in scenes for figure in scene.present if figure.wild_card}


def save(table: Table, fight: Fight, channel: int | None = None) -> None:
    table.campaign.scenes.put(channel or table.caller.channel, fight.scene)
    save_sheets(table, fight.sheets.values())


def posted(table: Table, notes: Sequence[str] = (), *, in_place: bool = False) -> Reply:
    fight = current(table)
    card = tracker_card(fight, notes)
    return Reply(card, buttons=_buttons(table, fight), is_tracker=True, in_place=in_place)


def kept_current(table: Table, reply: Reply) -> Reply:
    """Adds what has to happen to the channel's tracker message, after this action."""
    campaign, channel, scene = table.campaign, table.caller.channel, table.scene
    shown = {
        ("scenes", channel),
        *(("sheets", it.sheet) for it in (scene.present if scene else ())),
    }
    touched = any((change.shelf, change.id) in shown for change in campaign.changes())
    if reply.in_place or not (touched or reply.is_tracker):
        return reply
    if not (message := campaign.trackers.get(channel)):
        return reply
    if reply.is_tracker or not scene:
        return replace(reply, board=Board(message))
    fight = fight_of(table, scene)
    return replace(reply, board=Board(message, tracker_card(fight), _buttons(table, fight)))


def _buttons(table: Table, fight: Fight) -> list[Button]:
    scene = fight.scene
    offered = {
        NEXT_TURN: fight.up is not None,
        NEXT_ROUND: bool(scene.present),
        HOLD: fight.up is not None or any(fight.condition(it).on_hold for it in scene.present),
        REDRAW: table.settings.swade and fight.up is not None,
    }
    labels = (label for label, applies in offered.items() if applies)
    return [Button(label, f"scene:{scene.id}:{scene.moves}:{label}") for label in labels]
