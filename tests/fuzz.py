"""Coverage-guided fuzzing of the three parsers. It needs `pip install atheris`.

python -m tests.fuzz lines|notation|stat_blocks -max_total_time=300
"""

import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import atheris
from sqlalchemy import create_engine

with atheris.instrument_imports(include=["bot", "rules"]):
    from bot.actions import (
        armor,
        attack,
        characters,
        damage,
        malfunction,
        recovery,
        repair,
        roll,
        scenes,
        status,
        traits,
        vocabulary,
    )
    from bot.embeds.notation import notation_card
    from bot.embeds.sheet import sheet_card
    from bot.lines import syntax
    from bot.table import Caller, Table
    from rules.characters import Character
    from rules.dice import Chance
    from rules.errors import Refusal
    from rules.notation.parser import parse
    from rules.notation.roller import roll_line
    from rules.odds import budget
    from rules.odds.notation import of_line
    from rules.settings import Settings
    from rules.sheets.files import read_character

from storage.campaign import Campaign, Visit
from storage.tables import metadata
from tests.bot.test_every_command import PIECES

ACTIONS = [
    lambda table, text: damage.damage(table, text, syntax.MELEE),
    lambda table, text: damage.damage(table, text, syntax.DAMAGE),
    lambda table, text: repair.work(table, text, syntax.REPAIR),
    lambda table, text: characters.set_traits(table, None, text),
    lambda table, text: vocabulary.for_line(table, syntax.REPAIR, text, "", text),
    *(armor.ablate, armor.maintain, attack.attack, malfunction.malfunction, recovery.soak),
    *(recovery.unshake, roll.roll, scenes.deal, status.status, traits.defend_fully, traits.trait),
]
connection = create_engine("sqlite://").connect()


def act(event, action, *arguments):
    caller = Caller(Visit(1, 1, 1, event), "gm", datetime.now(UTC), manages_server=True)
    table = Table(caller, Campaign(connection, caller.visit, writing=True), Chance())
    reply = action(table, *arguments)
    table.campaign.save(table.entry)
    return reply


def lines(data):
    with suppress(Refusal):
        act(9, ACTIONS[sum(data[:1]) % len(ACTIONS)], data[1:].decode(errors="ignore"))
    connection.rollback()


def notation(data):
    with suppress(Refusal):
        statements = parse(data.decode(errors="ignore"))
        notation_card(roll_line(statements, Settings(), Chance()), "").fitted()
        of_line(statements, Settings(), budget.Budget())


def stat_blocks(data):
    with suppress(Refusal):
        found = read_character(data)
        sheet_card(
            Character.of(found.finished(Settings()), tuple(found.items)), Settings()
        ).fitted()


def seeds(target):
    if target == "stat_blocks":
        return [file.read_bytes() for file in Path(__file__).with_name("samples").iterdir()]
    if target == "notation":
        return [
            b"hit s8w10+2t6 damage 2d6!",
            b"3x[4d6k3; (d4+2)d6*2[5:15]]",
            b"12d10s7f1 4e6 d%adv",
        ]
    return [
        bytes([at % len(ACTIONS)]) + " ".join(PIECES[at : at + 2]).encode()
        for at in range(len(PIECES))
    ]


if __name__ == "__main__":
    target = sys.argv.pop(1)
    budget.WORK //= 200  # instrumented code is slow
    metadata.create_all(connection)
    act(1, characters.create, "Ghoul", "Strength d6", False, True)
    act(2, characters.create, "Orla", "Strength d8, Vigor d8, Spirit d6", True, False)
    act(3, armor.ablate, "plate value:9 wounded:6")
    act(4, scenes.add, "Ghoul", 2)
    act(5, scenes.add, "party", 1)
    connection.commit()
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds(target)):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, "-timeout=20", corpus], globals()[target])
        atheris.Fuzz()
