"""The `winnow` command: argument parsing and printing."""
