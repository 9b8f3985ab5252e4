"""The game. Pure and synchronous: no Discord, no database, and chance is passed in."""
