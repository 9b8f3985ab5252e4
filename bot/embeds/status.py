"""A character's condition, in words."""

from bot.embeds.card import Card, bold, safe
from rules.characters import Character
from rules.condition import Condition


def marks(condition: Condition, wild_card: bool) -> list[str]:
    """Plain text, for whatever is not as it is at rest."""
    out = condition.is_out(wild_card)
    if out and not wild_card:
        return ["out"]
    candidates = [
        (condition.shaken, "Shaken"),
        (condition.wounds, f"Wounds {condition.wound_level}"),
        (condition.fatigue, f"Fatigue {condition.fatigue}"),
        (out, "Incapacitated"),
        (condition.fate, condition.fate),
        (condition.distracted != "no", "Distracted"),
        (condition.vulnerable != "no", "Vulnerable"),
        (condition.defending, "defending"),
        (condition.wild_attack, "Parry -2 for a wild attack"),
        (condition.full_defense, f"full defense {condition.full_defense}"),
        (condition.on_hold, "on Hold"),
        (condition.parry_bonus, f"Parry {condition.parry_bonus:+}"),
        (condition.toughness_bonus, f"Toughness {condition.toughness_bonus:+}"),
    ]
    return [words for applies, words in candidates if applies]


def state(condition: Condition, wild_card: bool) -> str:
    return ", ".join(marks(condition, wild_card)) or "unhurt"


def now_line(name: str, condition: Condition, wild_card: bool) -> str:
    return f"Now {bold(name)}: {state(condition, wild_card)}"


def injury_lines(condition: Condition) -> list[str]:
    return [f"Injury: {safe(str(injury))}" for injury in condition.injuries]


def condition_card(name: str, condition: Condition, wild_card: bool, author: str) -> Card:
    return Card(f"{name}: {state(condition, wild_card)}", injury_lines(condition), author)


def status_card(characters: list[Character], author: str) -> Card:
    first = characters[0]
    if len(characters) == 1:
        return condition_card(first.name, first.condition, first.sheet.wild_card, author)
    lines = [now_line(it.name, it.condition, it.sheet.wild_card) for it in characters]
    return Card(f"{len(characters)} figures", lines, author)
