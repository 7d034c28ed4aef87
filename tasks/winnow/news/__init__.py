"""Neutral summaries of left, center and right coverage (Yi, Jiang and Wen, 2026)."""
