"""BART: how it reads a story, how it is trained, and how it writes."""
