class Refusal(Exception):
    """Something that cannot be done. The message is plain text, written for the player."""
