"""The bias lexicon (§3.2)."""
