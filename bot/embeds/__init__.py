"""Results, drawn as cards. Nothing here changes anything or decides a rule."""
