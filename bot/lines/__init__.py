"""Typed text, read into what it asks for. No Discord types."""
