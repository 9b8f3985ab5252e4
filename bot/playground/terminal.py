"""One run of `wilddie try`."""

import io
import logging
import sys
from collections.abc import AsyncIterator, Iterable
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.playground import drawing
from bot.playground.game import LINES, Unplayable, new_game
from bot.playground.prompt import prompted_lines

_WELCOME = f"""Wild Die, on a simulated Discord. Try /melee d10 warclub raise, or /help.
A line is {LINES}.
Tab completes, and Ctrl-D leaves.
"""


async def play(lines: list[str] | None, database: Path, *, as_json: bool) -> bool:
    """Whether every line could be played."""
    logging.basicConfig(level=logging.ERROR)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every encoding has bars and suits
    console, complaints = Console(highlight=False), Console(stderr=True, highlight=False)
    at_prompt = not (lines or as_json) and sys.stdin.isatty()
    all_played = True
    async with new_game(str(database)) as game:
        if at_prompt:
            console.print(_WELCOME)
            source = prompted_lines(game, Path(f"{database}-history"))
        else:
            source = _each(lines or (it.decode("utf-8-sig", "replace") for it in sys.stdin.buffer))
        async for line in source:
            if not (at_prompt or as_json) and line.strip():
                console.print(Text.assemble((f"{game.stage.user_name}> ", "dim"), line.strip()))
            try:
                outcome = await game.play(line)
            except Unplayable as error:
                complaints.print(Text(str(error)))
                all_played = at_prompt
                continue
            if outcome and outcome.remark:
                complaints.print(Text(outcome.remark))
            if outcome and as_json:
                print(drawing.as_json(outcome), flush=True)
            elif outcome:
                drawing.draw(console, outcome, Path(f"{database}-files"))
    return all_played


async def _each(lines: Iterable[str]) -> AsyncIterator[str]:
    for line in lines:
        yield line
