import random
from collections import Counter

import pytest

from rules.dice import Chance, Die, roll
from rules.errors import Refusal
from tests.playing import loaded


def test_an_ace_is_rolled_again_without_limit():
    assert roll(4, loaded(*[4] * 200, 3)).total == 803


def test_a_die_that_may_not_ace_and_a_d1_stop_at_once():
    assert roll(6, loaded(6, 6), aces=False).faces == (6,)
    assert roll(1, Chance()).faces == (1,)


def test_only_a_d12_has_types_above_it():
    assert (Die(12, 2).step, Die(12, 2).flat) == (14, 0)
    assert (Die(8, 2).step, Die(8, 2).flat) == (8, 2)
    assert (Die(12, -1).step, Die(12, -1).flat) == (12, -1)


@pytest.mark.parametrize("sides", [2, 7, 20])
def test_other_dice_are_no_die_types(sides):
    with pytest.raises(Refusal, match=f"d{sides}"):
        Die(sides).as_type()


# The chi-squared that a fair die passes once in a thousand samples, for 2 * sides - 2 degrees.
@pytest.mark.parametrize(
    ("sides", "limit"), [(4, 22.46), (6, 29.59), (8, 36.12), (10, 42.31), (12, 48.27)]
)
def test_a_large_sample_is_fair(sides, limit):
    chance, size = Chance(random.Random(sides)), 30_000
    seen = Counter(min(roll(sides, chance).total, 2 * sides) for _ in range(size))
    expected = dict.fromkeys(range(1, sides), size / sides)
    expected |= dict.fromkeys(range(sides + 1, 2 * sides + 1), size / sides**2)
    assert seen.keys() == expected.keys()
    assert sum((seen[total] - it) ** 2 / it for total, it in expected.items()) < limit


def test_the_live_source_is_the_systems():
    assert isinstance(Chance()._source, random.SystemRandom)
