"""Public data sets of cause and effect, made and labelled by others."""
