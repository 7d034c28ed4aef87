"""Event merging: one event for all the wordings that mean it, and never one for two that differ."""
