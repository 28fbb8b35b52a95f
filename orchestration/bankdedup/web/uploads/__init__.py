"""Files that arrive over HTTP: a program's, which load at once, and a person's, which wait in a draft."""
