"""The event graph: extraction, merging, publishing and queries."""
