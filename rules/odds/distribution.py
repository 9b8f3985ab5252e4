"""The chances of a sum of dice.

Aces never end, but only finitely many ways lead to a total under a limit. So the totals under the
highest one asked about are counted in whole numbers, and all the rest is what remains of 1.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from math import comb, lcm, prod
from operator import mul
from typing import NamedTuple

from rules.odds.budget import Budget

_FRACTION_STEP = 40  # a step with fractions, against one with whole numbers


class Weights(NamedTuple):
    """How many ways, of `whole`, lead to the lowest total, to the next, and so on."""

    ways: list[int]
    whole: int


def chance_of_at_least(sides: int, total: int) -> Fraction:
    """For one acing die."""
    if total <= 1 or sides == 1:
        return Fraction(total <= 1)
    aces, rest = divmod(total - 1, sides)
    return Fraction(sides - rest, sides ** (aces + 1))


@dataclass(frozen=True)
class Dice:
    sides: int
    count: int = 1
    aces: bool = True
    keep: int | None = None
    keep_lowest: bool = False

    @property
    def endless(self) -> bool:
        return self.aces and self.sides > 1

    @property
    def lowest(self) -> int:
        return self.count if self.keep is None else min(self.keep, self.count)

    @property
    def highest(self) -> int | None:
        return None if self.endless and self.lowest else self.lowest * self.sides

    def weights(self, width: int, budget: Budget) -> Weights:
        die = self._one(width, budget)
        if self.lowest < self.count:
            return self._kept(die, width, budget)
        total = Weights([1], 1)
        for _ in range(self.count):
            total = _added(total, die, width, budget)
        return total

    def mean(self, budget: Budget) -> Fraction:
        sides, count, kept = self.sides, self.count, self.lowest
        if kept == count:
            rolls_each = Fraction(sides, sides - 1) if self.endless else 1
            return count * rolls_each * Fraction(sides + 1, 2)
        # The mean of the Nth highest die follows from the means of the lowest of so many.
        least = [
            _mean_of_least({sides: many}, self.endless, budget) for many in range(1, count + 1)
        ]
        ranks = range(count - kept + 1, count + 1) if self.keep_lowest else range(1, kept + 1)
        factors = (
            comb(count, many)
            * sum((-1) ** (many + rank) * comb(many - 1, rank - 1) for rank in ranks)
            for many in range(1, count + 1)
        )
        return sum(map(mul, least, factors), Fraction(0))

    def _one(self, width: int, budget: Budget) -> Weights:
        sides = self.sides
        if not self.endless:
            return Weights([1] * min(sides, width), sides)
        rolls = -(-width // sides)
        budget.spend(width, rolls * sides.bit_length())
        ways = []
        for later_rolls in reversed(range(rolls)):
            ways += [sides**later_rolls] * (sides - 1) + [0]
        return Weights(ways[:width], sides**rolls)

    def _kept(self, die: Weights, width: int, budget: Budget) -> Weights:
        """Goes through the faces, the best first, deciding how many dice show each."""
        faces = [*enumerate(die.ways), (width, die.whole - sum(die.ways))]
        count, keep, others = self.count, self.lowest, die.whole
        sums = [0] * width
        states = {(0, 0): 1}  # by dice placed and their sum
        for value, ways in (it for it in (faces if self.keep_lowest else faces[::-1]) if it[1]):
            budget.spend(10 * len(states) * count, count * die.whole.bit_length())
            others -= ways
            following: dict[tuple[int, int], int] = defaultdict(int)
            for (placed, total), so_far in states.items():
                for more in range(count - placed + 1):
                    reached = total + value * min(more, keep - placed)
                    if reached >= width:
                        break
                    weight = so_far * comb(count - placed, more) * ways**more
                    if placed + more < keep:
                        following[placed + more, reached] += weight
                    else:
                        sums[reached] += weight * others ** (count - placed - more)
            states = following
        return Weights(sums, die.whole**count)


@dataclass(frozen=True)
class Subtracted:
    """Dice that do not ace, taken away."""

    dice: Dice

    @property
    def lowest(self) -> int:
        return -self.dice.lowest * self.dice.sides

    @property
    def highest(self) -> int:
        return -self.dice.lowest

    def weights(self, width: int, budget: Budget) -> Weights:
        ways, whole = self.dice.weights(self.highest - self.lowest + 1, budget)
        return Weights(ways[::-1][:width], whole)

    def mean(self, budget: Budget) -> Fraction:
        return -self.dice.mean(budget)


@dataclass(frozen=True)
class Best:
    """The highest of some acing trait dice and a Wild Die."""

    sides: int
    count: int
    wild: int | None
    lowest = 1
    highest = None

    def weights(self, width: int, budget: Budget) -> Weights:
        die, wild = (Dice(it).weights(width, budget) for it in (self.sides, self.wild or 1))
        budget.spend(5 * width, self.count * die.whole.bit_length() + wild.whole.bit_length())
        at_most = (accumulate([*it.ways, *[0] * (width - len(it.ways))]) for it in (die, wild))
        all_at_most = [0, *(one**self.count * other for one, other in zip(*at_most, strict=True))]
        ways = [high - low for low, high in pairwise(all_at_most)]
        return Weights(ways, die.whole**self.count * wild.whole)

    def mean(self, budget: Budget) -> Fraction:
        """By inclusion and exclusion, from the lowest of each choice of dice."""
        total = Fraction(0)
        for many in range(self.count + 1):
            for with_wild in (0, 1) if self.wild else (0,):
                chosen = {self.sides: many}
                chosen[self.wild or 1] = chosen.get(self.wild or 1, 0) + with_wild
                if many + with_wild:
                    least = _mean_of_least(chosen, True, budget)
                    total -= (-1) ** (many + with_wild) * comb(self.count, many) * least
        return total


Term = Dice | Subtracted | Best


@dataclass(frozen=True)
class Total:
    terms: tuple[Term, ...]
    bonus: int = 0

    @property
    def lowest(self) -> int:
        return self.bonus + sum(term.lowest for term in self.terms)

    @property
    def highest(self) -> int | None:
        tops = [term.highest for term in self.terms]
        return None if None in tops else self.bonus + sum(top or 0 for top in tops)

    def mean(self, budget: Budget) -> Fraction:
        return sum((term.mean(budget) for term in self.terms), Fraction(self.bonus))

    def at_least(self, totals: Iterable[int], budget: Budget) -> dict[int, Fraction]:
        totals, lowest, highest = list(totals), self.lowest, self.highest
        top = max(totals) if highest is None else min(max(totals), highest + 1)
        width = max(top - lowest, 1)
        budget.spend(width)
        weights = Weights([1], 1)
        for term in self.terms:
            weights = _added(weights, term.weights(width, budget), width, budget)
        under, whole = [0, *accumulate(weights.ways)], weights.whole
        budget.spend(_FRACTION_STEP * len(totals), whole.bit_length())
        places = {total: min(max(total - lowest, 0), len(under) - 1) for total in totals}
        return {total: Fraction(whole - under[place], whole) for total, place in places.items()}


def _added(first: Weights, second: Weights, width: int, budget: Budget) -> Weights:
    short, long = sorted((first.ways, second.ways), key=len)
    whole = first.whole * second.whole
    if short == [1]:
        return Weights(long, whole)
    length, span = min(len(short) + len(long) - 1, width), len(short)
    budget.spend(length * (span + 8), whole.bit_length())
    backwards, padded = short[::-1], [0] * (span - 1) + long
    return Weights(
        [sum(map(mul, backwards, padded[at : at + span])) for at in range(length)], whole
    )


def _mean_of_least(dice: dict[int, int], aces: bool, budget: Budget) -> Fraction:
    """Sums the chances that all the dice reach each total. With aces that is a geometric series,
    since the chances repeat, smaller by a fixed factor, once every die has gone round."""
    dice = {sides: count for sides, count in dice.items() if count}
    if 1 in dice:
        return Fraction(1)
    period = lcm(*dice)
    bits = sum(count * (period // sides) * sides.bit_length() for sides, count in dice.items())
    budget.spend(2 * _FRACTION_STEP * period * len(dice), bits)

    def all_reach(total: int) -> Fraction:
        each = (chance_of_at_least(sides, total) ** count for sides, count in dice.items())
        return prod(each, start=Fraction(1))

    first_round = sum(map(all_reach, range(1, period + 1)), Fraction(0))
    return first_round / (1 - all_reach(period + 1)) if aces else first_round
