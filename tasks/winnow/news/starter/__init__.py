"""The model-written stories that the news line learns from until it has real ones."""
