"""Finding cause and effect spans in Chinese and English text."""
