"""/settings."""

import re
from dataclasses import replace
from typing import Any

from bot.embeds.card import Card, safe
from bot.reply import Reply
from bot.table import Table
from rules.errors import Refusal
from rules.names import clean_name
from rules.settings import Settings
from storage.campaign import ONLY


def show(table: Table) -> Reply:
    table.require_server()
    return Reply(_card("Settings", table.settings))


def change(table: Table, options: dict[str, Any], *, no_gm_role: bool = False) -> Reply:
    table.require_gm("change the settings")
    given = {key: value for key, value in options.items() if value is not None}
    if no_gm_role and given.setdefault("gm_role", None):
        raise Refusal("gm_role and no_gm_role contradict each other. Keep one.")
    if not given:
        raise Refusal("Say what to set, as in /settings set edition:swade.")
    if typed := given.get("malfunction_steps"):
        steps = re.split("[,;]", typed) if re.search("[,;]", typed) else typed.split()
        given["malfunction_steps"] = tuple(clean_name(step) for step in steps if step.strip())
    settings = replace(table.settings, **given)
    table.campaign.settings.put(ONLY, settings)
    shown = _values(settings)
    table.record("Set " + ", ".join(f"{key} to {shown[key]}" for key in given), undo="gm")
    return Reply(_card("Settings changed", settings))


def _values(settings: Settings) -> dict[str, str]:
    return {
        "edition": settings.edition,
        "damage_cap": str(settings.damage_cap or "off"),
        "ablation_aces": "on" if settings.ablation_aces else "off",
        "repair_raises": settings.repair_raises,
        "malfunction_steps": ", ".join(settings.malfunction_steps),
        "gm_role": "a role" if settings.gm_role else "none",
    }


def _card(title: str, settings: Settings) -> Card:
    shown = {key: safe(value) for key, value in _values(settings).items()}
    if settings.gm_role:
        shown["gm_role"] = f"<@&{settings.gm_role}>"
    return Card(title, [f"`{key}`: {value}" for key, value in shown.items()])
