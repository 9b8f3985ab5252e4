"""Cards and turns: dealing, the tracker's buttons, and /card."""

from collections.abc import Sequence
from dataclasses import replace

from bot import access
from bot.actions import tracker
from bot.actions.saving import pay_benny, pool, save_pool, save_sheets
from bot.embeds.card import Card, safe
from bot.embeds.tracker import group_name, joint_name
from bot.embeds.working import byline
from bot.lines.syntax import CARD
from bot.reply import Reply
from bot.table import Table
from rules import bennies, limits
from rules.characters import Character, Who
from rules.errors import Refusal
from rules.fight import Fight
from rules.initiative import JOKER, LOWEST_FIRST, Dealer, Deck, card_name
from rules.scene import Figure

_RESHUFFLED = "The deck was reshuffled."


def _dealer(table: Table) -> Dealer:
    deck = table.campaign.decks.get(table.caller.channel) or Deck()
    return Dealer(deck, table.chance, table.scene.cards_in_play if table.scene else ())


def _save_deck(table: Table, dealer: Dealer) -> list[str]:
    table.campaign.decks.put(table.caller.channel, dealer.deck)
    return [_RESHUFFLED] if dealer.reshuffled else []


def end_round(table: Table) -> None:
    dealer = _dealer(table)
    dealer.end_round()
    if dealer.reshuffled:
        _save_deck(table, dealer)


def deal(table: Table, fight: Fight, remarks: Sequence[str] = ()) -> Reply:
    dealer = _dealer(table)
    fight = fight.dealt(dealer)
    tracker.save(table, fight)
    notes = [*remarks, *_save_deck(table, dealer)]
    for group in (it for it in fight.order if fight.card(it) == JOKER):
        notes += _joker(table, fight, group)
    table.record(f"Dealt round {fight.scene.round}", dice=True)
    return tracker.posted(table, notes)


def _joker(table: Table, fight: Fight, group: int) -> list[str]:
    notes = [f"{safe(group_name(fight, group))} has a Joker: +2 to trait and damage rolls."]
    holder = fight.sheets.get(fight.members(group)[0].sheet)
    if not (table.settings.swade and holder):
        return notes
    away = tracker.elsewhere(table)
    sheets = [it for it in table.campaign.sheets.all().values() if it.id not in away]
    party = [sheet for sheet in sheets if not sheet.npc]
    npcs = [sheet for sheet in sheets if sheet.npc and sheet.id in fight.sheets]
    lucky, for_the_pool = bennies.after_joker(holder, party, npcs)
    save_sheets(table, lucky)
    save_pool(table, pool(table).plus(for_the_pool))
    gainers = "The GM's pool and Wild Cards gain" if holder.npc else "Every player character gains"
    return [*notes, f"{gainers} a Benny."]


def next_turn(table: Table, *, in_place: bool = False) -> Reply:
    fight = tracker.current(table)
    if fight.up is None:
        table.require_gm("deal the next round")
        return deal(table, fight)
    access.require_owner(table, _character(table, fight.members(fight.up)[0]))
    return _moved(table, fight.next_turn(), f"{group_name(fight, fight.up)} has acted", in_place)


def hold(table: Table, who: str | None, *, in_place: bool = False) -> Reply:
    """Goes on Hold or, for someone who is on it, acts now."""
    fight = tracker.current(table)
    figures = _pressers(table, fight) if in_place else _named(table, fight, who)
    name = joint_name(figures)
    if holding := [figure for figure in figures if fight.condition(figure).on_hold]:
        return _moved(table, fight.acting(holding), f"{name} acts from Hold", in_place)
    return _moved(table, fight.holding(figures), f"{name} goes on Hold", in_place)


def redraw(table: Table, who: str | None, *, in_place: bool = False) -> Reply:
    fight = tracker.current(table)
    if not table.settings.swade:
        raise Refusal("A Benny draws another card only in Adventure Edition.")
    figure = _named(table, fight, who)[0]
    if not figure.card:
        raise Refusal(f"{figure.name} has no card to replace.")
    left = pay_benny(table, _character(table, figure))
    notes = [f"{safe(figure.name)} draws again for a Benny. {left}"]
    dealer = _dealer(table)
    fight = tracker.current(table).redrawn(figure.group, dealer)
    tracker.save(table, fight)
    notes += _save_deck(table, dealer)
    if figure.card != JOKER and fight.card(figure.group) == JOKER:
        notes += _joker(table, fight, figure.group)
    table.record(f"{figure.name} draws another card", dice=True)
    return tracker.posted(table, notes, in_place=in_place)


def press(table: Table, scene_id: str, moves: str, button: str) -> Reply:
    scene = table.scene
    if not scene or scene.id != int(scene_id):
        raise Refusal("That scene is over.")
    if scene.moves != int(moves):
        raise Refusal("The turn has moved on since that button. /scene show has the tracker.")
    if button == tracker.NEXT_ROUND:
        table.require_gm("deal")
        return replace(deal(table, tracker.current(table)), buttons_left=())
    if button == tracker.NEXT_TURN:
        return next_turn(table, in_place=True)
    return (hold if button == tracker.HOLD else redraw)(table, None, in_place=True)


def card(table: Table, typed: str) -> Reply:
    table.require_server()
    line, character = access.read(table, typed, CARD)
    line.finish()
    count = limits.within(
        "The number of cards", 1 if line.total is None else line.total, 1, len(LOWEST_FIRST)
    )
    table.will_change()
    dealer = _dealer(table)
    drawn = ", ".join(card_name(dealer.draw()) for _ in range(count))
    lines = [*_save_deck(table, dealer), f"{len(dealer.deck.cards)} left in the deck."]
    table.record(f"{character.name} draws {drawn}", dice=True)
    author = byline(character.name, line.label)
    return Reply(
        Card(drawn, lines, author)
        if count <= 10
        else Card(f"{count} cards", [drawn, *lines], author)
    )


def _moved(table: Table, fight: Fight, sentence: str, in_place: bool) -> Reply:
    tracker.save(table, fight)
    table.record(sentence)
    return tracker.posted(table, in_place=in_place)


def _character(table: Table, figure: Figure) -> Character:
    return access.load(table, Who(figure.sheet, figure.id))


def _named(table: Table, fight: Fight, who: str | None) -> list[Figure]:
    """Those named; otherwise the caller's own, or for a GM whoever's turn it is."""
    members = access.actors(table, access.named_group(table, who, own=True) if who else None)
    figures = [it for member in members if (it := fight.scene.figure(member.figure))]
    if not figures and not who and table.is_gm and fight.up:
        return fight.members(fight.up)
    if not figures:
        raise Refusal(f"{members[0].name} is not in this scene. /scene join brings you in.")
    return figures


def _pressers(table: Table, fight: Fight) -> list[Figure]:
    """Hold is for whoever's turn it is, unless the presser has someone waiting to act."""
    up = fight.ready(fight.up) if fight.up else []
    holding = [figure for figure in fight.scene.present if fight.condition(figure).on_hold]
    for figure in (*up, *holding):
        if access.may_change(table, _character(table, figure).sheet):
            return [it for it in (up if figure in up else holding) if it.group == figure.group]
    raise Refusal("Hold is for whoever's turn it is, for those on Hold, and for the GM.")
