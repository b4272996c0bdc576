"""The grammar of English replies. Patterns see lower-case text with contractions written out."""
