"""Model-written pairs from everyday life, which teach the scorer common sense outside its field."""
