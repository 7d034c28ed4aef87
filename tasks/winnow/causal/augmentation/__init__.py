"""Counterfactual data augmentation: retrieval, editing and verification."""
