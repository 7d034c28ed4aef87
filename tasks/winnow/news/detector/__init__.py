"""Tells left, center and right text apart (§3.6)."""
