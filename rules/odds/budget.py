from rules.errors import Refusal

# In multiplications of small numbers. It is fixed, so a line gets the same answer on any machine.
WORK = 12_000_000


class Budget:
    """Is charged for each stage before that begins, so too big a question is refused early."""

    def __init__(self) -> None:
        self._left = WORK

    def spend(self, steps: int, bits: int = 0) -> None:
        """`bits` is the size of the numbers involved."""
        self._left -= steps * (1 + bits // 400 + (bits // 900) ** 2)
        if self._left < 0:
            raise Refusal(
                "Exact odds for that are past the limit of about a second's work. "
                "Use fewer dice, smaller dice or a lower target."
            )
