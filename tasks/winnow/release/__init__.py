"""Gates, model versions and promotion."""
