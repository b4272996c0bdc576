"""Rules that read Korean and English text, with no model."""
