"""The dice notation of /roll: text, then tokens, then a tree, then outcomes."""
