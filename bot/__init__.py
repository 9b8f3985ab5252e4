"""The Discord bot and its command line. A command parses, loads, applies a rule, saves, draws."""
