"""/repair and /restore."""

from dataclasses import dataclass
from typing import Self

from bot import access
from bot.actions.armor import armor_names
from bot.actions.plays import Roller, show, too_late
from bot.actions.saving import save_items
from bot.actions.trait_plays import TraitPlay
from bot.actions.traits import trait_on
from bot.embeds.armor import job_card
from bot.embeds.card import Card
from bot.lines.syntax import RESTORE, Syntax
from bot.reply import Reply
from bot.table import Table
from rules.errors import Refusal
from rules.repair import Job, repair, restoration
from rules.traits import Trait, roll_trait


@dataclass(frozen=True)
class JobRequest:
    roller: Roller
    what: str
    job: Job
    trait: Trait


@dataclass(frozen=True, kw_only=True)
class JobPlay(TraitPlay):
    what: str
    job: Job

    def card(self) -> Card:
        return job_card(self.job, self.roll, self.roller.author(self.what))

    def check_open(self, table: Table) -> None:
        armor = self.job.after(self.roll.degree)
        if table.campaign.items.get(armor.id) != armor:
            raise too_late(armor.name)

    def settled(self, table: Table) -> Self:
        after = self.job.after(self.roll.degree)
        save_items(table, [after])
        outcome = f"{self.card().title}, {after.current}/{after.value}"
        table.record(f"{self.roller.name}, {self.what}: {outcome}", dice=True)
        return self


def read_job(table: Table, typed: str, syntax: Syntax) -> JobRequest:
    table.require_server()
    line, character = access.read(table, typed, syntax)
    friend = line.take("for", lambda: access.people(table))
    owner = access.require_visible(table, access.load(table, friend[0])) if friend else character
    armor = line.subject(armor_names(owner))
    if armor is None:
        raise line.refusal("Which armor? Give its name.")
    whose = f"{owner.sheet.name}'s {armor.name}" if friend else armor.name
    if syntax is RESTORE:
        if not access.may_change(table, owner.sheet):
            raise Refusal(f"Only its owner or a GM can restore {whose}, since failure scraps it.")
        job, what = restoration(armor, table.settings), f"restoration of {whose}"
    else:
        job, what = repair(armor, table.settings, line.number("points")), f"repair of {whose}"
    trait = trait_on(table, line, character, "Repair", job.modifier)
    return JobRequest(Roller.of(table, character, line.label), what, job, trait)


def work(table: Table, typed: str, syntax: Syntax) -> Reply:
    request = read_job(table, typed, syntax)
    table.will_change()
    rolls = (roll_trait(request.trait, table.chance),)
    play = JobPlay(roller=request.roller, rolls=rolls, what=request.what, job=request.job)
    return show(table, play.settled(table))
