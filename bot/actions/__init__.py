"""What each command and button does, as a plain function from a table to a reply."""
