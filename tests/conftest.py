import logging

import pytest
from hypothesis import settings

from bot.client import WildDie
from bot.playground.chance import LoadedChance
from bot.playground.game import Game
from storage.database import Database
from tests.playing import Play

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
async def database(tmp_path):
    opened = Database(str(tmp_path / "test.db"))
    await opened.open()
    yield opened
    await opened.aclose()


@pytest.fixture
def simcord_bot(database):
    return WildDie(database, LoadedChance(), shard_count=1)


@pytest.fixture
def play(simcord_env, simcord_bot):
    """Types lines at the real cogs, over a real SQLite file."""
    simcord_env.settle_timeout = 60
    game = Game(simcord_env, simcord_bot, simcord_bot.chance)
    logging.getLogger().addHandler(game.errors)
    yield Play(game)
    logging.getLogger().removeHandler(game.errors)
    assert game.errors.count == 0
