"""Exact chances for the same requests that the other rules roll."""
