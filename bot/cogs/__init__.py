"""Slash commands: their names, options and descriptions. Each hands over to an action."""
