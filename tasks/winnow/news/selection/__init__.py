"""Chooses what to publish among BART's drafts and the articles' own sentences."""
