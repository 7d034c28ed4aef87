"""Extraction by an LLM, in a folder of its own so that a change of prompt retrains no model."""
