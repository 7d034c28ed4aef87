"""Word replacement, the back-door intervention (§3.3)."""
