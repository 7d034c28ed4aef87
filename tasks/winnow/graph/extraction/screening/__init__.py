"""Decides which extracted claims enter the graph, and in what form. `winnow extract` shows them unscreened."""
