"""`wilddie try`: the real bot in a terminal, on a simulated Discord."""
