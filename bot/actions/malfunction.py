"""/malfunction."""

from dataclasses import replace

from bot import access
from bot.actions.saving import save_items
from bot.embeds.card import BAD, GOOD, Card, bold, safe
from bot.embeds.working import byline, capital, die_line, modifier_lines
from bot.lines.syntax import MALFUNCTION
from bot.reply import Reply
from bot.table import Table
from rules import malfunction as rule
from rules.characters import Character
from rules.errors import Refusal
from rules.items import STARTER_WEAPONS, Armor, Gear, Item
from rules.names import Names, by_name


def item_names(character: Character) -> Names[Item]:
    common = by_name((*STARTER_WEAPONS, *character.shared_weapons))
    hint = "Add it with /gear add, or put “worn” or “worn:false” on the line."
    return Names("item", by_name(character.items), common, hint=hint)


def malfunction(table: Table, typed: str) -> Reply:
    line, character = access.read(table, typed, MALFUNCTION)
    steps = table.settings.malfunction_steps
    severity = line.take("severity", lambda: Names.of_words("severity", steps))
    named = line.subject_or_new(item_names(character), new_with="worn")
    if named is None and line.flag("worn") is None:
        raise line.refusal("Which item? Give its name, or say “worn”.")
    item = Gear(name=named or "gear") if named is None or isinstance(named, str) else named
    if isinstance(item, Armor):
        raise Refusal(f"Ablation is armor's only check. Try /ablate {item.name}.")
    if severity and (line.dice or line.modifiers or line.flag("breakage")):
        raise line.refusal("“severity” takes no roll, so leave out dice, modifiers and “breakage”.")
    worn = item.worn if line.flag("worn") is None else bool(line.flag("worn"))
    if item.holder:
        table.will_change()

    if severity:
        mishap = rule.at_severity(severity, worn, steps)
        title, lines = capital(mishap.mark), []
    else:
        extra = (*line.attached_modifiers, *line.modifiers)
        roll = rule.roll_gear(line.die or rule.USUAL_DIE, worn, extra, table.chance)
        breaks = line.flag("breakage")
        mishap = rule.breakage(roll.total) if breaks else rule.malfunction(roll.total, worn, steps)
        title = f"Total {roll.total}: {mishap.mark or 'holds'}"
        name = f"{'Breakage' if breaks else 'Malfunction'} d{roll.die.sides}"
        lines = [die_line(name, roll.die), *modifier_lines(roll.modifiers)]
    if mishap.worsened_from:
        lines.append(f"Worn gear fails one step worse than {safe(mishap.worsened_from)}.")

    if item.holder:
        marked = replace(item, mark=mishap.mark or item.mark)
        save_items(table, [marked])
        table.record(f"{character.name}, {item.name}: {title}", dice=not severity)
        if marked.mark:
            lines.append(f"Marked {bold(marked.mark)} until `/{item.type} edit` with `fixed:true`.")
    author = byline(character.name, item.name, line.label)
    return Reply(Card(title, lines, author, BAD if mishap.mark else GOOD))
