"""/help."""

from bot.embeds.help import TOPICS, help_card
from bot.reply import Reply
from bot.table import Table
from rules.names import Names

_BY_COMMAND = {command: name for name, topic in TOPICS.items() for command in topic.commands}
TOPIC_NAMES = Names(
    "topic", {name: name for name in TOPICS} | _BY_COMMAND, hint=f"Try {', '.join(TOPICS)}."
)


def show_help(_table: Table, typed: str | None) -> Reply:
    word, *_ = (typed or "").strip("/ ").split() or ["start"]
    return Reply(help_card(TOPIC_NAMES.pick(word)), private=True)
